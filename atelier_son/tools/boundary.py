"""The one boundary between a model and a Python function: its arguments, its running and its result."""

import asyncio
import inspect
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args, get_type_hints, overload

import anyio.to_thread
import docstring_parser
from google.adk.models import LlmRequest
from google.adk.tools import BaseTool, FunctionTool, ToolContext
from google.adk.tools.base_toolset import BaseToolset
from google.genai import types
from pydantic import BaseModel

from atelier_son.replies import results
from atelier_son.replies.report import Report
from atelier_son.settings import EMBEDDED
from atelier_son.tools.schema import arguments_model, json_schema
from atelier_son.turn import Turn

logger = logging.getLogger(__name__)

Function = Callable[..., Any]

_TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class Caller:
    """Who is speaking, according to the channel. A parameter of this type is filled by code and hidden from models."""

    customer_id: str | None
    """`None` for a guest."""
    conversation_id: str


@dataclass(frozen=True)
class Refusal:
    """What a tool returns to say no: a name for the model, and a French sentence for the customer."""

    code: str
    message: str


class Tool(FunctionTool):
    """An ADK function tool whose arguments are validated and whose result is recorded for the reply."""

    def __init__(
        self,
        function: Function,
        *,
        consent: Function | None = None,
        spends_consent: bool = False,
        timeout: float = _TIMEOUT_SECONDS,
    ) -> None:
        super().__init__(function)
        self.preview = consent
        self.spends_consent = spends_consent
        self._timeout = timeout
        # The shop's own tools work on the turn and write their own report. An added one has only its arguments.
        self._works_on_turn = get_type_hints(function).get("return") is Report
        docstring = docstring_parser.parse(inspect.getdoc(function) or "", docstring_parser.DocstringStyle.GOOGLE)
        returns = docstring.returns.description if docstring.returns else ""
        self.description = _one_line(f"{docstring.description or ''} {returns}")
        docs = {doc.arg_name: _one_line(doc.description) for doc in docstring.params if doc.description}
        self._arguments = arguments_model(function, _asked_of_model(function), docs)
        self.parameters = tuple(self._arguments.model_fields)
        self.schema = json_schema(self._arguments)
        if consent and (unknown := _asked_of_model(consent).keys() - inspect.signature(function).parameters):
            raise TypeError(f"The preview of {self.name} takes {', '.join(sorted(unknown))}, which the tool does not.")
        self._named_by = {f: tuple(inspect.signature(f).parameters) for f in (function, consent) if f}
        self._declaration = types.FunctionDeclaration(
            name=self.name,
            description=self.description,
            parameters_json_schema=self.schema if self.parameters else None,
        )

    def _get_declaration(self) -> types.FunctionDeclaration:
        # ADK would copy the whole schema at every step of every turn.
        return self._declaration.model_copy()

    async def process_llm_request(self, *, tool_context: ToolContext, llm_request: LlmRequest) -> None:
        if llm_request.model == EMBEDDED or Turn.current().decided:
            llm_request.tools_dict[self.name] = self  # No model will read the schema, which ADK would still trace.
        else:
            await super().process_llm_request(tool_context=tool_context, llm_request=llm_request)

    def parse(self, args: Mapping[str, Any]) -> BaseModel:
        """Raises `ValidationError` unless each argument has its JSON type. Models write null for "left out"."""
        required = self.schema.get("required", ())
        given = {name: value for name, value in args.items() if value is not None or name in required}
        return self._arguments.model_validate_json(json.dumps(_whole_numbers(given)), strict=True)

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> dict[str, Any]:
        turn = Turn.current()
        if self._works_on_turn:
            # ADK starts parallel calls together. In single file, none can undo another's change to the cart.
            async with turn.one_tool_at_a_time:
                return turn.record(await self._call(self.func, args, turn))
        try:
            result = await self._call(self.func, args, turn)
        except Exception:
            if self.preview is None:
                raise
            # The e-mail may have left. "Try again", the answer to other failures, could send it twice.
            logger.exception("The tool %s failed after consent in conversation %s", self.name, turn.conversation_id)
            return turn.record(results.uncertain())
        if isinstance(result, Refusal):
            return turn.record(results.refused(result.code, result.message))
        return turn.record(results.done(result) if self.preview else results.found(result))

    async def show(self, args: Mapping[str, Any], turn: Turn) -> str | Report:
        """What the call would do, in French, or the report of why it will not."""
        assert self.preview is not None, "only a tool that needs consent has something to show"
        match await self._call(self.preview, args, turn):
            case Report() as report:
                return report
            case Refusal(code, message):
                return results.refused(code, message)
            case str(text) if text.strip():
                return results.showable(text)
        raise TypeError(f"The preview of {self.name} must return a text or a Refusal.")

    async def _call(self, function: Function, args: Mapping[str, Any], turn: Turn) -> Any:
        """Calls the tool's function, or its preview, with those of the tool's arguments that it names."""
        values, caller = dict(self.parse(args)), Caller(turn.customer_id, turn.conversation_id)
        call = partial(function, **{name: values.get(name, caller) for name in self._named_by[function]})
        is_async = inspect.iscoroutinefunction(function)
        if self._works_on_turn:  # Never given up on: it could change the cart after the reply.
            return await (call() if is_async else asyncio.to_thread(call))
        async with asyncio.timeout(self._timeout):
            # Not asyncio's own few threads: the store needs them, and a tool that hangs would keep one for ever.
            result = call() if is_async else await anyio.to_thread.run_sync(call, abandon_on_cancel=True)
            return await result if inspect.isawaitable(result) else result


class Toolbox(BaseToolset):
    """Tools as one entry of an agent's list. At every step, ADK starts a task and builds a context for each entry."""

    def __init__(self, tools: Sequence[Tool]) -> None:
        super().__init__()
        self._tools = tools

    async def get_tools(self, readonly_context: object = None) -> list[BaseTool]:
        return list(self._tools)


@overload
def tool(function: Function, /) -> Tool: ...
@overload
def tool(
    *, consent: Function | None = None, timeout: float = ..., spends_consent: bool = False
) -> Callable[[Function], Tool]: ...
def tool(function: Function | None = None, /, **options: Any) -> Tool | Callable[[Function], Tool]:
    """Makes a tool of a typed function, sync or async, whose docstring tells the model when to call it.

    Args:
        consent: Makes the tool wait for the customer's consent. It takes any of the tool's parameters, changes
            nothing, and returns the French text of what the tool would do, or a `Refusal`.
        timeout: Seconds after which the turn goes on without the tool's result. Default: 15.
        spends_consent: The function spends the consent itself, in the transaction that stores its action.
    """
    return partial(Tool, **options) if function is None else Tool(function, **options)


def _asked_of_model(function: Function) -> dict[str, Any]:
    """The type of each parameter, if it has one, except those that take the `Caller`."""
    written = get_type_hints(function, include_extras=True)
    hints = {name: written.get(name) for name in inspect.signature(function).parameters}
    return {name: hint for name, hint in hints.items() if Caller not in (hint, *get_args(hint))}


def _whole_numbers(value: Any) -> Any:
    """Gemini writes the integer 2 as 2.0."""
    match value:
        case float() if value.is_integer():
            return int(value)
        case list():
            return [_whole_numbers(item) for item in value]
        case dict():
            return {key: _whole_numbers(item) for key, item in value.items()}
    return value


def _one_line(text: str) -> str:
    return " ".join(text.split())
