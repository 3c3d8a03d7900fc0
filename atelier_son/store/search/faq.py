"""Finding the shop's own answer to a question that is put in other words."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from atelier_son.shop.faq import FaqEntry
from atelier_son.store.search.french import Phrase, is_empty, root, stem, tokens, word_list, word_table

_FUTURE = re.compile(r"(?<=\w{3})(?:er(?:a|ai|ais|ait|aient|ont|ez|iez|ons)|ais|ait|aient|iez)$")
_MOST_ENTRIES = 3
_LONGEST_WORDING = 5
_ROOT = 7
"""Letters of a word that count: "ressemeler" finds "ressemelage"."""
_SUBJECT, _ANGLE = "#", "?"
"""In `words/themes.txt`, these start a subject (delivery) and an angle on any subject (how long, how much)."""


@dataclass(frozen=True)
class Answers:
    entries: tuple[FaqEntry, ...]
    complete: bool
    """They speak of every subject that the question raises."""


def look_up(question: str, faq: tuple[FaqEntry, ...]) -> Answers:
    """The entry that best answers `question`, then one more for each subject or angle that is left."""
    asked = ideas(question)
    left, chosen = set(asked), list[FaqEntry]()
    weights = _weights(faq)
    relevant = [entry for entry in faq if _is_relevant(asked, entry)]
    while relevant and len(chosen) < _MOST_ENTRIES:
        best = max(relevant, key=lambda entry: sum(weights[entry].get(idea, 0) for idea in asked))
        chosen.append(best)
        left -= ideas(best.question) | (ideas(best.answer) - _headline_subjects(faq))
        relevant = [entry for entry in relevant if _completes(entry, left, asked, chosen)]
    covered = {idea for entry in chosen for idea in weights[entry]}
    return Answers(tuple(chosen), complete=bool(chosen) and subjects(asked) <= covered)


def completed(faq: tuple[FaqEntry, ...], others: Sequence[FaqEntry]) -> tuple[FaqEntry, ...]:
    """`faq`, followed by those of `others` whose themes none of its entries has."""
    written = [ideas(entry.question) | ideas(entry.answer) for entry in faq]
    themes = {other: {idea for idea in ideas(other.question) if not idea.isalpha()} for other in others}
    return (*faq, *(other for other in others if not any(themes[other] <= entry for entry in written)))


@lru_cache(maxsize=1024)
def ideas(text: str) -> frozenset[str]:
    """The themes that `text` touches, and the roots of its own words."""
    words = tokens(text.replace("€", " euros "))
    own = {root(stem(word))[:_ROOT] for word in words if not is_empty(word) and word not in word_list("small_talk")}
    return frozenset(
        {theme for _, themes in _themes(words) for theme in themes} | {word for word in own if word.isalpha()}
    )


def subjects(found: frozenset[str] | set[str]) -> set[str]:
    return {idea for idea in found if idea.startswith(_SUBJECT)}


def has_angle(question: str) -> bool:
    return any(idea.startswith(_ANGLE) for idea in ideas(question))


def is_paraphrase(question: str, entry: FaqEntry) -> bool:
    heading = {idea for idea in ideas(entry.question) if idea.isalpha()}
    return len(heading) > 1 and heading <= ideas(question)


def subject_words(text: str) -> str:
    """The words of `text` that name a subject, for a later question that leaves it unsaid."""
    return " ".join(wording for wording, themes in _themes(tokens(text)) if subjects(themes))


def _themes(words: Sequence[str]) -> Iterator[tuple[str, set[str]]]:
    """Each wording and its themes. The longest wins: "carte cadeau" is not about paying by card."""
    stemmed, start = [_plain(word) for word in words], 0
    while start < len(words):
        phrases = (tuple(stemmed[start : start + length]) for length in range(_LONGEST_WORDING, 0, -1))
        if phrase := next((phrase for phrase in phrases if phrase in _wordings()), ()):
            yield " ".join(words[start : start + len(phrase)]), _wordings()[phrase]
        start += len(phrase) or 1


def _plain(word: str) -> str:
    """ "Coûterait" is looked up as "coûte"."""
    return stem(_FUTURE.sub("e", word))


def _is_relevant(asked: frozenset[str], entry: FaqEntry) -> bool:
    """An entry must share a subject with the question, or else words of its own."""
    if subjects(asked) & (ideas(entry.question) | ideas(entry.answer)):
        return True
    words = {idea for idea in asked if idea[0] not in (_SUBJECT, _ANGLE)}
    shared = len(words & ideas(entry.question)) + len(words & ideas(entry.answer))
    is_telling = any(len(word) == _ROOT for word in words & ideas(entry.question) & _own_words(entry))
    return is_telling or (shared > 0 and shared * 2 >= len(words))


def _own_words(entry: FaqEntry) -> frozenset[str]:
    """The words of a heading that has no known subject: nothing else says what it is about."""
    return frozenset() if subjects(ideas(entry.question)) else ideas(entry.question)


def _completes(entry: FaqEntry, left: set[str], asked: frozenset[str], chosen: Sequence[FaqEntry]) -> bool:
    heading = ideas(entry.question)
    if entry in chosen or not subjects(asked) & (heading | ideas(entry.answer)):
        return False
    new_angle = any(idea.startswith(_ANGLE) for idea in left & heading) and subjects(heading) <= asked
    return new_angle or bool(subjects(left) & heading)


@lru_cache(maxsize=16)
def _weights(faq: tuple[FaqEntry, ...]) -> dict[FaqEntry, dict[str, float]]:
    """What each idea says for an entry: more in its heading, more if it is a subject, less if it is everywhere."""
    spread = Counter(idea for entry in faq for idea in ideas(entry.question) | ideas(entry.answer))

    def weight(idea: str, entry: FaqEntry) -> float:
        place = 2 * (idea in ideas(entry.question)) + (idea in ideas(entry.answer)) / 2 + 0.5
        return place * (1 + idea.startswith(_SUBJECT)) * (1 + math.log(len(faq) / spread[idea]) / 2)

    return {entry: {idea: weight(idea, entry) for idea in ideas(entry.question) | ideas(entry.answer)} for entry in faq}


def _headline_subjects(faq: tuple[FaqEntry, ...]) -> set[str]:
    return {subject for entry in faq for subject in subjects(ideas(entry.question))}


@cache
def _wordings() -> dict[Phrase, set[str]]:
    table: dict[Phrase, set[str]] = {}
    for wordings, themes in word_table("themes"):
        for wording in wordings:
            table.setdefault(tuple(map(_plain, tokens(wording))), set()).update(themes)
    return table
