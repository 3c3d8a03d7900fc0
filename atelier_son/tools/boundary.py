"""The one boundary between a model and a Python function: its schema, its arguments and its result."""

import asyncio
import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_type_hints, overload

import docstring_parser
from google.adk.tools import FunctionTool, ToolContext
from google.genai import types
from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import GenerateJsonSchema

from atelier_son.replies import results
from atelier_son.replies.report import Kind, Report
from atelier_son.turn import Turn

Function = Callable[..., Any]


@dataclass(frozen=True)
class Caller:
    """Who is speaking, according to the channel. A parameter of this type is filled by code and hidden from models."""

    customer_id: str | None
    conversation_id: str


@dataclass(frozen=True)
class Refusal:
    """What a tool returns to say no: a name for the model, and a French sentence for the customer."""

    code: str
    message: str


class Tool(FunctionTool):
    """An ADK function tool whose arguments are validated and whose result is recorded for the reply."""

    def __init__(self, function: Function, *, consent: Function | None = None, spends_consent: bool = False) -> None:
        super().__init__(function)
        self.preview = consent
        self.spends_consent = spends_consent
        docstring = docstring_parser.parse(function.__doc__ or "", docstring_parser.DocstringStyle.GOOGLE)
        returns = docstring.returns.description if docstring.returns else ""
        self.description = " ".join(f"{docstring.description or ''} {returns}".split())
        hints = get_type_hints(function, include_extras=True)
        self._caller_parameters = [name for name, hint in hints.items() if hint is Caller]
        self._arguments = _arguments_model(function, hints, {p.arg_name: p.description for p in docstring.params})
        self.parameters = tuple(self._arguments.model_fields)
        schema = self._arguments.model_json_schema(schema_generator=_WithoutTitles)
        del schema["title"]
        self._declaration = types.FunctionDeclaration(
            name=self.name, description=self.description, parameters_json_schema=schema
        )

    def _get_declaration(self) -> types.FunctionDeclaration:
        # ADK would copy the whole schema at every step of every turn.
        return self._declaration.model_copy()

    def parse(self, args: Mapping[str, Any]) -> BaseModel:
        """Raises `ValidationError` unless each argument has its JSON type. Gemini writes the integer 2 as 2.0."""
        whole = {name: int(v) if isinstance(v, float) and v.is_integer() else v for name, v in args.items()}
        return self._arguments.model_validate_json(json.dumps(whole), strict=True)

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> dict[str, Any]:
        turn = Turn.current()
        # ADK starts parallel calls together. In single file, none can undo another's change to the cart.
        async with turn.one_tool_at_a_time:
            return turn.record(self.as_report(await self.invoke(self.func, args, turn)))

    async def invoke(self, function: Function, args: Mapping[str, Any], turn: Turn) -> Any:
        """Calls the tool's function, or its preview, with those of the tool's arguments that it names."""
        caller = Caller(turn.customer_id, turn.conversation_id)
        values = dict(self.parse(args)) | dict.fromkeys(self._caller_parameters, caller)
        named = {name: values[name] for name in inspect.signature(function).parameters}
        if inspect.iscoroutinefunction(function):
            return await function(**named)
        return await asyncio.to_thread(function, **named)

    def as_report(self, result: Any) -> Report:
        match result:
            case Report():
                return result
            case Refusal(code, message):
                return Report(code, message, Kind.REFUSAL)
            case _:
                return results.done(result) if self.preview else results.found(result)


@overload
def tool(function: Function, /) -> Tool: ...
@overload
def tool(*, consent: Function, spends_consent: bool = False) -> Callable[[Function], Tool]: ...
def tool(
    function: Function | None = None, /, *, consent: Function | None = None, spends_consent: bool = False
) -> Tool | Callable[[Function], Tool]:
    """Makes a tool of a typed function, sync or async, whose docstring tells the model when to call it.

    Args:
        consent: Makes the tool wait for the customer's consent. It takes any of the tool's parameters, changes
            nothing, and returns the French text of what the tool would do, or a `Refusal`.
        spends_consent: The function spends the consent itself, in the transaction that stores its action.
    """
    if function is None:
        return lambda function: Tool(function, consent=consent, spends_consent=spends_consent)
    return Tool(function)


class _WithoutTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _arguments_model(function: Function, hints: Mapping[str, Any], docs: Mapping[str, str | None]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in hints:
            raise TypeError(f"The parameter {name} of the tool {function.__name__} needs a type annotation.")
        if hints[name] is not Caller:
            default = ... if parameter.default is parameter.empty else parameter.default
            described = Field(default, description=" ".join(doc.split())) if (doc := docs.get(name)) else default
            fields[name] = (hints[name], described)
    return create_model(function.__name__, **fields)
