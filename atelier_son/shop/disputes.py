"""Telling when a customer says that a detail of their recap is wrong."""

import re
from itertools import filterfalse

from atelier_son.shop.postal import street_in
from atelier_son.shop.text import says, words

_BETWEEN_CLAUSES = re.compile(r"(?<=[.,;!?\n])|\b(?:mais|par contre)\b", re.IGNORECASE)
_FIELDS = {
    "name": r"(?:pre)?nom(?! de (?:la )?rue)",
    "email": r"(?<!un )(?<!un e )(?<!pas de )(?<!recu de )(?:(?:e ?)?mail|courriel)",
    "address": r"adresse(?! (?:e ?)?mail)|code postal|de (?:la )?rue|demenage",
}
_FAULT = re.compile(
    r"(?:est|ai|sont) (?:fau(?:x|sse)|incorrect|errone|mal )|est (?:pas|plus) (?:l[ae] )?(?:bon|correct)|"
    r"mauvaise? (?:nom|adresse|e ?mail|mail)|(?:pas|plus) mon (?:nom|adresse)|est mon ancienne|ai demenage$|"
    r"(?<!pas d )(?<!pas de )(?<!aucune )(?<!sans )(?<!sauf )(?:erreur|faute)|(?<!pas )trompe"
)
_NOT_DISPUTED = re.compile(r"\b(?:est|sont) (?:bien|bon|correct|exact|ok)|\bmeme\b|\bnom d[eu] (?!famille|(?:la )?rue)")
_OTHER_NUMBER = r"au \d+ (?:et )?(?:pas|non) au \d+|pas au \d+ (?:mais|c est) au \d+"


def disputed_fields(message: str, address: str) -> list[str]:
    """The details that `message` says are wrong. So is `address`, if it gives another street or postcode."""
    if speaks_of_invoice(message):
        return []
    clauses = [clause for clause in _BETWEEN_CLAUSES.split(message) if "?" not in clause]
    stated = [" ".join(words(clause)) for clause in clauses]
    faults = ";".join(filterfalse(_NOT_DISPUTED.search, stated)) if any(map(_FAULT.search, stated)) else ""
    fields = [field for field, name in _FIELDS.items() if re.search(rf"\b(?:{name})\b", faults)]
    places = re.findall(r"(?:code postal\D{,12}|^(?=\d{5} [a-z]{3}))(\d{5})", " ".join(stated))
    if "?" not in message or says("livre[rz]|envoyer", message):
        places.append(street_in(message))
    is_elsewhere = any(f" {place} " not in f" {' '.join(words(address))} " for place in places if place)
    return fields or ["address"] * (is_elsewhere or says(_OTHER_NUMBER, message))


def speaks_of_invoice(message: str) -> bool:
    """An invoice may go elsewhere than the parcel."""
    return says(r"factur\w+", message)
