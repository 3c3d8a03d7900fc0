"""Which of a table's columns give the price that customers pay. Beside it, another may hold a cost or a total."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import islice, permutations
from typing import NamedTuple

from atelier_son.importers.amounts import Amounts, rate
from atelier_son.importers.headers import header_key, rank
from atelier_son.importers.meanings import PRODUCTS
from atelier_son.importers.sheets import Row, Sheet, Unreadable
from atelier_son.shop.errors import SetupError

_WITH_TAX, _PLAIN, _WITHOUT_TAX = _PRICES = ("price_with_tax", "price", "price_without_tax")
# Next to a column of the first group, a "unit price" is one by the kilo and an "amount" is the stock's worth.
_GROUPS = (_PRICES, ("unit_price",), ("amount_price_with_tax", "amount_price", "amount_price_without_tax"))
REGULAR = tuple(meaning for group in _GROUPS for meaning in group)

_ROUNDING = Decimal("0.01")
_HIGHEST_TAX = Decimal("0.22")
_SEVERAL = re.compile(r"[2-9]|[1-9]\d{1,8}")
_ROWS_SAMPLED = 50


class _Pair(NamedTuple):
    """Two prices of one row."""

    row: Row
    ratio: Decimal

    def is_taxed(self) -> bool:
        """Whether the first is the second with tax."""
        if (share := rate(self.row["tax_rate"])) is None:
            return 1 <= self.ratio < 1 + _HIGHEST_TAX
        return abs(self.ratio - 1 - share) <= 2 * _ROUNDING

    def is_worth(self) -> bool:
        """Whether the first is the second times the stock, with or without tax."""
        return 1 - _ROUNDING < self.ratio / int(self.row["stock"]) < 1 + _HIGHEST_TAX


def present_prices(sheet: Sheet) -> list[str]:
    groups = ([meaning for meaning in group if meaning in sheet.headers] for group in _GROUPS)
    return next(filter(None, groups), [])


def choose_prices(sheet: Sheet, amounts: Amounts) -> list[str]:
    """The columns to read, best first. One stands in for another only if the rows that have both do not belie it."""
    columns = present_prices(sheet)
    _refuse_stock_values(sheet, amounts, columns)
    filled = [meaning for meaning in columns if meaning in _PRICES and any(sheet.column(meaning))]
    if len(filled) < 2:
        return columns
    best = next((meaning for meaning in filled if _is_selling(sheet, meaning)), filled[0])
    return [meaning for meaning in filled if meaning == best or _is_same_price(sheet, amounts, best, meaning)]


def _is_selling(sheet: Sheet, meaning: str) -> bool:
    """As "Prix de vente" is, and a bare "Prix" may not be."""
    return rank(header_key(sheet.headers[meaning]), PRODUCTS[meaning]) == 1


def _is_same_price(sheet: Sheet, amounts: Amounts, best: str, other: str) -> bool:
    higher, lower = sorted((best, other), key=_PRICES.index)
    pairs = _pairs(amounts, sheet.rows, higher, lower)
    if not pairs or ((best, other) == (_WITH_TAX, _WITHOUT_TAX) and not _is_selling(sheet, best)):
        return True
    if (best, other) == (_WITHOUT_TAX, _WITH_TAX):  # Merchants round a price with tax as they please.
        return _mostly([pair.ratio >= 1 for pair in pairs])
    if lower == _WITHOUT_TAX:
        return _mostly([pair.is_taxed() for pair in pairs])
    if _mostly([pair.ratio == 1 for pair in pairs]):
        return True
    header = sheet.headers[best]
    if best == _PLAIN and "vente" in header.lower() and _mostly([pair.is_taxed() for pair in pairs]):
        raise SetupError(
            f'{sheet.path}: "{header}" and "{sheet.headers[other]}" could both be the price. Remove one, or add '
            '"HT" or "TTC" to the name of the first.'
        )
    return False


def _refuse_stock_values(sheet: Sheet, amounts: Amounts, chosen: list[str]) -> None:
    """Beside a unit price and a quantity, a column named "Prix" may be one times the other."""
    columns = [meaning for meaning in (*_PRICES, "unit_price") if meaning in sheet.headers]
    rows = [row for row in sheet.rows[:_ROWS_SAMPLED] if _SEVERAL.fullmatch(row["stock"])]
    for total, each in permutations(columns, 2):
        if total in chosen and 2 * sum(pair.is_worth() for pair in _pairs(amounts, rows, total, each)) > len(rows):
            raise SetupError(f'{sheet.path}: "{sheet.headers[total]}" is a price times a quantity. Name it "total".')


def _pairs(amounts: Amounts, rows: list[Row], first: str, second: str) -> list[_Pair]:
    pairs = []
    for row in islice((row for row in rows if first in row and second in row), _ROWS_SAMPLED):
        with suppress(Unreadable):
            if (top := amounts.read(row, first)) and (bottom := amounts.read(row, second)):
                pairs.append(_Pair(row, top / bottom))
    return pairs


def _mostly(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)
