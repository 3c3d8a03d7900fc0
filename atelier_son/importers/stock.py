"""How many there are of a row's item, and whether only a person may sell it."""

import re
from functools import cached_property
from typing import Literal

from atelier_son.importers.amounts import decimal_marks
from atelier_son.importers.availability import Availability, says_sold_out
from atelier_son.importers.cells import flag, keyword
from atelier_son.importers.sheets import Remark, Row, Sheet
from atelier_son.shop.errors import SetupError

StockSaid = Literal["the count", "in stock", "nothing"]

_COUNT = re.compile(
    r"(?:[>+~]|en stock\W*)? ?(?P<whole>-?[1-9]\d{0,2}(?P<mark>[ .,'])\d{3}(?:(?P=mark)\d{3})*|-?\d{1,9})"
    r"(?P<decimals>[.,]\d+)? ?\+?(?: ?[a-z][a-z. ]*)?(?: ?\(.*| - [a-z].*)?"
)
_AMBIGUOUS = re.compile(r"\d+[.,]\d{3}")
_CONTENTS = re.compile(r"\d ?(?:[mk]?g|gr|[mc]?l)$")
_SOLD = re.compile(r"vendu|sortie|^ventes")
_SMALL_UNIT = re.compile(r"\b(g|gr|[mc]l)\)?$")
_LARGE_UNIT = re.compile(r"(?<![a-z])(?:kgs?|kilos?|l|litres?|m|metres?)(?![a-z'])")
_UNCOUNTED = re.compile(r"stock|dispo|available|illimit|unlimited|infini|commande|order|suivi|^n[/.]?[acd]\.?$|^\W*$")
_ON_BACKORDER = {"continue", "notify"}


def is_restricted(row: Row) -> bool:
    """Anything but a plain no restricts: a pharmacy may write "Liste I" or "obligatoire"."""
    if (answer := flag(row["restricted"])) is not None:
        return answer
    return not re.match(r"(?:non|no|sans|pas|libre|aucune?|otc)\b|-*$", keyword(row["restricted"]))


class Stock:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._column = "stock"
        # "En stock" holds yes or no on a platform, and often a count on a merchant's own sheet.
        if "stock" not in sheet.headers and any(c.isdigit() and flag(c) is None for c in sheet.column("availability")):
            self._column = "availability"
        self._header = keyword(sheet.headers.get(self._column, ""))
        self._may_be_contents = "stock" not in self._header
        self._availability = Availability(sheet, self._column)
        sold = [header for header in sheet.unused if _SOLD.search(keyword(header))]
        sold += [sheet.headers["sold"]] if "sold" in self._availability.tallies else []
        if sold and re.search("initial|depart", self._header):
            raise SetupError(f'{sheet.path}: the stock is given before "{sold[0]}". Add a column "stock restant".')

    def read(self, row: Row) -> tuple[int | None, StockSaid]:
        """The stock, and how much the row says of it. `None` when it is not counted, which is not zero."""
        if ("tracker" in self._sheet.headers and "tracker" not in row) or flag(row.get("counted", "")) is False:
            return None, "the count"
        has_count = self._column in self._sheet.headers and not self._is_contents(row)
        count = self._count(row) if has_count else None
        if count is not None and count <= 0:
            return None if flag(row["backorders"]) or keyword(row["backorders"]) in _ON_BACKORDER else 0, "the count"
        if self._availability.is_sold_out(row, count):
            return 0, "the count"
        return count, "the count" if has_count else "in stock" if self._availability.is_stated(row) else "nothing"

    def _is_contents(self, row: Row) -> bool:
        """A "Quantité" of "500 g" is what one item holds. Stock is counted in kilos at times, but never in grams."""
        if not self._may_be_contents:
            return False
        unit = _SMALL_UNIT.search(keyword(row["unité de vente"]) or self._header)
        return bool(_CONTENTS.search(keyword(row[self._column]) + (unit[1] if unit else "")))

    def _count(self, row: Row) -> int | None:
        """In whole units."""
        cell = row.get(self._column)
        if cell is None:
            return None
        if len(cell) < 10 and cell.isdecimal():
            return int(cell)
        text = keyword(cell)
        if typed := _COUNT.fullmatch(text):
            whole = typed["whole"]
            if _AMBIGUOUS.fullmatch(whole) and not typed["decimals"] and self._has_decimals(row, whole):
                whole = whole[:-4]
            return int(re.sub(r"[ .,']", "", whole))
        if flag(cell) is None and not says_sold_out(cell) and not _UNCOUNTED.search(text):
            self._sheet.remarks.append(Remark(row.line, "its stock is not a number, so it is not counted", "note"))
        return None

    def _has_decimals(self, row: Row, figure: str) -> bool:
        """Whether "2,500" is two and a half."""
        if _LARGE_UNIT.search(f"{keyword(row[self._column])} {self._header} {keyword(row['unité de vente'])}"):
            return True
        if len(self._marks) == 1:
            return figure[-4] in self._marks
        if figure.endswith("000"):  # Tills write whole counts with three decimals.
            return True
        raise self._sheet.unreadable(row, self._column, "may have thousands or decimals: write it as 2500 or 2,5")

    @cached_property
    def _marks(self) -> set[str]:
        prices = [meaning for meaning in self._sheet.headers if "price" in meaning]
        return decimal_marks(self._sheet, [self._column]) or decimal_marks(self._sheet, prices)
