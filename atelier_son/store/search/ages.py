"""Who a product is for: "dès 3 ans" in its description, "pour mon fils de 5 ans" in a query. Ages are in months."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from atelier_son.shop.text import fold

_MONTHS = {"mois": 1, "an": 12, "ans": 12}
_LIFETIME = 1200
_AGE = r"(\d\d?) ?(mois|ans?)\b"
_SPAN = re.compile(rf"\b(\d\d?) ?(mois|ans?)? ?(?:a|-|/) ?{_AGE}")
_FROM = re.compile(rf"\b(?:des|a partir de) {_AGE}|\b{_AGE} (?:et plus|et \+|\+)|\bdes la naissance|\bde {_AGE} a ")


class Age(NamedTuple):
    number: str
    unit: str

    @property
    def months(self) -> int:
        return int(self.number) * _MONTHS[self.unit]


def ages_of(description: str) -> tuple[int, int] | None:
    """The youngest and the oldest that a description states."""
    text = fold(description)
    if " an" not in text and "mois" not in text and "naissance" not in text:
        return None
    if span := _SPAN.search(text):
        first, first_unit, last, unit = span.groups()
        return int(first) * _MONTHS[first_unit or unit], (int(last) + 1) * _MONTHS[unit] - 1
    if start := _FROM.search(text):
        number, unit = list(filter(None, start.groups())) or ("0", "mois")
        return int(number) * _MONTHS[unit], _LIFETIME
    return None


def read_age(words: Sequence[str]) -> Age | None:
    """The age that a query gives."""
    ages = (Age(number, unit) for number, unit in pairwise(words) if unit in _MONTHS)
    return next((age for age in ages if age.number.isdecimal() and len(age.number) < 3), None)
