"""Finding the shop's own answer to a question that is put in other words. A wrong entry is worse than none."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from atelier_son.shop.faq import FaqEntry
from atelier_son.shop.text import words
from atelier_son.store.search.themes import ROOT, Gist, gist

_MOST_ENTRIES = 3
_OR = re.compile(r" ou (?!\d)")
"""A merchant writes accents, so this is not the "où" that asks for a place."""
_MOST_STRANGE_WORDS = 3
"""With more words than this that no answer has, a mere hint of a subject ("samedi") is not what a question asks."""
_ASIDE = 0.6
"""What is left of an entry's score for each subject or angle of its heading that was not asked about, and if it
has no angle that was."""


@dataclass(frozen=True)
class Answers:
    entries: tuple[FaqEntry, ...]
    complete: bool
    """They speak of every subject that the question raises."""


@dataclass(frozen=True)
class _Entry:
    written: FaqEntry
    heading: Gist
    answer: Gist
    weights: dict[str, float]

    def score(self, asked: Gist) -> float:
        aside = len((self.heading.narrow | self.heading.angles) - asked.ideas)
        misses_angle = bool(asked.angles) and asked.angles.isdisjoint(self.weights)
        return sum(self.weights.get(idea, 0) for idea in asked.ideas) * _ASIDE ** (aside + misses_angle)

    def is_relevant(self, asked: Gist) -> bool:
        if asked.narrow & (self.heading.subjects | self.answer.stated):
            return True
        return self._shares_broad_subject(asked) or self._shares_words(asked)

    def adds_to(self, asked: Gist, left: frozenset[str]) -> bool:
        """Whether its heading has a subject, or an angle on a subject, that is still unanswered."""
        if not asked.subjects & self.heading.subjects:
            return False
        return bool(
            left & self.heading.subjects or (left & self.heading.angles and self.heading.subjects <= asked.themes)
        )

    def _shares_broad_subject(self, asked: Gist) -> bool:
        """ "Puis-je modifier mon adresse de livraison ?" does not answer every question on delivery."""
        if asked.angles & self.answer.angles and asked.subjects & (self.heading.subjects | self.answer.stated):
            return not self.heading.narrow or not self.heading.angles
        if not asked.subjects & self.heading.subjects:
            return bool(asked.subjects & self.answer.stated) and not self.heading.subjects
        if self.heading.narrow:
            return not asked.narrow and not asked.angles and len(asked.words) < 3
        return not (asked.angles and self.heading.angles) or bool(asked.angles & self.heading.angles)

    def _shares_words(self, asked: Gist) -> bool:
        """One word is enough only where the heading has no known subject to say what it is about."""
        in_heading = asked.words & self.heading.words
        shared = len(in_heading) + len(asked.words & self.answer.words)
        if self.heading.subjects:
            shares_most = len(asked.words) > 1 and shared > len(asked.words) / 2
            states_its_own_subject = asked.narrow & asked.stated
            return shares_most and not states_its_own_subject
        shares_long_word = any(len(word) == ROOT for word in in_heading)
        shares_about_half = 0 < len(asked.words) <= shared * 2 + bool(in_heading)
        return shares_long_word or shares_about_half


@lru_cache(maxsize=256)
def look_up(question: str, faq: tuple[FaqEntry, ...]) -> Answers:
    """The entry that best answers `question`, then one more for each subject or angle that is left."""
    asked, entries = gist(question).or_assumed(), _entries(faq)
    headlined = {subject for entry in entries for subject in entry.heading.subjects}
    candidates = [entry for entry in entries if entry.is_relevant(asked)]
    left, chosen = asked.subjects | asked.angles, list[_Entry]()
    while candidates and len(chosen) < _MOST_ENTRIES:
        best = max(candidates, key=lambda entry: entry.score(asked))
        chosen.append(best)
        if not asked.narrow <= headlined | best.answer.stated:
            break  # One entry is near enough to what the shop has not written.
        left -= best.heading.ideas | (best.answer.ideas - headlined)
        left -= asked.angles if asked.narrow & best.heading.narrow else frozenset()
        candidates = [entry for entry in candidates if entry is not best and entry.adds_to(asked, left)]
    covered = {idea for entry in chosen for idea in entry.weights}
    is_aside = not asked.stated and not asked.angles & covered and len(asked.words - covered) > _MOST_STRANGE_WORDS
    complete = bool(chosen) and asked.subjects <= covered and not is_aside
    return Answers(tuple(entry.written for entry in chosen), complete)


def completed(faq: tuple[FaqEntry, ...], others: Sequence[FaqEntry]) -> tuple[FaqEntry, ...]:
    """`faq`, followed by those of `others` that none of its entries stands for."""
    return (*faq, *(other for other in others if not any(_stands_for(entry, other) for entry in _entries(faq))))


def is_paraphrase(question: str, entry: FaqEntry) -> bool:
    heading, asked = gist(entry.question), gist(question)
    return len(heading.words) > 1 and heading.words <= asked.words and heading.stated <= asked.themes


def stands_alone(entry: FaqEntry) -> bool:
    """Whether the answer says what it is about. A yes or a no may answer the opposite of what a customer asked."""
    heading, answer = gist(entry.question), gist(entry.answer)
    is_verdict = words(entry.answer)[:1] in (["oui"], ["non"])
    return not is_verdict and bool(heading.subjects & answer.stated or heading.words & answer.words)


def _stands_for(entry: _Entry, other: FaqEntry) -> bool:
    wanted = gist(other.question)
    if entry.heading.narrow and not wanted.narrow:
        return False
    return wanted.subjects | wanted.angles <= entry.heading.ideas | entry.answer.stated | entry.answer.angles


@lru_cache(maxsize=16)
def _entries(faq: tuple[FaqEntry, ...]) -> list[_Entry]:
    """An idea weighs more in an entry's heading, more if it is a subject, and less if it is in every entry."""
    read = [(entry, gist(_OR.sub(", ", entry.question)), gist(_OR.sub(", ", entry.answer))) for entry in faq]
    spread = Counter(idea for _, heading, answer in read for idea in heading.ideas | answer.ideas)

    def weight(idea: str, heading: Gist, answer: Gist) -> float:
        place = 2 * (idea in heading.ideas) + (idea in answer.ideas) / 2 + 0.5
        is_subject = idea in heading.subjects | answer.stated
        is_narrow = idea in heading.narrow | (answer.narrow & answer.stated)
        return place * (1 + is_subject + 2 * is_narrow) * (1 + math.log(len(faq) / spread[idea]) / 2)

    return [
        _Entry(entry, heading, answer, {idea: weight(idea, heading, answer) for idea in heading.ideas | answer.ideas})
        for entry, heading, answer in read
    ]
