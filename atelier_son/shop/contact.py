"""Who an order goes to, and where."""

import re
from dataclasses import dataclass
from functools import cache

from babel import Locale

from atelier_son.shop.text import fold, words

# French postcodes that the post does not treat as mainland France.
_BY_POSTCODE = {"971": "GP", "972": "MQ", "973": "GF", "974": "RE", "975": "PM", "976": "YT", "977": "BL", "978": "MF"}
_BY_POSTCODE |= {"986": "WF", "987": "PF", "988": "NC", "980": "MC"}
_POSTCODE = re.compile(r"\b\d{5}\b")
# "Rue de Suisse", "Bourg-Saint-Maurice", "Grenade" and "US" are in France.
_LEADS_INTO_A_NAME = re.compile(r"\b(?:d|de|du|en|le|sainte?|ste?)\W+$")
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
    postcodes = _POSTCODE.findall(address)
    return _BY_POSTCODE.get(postcodes[-1][:3], named) if postcodes and named in (None, "FR") else named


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
    return {tuple(words(name)): code for code, name in names if code.isalpha()}
