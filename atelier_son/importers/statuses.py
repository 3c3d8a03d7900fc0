"""An order's status, as platforms, carriers and people spell it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from functools import lru_cache

from atelier_son.importers.cells import flag
from atelier_son.importers.dates import Dates
from atelier_son.importers.sheets import Row, Unreadable
from atelier_son.shop.orders import Status
from atelier_son.shop.text import fold, words
from atelier_son.store.listed_orders import Progress, furthest

TICK_BOXES = {
    "is_paid": Status.PAID,
    "is_shipped": Status.SHIPPED,
    "is_delivered": Status.DELIVERED,
    "is_cancelled": Status.CANCELLED,
}


class _Aside(Enum):
    """What a cell may say that is no status."""

    PLANNED = auto()
    UNDECIDED = auto()
    OUTSTANDING = auto()
    """A step that is still to come, which does not say how far the order is: "non payée", "non livrée"."""
    PARTLY_REFUNDED = auto()
    PAYMENT_FAILED = auto()


_Meaning = Status | _Aside
_Spellings = Sequence[tuple[_Meaning, str]]

_NOT_YET = r"(?:non|pas|ni|jamais|not|never|a(?! ete)|to|partiellement|partially|attente(?: d\w?)?|awaiting|pending) "
_NOT_YET += r"(?:(?:encore|ete|pu|etre|yet|be|been) )*"
_FUTURE = r"(?:sera|seront|va|vont|doit|devrait|will|demain|tomorrow|bientot|soon|prevue?s?|estimee?s?|expected"
_FUTURE += r"|estimated|prochain\w*|planifiee?|programmee?|d ici|(?:sous|dans) \d\w*)\b"
_UNDOING = r"(?:annul|cancel|rembours|refund)\w*"
_PAYMENT = r"(?:paiement|payment|reglement|virement|cheque)"
_SETTLED = r"(?:accept|recu|received|valid|effectu|termin|complet|confirm|encaiss|captur|succe|reussi|solde|ok\b)"
_FAILED = r"(?:failed|echou|echec|refus|declined|rejet|expir|erreur)"
_CARRIER = r"(?:(?:au|par|chez|le) )*transporteur"
_CUSTOMER = r"(?:client|customer|domicile|adresse|destinataire|acheteur|(?:mme|mr?|madame|monsieur)\b)"
_A_DETAIL = rf"(?:livraison|expedition|envoi|delivery|arrivee|depart|reception) {_FUTURE}[^,]*"
# Each spelling takes its words out of the cell, so that the "livrée" of "non livrée" is not read again.
_OF_MONEY: _Spellings = (
    (_Aside.PARTLY_REFUNDED, r"parti\w+ (?:rembours|refund)|rembours\w+ (?:partiel|en partie)"),
    (_Aside.UNDECIDED, rf"(?:{_NOT_YET}|(?:demand|request)\w* (?:d\w? )?){_UNDOING}|(?:non|no)$"),
    (
        _Aside.UNDECIDED,
        rf"{_UNDOING} (?:partiel|demand|request|refus|reje[ct]|denied|declined|impossible|pending|en [ac])",
    ),
    (_Aside.OUTSTANDING, rf"{_NOT_YET}(?:pa[iy]|regl|encaiss)|unpaid|impaye|acompte(?: \w+)?|paye\w* (?:en )?parti"),
    (_Aside.OUTSTANDING, rf"{_PAYMENT} [^,]*\b{_NOT_YET}{_SETTLED}"),
    (_Aside.OUTSTANDING, r"(?:^|(?:paiement|payable|reglement) )a la livraison"),
)
_OF_PAYMENT: _Spellings = (
    *_OF_MONEY,
    (_Aside.UNDECIDED, _FUTURE),
    (_Aside.OUTSTANDING, rf"{_NOT_YET}\w+|(?:\w+ )?partiel(?:\w* \w+)?|partial"),
    (
        _Aside.OUTSTANDING,
        r"attente|pending|en cours|processing|on hold|authori[sz]|autoris|envoye|sent\b|open\b|due?\b",
    ),
    (Status.CANCELLED, rf"{_UNDOING}|void"),
    (_Aside.PAYMENT_FAILED, _FAILED),
    (Status.PAID, rf"payee?s?\b|paid|reglee?s?\b|{_SETTLED}"),
)
_OF_ORDER: _Spellings = (
    (_Aside.PLANNED, rf"{_A_DETAIL}|(?:sera|will be) (?:liv|exp|del|sh)[^,]*"),
    # What follows changes nothing: "annulée, à rembourser", "en préparation pour demain".
    (Status.CANCELLED, r"^(?:commande )?(?:annulee?|cancell?ed)\b(?=.*(?:rembours|refund|retour)).*"),
    (Status.CANCELLED, r"^(?:retour rembourse|remboursee?\W+(?:(?:suite|apres|a|au|un) )*retour)"),
    (Status.PREPARING, rf"^en (?:cours de )?preparation\W+(?:pour )?{_FUTURE}[^,]*"),
    (_Aside.PLANNED, r"sans retour|retour (?:demande|possible)"),
    *_OF_MONEY,
    (_Aside.UNDECIDED, rf"{_FUTURE}|retours?\b|(?:livraison|expedition|envoi|port|etiquette) {_UNDOING}"),
    (_Aside.OUTSTANDING, rf"{_NOT_YET}(?:livr|deliver)|undelivered"),
    (Status.PREPARING, rf"{_NOT_YET}(?:expedi|ship|envo|fulfil|trait|(?:remettre|confier|deposer)[^,]*)"),
    (_Aside.PLANNED, rf"{_NOT_YET}(?:retir|distribu|remis|picked|sent|d[ie]spatch|termin|complet|en |parti)[^,]*"),
    (Status.PREPARING, r"un(?:fulfilled|shipped)|(?:\w+ )?partiel|partial|(?:awaiting|ready|prete?\b)[^,]*"),
    (Status.CANCELLED, rf"{_UNDOING}|void|restocked|^retourne|^returned"),
    (_Aside.PAYMENT_FAILED, rf"^(?:wc )?{_FAILED}(?!\w* (?:d\w? )?(?:livr|deliv|exped))|{_PAYMENT} {_FAILED}"),
    (Status.PAID, rf"payee?s?\b|paid\b|reglee?\b|{_PAYMENT} (?:[^,]* )?{_SETTLED}"),
    (Status.SHIPPED, rf"(?:livre|remis|confie|depose|envoye|pris\w* en charge)\w* {_CARRIER}|^chez {_CARRIER}"),
    (Status.DELIVERED, r"livree?s?\b|delivered|retiree?\b|distribue|remise? au client|colis recu|picked up"),
    (Status.DELIVERED, r"livraison (?:effectuee|terminee)"),
    (Status.SHIPPED, r"(?:en|en cours de|out for|in) (?:livraison|delivery|transit|route)|livraison en cours|achemin"),
    (Status.SHIPPED, r"(?:^|(?:colis|dispo|arrive|depose|attente|envoye)\w* )(?:en|au) (?:point )?relais"),
    (Status.SHIPPED, r"expediee?s?\b|shipped|d[ie]spatched|fulfilled|^(?:colis )?partie?$"),
    # An invoice is sent too, and so is an order to the workshop. WooCommerce's "completed" is not yet delivered.
    (
        Status.SHIPPED,
        r"(?:^|(?<=, )|(?:commande|colis|order|wc|vente|expedition) (?:a ete )?)(?:bien |deja )?"
        r"(?:envoye|sent|complete|termine)[eds]*\b"
        rf"(?! (?:au?|chez|to|pour) (?!(?:la? |le |the )?{_CUSTOMER})| en (?:prepa|produc|fabri))",
    ),
    (Status.PREPARING, r"prepar|en cours|processing|progress|traitement|attente|pending|on hold|nouve|new\b"),
    (Status.PREPARING, r"open\b|confirm|valid|authori[sz]ed|enregistre|backorder|reappro|scheduled"),
)
_AT_LEAST: dict[_Meaning, Status] = {_Aside.OUTSTANDING: Status.PREPARING, _Aside.PARTLY_REFUNDED: Status.PAID}
_CLAUSE_END = re.compile(r"[,;.(+/|]| - | (?:et|mais|puis|and|but) ")
_NOT_DONE = re.compile(
    rf"\b(?:{_FUTURE}|(?:non?|not|pas|jamais|attente|en cours|partiel\w*|a \w+(?:er|ire))\b)|^0[0\W]+$"
)
_HITCH = re.compile(rf"{_FAILED}|{_UNDOING}|\b(?:relanc|avant|echeance|acompte|retour|report|absent|tentat)|\?")
_DAY = re.compile(r"(?:le )?\d\d?(?:[/.-][01]?\d|(?:er)?[ -]?(?:jan|fev|mar|avr|mai|jui|aou|sep|oct|nov|dec)[a-z]*\.?)")
_DATE_AMONG_WORDS = re.compile(r"\b\d\d?/[01]\d(?P<year>/\d{2,4})?\b(?! ?(?:colis|fois))")


def read_progress(row: Row, dates: Dates, note: Callable[[str], None]) -> Progress:
    """Shopify has a column for payment and one for shipping. Neither tells all, so neither takes an order back."""
    overall, delivery = (_known(row[column], _OF_ORDER) for column in ("status", "delivery_status"))
    said = overall | delivery | _payment(row["payment_status"])
    steps = (_AT_LEAST.get(meaning, meaning) for meaning in said)
    reached: dict[Status, datetime | None] = {}
    for box in filter(row.__contains__, TICK_BOXES):
        try:
            reached |= _ticked(row[box], TICK_BOXES[box], dates)
        except Unreadable:
            note(f'"{row[box][:40]}" does not say if the order is {TICK_BOXES[box]}: write oui, non or a date')
    reached |= dict.fromkeys(step for step in steps if isinstance(step, Status))
    stated = [meaning for meaning in overall if isinstance(meaning, Status)]
    return Progress(furthest(stated) if stated else None, reached, _Aside.PAYMENT_FAILED in said)


def _payment(cell: str) -> frozenset[_Meaning]:
    if (is_paid := flag(cell)) is None:
        return _known(cell, _OF_PAYMENT)
    return frozenset({Status.PAID if is_paid else _Aside.OUTSTANDING})


def _ticked(cell: str, step: Status, dates: Dates) -> dict[Status, datetime | None]:
    """With a yes, with the step's own name, or with the date on which it was done."""
    text = fold(cell)
    if flag(cell) or _DAY.fullmatch(text):
        return {step: None}
    if flag(cell) is False or _NOT_DONE.search(text):
        # An order that is said not to have left is not shipped by its tracking number.
        return {Status.PREPARING: None} if step is Status.SHIPPED else {}
    with suppress(Unreadable):
        return {step: dates.read(cell)}
    if (date := _DATE_AMONG_WORDS.search(text)) and not _HITCH.search(text):  # "CB le 12/01"
        return {step: dates.read(date[0]) if date["year"] else None}
    if text.startswith(("oui", "fait")) or step in _known(cell, _OF_ORDER):
        return {step: None}
    raise Unreadable(cell)


@lru_cache(maxsize=256)
def _known(cell: str, spellings: _Spellings) -> frozenset[_Meaning]:
    text = ", ".join(" ".join(words(clause)) for clause in _CLAUSE_END.split(fold(cell))).strip(", ")
    found: set[_Meaning] = {_Aside.UNDECIDED} if "?" in cell else set()
    for meaning, spelling in spellings:
        text, count = re.subn(rf"\b(?:{spelling})\w*", ",", text)
        if count and meaning is not _Aside.PLANNED:
            found.add(meaning)
    if cell and (not found or _Aside.UNDECIDED in found):
        choices = "payée, en attente, remboursée" if spellings is _OF_PAYMENT else ", ".join(Status)
        raise Unreadable(f'"{cell[:40]}" is not a known status, or not one that is reached yet: write one of {choices}')
    return frozenset(found)
