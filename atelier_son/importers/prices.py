"""What a customer pays for a row today, with tax. A price that the file leaves open is never guessed."""

import re
from datetime import date
from decimal import Decimal

from atelier_son.importers.amounts import Amounts, rate, to_cents
from atelier_son.importers.cells import flag, keyword
from atelier_son.importers.dates import Dates
from atelier_son.importers.sheets import Row, Sheet, Unreadable
from atelier_son.importers.taxes import Taxes

# Next to a column of the first group, a "unit price" is one by the kilo and an "amount" is the stock's worth.
_REGULAR = (
    ("price_with_tax", "price", "price_without_tax"),
    ("unit_price",),
    ("amount_price_with_tax", "amount_price", "amount_price_without_tax"),
)
_SALE = ("sale_price_with_tax", "sale_price", "sale_price_without_tax")
_CUTS = ("discount_percent", "discount_amount", "discount", "promotion")
_PERIOD = re.compile(r"/(?=\s*\d{4}-)")


class Prices:
    def __init__(self, sheet: Sheet, currency: str, tax_percent: Decimal | None, today: date) -> None:
        sheet.require("the price", "price", *(meaning for group in (*_REGULAR, _SALE) for meaning in group))
        groups = ([meaning for meaning in group if meaning in sheet.headers] for group in _REGULAR)
        self._regular = next(filter(None, groups), [])
        self._sale = [meaning for meaning in _SALE if meaning in sheet.headers]
        self._cuts = [meaning for meaning in _CUTS if meaning in sheet.headers]
        self._amounts = Amounts(sheet, [*self._regular, *self._sale, *self._cuts, "surcharge"], currency)
        self._dates = Dates(sheet.column("sale_from", "sale_to"))
        self._sheet, self._today = sheet, today
        self.taxes = Taxes(sheet, self._regular, tax_percent)
        # A platform charges the regular price when the sale price is higher.
        self._is_platform = not sheet.headers.keys().isdisjoint({"parent", "availability"})
        self.first_change: date | None = None
        """The next day on which a sale starts or ends."""

    def read(self, row: Row) -> Decimal | None:
        """`None` when the row has no price."""
        price = self._first(row, self._regular)
        if price and "surcharge" in row:
            price += self._amounts.read(row, "surcharge") or 0
        reduced = self._reduced(row, price) if self._sale or self._cuts else None
        if reduced is not None and self._is_sale_on(row):
            if not price or reduced <= price:
                price = reduced
            elif not self._is_platform:  # Their first price may be what they paid, or the row may be out of line.
                raise Unreadable("its sale price is above its price: correct one, or keep only the one to charge")
        return None if price is None else to_cents(price)

    def _first(self, row: Row, meanings: list[str]) -> Decimal | None:
        amount = None
        for meaning in meanings:
            if meaning in row and (amount := self._amounts.read(row, meaning)):
                return self.taxes.included(amount, row, meaning)
        return amount

    def _reduced(self, row: Row, price: Decimal | None) -> Decimal | None:
        if flag(row.get("on_sale", "")) is not False and (sale := self._first(row, self._sale)):
            return sale
        for meaning in self._cuts:
            if price and meaning in row and (reduced := self._after_cut(row, meaning, price)) != price:
                return reduced
        return None

    def _after_cut(self, row: Row, meaning: str, price: Decimal) -> Decimal:
        cell, mode = row[meaning], keyword(row["discount_mode"])
        if flag(cell) is False or (meaning == "promotion" and (flag(cell) or not re.search(r"\d", cell))):
            return price
        if meaning == "discount_percent" or "%" in cell or mode == "percent":
            if (share := rate(cell)) is not None:
                return price * (1 - share)
        elif amount := self._amounts.read(row, meaning):
            is_money = mode == "amount" or not re.fullmatch(r"-?[\d.,]+", cell)
            if meaning == "promotion" and amount > 1 and (is_money or re.search(r"[.,]\d", cell)):
                return self._first(row, [meaning]) or price
            if meaning == "discount_amount" or is_money:
                return price - abs(amount)
        else:
            return price
        header = self._sheet.headers[meaning]
        raise Unreadable(f'"{cell[:40]}" in "{header}" is unclear: write 20 %, or name the column "prix promo"')

    def _is_sale_on(self, row: Row) -> bool:
        cells = _PERIOD.split(row["sale_period"]) if "sale_period" in row else (row["sale_from"], row["sale_to"])
        start, end, *_ = *map(self._day, cells), None
        if end and end < self._today:
            return False
        waiting = start is not None and start > self._today
        if change := start if waiting else end:
            self.first_change = min(change, self.first_change or change)
        return not waiting

    def _day(self, cell: str) -> date | None:
        # Platforms write 0000-00-00 or 9999-12-31 for no date, and take a text pasted in the column for none.
        if not re.search("[1-9]", cell) or "9999" in cell or len(cell) > 40:
            return None
        return self._dates.read(cell).date()
