"""Who a product is for: "dès 3 ans" in its description, "pour mon fils de 5 ans" in a query. Ages are in months."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from atelier_son.shop.text import fold

_MONTHS = {"mois": 1, "an": 12, "ans": 12}
_LIFETIME = 1200
_UNIT = r"(mois|ans?)\b"
_AGE = rf"(?<![\d.,])(\d\d?) ?{_UNIT}"
_HINT = re.compile(r"\d ?(?:an|mois|\+)|naissance|\bage")
_CLAUSE_END = re.compile(r"[;!?()\n]|[.,](?!\d)")
_SPAN = re.compile(rf"\b(\d\d?) ?(mois|ans?)? ?(?:a|-|/|et|jusqu'a) ?{_AGE}")
_FROM = re.compile(rf"\b(?:des|a partir de)(?: l'age de)? {_AGE}")
_AND_OVER = re.compile(
    rf"{_AGE} ?(?:et plus|ou plus|et \+|\+|minimum)|\bde {_AGE} a |(?:enfants? de plus de |\+ ?){_AGE}"
)
_LABELLED = re.compile(
    r"\bages?(?: (?:minimum|min|conseilles?|recommandes?|requis))? ?:? ?\+?\d\d?(?: ?[a-] ?\d\d?)?\b[ +]*(?:mois)?"
    r"|^ ?\d\d? ?\+ ?$|\b\d\d? ?\+ ?(?:ans|mois)"
)
_WARNING = re.compile(r"\b(?:pas|jamais|non|deconseill\w+|interdit\w*|inadapte\w*|dangereux|hors de)\b")
_FOR_BABIES = re.compile(r"\b(?:bebe|nourrisson)")
_TOO_YOUNG = re.compile(rf"(?:moins de|avant(?: l'age de)?|(?:en )?dessous de|\b0 ?(?:a|-)|<) ?{_AGE}")
_LASTING = r"(?:garanti|livraison|delai|conserv|affin|vieill|duree?\b|autonomie|valable|consommer|cure|resultat|abonn)"
_DURATION = re.compile(
    rf"\b(?:{_LASTING}\w*(?:\W+(?!enfant|bebe|age|des\b|partir)[a-z]+){{0,3}}|sous|pendant|durant|tous les|protege)"
    r"\W+(?:de |entre )?\d\d?(?: ?(?:mois|ans?))?(?: ?(?:a|-|/|et) ?\d\d?)? ?(?:mois|ans?)\b"
    rf"|\d[\w /-]{{0,12}}(?:mois|ans?) d(?:e |'){_LASTING}"
)
"""A "garantie de 1 à 2 ans" is no age."""


class Age(NamedTuple):
    number: str
    unit: str

    @property
    def months(self) -> int:
        return int(self.number) * _MONTHS[self.unit]


def ages_of(description: str) -> tuple[int, int | None] | None:
    """The youngest and the oldest that a description states. A warning outweighs the rest, and gives no oldest."""
    text = fold(description)
    if not _HINT.search(text):
        return None
    if _FOR_BABIES.search(text):  # A baby's cream is kept "hors de portée des enfants de moins de 3 ans" too.
        text = text.replace("hors de", "")
    floor, ranges = 0, list[tuple[int, int]]()
    for clause in _CLAUSE_END.split(text):
        if _WARNING.search(clause) and (young := _TOO_YOUNG.search(clause)):
            floor = max(floor, Age(*young.groups()).months)
        elif _HINT.search(clause):
            ranges += _ranges(_DURATION.sub(" ", clause))
    if not ranges:
        return (floor, None) if floor else None
    return max(floor, min(youngest for youngest, _ in ranges)), max(oldest for _, oldest in ranges)


def _ranges(clause: str) -> list[tuple[int, int]]:
    if spans := _SPAN.findall(clause):
        return [(Age(first, own or unit).months, _end_of(Age(last, unit))) for first, own, last, unit in spans]
    if start := _FROM.search(clause) or _AND_OVER.search(clause):
        return [(Age(*filter(None, start.groups())).months, _LIFETIME)]
    if labelled := _LABELLED.search(clause):
        unit = "mois" if "mois" in labelled[0] else "ans"
        first, *last = (Age(number, unit) for number in re.findall(r"\d+", labelled[0]))
        return [(first.months, _end_of(last[0]) if last else _LIFETIME)]
    return [(0, _LIFETIME)] if "des la naissance" in clause else []


def _end_of(age: Age) -> int:
    return age.months + _MONTHS[age.unit] - 1


def read_age(words: Sequence[str]) -> Age | None:
    """The age that a query gives."""
    ages = (Age(number, unit) for number, unit in pairwise(words) if unit in _MONTHS)
    return next((age for age in ages if age.number.isdecimal() and len(age.number) < 3), None)
