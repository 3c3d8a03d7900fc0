"""How code takes a turn over from the model."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmRequest, LlmResponse
from google.adk.tools import BaseTool, ToolContext

from atelier_son.engine.llm import calling, saying
from atelier_son.guards.reply import conclude
from atelier_son.replies import notices
from atelier_son.turn import Step, Turn

logger = logging.getLogger(__name__)

Verdict = Sequence[Step] | None
"""What code does in place of the model, or `None` to let the turn go on."""
Guard = Callable[[Turn], Verdict]
BeforeModel = Callable[[CallbackContext, LlmRequest], Awaitable[LlmResponse | None]]


def read_message(*guards: Guard) -> BeforeModel:
    """One before-model callback that puts the customer's message to each guard, until one gives a verdict.

    ADK calls back before every model call of a turn, always with the same message. The guards see it once.
    """

    def first_verdict(turn: Turn) -> Verdict:
        return next((verdict for guard in guards if (verdict := guard(turn)) is not None), None)

    async def callback(callback_context: CallbackContext, llm_request: LlmRequest) -> LlmResponse | None:
        return await judge(first_verdict, callback_context) if Turn.current().steps == 1 else None

    return callback


async def judge(guard: Guard, context: CallbackContext) -> LlmResponse | None:
    """Runs a guard, off the event loop since it may query the store. One that fails closes the turn."""
    turn = Turn.current()
    try:
        verdict = await asyncio.to_thread(guard, turn)
    except Exception:
        logger.exception("A guard failed in conversation %s", turn.conversation_id)
        verdict = [notices.failure()]
    if verdict is None:
        return None
    turn.decide(verdict)
    return proceed(context)


def finish_decided_turn(callback_context: CallbackContext, llm_request: LlmRequest) -> LlmResponse | None:
    """After a recap, an order or anything else that code decided, no model is asked what to say."""
    turn = Turn.current()
    turn.steps += 1
    turn.tools = llm_request.tools_dict
    return proceed(callback_context) if turn.decided else None


def skip_last_step(tool: BaseTool, args: object, tool_context: ToolContext, tool_response: object) -> None:
    """A decided turn's last step only wraps the reply in an event, at an eighth of the turn's cost."""
    turn = Turn.current()
    if turn.decided and not turn.needs_events:
        tool_context.actions.skip_summarization = True


def proceed(context: CallbackContext, prose: str = "") -> LlmResponse:
    """The calls that code has decided on or, when none is left, the reply."""
    turn = Turn.current()
    calls = turn.next_calls()
    response = calling(calls) if calls else saying(conclude(turn, prose))
    if turn.needs_events:
        _write_state(turn, context)
    return response


def _write_state(turn: Turn, context: CallbackContext) -> None:
    """Whole values, written once: ADK merges the changes of parallel tools, which would bring removed lines back."""
    turn.state.client_a_confirme = turn.consent is not None
    for key, value in turn.state.model_dump(mode="json").items():
        if key not in context.state or context.state[key] != value:
            context.state[key] = value
