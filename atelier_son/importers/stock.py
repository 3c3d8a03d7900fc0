"""How many there are of a row's item, and whether only a person may sell it."""

import re

from atelier_son.importers.cells import flag, keyword
from atelier_son.importers.meanings import STATUSES
from atelier_son.importers.sheets import Remark, Row, Sheet
from atelier_son.shop.errors import SetupError

_COUNT = re.compile(
    r"(?:[>+~]|en stock\W*)? ?(-?\d{1,3}(?:[ .,']\d{3})+|-?\d{1,9})(?:[.,]\d+)? ?\+?"
    r"(?: ?[a-z][a-z. ]*)?(?: ?\(.*| - [a-z].*)?"
)
_CONTENTS = re.compile(r"\d ?(?:[mk]?g|gr|[mc]?l)$")
_SOLD = re.compile(r"vendu|sortie|^ventes")
_SMALL_UNIT = re.compile(r"\b(g|gr|[mc]l)\)?$")
_SOLD_OUT = re.compile(
    r"rupture|epuis|indispo|(?:non|pas|plus|hors) (?:\w+ )?(?:dispo|stock)|out ?of ?stock|sold ?out|unavailable|"
    r"not (?:available|in stock)|discontinued|^vendue?s?$|^aucun|^neant|^reservee?s?$"
)
_ON_THE_WAY = re.compile(r"reappro|reassort|bientot|^en (?:commande|attente)$")
_UNCOUNTED = re.compile(r"stock|dispo|available|illimit|unlimited|infini|commande|order|suivi|^n[/.]?[acd]\.?$|^\W*$")
_ON_BACKORDER = {"continue", "notify"}
_COLUMNS = {"stock", "availability", "tracker", "sold_out"}


def is_restricted(row: Row) -> bool:
    """Anything but a plain no restricts: a pharmacy may write "Liste I" or "obligatoire"."""
    cell = row["restricted"]
    return flag(cell) is not False and not re.match(r"(?:non|no|sans|pas|libre|aucune?|otc)\b|-*$", keyword(cell))


def _says_sold_out(cell: str) -> bool:
    word = keyword(cell)
    return flag(cell) is False or bool(_SOLD_OUT.search(word) or _ON_THE_WAY.search(word))


class Stock:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._column = "stock"
        # "En stock" holds yes or no on a platform, and often a count on a merchant's own sheet.
        if "stock" not in sheet.headers and any(c.isdigit() and flag(c) is None for c in sheet.column("availability")):
            self._column = "availability"
        self._header = keyword(sheet.headers.get(self._column, ""))
        self._may_be_contents = "stock" not in self._header
        sold = [header for header in sheet.unused if _SOLD.search(keyword(header))]
        if sold and re.search("initial|depart", self._header):
            raise SetupError(f'{sheet.path}: the stock is given before "{sold[0]}". Add a column "stock restant".')
        statuses = map(keyword, set(sheet.column(*STATUSES)))
        in_status = any(_SOLD_OUT.search(status) or re.search("stock|dispo", status) for status in statuses)
        self.is_given = in_status or not _COLUMNS.isdisjoint(sheet.headers)

    def read(self, row: Row) -> int | None:
        """`None` when it is not counted, which is not zero."""
        if "tracker" in self._sheet.headers and "tracker" not in row:
            return None
        if "counted" in row and flag(row["counted"]) is False:
            return None
        count = self._count(row)
        if count is None:
            cells = (row[meaning] for meaning in ("stock", "availability", *STATUSES) if meaning in row)
            is_ticked = "sold_out" in row and (flag(row["sold_out"]) or _SOLD_OUT.search(keyword(row["sold_out"])))
            return 0 if is_ticked or any(map(_says_sold_out, cells)) else None
        if count <= 0:
            return None if flag(row["backorders"]) or keyword(row["backorders"]) in _ON_BACKORDER else 0
        # People mark an item as sold and leave its count. But more on the way takes nothing from what is there.
        marks = (row[column] for column in ("availability", *STATUSES) if column in row and column != self._column)
        return 0 if any(_says_sold_out(mark) and not _ON_THE_WAY.search(keyword(mark)) for mark in marks) else count

    def _unit(self, row: Row) -> str:
        """Stock is counted in kilos at times, but never in grams."""
        unit = _SMALL_UNIT.search(keyword(row["unité de vente"]) or self._header)
        return unit[1] if unit else ""

    def _count(self, row: Row) -> int | None:
        cell = row.get(self._column)
        if cell is None:
            return None
        if self._may_be_contents and _CONTENTS.search(f"{keyword(cell)}{self._unit(row)}"):
            return None  # A "Quantité" of "500 g" is what one item holds.
        if len(cell) < 10 and cell.isdecimal():
            return int(cell)
        text = keyword(cell)
        if typed := _COUNT.fullmatch(text):
            return int(re.sub(r"[ .,']", "", typed[1].removesuffix(".000").removesuffix(",000") or "0"))
        if flag(cell) is None and not _says_sold_out(cell) and not _UNCOUNTED.search(text):
            self._sheet.remarks.append(Remark(row.line, "its stock is not a number, so it is not counted", "note"))
        return None
