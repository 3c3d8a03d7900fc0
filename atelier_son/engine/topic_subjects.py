"""The subjects that shops keep for a person, and the ways to raise them. They are in `words/subjects.txt`."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from atelier_son.shop.text import fold
from atelier_son.store.search.french import Phrase, data_table, is_number, split

_FILE = Path(__file__).with_name("words") / "subjects.txt"
_ANY_NUMBER, _ANY_ENDING, _CLASS, _RAISED = "0", "*", "{", "="
_START = 3
"""Letters by which a phrase is looked up."""


class _Table(NamedTuple):
    wordings: list[tuple[str, list[list[str]]]]
    """A subject, and the parts that together raise it, each with its choices."""
    phrases: dict[str, list[tuple[Phrase, str]]]
    """Each phrase and the choice that it stands for, by how it starts."""


@lru_cache(maxsize=64)
def raised_in(text: str) -> frozenset[str]:
    words, table = split(text), _table()
    said = {
        choice
        for place, word in enumerate(words)
        for phrase, choice in table.phrases.get(_start(word), ())
        if _opens(phrase, words[place : place + len(phrase)])
    }
    for subject, parts in table.wordings:
        if not any(map(said.isdisjoint, parts)):
            said.add(_RAISED + subject)
    return frozenset(choice.removeprefix(_RAISED) for choice in said if choice.startswith(_RAISED))


def _opens(phrase: Phrase, words: Sequence[str]) -> bool:
    return len(words) == len(phrase) and all(map(_fits, phrase, words))


def _fits(written: str, word: str) -> bool:
    if written.endswith(_ANY_ENDING):
        return word.startswith(written[:-1])
    return is_number(word) if written == _ANY_NUMBER else word == written


def _start(word: str) -> str:
    return _ANY_NUMBER if is_number(word) else word[:_START]


@cache
def _table() -> _Table:
    table, meanings = _Table([], {}), set[tuple[str, str]]()
    for (name,), wordings in data_table(_FILE):
        if name.startswith(_CLASS):
            meanings.update((written, name) for written in wordings)
            continue
        single = "/".join(wording for wording in wordings if " + " not in wording)
        for wording in (single, *(wording for wording in wordings if " + " in wording)):
            parts = [part.split("/") for part in wording.split(" + ")]
            table.wordings.append((name, parts))
            meanings.update((choice, choice) for part in parts for choice in part if choice[:1].isalnum())
    for written, choice in meanings:
        phrase = _phrase(written)
        table.phrases.setdefault(_start(phrase[0]), []).append((phrase, choice))
    return table


def _phrase(written: str) -> Phrase:
    return tuple(fold(written).replace("'", "' ").replace("-", " ").split())
