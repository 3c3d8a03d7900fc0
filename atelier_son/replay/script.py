"""A conversation file: JSON Lines of messages and of what should follow from each."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from atelier_son.folder import DEMO_CUSTOMER
from atelier_son.importers.files import read_text
from atelier_son.shop.errors import SetupError, first_problem

Wording = list[str | list[str]]
"""Texts that are all looked for. A list in the list means any one of them."""


class ScriptedTurn(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    say: str
    cart: dict[str, int] | None = None
    order: dict[str, int] | None = None
    ticket: bool | Literal["any"] = False
    has: Wording = []
    lacks: Wording = []


class Script(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = ""
    customer: str | None = DEMO_CUSTOMER
    turns: list[ScriptedTurn] = Field(min_length=1)

    @property
    def expects_something(self) -> bool:
        return any(turn.model_fields_set != {"say"} for turn in self.turns)


def read_scripts(path: Path) -> list[Script]:
    scripts = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        try:
            if line.strip():
                script = Script.model_validate_json(line)
                scripts.append(script.model_copy(update={"id": script.id or f"line-{number}"}))
        except ValidationError as error:
            cause = ": ".join(filter(None, first_problem(error)))
            example = '{"id": "a", "turns": [{"say": "Bonjour"}]}'
            raise SetupError(
                f"{path}, line {number}: {cause}. Each line is one conversation, like {example}."
            ) from None
    if not scripts:
        raise SetupError(f"{path} holds no conversation: write one on each line.")
    return scripts
