"""Reading a name, an e-mail and a postal address from a chat message. The recap shows what was read."""

import re

from atelier_son.shop.contact import Contact, country_called
from atelier_son.shop.text import words

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\b", re.IGNORECASE)
_PHONE = re.compile(r"(?:\+\d{2} ?|\b0)[1-9](?:[ .-]?\d\d){4}\b")
_NAME_LEAD = r"je m['’ ]?appelle|je me nomme|moi,? c['’ ]?est|au nom de|(?:mon )?(?:pr[ée])?nom\b"
_OTHER_LEAD = (
    r"(?:mon |l['’]|voici mon )?(?:nouvelle )?(?:adresse(?: e-?mail| mail| postale| de livraison)?|e-?mail|mail|"
    r"courriel|t[ée]l[ée]phone|t[ée]l)\b|j['’ ]?habite(?: au| à| a)?\b|(?:à )?livr(?:ez|er|aison)(?:[- ]moi)?"
    r"(?: plut[ôo]t)?(?: au| à| a)?\b|(?:je suis|voici|c['’]est)\b"
)
# What introduces a detail, unless it is a street's name: "rue du Mail".
_LEAD = re.compile(
    rf"(?:\bet )?(?<!du )\b(?:(?P<name>{_NAME_LEAD})|{_OTHER_LEAD})(?: *,? *(?:c['’ ]?est|est)\b)? *[:=]?",
    re.IGNORECASE,
)
_STREET = re.compile(
    r"\b(?:\d{1,5} ?(?:bis|ter|[a-d])?,? +)?(?:(?:grande?|petite?)[ '’-])?(?:rue|avenue|av|boulevard|bd|bld|chemin|"
    r"impasse|all[ée]e|place|route|quai|cours|square|chauss[ée]e|voie|passage|sentier|faubourg|cit[ée]|hameau|"
    r"lieu[- ]dit|lotissement|r[ée]sidence|b[âa]t(?:iment)?|app?t|appartement)\b",
    re.IGNORECASE,
)
_WORD = r"(?!(?:merci|svp|stp|s['’]il|et|mon|je|pour)\b)[^\W\d_][^\W_]*(?:['’-][^\W_]+)*"
_MONTH = "janvier|f[ée]vrier|mars|avril|mai|juin|juillet|ao[uû]t|septembre|octobre|novembre|d[ée]cembre"
_TOWN = re.compile(
    rf"(?P<other_figures>\b(?:{_MONTH}) 1[789]\d\d\b| *\b(?:bp|cs|tsa|app?t|appartement|digicode)\.? \d+)"
    rf"|(?<![\w-])(?:[A-Z]{{1,2}}-)?\d{{4,5}},? +{_WORD}(?: {_WORD}){{0,5}}(?: \d{{1,2}}\b)?"
    rf"|(?<=[,\n]) *{_WORD},? \(?\d{{5}}\b\)?",
    re.IGNORECASE,
)
_FIVE_FIGURES = re.compile(r"\d{5}")
_NEXT_PIECE = re.compile(r"[ ,\n(-]+([^\d,.;\n()]+)\)?")
_NAME = re.compile(r"[^\W\d_]+(?:[ '’.-]+[^\W\d_]+){0,5}")
_NOT_IN_A_NAME = words(
    """
    je j tu vous nous on il elle c ce ca est mon ma mes votre un une pas non oui ok merci bonjour bonsoir salut
    voici voila svp stp plait pour avec sans et ou que quoi quel quelle comment pourquoi combien plutot finalement
    attendez annuler annulez stop tard tout bien bon accord pardon sur au aux a commande commander panier
    conseiller aide livraison retour cordialement ajoutez ajoute retirez enlevez videz laissez changez coordonnees
    """
)
_BEFORE_OTHER_FIGURES = words("commande commandes cmd colis numéro n référence réf ticket en la de")
_LONGEST_ADDRESS = 200


def find_email(text: str) -> str | None:
    found = _EMAIL.search(text)
    return found[0].strip("'") if found else None


def read_contact(message: str, *, expecting_name: bool) -> tuple[Contact, str]:
    """The details that `message` gives, and the rest of it.

    A few words that nothing introduces are a name only when one is expected.
    """
    text = _PHONE.sub(";", _EMAIL.sub(";", message))
    introduced = any(lead["name"] for lead in _LEAD.finditer(text))
    address, text = _take_address(_LEAD.sub(";", text))
    pieces = [piece.strip(" :-/") for piece in re.split(r"[,;!\n]|(?<=\w{4})\.", text)]
    names = [piece for piece in pieces if _is_name(piece)][:2] if introduced or expecting_name else []
    if names and " " in names[0]:
        del names[1:]  # Two pieces are one name only in "Nom : Durand, prénom : Léa".
    rest = ", ".join(piece for piece in pieces if words(piece) and piece not in names)
    return Contact(" ".join(names), find_email(message) or "", address), rest


def _take_address(text: str) -> tuple[str, str]:
    """An address runs from a street to a postcode and its town, and may end with a country."""
    street = _STREET.search(text)
    towns = [town for town in _TOWN.finditer(text, street.end() if street else 0) if not town["other_figures"]]
    if not towns:
        return "", text
    town = next((town for town in towns if _FIVE_FIGURES.search(town[0])), towns[0])  # Four may be a door's number.
    start = street.start() if street else _start_of_piece_before(text, town.start())
    end = town.end()
    if (following := _NEXT_PIECE.match(text, end)) and country_called(following[1]):
        end = following.end()
    if not _is_address(text[start : town.start()], town[0], has_street=street is not None):
        return "", text
    address = re.sub(r" *[,;\n][ ,;\n]*", ", ", text[start:end]).strip(" ,")
    return address, f"{text[:start]};{text[end:]}"


def _is_address(place: str, town: str, *, has_street: bool) -> bool:
    """Figures and a word are also an order's number, a quantity or a year, so it takes two signs of three."""
    before = words(place)
    if len(before) < 2 or before[-1] in _BEFORE_OTHER_FIGURES or len(place) + len(town) > _LONGEST_ADDRESS:
        return False
    return sum([has_street, bool(_FIVE_FIGURES.search(town)), not town.islower()]) >= 2


def _start_of_piece_before(text: str, end: int) -> int:
    before = text[:end].rstrip(" ,\n")
    return max(map(before.rfind, ",;\n")) + 1


def _is_name(piece: str) -> bool:
    return bool(_NAME.fullmatch(piece)) and len(piece) <= 80 and set(words(piece)).isdisjoint(_NOT_IN_A_NAME)
