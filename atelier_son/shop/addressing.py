"""Reading a name, an e-mail and a postal address from a chat message. The recap shows what was read."""

import re

from atelier_son.shop.contact import Contact
from atelier_son.shop.names import is_full_name, is_name, likeliest_name
from atelier_son.shop.postal import take_address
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
_NAME_LEAD = (
    r"j(?:e )?m['’ ]?appelle|je me nomme|(?<!pour )moi,? c['’ ]?est|"
    r"(?:(?:au )?nom(?! de famille)|[àa] l['’]attention) de|"
    rf"{_MY}(?:pr[ée])?nom\b(?: complet| de famille| du destinataire)?(?: {_WRONG})?"
)
_OTHER_LEAD = (
    rf"(?:(?:ajoute|mette|prene)z )?(?:cette )?{_MY}adresse(?: postale| de livraison)?\b(?: {_WRONG})?|"
    r"j['’ ]?habite(?: au| à| a)?\b|"
    r"(?:à )?livr(?:ez|er|aison)(?:[- ]moi)?(?: plut[ôo]t)?(?: au| à| a)?\b|(?:je suis|(?:les )?voici|c['’]est)\b"
)
# What introduces a detail, unless it is part of a place's name: "Saint-Nom-la-Bretèche".
_LEAD = re.compile(
    rf"(?:\bet )?(?<!-)(?<!saint )(?<!du )\b(?:(?P<name>{_NAME_LEAD})|{_OTHER_LEAD}){_IS}", re.IGNORECASE
)
_ARTICLES = ("le", "la", "les", "l")
_INTRODUCED = "\0"
"""Marks the piece that follows "je m'appelle"."""
_POSTAL_LABEL = re.compile(r"\s*\b(?:rue|cp|code postal|ville|commune|pays) ?:", re.IGNORECASE)
_BETWEEN_PIECES = re.compile(r"[^\w '’.\0-]|(?<=\w{4})\.|\.\.| - |\b\d\)")
_RULED_OUT = re.compile(r"\b(?:pas|plus) (?:au|le) \d.{,120}?\bmais\b(?: au| le)?", re.IGNORECASE)


def find_email(text: str) -> str | None:
    found = _EMAIL.search(text)
    return found[0].strip("'") if found else None


def read_contact(message: str, *, expecting_name: bool) -> tuple[Contact, str]:
    """The details that `message` gives, and the rest of it.

    A few words that nothing introduces are a name when one is expected, or when they head an address as on an envelope.
    """
    email = find_email(message) or ""
    text = re.sub(r"\s+", lambda gap: "\n" if {"\n", "\t"} & set(gap[0]) else " ", message)
    text = re.sub(" [|–—] ", ", ", text)
    text = _POSTAL_LABEL.sub(",", _EMAIL_OR_PHONE.sub(";", _RULED_OUT.sub(";", text)))
    before, address, after = take_address(_LEAD.sub(lambda lead: f";{_INTRODUCED}" if lead["name"] else ";", text))
    pieces = _pieces(f"{before};{after}")
    names = [_bare(piece) for piece in pieces if piece.startswith(_INTRODUCED) and is_name(_bare(piece))][:2]
    pieces = list(map(_bare, pieces))
    if expecting_name and not names:
        found = list(filter(is_name, pieces))
        is_split = len(found) == 2 and " " not in "".join(found)  # "Martin, Léa".
        names = found if is_split else [likeliest_name(pieces, email)]
    elif address and not names:
        # "Les Hauts Prés" is a place.
        names = [piece for piece in _pieces(before) if is_full_name(piece) and words(piece)[0] not in _ARTICLES][:1]
    rest = (piece.replace(names[0], "") if names else piece for piece in pieces if piece not in names)
    return Contact(" ".join(names), email, _bare(address)), ", ".join(piece.strip() for piece in rest if words(piece))


def _pieces(text: str) -> list[str]:
    return [piece.strip(" .-") for piece in _BETWEEN_PIECES.split(text)]


def _bare(piece: str) -> str:
    return piece.replace(_INTRODUCED, "").strip(" .-")
