"""A function's signature and docstring, as a validator of arguments and as the schema that models read."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")


def arguments_model(function: Callable[..., Any], hints: Mapping[str, Any], docs: Mapping[str, str]) -> type[BaseModel]:
    """One field for each parameter in `hints`."""
    for name in (function.__name__, *hints):
        if not _NAME.fullmatch(name):  # A provider would refuse every request, not this tool alone.
            raise TypeError(f"Rename {name}: a tool's names take up to 64 letters without accents, digits and _.")
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name in hints:
            if not hints[name] or parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise TypeError(f"The parameter {name} of the tool {function.__name__} needs a name and a type.")
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[name] = (hints[name], Field(default, description=docs[name]) if name in docs else default)
    return create_model(function.__name__, **fields)


def json_schema(arguments: type[BaseModel]) -> JsonSchemaValue:
    """Short, and in the part of JSON Schema that every provider reads."""
    schema = arguments.model_json_schema(schema_generator=_Portable)
    definitions = schema.pop("$defs", {})

    def inlined(node: Any) -> Any:  # Ollama does not follow references, so an enum behind one would be lost.
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inlined(value) for key, value in (target | node).items() if not _is_noise(key, value)}

    try:
        portable: JsonSchemaValue = inlined(schema)
    except RecursionError:
        raise TypeError(f"A parameter of the tool {arguments.__name__} has a type that contains itself.") from None
    return portable


def _is_noise(key: str, value: Any) -> bool:
    return key == "$ref" or (key == "title" and isinstance(value, str)) or (key == "default" and value in (None, ""))


class _Portable(GenerateJsonSchema):
    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # Being left out of `required` says enough.

    def decimal_schema(self, schema: core_schema.DecimalSchema) -> JsonSchemaValue:
        number: JsonSchemaValue = super().decimal_schema(schema)["anyOf"][0]
        return number

    def int_schema(self, schema: core_schema.IntSchema) -> JsonSchemaValue:
        written = super().int_schema(schema)
        for exclusive, inclusive, step in (("exclusiveMinimum", "minimum", 1), ("exclusiveMaximum", "maximum", -1)):
            if exclusive in written:
                written[inclusive] = written.pop(exclusive) + step
        return written

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        written = super().literal_schema(schema)
        if "const" in written:
            written["enum"] = [written.pop("const")]
        return written
