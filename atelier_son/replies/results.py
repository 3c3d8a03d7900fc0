"""The account of a tool that a developer added, whatever it returns."""

from typing import Any

from pydantic_core import to_jsonable_python

from atelier_son.replies.report import Kind, Report


def found(result: Any) -> Report:
    data = to_jsonable_python(result)
    return Report("resultat", _spelled_out(data), Kind.DATA, {"resultat": data}, public_text="")


def done(result: Any) -> Report:
    text = result if isinstance(result, str) else f"C'est fait.\n{_spelled_out(to_jsonable_python(result))}"
    return Report("action_effectuee", text.strip(), Kind.ACTION)


def _spelled_out(data: Any) -> str:
    match data:
        case dict():
            return "\n".join(f"{key.replace('_', ' ').capitalize()} : {_spelled_out(v)}" for key, v in data.items())
        case list():
            return ", ".join(map(_spelled_out, data))
        case bool():
            return "oui" if data else "non"
        case _:
            return "" if data is None else str(data)
