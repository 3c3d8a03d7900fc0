"""An order's status, as platforms, carriers and people spell it."""

import re
from functools import lru_cache

from atelier_son.importers.cells import flag
from atelier_son.importers.sheets import Row, Unreadable
from atelier_son.shop.orders import Status
from atelier_son.shop.text import words

_NOT_YET = r"\b(?:non|pas|jamais|not|never|a|to|partiellement|partially|attente d\w?) "
_NOT_YET += r"(?:(?:encore|ete|pu|etre|yet|be|been) )*"
_UNDOING = r"(?:annul|cancel|rembours|refund)\w*"
# The first that fits wins: "non livrée" and "en cours de livraison" must be tried before "livrée" and "en cours".
# With no status, the words name a step without saying that it happened: "non remboursée", "annulation demandée".
_SPELLINGS = (
    (Status.PAID, r"parti\w+ (?:rembours|refund)|rembours\w+ partiel"),
    (Status.PREPARING, rf"{_NOT_YET}(?:livr|deliver|expedi|ship|envo|fulfil|pa[iy]|regl|trait)"),
    (None, rf"{_NOT_YET}(?:{_UNDOING}|retir|distribu|remis|picked|sent|d[ie]spatch|termin|complet)| (?:non|no)$"),
    (None, rf"(?:demand|request|pending|awaiting)\w* (?:d\w? )?{_UNDOING}"),
    (None, rf"{_UNDOING} (?:partiel|demand|request|refus|reje[ct]|denied|declined|impossible|pending|en attente)"),
    (Status.PREPARING, r"\bun(?:fulfilled|paid|shipped)|impaye|partial|awaiting|ready|\bprete?\b"),
    (Status.CANCELLED, r"annul|cancel|rembours|refund|void|restocked|^retourne|^returned"),
    (Status.CANCELLED, r"^(?:wc )?failed|^echou|erreur de paiement|paiement (?:refuse|echoue)|^refuse|^expire"),
    (Status.SHIPPED, r"(?:en|de|for|in) (?:livraison|delivery|transit|route)|achemin|transporteur|relais"),
    (Status.DELIVERED, r"\blivree?s?\b|\bdelivered|\bretiree?\b|distribue|remise? au client|colis recu|picked up"),
    # WooCommerce's "completed" says that the shop is done, not that the parcel has arrived.
    (Status.SHIPPED, r"expedie|envoye|shipped|\bsent\b|d[ie]spatched|fulfilled|\bcomplete|termine|^partie?$"),
    (Status.PAID, r"\b(?:payee?s?|paid|reglee?)\b|(?:paiement|payment) .*(?:accepte|recu|received|valide)"),
    (Status.PREPARING, r"prepar|en cours|processing|progress|traitement|attente|pending|on hold|nouve|\bnew\b"),
    (Status.PREPARING, r"\bopen\b|confirm|\bvalid|authori[sz]ed|enregistre|backorder|reappro|scheduled"),
)
_PROGRESS = list(Status)
_DATE = re.compile(r"\d[/-]\d")
TICK_BOXES = {
    "is_paid": Status.PAID,
    "is_shipped": Status.SHIPPED,
    "is_delivered": Status.DELIVERED,
    "is_cancelled": Status.CANCELLED,
}


def read_status(row: Row) -> Status | None:
    """The furthest that the row's columns say the order has gone: Shopify has one for payment, one for shipping."""
    cells = (row[meaning] for meaning in ("status", "delivery_status", "payment_status") if meaning in row)
    ticked = (status for meaning, status in TICK_BOXES.items() if _is_ticked(row[meaning]))
    return max((*map(_status, cells), *ticked), key=_PROGRESS.index, default=None)


def _is_ticked(cell: str) -> bool:
    """With a yes, or with the date on which it was done."""
    return bool(flag(cell) or (_DATE.search(cell) and re.search("[1-9]", cell)))


@lru_cache(maxsize=256)
def _status(cell: str) -> Status:
    text = " ".join(words(cell))
    if status := next((status for status, spelling in _SPELLINGS if re.search(spelling, text)), None):
        return status
    raise Unreadable(f'"{cell[:40]}" is not a known status: write one of {", ".join(Status)}')
