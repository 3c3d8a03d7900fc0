"""Who an order goes to, and where."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from babel import Locale

from atelier_son.shop.text import fold, words

# French postcodes that the post does not treat as mainland France.
_BY_POSTCODE = {"971": "GP", "972": "MQ", "973": "GF", "974": "RE", "975": "PM", "976": "YT", "977": "BL", "978": "MF"}
_BY_POSTCODE |= {"986": "WF", "987": "PF", "988": "NC", "980": "MC"}
_POSTCODE = re.compile(r"\b(\d\d) ?(\d)\d\d\b")
_BEFORE_THE_TOWN = re.compile(r", (\d{4,5}) [^\d,]+$")
_FIGURES = dict.fromkeys("FR MC GP MQ GF RE YT PM BL MF WF PF NC DE ES IT".split(), 5) | {"BE": 4, "CH": 4, "LU": 4}
"""How many figures a country's postcodes have."""
_MARKS = {"B": "BE", "CH": "CH", "D": "DE", "L": "LU"}
"""The letters before a postcode, as in "CH-1201"."""
_OTHER_NAMES = {"USA": "US", "UK": "GB", "Angleterre": "GB", "Hollande": "NL", "Nederland": "NL", "België": "BE"}
_OTHER_NAMES |= {"Deutschland": "DE", "España": "ES", "Italia": "IT", "Schweiz": "CH"}
# "Rue de Suisse", "Bourg-Saint-Maurice", "Grenade" and "US" are in France.
_LEADS_INTO_A_NAME = re.compile(r"\b(?:d|de|du|le|sainte?|ste?)\W+$")
_ALSO_A_TOWN = re.compile(r"saint|st\b|grenade|la reunion|\w\w\W*$")


@dataclass(frozen=True)
class Contact:
    name: str = ""
    email: str = ""
    address: str = ""

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(field for field, value in vars(self).items() if not value)

    def completed_by(self, newer: "Contact") -> "Contact":
        return Contact(newer.name or self.name, newer.email or self.email, newer.address or self.address)


def country_name(code: str) -> str:
    return str(Locale("fr").territories.get(code, code))


def country_of(address: str) -> str | None:
    """The country that an address ends with, or that its postcode implies. `None` if it does not say."""
    starts = [word.start() for word in re.finditer(r"\w+", address)][1:]
    named = next(filter(None, (_country_from(address, start) for start in starts)), None)
    named = named or next(
        (code for mark, code in _MARKS.items() if re.search(rf"\b{mark}-\d{{4,5}} \w+\D*$", address.upper())), None
    )
    postcodes = _POSTCODE.findall(address)
    return _BY_POSTCODE.get("".join(postcodes[-1]), named) if postcodes and named in (None, "FR") else named


def is_in(countries: Collection[str], address: str) -> bool:
    """An address that names no country is taken to be in one of these, unless its postcode has another length."""
    if country := country_of(address):
        return country in countries
    postcode = _BEFORE_THE_TOWN.search(address)
    return not postcode or any(is_postcode_of(country, postcode[1]) for country in countries)


def is_postcode_of(country: str, postcode: str) -> bool:
    """Whether it may be. A postcode of four figures may have its country's letters before it: "L-1234"."""
    if country not in _FIGURES:
        return True
    return re.fullmatch("[0-9]{5}" if _FIGURES[country] == 5 else "(?i:[a-z]{1,2}-?)?[0-9]{4}", postcode) is not None


def country_called(name: str) -> str | None:
    """The code of a country, from its French or English name or from that code."""
    code = name.strip(" .)")
    return code if code in _countries().values() else _countries().get(tuple(words(name)))


def _country_from(address: str, start: int) -> str | None:
    before, ending = address[:start], address[start:]
    is_set_apart = before.rstrip().endswith((",", "(", " -"))
    is_in_a_name = _LEADS_INTO_A_NAME.search(fold(before)) or _ALSO_A_TOWN.match(fold(ending))
    return country_called(ending) if is_set_apart or not is_in_a_name else None


@cache
def _countries() -> dict[tuple[str, ...], str]:
    names = [*Locale("en").territories.items(), *Locale("fr").territories.items()]
    names += [(code, name) for name, code in _OTHER_NAMES.items()]
    return {tuple(words(name)): code for code, name in names if code.isalpha()}
