"""The engine's word lists, which are the files of `engine/words/`."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from atelier_son.shop.text import fold
from atelier_son.store.search.french import WORD, Phrase, data_table, split, word_list

MASK = r"\{[a-z]+\}"

_LISTS = Path(__file__).parents[1] / "words"
_SHORTEST_PREFIX = 3


class Cue(NamedTuple):
    """A wording from `cues.txt`, found in a message."""

    name: str
    start: int
    end: int


def cues_in(words: Sequence[str]) -> tuple[Cue, ...]:
    return _cues_in(tuple(words))


@lru_cache(maxsize=4096)
def _cues_in(words: Phrase) -> tuple[Cue, ...]:
    found = []
    for start, word in enumerate(words):
        alone, longer = _cues_from(word)
        found += [Cue(name, start, start + 1) for name in alone]
        for phrase, name in longer.get("".join(words[start + 1 : start + 2]), ()):
            if words[start : start + len(phrase)] == phrase:
                found.append(Cue(name, start, start + len(phrase)))
    return tuple(found)


@lru_cache(maxsize=20_000)
def _cues_from(word: str) -> tuple[list[str], dict[str, list[tuple[Phrase, str]]]]:
    """The families that `word` is in by itself, and the longer wordings that it starts, by their second word."""
    wordings = _wordings()
    starts = [word, *(word[:length] + "*" for length in range(_SHORTEST_PREFIX, len(word) + 1))]
    alone, longer = [], dict[str, list[tuple[Phrase, str]]]()
    for phrase, name in (entry for start in starts for entry in wordings.get(start, ())):
        if len(phrase) == 1:
            alone.append(name)
        else:
            longer.setdefault(phrase[1], []).append((phrase, name))
    return alone, longer


@cache
def words_of_cues() -> frozenset[str]:
    return frozenset(word for wordings in _wordings().values() for phrase, _ in wordings for word in phrase)


def cue_families() -> set[str]:
    return {name for (name,), _ in _table("cues")}


@cache
def word_class(name: str) -> frozenset[str]:
    """The words of one class of `classes.txt`."""
    lines = [" ".join(items) for (found,), items in _table("classes") if found == name]
    assert lines, f"classes.txt has no {name}"
    return frozenset(_phrase(" ".join(lines)))


@lru_cache(maxsize=20_000)
def is_wording(word: str) -> bool:
    """Whether `word` belongs to the way a request is put, rather than to what is asked for."""
    listed = word in word_list("grammar") or word in word_list("small_talk") or word in word_class("shop")
    return listed or word in word_class("filler") or any(cues_in([word]))


def may_describe(word: str) -> bool:
    """Whether `word` may tell one product from another, as "étanche" does although it is also a cue."""
    return not is_wording(word) or any(cue.name in ("feature", "quality", "elsewhere") for cue in cues_in([word]))


@cache
def evidence() -> dict[str, tuple[set[str], set[str]]]:
    """For each intent, the cues that bear it out and those that speak against it."""
    return {
        intent: ({cue for cue in cues if cue[0] != "!"}, {cue[1:] for cue in cues if cue[0] == "!"})
        for (intent,), cues in _table("evidence")
    }


@cache
def chat_spellings() -> dict[Phrase, Phrase]:
    return _replacements("chat")


@cache
def counted() -> dict[Phrase, Phrase]:
    return _replacements("counts")


@cache
def ranks() -> dict[str, int]:
    return {split(word)[0]: int(rank) for (rank,), words in _table("ranks") for word in words}


def _replacements(name: str) -> dict[Phrase, Phrase]:
    return {_phrase(typed): _phrase(usual) for (usual,), spellings in _table(name) for typed in spellings}


@cache
def _wordings() -> dict[str, list[tuple[Phrase, str]]]:
    """Each wording of `cues.txt` and its family, by first word."""
    by_start: dict[str, list[tuple[Phrase, str]]] = {}
    for (name,), wordings in _table("cues"):
        for wording in wordings:
            phrase = _phrase(wording)
            by_start.setdefault(phrase[0] + "*" * wording.endswith("*"), []).append((phrase, name))
    return by_start


def _phrase(text: str) -> Phrase:
    """The added word keeps the apostrophe of a final "d'"."""
    return tuple(re.findall(f"{MASK}|{WORD.pattern}", fold(f"{text} x"))[:-1])


@cache
def _table(name: str) -> list[tuple[list[str], list[str]]]:
    return list(data_table(_LISTS / f"{name}.txt"))
