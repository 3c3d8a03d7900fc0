"""Finding a postal address in a text: its postcode and town first, then the pieces around them that belong to it."""

import re

from atelier_son.shop.contact import country_called
from atelier_son.shop.text import MONTH, words

_NUMBER = r"\d{1,5}(?:[-/]\d{1,4})? ?(?:bis|ter|quater|[a-h])?"
_WAY = (
    r"rue|ruelle|avenue|av|boulevard|bd|bld|chemin|impasse|all[ée]es?|place|route|rte|quai|cours|square|chauss[ée]e|"
    r"voie|passage|sentier|faubourg|cit[ée]|hameau|lieu[- ]dit|lotissement|promenade|mont[ée]e|esplanade|mail|"
    r"traverse|venelle|rond-point|parvis|domaine|clos"
)
_STREET = rf"(?:(?:grande?|petite?|vieux|vieille|ancien(?:ne)?)[ '’-])?(?:{_WAY})\b"
_NUMBERED_STREET = re.compile(rf"\b{_NUMBER},? +(?:{_STREET}|(?:r|imp|pl|all|ch)\b\.? )", re.IGNORECASE)
_ANY_STREET = re.compile(rf"\b{_STREET}(?=\.? +\w)", re.IGNORECASE)
_PART = (
    r"app?t|appart(?:ement)?|b[âa]t(?:iment)?|escalier|[ée]tage|porte|studio|chambre|bo[îi]te|entr[ée]e|digicode|"
    r"bp|cs|tsa"
)
_DOOR = rf"(?:{_PART})\.?(?: ?(?:n° ?|: ?)?[a-z]?\d+[a-z]?| [a-z](?!['’]))\b|\d\d?\w{{0,3}} [ée]tage\b|rdc\b"
_PLACE = (
    r"(?:r[ée]sidence|b[âa]timent|immeuble|chez|c/o|soci[ée]t[ée]|entreprise|agence|cabinet|atelier|zac?|zi|maison|chalet|mas|"
    r"villa|ferme|ch[âa]teau|foyer|h[ôo]tel|point relais|relais|mondial relay)\b"
)
_DOORS = re.compile(rf" *(?:{_DOOR})(?:,? +(?:{_DOOR}))*(?: +(?:gauche|droite))?", re.IGNORECASE)
_COMPLEMENT = re.compile(rf" *(?:{_DOOR}|{_PLACE})", re.IGNORECASE)

_BUILDING = re.compile(rf"\b(?:r[ée]sidence\b|{_DOOR})", re.IGNORECASE)

_NOT_IN_A_TOWN = (
    r"merci|thx|voil[àa]|svp|stp|s['’]il|et(?! (?-i:[A-Z]))|mon|ma|je|pour|est|mais|car|qui|avec|chez|si|avant|demain|"
    r"plut[ôo]t|finalement|au lieu|en combien|mah|k?hz|w|watts?|lumens?|euros?|heures"
)
_WORD = rf"(?!(?:{_NOT_IN_A_TOWN})(?![\w-])|{_DOOR})(?:ste?\.|[^\W\d_][^\W_]*(?:['’-][^\W_]+)*)"
_POSTCODE = r"(?:(?<![\w-])(?:[a-z]{1,2}-)?\d{4,5}|(?<= )\d\d \d{3}(?= (?-i:[A-Z])))"
_TOWN = re.compile(
    rf"(?P<other_figures>\b(?:{MONTH}) 1[789]\d\d\b| *\b(?:{_DOOR}))"
    rf"|{_POSTCODE},? +{_WORD}(?: {_WORD}){{0,5}}(?: \d{{1,2}}\b)?"
    rf"|(?:(?<=[,\n])|(?<= à )) *(?:(?:l[ae]s?|sainte?|ste?) )?{_WORD},? \(?\d{{5}}\b\)?(?! +{_WORD})",
    re.IGNORECASE,
)
_FRENCH_POSTCODE = re.compile(r"\d\d ?\d{3}")
_PIECE = re.compile(r"[^,\n]+")
_STOP = re.compile(r"[;!?]|(?<=\w{5})\.| : ")
_GAP = re.compile(r"[ ,\n(-]+")
_COUNTRY = re.compile(r"[^\d,.;!\n()]+\)?")
_BEFORE_OTHER_FIGURES = words("commande commandes cmd colis numéro n référence réf ticket en la de bonjour")
_AROUND_A_DOOR = frozenset(words("c'est au à l'adresse le j'habite j'ai oublié ajoutez précisez svp merci"))
_OF_A_SENTENCE = frozenset(words("je j vous un une numéro possible"))
_ALSO_A_THING = re.compile(
    r"(?<!au )\b\d+ (?:cours|mail|place|voie|passage|route)\b(?! (?:(?:d[eu]s?|la) |[dl]['’])*[A-ZÉ])"
)
"""As in "2 cours de guitare"."""
_LONGEST_ADDRESS = 200


