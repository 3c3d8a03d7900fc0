"""Around every tool call: its arguments, its failure, and its trace."""

import json
import logging
from typing import Any

from google.adk.tools import BaseTool, ToolContext
from pydantic import ValidationError

from atelier_son.replies import notices
from atelier_son.tools.boundary import Tool
from atelier_son.turn import Call, Turn

logger = logging.getLogger(__name__)
audit_logger = logging.getLogger("atelier_son.audit")

_MOST_CALLS = 60


def validate_arguments(tool: BaseTool, args: dict[str, Any], tool_context: ToolContext) -> dict[str, Any] | None:
    """ADK enforces no types, so a wrong call is answered here, by name, before anything runs."""
    turn = Turn.current()
    turn.calls.append(Call(tool.name, args))
    if len(turn.calls) > _MOST_CALLS:
        return turn.record(notices.too_many_calls())
    if not isinstance(tool, Tool):
        return turn.record(notices.unknown_tool())
    try:
        tool.parse(args)
    except ValidationError as error:
        problems = ((".".join(map(str, problem["loc"])), problem["msg"]) for problem in error.errors())
        return turn.record(notices.invalid_arguments(problems))
    return None


def report_tool_error(
    tool: BaseTool, args: dict[str, Any], tool_context: ToolContext, error: Exception
) -> dict[str, Any]:
    """The exception's own words go to the operator's log, not to the model or the customer."""
    turn = Turn.current()
    logger.error("The tool %s failed in conversation %s", tool.name, turn.conversation_id, exc_info=error)
    return turn.record(notices.failure())


def audit(tool: BaseTool, args: dict[str, Any], tool_context: ToolContext, tool_response: dict[str, Any]) -> None:
    """One line a call. Text arguments may quote the customer, so only numbers and what code answered are kept."""
    turn = Turn.current()
    known = tool.parameters if isinstance(tool, Tool) else ()
    entry: dict[str, Any] = {
        "at": turn.now.isoformat(timespec="seconds"),
        "conversation": turn.conversation_id,
        "customer": turn.customer_id,
        "tool": tool.name if isinstance(tool, Tool) else "(unknown)",
        "arguments": {name: args[name] if _is_count(args[name]) else "…" for name in known if name in args},
        **{
            key: tool_response[key]
            for key in ("statut", "code", "panier", "numero_commande", "ticket")
            if key in tool_response
        },
    }
    line = json.dumps(entry, ensure_ascii=False)
    audit_logger.info("%s", line)
    try:
        with turn.shop.audit_file.open("ab", buffering=0) as file:
            file.write(f"{line}\n".encode())
    except OSError as error:  # The call has happened: its result must still reach the customer.
        logger.error("Cannot write the audit log: %s", error)


def _is_count(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 10_000
