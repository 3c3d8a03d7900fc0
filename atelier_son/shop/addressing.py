"""Reading a name, an e-mail and a postal address from a chat message. The recap shows what was read."""

import re

from atelier_son.shop.contact import Contact
from atelier_son.shop.postal import has_street, take_address
from atelier_son.shop.text import words

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\b", re.IGNORECASE)
_PHONE = r"(?:\+\d{2} ?|\b0)[1-9](?:[ .-]?\d\d){4}\b"
_MY = r"(?:(?:voici )?(?:mon|ma) |l['’]|le )?(?:nouvel(?:le)? |bon(?:ne)? )?"
_IS = r"(?: *,? *(?:c['’ ]?est|est)\b)? *[:=]?"
_WRONG = r"(?:est (?:fau(?:x|sse)|incorrecte?|erronée?|mal \w+)|n['’ ]?est pas (?:l[ae] )?(?:bon(?:ne)?|correcte?))"
_MEANS = r"(?:adresse|e-?mail|mail|courriel|t[ée]l[ée]phone|t[ée]l|portable|perso\w*|pro|[ée]lectronique)\b\.? ?"
_EMAIL_OR_PHONE = re.compile(
    rf"(?:(?:\bet )?\b{_MY}(?:{_MEANS}){{1,3}}{_WRONG}?{_IS} *)?(?:{_EMAIL.pattern}|{_PHONE})", re.IGNORECASE
)
_NAME_LEAD = rf"je m['’ ]?appelle|je me nomme|moi,? c['’ ]?est|au nom de|{_MY}(?:pr[ée])?nom\b(?: {_WRONG})?"
_OTHER_LEAD = (
    rf"{_MY}adresse(?: postale| de livraison)?\b(?: {_WRONG})?|j['’ ]?habite(?: au| à| a)?\b|"
    r"(?:à )?livr(?:ez|er|aison)(?:[- ]moi)?(?: plut[ôo]t)?(?: au| à| a)?\b|(?:je suis|(?:les )?voici|c['’]est)\b"
)
# What introduces a detail, unless it is part of a place's name: "Saint-Nom-la-Bretèche".
_LEAD = re.compile(
    rf"(?:\bet )?(?<!-)(?<!saint )(?<!du )\b(?:(?P<name>{_NAME_LEAD})|{_OTHER_LEAD}){_IS}", re.IGNORECASE
)
_INTRODUCED = "\0"
"""Marks the piece that follows "je m'appelle"."""
_BETWEEN_PIECES = re.compile(r"[,;!\n]|(?<=\w{4})\.")
_NAME = re.compile(r"[^\W\d_]+(?:[ '’.-]+[^\W\d_]+){0,5}")
_NOT_IN_A_NAME = words(
    """
    je j tu vous nous on il elle c ce ca est mon ma mes votre un une pas non oui ok merci bonjour bonsoir salut
    voici voila svp stp plait pour avec sans et ou que quoi quel quelle comment pourquoi combien plutot finalement
    attendez annuler annulez stop tard tout bien bon bonne accord pardon sur au aux a commande commander panier
    conseiller aide livraison retour cordialement ajoutez ajoute retirez enlevez videz laissez changez coordonnees
    """
)
_FIELDS = {
    "name": r"(?:pre)?nom",
    "email": r"(?:adresse )?(?:e ?)?mail|courriel",
    "address": r"adresse(?! (?:e ?)?mail)",
}
_FAULT = r"(?:est|ai) (?:fau(?:x|sse)|incorrect|errone|mal )|n est pas (?:l[ae] )?(?:bon|correct)|erreur|faute|trompe"


def find_email(text: str) -> str | None:
    found = _EMAIL.search(text)
    return found[0].strip("'") if found else None


def read_contact(message: str, *, expecting_name: bool) -> tuple[Contact, str]:
    """The details that `message` gives, and the rest of it.

    A few words that nothing introduces are a name when one is expected, or when they head an address as on an envelope.
    """
    text = _LEAD.sub(lambda lead: f";{_INTRODUCED}" if lead["name"] else ";", _EMAIL_OR_PHONE.sub(";", message))
    before, address, after = take_address(text)
    pieces = _pieces(f"{before};{after}")
    names = [piece for piece in pieces if piece.startswith(_INTRODUCED) and _is_name(_bare(piece))][:2]
    if expecting_name:
        found = list(filter(_is_name, pieces))[:2]
        names = names or (found[:1] if any(" " in name for name in found) else found)  # "Martin, Léa" is one name.
    elif address:
        names = names or [piece for piece in _pieces(before) if _is_name(piece) and _is_full_name(piece)][:1]
    rest = ", ".join(_bare(piece) for piece in pieces if words(piece) and piece not in names)
    return Contact(" ".join(map(_bare, names)), find_email(message) or "", _bare(address)), rest


def disputed_fields(message: str) -> list[str]:
    """The details that `message` says are wrong. A street with no postcode disputes the address."""
    text = " ".join(words(message))
    is_disputed = re.search(_FAULT, text) and "?" not in message
    fields = [field for field, name in _FIELDS.items() if is_disputed and re.search(rf"\b(?:{name})\b", text)]
    return fields or ["address"] * has_street(message)


def _pieces(text: str) -> list[str]:
    return [piece.strip(" :-/") for piece in _BETWEEN_PIECES.split(text)]


def _bare(piece: str) -> str:
    return piece.replace(_INTRODUCED, "").strip(" :-/")


def _is_name(piece: str) -> bool:
    """With its capital, a common word may be part of a name, as in "Marie Le Bon" and "J. Martin"."""
    if not _NAME.fullmatch(piece) or len(piece) > 80:
        return False
    first, *others = piece.split()
    doubtful = [first] * (not first.endswith(".")) + [word for word in others if not word.istitle()]
    return set(words(" ".join(doubtful))).isdisjoint(_NOT_IN_A_NAME)


def _is_full_name(piece: str) -> bool:
    return sum(word[0].isupper() for word in piece.split()) > 1
