"""When a row's sale starts and ends."""

import re
from datetime import datetime

from atelier_son.importers.cells import keyword
from atelier_son.importers.dates import Dates, names_a_month
from atelier_son.importers.sheets import Row, Sheet

_BETWEEN_DATES = re.compile(r"/(?=\s*\d{4}-)| (?:(?:jusqu.)?au|to|-|–) ", re.IGNORECASE)
_FROM = re.compile(r"^\s*(?:du|from|d[eè]s|depuis|[aà] (?:partir|compter) d[eu]) ", re.IGNORECASE)
_UNTIL = re.compile(r"^\s*(?:(?:jusqu.)?(?:au|[aà]|en)|until) ", re.IGNORECASE)
_NO_DATE = re.compile(
    r"[\W0]*|.*9999.*|non?|n/?a|aucune?|neant|null|none|false|faux|sans (?:date|fin|limite).*|illimitee?|"
    r"permanente?|toujours|tout le temps|indeterminee?|indefinie?|a definir|pas de (?:date|fin|limite)\D*|"
    r"\D*(?:epuisement|nouvel ordre|(?:fin|limite) d\w+ stock)\D*|en cours|immediat\w*|(?:des )?maintenant"
)
_LONGEST_DATE = 40


class SaleDates:
    def __init__(self, sheet: Sheet) -> None:
        self._dates = Dates(sheet.column("sale_from", "sale_to"))
        self._is_woocommerce = "parent" in sheet.headers

    def read(self, row: Row) -> tuple[datetime | None, datetime | None]:
        """Either end may be open."""
        cells = _bounds(row["sale_period"]) if "sale_period" in row else (row["sale_from"], row["sale_to"])
        first, last = map(self._span, cells)
        return first[0] if first else None, last[1] if last else None

    def _span(self, cell: str) -> tuple[datetime, datetime] | None:
        # Platforms write 0000-00-00 or 9999-12-31 for no date, and WooCommerce takes a pasted text for none.
        if _NO_DATE.fullmatch(keyword(cell)) or (self._is_woocommerce and len(cell) > _LONGEST_DATE):
            return None
        return self._dates.span(_UNTIL.sub("", _FROM.sub("", cell)).strip())


def _bounds(period: str) -> tuple[str, str]:
    """A lone date is the end, unless it says "du". A lone month is the whole of the sale."""
    if len(cells := _BETWEEN_DATES.split(period)) > 1:
        return cells[-2], cells[-1]
    if _FROM.match(period):
        return period, ""
    return period if names_a_month(period) else "", period
