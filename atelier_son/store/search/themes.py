"""What a text about the shop's terms is about, whatever words it uses. The wordings are in `words/themes.txt`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from atelier_son.store.search.french import Phrase, cut, is_empty, is_number, root, stem, tokens, word_list, word_table

ROOT = 7
"""Letters of a word that count: "ressemeler" finds "ressemelage"."""
_SUBJECT, _HINT, _ASSUMED, _ANGLE = "#", "~", "*", "?"
_FEW_WORDS = 2
_ANY_NUMBER = "0"
_LONGEST_WORDING = 5
_TENSE = re.compile(r"(?<=\w{3})(?:er(?:a|ai|ais|ait|aient|ont|ez|iez|ons)|ais|ait|aient|iez|ez|er)$")


@dataclass(frozen=True)
class Gist:
    stated: frozenset[str]
    """Delivery, returns. A narrow subject, such as relay points, comes with the broad one that it is part of."""
    hints: frozenset[str]
    """Subjects that a word only suggests: "samedi" is about opening hours, unless the text is about delivery."""
    assumed: frozenset[str]
    """The subject of "quel est le délai ?", for want of any other."""
    angles: frozenset[str]
    """How long, how much, where."""
    words: frozenset[str]
    """The roots of its own words."""

    @property
    def subjects(self) -> frozenset[str]:
        return self.stated or self.hints

    def or_assumed(self) -> "Gist":
        return self if self.subjects or len(self.words) > _FEW_WORDS else replace(self, hints=self.assumed)

    @property
    def narrow(self) -> frozenset[str]:
        return self.subjects - _broad_subjects()

    @property
    def themes(self) -> frozenset[str]:
        return self.stated | self.hints

    @property
    def ideas(self) -> frozenset[str]:
        return self.themes | self.angles | self.words


@lru_cache(maxsize=1024)
def gist(text: str) -> Gist:
    words = tokens(text.replace("€", " euros "))
    themes = {theme for _, found in _themes(words) for theme in found}
    own = (word for word in words if _is_telling(word))

    def subjects(mark: str) -> frozenset[str]:
        return frozenset(_SUBJECT + theme[1:] for theme in themes if theme[0] == mark)

    return Gist(
        stated=subjects(_SUBJECT),
        hints=subjects(_HINT),
        assumed=subjects(_ASSUMED),
        angles=frozenset(theme for theme in themes if theme[0] == _ANGLE),
        words=frozenset(root(stem(word))[:ROOT] for word in own),
    )


def _is_telling(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and not is_empty(word) and word not in word_list("small_talk")


def subject_words(text: str) -> str:
    """The words of `text` that name a subject, for a later question that leaves it unsaid."""
    found = _themes(tokens(text))
    return " ".join(words for words, themes in found if any(theme[0] in (_SUBJECT, _HINT) for theme in themes))


def _themes(words: Sequence[str]) -> Iterator[tuple[str, set[str]]]:
    """Each wording and its themes. The longest wins: "carte cadeau" is not about paying by card."""
    for start, phrase in cut(tuple(map(_plain, words)), _wordings(), _LONGEST_WORDING):
        if phrase in _wordings():
            yield " ".join(words[start : start + len(phrase)]), _wordings()[phrase]


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    """ "Coûterait" and "coûter" are looked up as "coûte". A short word keeps its "e": "porte" is not "port"."""
    if is_number(word):
        return _ANY_NUMBER
    present = _TENSE.sub("e", word)
    return stem(present) if len(stem(present)) > 4 else present.removesuffix("s").replace("ee", "e")


@cache
def _wordings() -> dict[Phrase, set[str]]:
    table: dict[Phrase, set[str]] = {}
    for wordings, themes in word_table("themes"):
        for wording in wordings:
            table.setdefault(tuple(map(_plain, tokens(wording))), set()).update(themes)
    return table


@cache
def _broad_subjects() -> frozenset[str]:
    return frozenset(theme for _, themes in word_table("themes") for theme in themes[1:] if theme[0] == _SUBJECT)
