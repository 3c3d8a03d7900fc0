"""Whether a row is on sale, and how many there are."""

import re

from atelier_son.importers.cells import flag, keyword
from atelier_son.importers.sheets import Remark, Row, Sheet

_COUNT = re.compile(
    r"(?:[>+~]|en stock\W*)? ?(-?\d{1,3}(?:[ .,']\d{3})+|-?\d{1,9})(?:[.,]\d+)? ?\+?(?: ?[a-z(][a-z(). ]*)?"
)
_CONTENTS = re.compile(r"\d ?(?:[mk]?g|gr|[mc]?l)$")
_SOLD_OUT = re.compile(
    r"rupture|epuis|indispo|(?:non|pas|plus|hors) (?:\w+ )?(?:dispo|stock)|out ?of ?stock|sold ?out|unavailable|"
    r"not (?:available|in stock)|discontinued|^vendue?s?$|^aucun"
)
_UNCOUNTED = re.compile(r"stock|dispo|available|illimit|unlimited|infini|commande|order|suivi|^n[/.]?[acd]\.?$|^\W*$")
_NOT_ON_SALE = re.compile(
    r"draft|brouillon|archiv|inacti|desactiv|disabled|priv|pending|masqu|hidden|cache|trash|corbeille|supprim|arret|"
    r"retire|unpublished|depubli|non (?:publi|acti)|hors ligne"
)
_ON_BACKORDER = {"continue", "notify"}


def is_published(row: Row) -> bool:
    if row.get("published") == "2":  # WooCommerce's "pending review".
        return False
    cells = (row[meaning] for meaning in ("published", "status", "orderable") if meaning in row)
    return not any(flag(cell) is False or _NOT_ON_SALE.search(keyword(cell)) for cell in cells)


def is_restricted(row: Row) -> bool:
    """Anything but a plain no restricts: a pharmacy may write "Liste I" or "obligatoire"."""
    cell = row["restricted"]
    return flag(cell) is not False and not re.match(r"(?:non|no|sans|pas|libre|aucune?|otc)\b|-*$", keyword(cell))


class Stock:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._column = "stock"
        # "En stock" holds yes or no on a platform, and often a count on a merchant's own sheet.
        if "stock" not in sheet.headers and any(c.isdigit() and flag(c) is None for c in sheet.column("availability")):
            self._column = "availability"
        statuses = map(keyword, set(sheet.column("status")))
        in_status = any(_SOLD_OUT.search(status) or re.search("stock|dispo", status) for status in statuses)
        self.is_given = in_status or not sheet.headers.keys().isdisjoint({"stock", "availability", "tracker"})

    def read(self, row: Row) -> int | None:
        """`None` when it is not counted, which is not zero."""
        if "tracker" in self._sheet.headers and "tracker" not in row:
            return None
        count = self._count(row)
        if count is None:
            cells = (row[meaning] for meaning in ("stock", "availability", "status") if meaning in row)
            return 0 if any(flag(cell) is False or _SOLD_OUT.search(keyword(cell)) for cell in cells) else None
        if count <= 0 and (flag(row["backorders"]) or keyword(row["backorders"]) in _ON_BACKORDER):
            return None
        return max(count, 0)

    def _count(self, row: Row) -> int | None:
        cell = row.get(self._column)
        if cell is None:
            return None
        if len(cell) < 10 and cell.isdecimal():
            return int(cell)
        text = keyword(cell)
        if _CONTENTS.search(text) and "stock" not in self._sheet.headers[self._column].lower():
            return None  # A "Quantité" of "500 g" is what one item holds.
        if typed := _COUNT.fullmatch(text):
            return int(re.sub(r"[ .,']", "", typed[1].removesuffix(".000").removesuffix(",000") or "0"))
        if flag(cell) is None and not _SOLD_OUT.search(text) and not _UNCOUNTED.search(text):
            self._sheet.remarks.append(Remark(row.line, "its stock is not a number, so it is not counted", "note"))
        return None
