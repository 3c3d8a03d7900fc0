"""The engine's word lists, which are the files of `engine/words/`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from atelier_son.shop.text import fold
from atelier_son.store.search.french import WORD, Phrase, data_table, split, word_list

MASK = r"\{[a-z]+\}"

_LISTS = Path(__file__).parents[1] / "words"
_LONGEST_CUE = 5
_SHORTEST_PREFIX = 3


@dataclass(frozen=True)
class Cue:
    """A wording from `cues.txt`, found in a message."""

    name: str
    start: int
    end: int


def cues_in(words: Sequence[str]) -> Iterator[Cue]:
    phrases, prefixes = _cues()
    for start, word in enumerate(words):
        for end in range(start + 1, min(start + _LONGEST_CUE, len(words)) + 1):
            yield from (Cue(name, start, end) for name in phrases.get(tuple(words[start:end]), ()))
        for length in range(_SHORTEST_PREFIX, len(word) + 1):
            yield from (Cue(name, start, start + 1) for name in prefixes.get(word[:length], ()))


@cache
def cue_words(name: str) -> frozenset[str]:
    """The words of one class of `classes.txt`."""
    return frozenset(
        word for (found,), items in _table("classes") if found == name for word in _phrase(" ".join(items))
    )


@lru_cache(maxsize=20_000)
def is_wording(word: str) -> bool:
    """Whether `word` belongs to the way a request is put, rather than to what is asked for."""
    listed = word in word_list("grammar") or word in word_list("small_talk") or word in cue_words("shop")
    return listed or word in cue_words("filler") or any(cues_in([word]))


def may_describe(word: str) -> bool:
    """Whether `word` may tell one product from another, as "étanche" does although it is also a cue."""
    return not is_wording(word) or any(cue.name in ("feature", "quality") for cue in cues_in([word]))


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
def _cues() -> tuple[dict[Phrase, list[str]], dict[str, list[str]]]:
    phrases: dict[Phrase, list[str]] = {}
    prefixes: dict[str, list[str]] = {}
    for (name,), wordings in _table("cues"):
        for wording in wordings:
            phrase = _phrase(wording)
            names = prefixes.setdefault(phrase[0], []) if wording.endswith("*") else phrases.setdefault(phrase, [])
            names.append(name)
    return phrases, prefixes


def _phrase(text: str) -> Phrase:
    """The added word keeps the apostrophe of a final "d'"."""
    return tuple(re.findall(f"{MASK}|{WORD.pattern}", fold(f"{text} x"))[:-1])


@cache
def _table(name: str) -> list[tuple[list[str], list[str]]]:
    return list(data_table(_LISTS / f"{name}.txt"))
