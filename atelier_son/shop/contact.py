"""Who an order goes to, and where."""

from dataclasses import dataclass
from functools import cache

from babel import Locale

from atelier_son.shop.text import words

# French postcodes that the post does not treat as mainland France.
_OVERSEAS = {"971": "GP", "972": "MQ", "973": "GF", "974": "RE", "975": "PM", "976": "YT", "977": "BL", "978": "MF"}
_OVERSEAS |= {"986": "WF", "987": "PF", "988": "NC"}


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
    """The country that an address ends with, or that its overseas postcode implies. `None` if it does not say."""
    parts = words(address)
    postcodes = [part for part in parts if len(part) == 5 and part.isdigit()]
    if postcodes and postcodes[-1][:3] in _OVERSEAS:
        return _OVERSEAS[postcodes[-1][:3]]
    for start in range(1, len(parts)):
        # "Roissy-en-France" and "rue de Suisse" end with a country's name without being there.
        if (code := _countries().get(tuple(parts[start:]))) and parts[start - 1] not in {"de", "du", "d", "en", "le"}:
            return code
    return None


@cache
def _countries() -> dict[tuple[str, ...], str]:
    names = [*Locale("en").territories.items(), *Locale("fr").territories.items()]
    return {tuple(words(name)): code for code, name in names if code.isalpha()}