def take_address(text: str) -> tuple[str, str, str]:
    """What comes before the address, the address on one line, and what comes after. With none, all comes before."""
    street = _NUMBERED_STREET.search(text)
    towns = [town for town in _TOWN.finditer(text, street.end() if street else 0) if not town["other_figures"]]
    if not towns:
        return text, "", ""
    town = next((town for town in towns if _FRENCH_POSTCODE.search(town[0])), towns[0])
    start, end = _start(text, town.start(), street), _end(text, town.end())
    if not _is_address(text[start : town.start()], town[0]):
        return text, "", ""
    return text[:start], re.sub(r" *[,;\n][ ,;\n]*", ", ", text[start:end]).strip(" ,"), text[end:]


def has_street(text: str) -> bool:
    """Whether `text` has a house number and its street, with or without a town."""
    return bool(_NUMBERED_STREET.search(text))


def street_in(text: str) -> str:
    """A house number, its kind of street and the start of its name, where no town says that they are an address."""
    street = _NUMBERED_STREET.search(_ALSO_A_THING.sub("", text))
    name = street and re.match(r".{,12}?\w{3,}|", street.string[street.end() :])
    return " ".join(words(street[0] + name[0])) if street and name else ""


def door_in(text: str) -> str:
    """The door that `text` adds to an address, if it says nothing else: "c'est au 3e étage"."""
    door = _BUILDING.search(text)
    doors = door and _DOORS.match(text, door.start())
    return doors[0] if doors and _AROUND_A_DOOR.issuperset(words(text.replace(doors[0], ""))) else ""


def with_door(address: str, door: str) -> str:
    """`address` with `door` in place of the one of its kind: "appt 4" corrects "appartement 3"."""
    kept = (piece for piece in address.split(", ") if not (_is_door(piece) and _kinds(piece) <= _kinds(door)))
    return ", ".join([door, *kept])


def _kinds(door: str) -> set[str]:
    return {word[:2] for word in words(door) if word.isalpha() and len(word) > 1}


def _is_door(text: str) -> bool:
    """Whether `text` only says where to go in a building: "bâtiment B, 3e étage"."""
    return bool(_DOORS.fullmatch(text))


def _start(text: str, town: int, numbered_street: re.Match[str] | None) -> int:
    """At the street or, with none, the last place named. Before that may come a residence, a floor or "chez"."""
    until = numbered_street.start() if numbered_street else len(text[:town].rstrip(" ,\n"))
    opening = max((stop.end() for stop in _STOP.finditer(text, 0, until)), default=0)
    pieces = [piece for piece in _PIECE.finditer(text, opening, until) if piece[0].strip()]
    if street := numbered_street or _ANY_STREET.search(text, opening, town):
        start = street.start()
    else:
        places = [piece for piece in pieces if not _COMPLEMENT.match(piece[0])][-1:]
        residences = [piece for piece in pieces if _COMPLEMENT.match(piece[0]) and not _is_door(piece[0])]
        start = next((piece.start() for piece in [*residences, *places]), town)
    for piece in reversed([piece for piece in pieces if piece.start() < start]):
        lead = text[piece.start() : min(piece.end(), start)]
        if lead.strip(" 0123456789") and not _COMPLEMENT.match(lead):
            building = _BUILDING.search(lead)  # With no comma, it follows the name.
            return piece.start() + building.start() if building else start
        start = piece.start()
    return start


def _end(text: str, end: int) -> int:
    """After the town may come a country or a door."""
    while gap := _GAP.match(text, end):
        if door := _DOORS.match(text, gap.end()):
            end = door.end()
        elif (country := _COUNTRY.match(text, gap.end())) and country_called(country[0]):
            end = country.end()
        else:
            break
    return end


def _is_address(place: str, town: str) -> bool:
    """Figures and a word are also an order's number, a quantity or a year, so it takes two signs of three."""
    before = words(place)
    if not before or before[-1] in _BEFORE_OTHER_FIGURES or len(place) + len(town) > _LONGEST_ADDRESS:
        return False
    if len(before) == 1 and not place.strip(" ,\n").istitle():
        return False
    if not has_street(place) and not _OF_A_SENTENCE.isdisjoint(before):
        return False
    is_street = has_street(place) or _ANY_STREET.search(place) or _COMPLEMENT.match(place)
    return sum([bool(is_street), bool(_FRENCH_POSTCODE.search(town)), not town.islower()]) >= 2
