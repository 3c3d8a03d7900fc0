"""What a customer pays for a row today, with tax. A price that the file leaves open is never guessed."""

import re
from datetime import date
from decimal import Decimal

from atelier_son.importers.amounts import Amounts, rate, to_cents
from atelier_son.importers.cells import flag, keyword
from atelier_son.importers.dates import Dates
from atelier_son.importers.sheets import Row, Sheet, Unreadable
from atelier_son.shop.errors import SetupError

# Next to a column of the first group, a "unit price" is one by the kilo and an "amount" is the stock's worth.
_REGULAR = (
    ("price_with_tax", "price", "price_without_tax"),
    ("unit_price",),
    ("amount_price_with_tax", "amount_price", "amount_price_without_tax"),
)
_SALE = ("sale_price_with_tax", "sale_price", "sale_price_without_tax")
_CUTS = ("discount_percent", "discount_amount", "discount", "promotion")
_PERIOD = re.compile(r"/(?=\s*\d{4}-)")
# The rates of France, its overseas departments and its French-speaking neighbours and partners.
_PERCENTS = "0 0.9 2.1 2.6 3 3.8 5.5 6 7 7.7 8 8.1 8.5 10 12 13 14 17 18 19 19.25 19.6 20 21"
_KNOWN_PERCENTS = set(map(Decimal, _PERCENTS.split()))
_SAYS_TAX = re.compile(r"(ht|ttc)$", re.IGNORECASE)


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
        self._default_rate = None if tax_percent is None else tax_percent / 100
        # A column that does not say is with tax, unless the merchant gave a rate or all the others are without.
        labelled = [meaning for meaning in self._regular if meaning.endswith("_tax")]
        only_without_tax = bool(self._regular) and all(meaning.endswith("without_tax") for meaning in self._regular)
        self._add_tax_by_default = only_without_tax or (tax_percent is not None and not labelled)
        self.taxed = False
        """Whether tax was added to any price."""
        self.first_change: date | None = None
        """The next day on which a sale starts or ends."""

    def read(self, row: Row) -> Decimal | None:
        """`None` when the row has no price."""
        price = self._first(row, self._regular)
        if price and "surcharge" in row:
            price += self._amounts.read(row, "surcharge") or 0
        if (self._sale or self._cuts) and (reduced := self._reduced(row, price)) and self._is_sale_on(row):
            price = min(reduced, price or reduced)
        return None if price is None else to_cents(price)

    def _first(self, row: Row, meanings: list[str]) -> Decimal | None:
        amount = None
        for meaning in meanings:
            if meaning in row and (amount := self._amounts.read(row, meaning)):
                return amount * (1 + self._tax_rate(row, meaning)) if self._lacks_tax(row, meaning) else amount
        return amount

    def _lacks_tax(self, row: Row, meaning: str) -> bool:
        if said := _SAYS_TAX.search(row[meaning]):
            return said[0].lower() == "ht"
        return meaning.endswith("without_tax") or (self._add_tax_by_default and not meaning.endswith("with_tax"))

    def _tax_rate(self, row: Row, meaning: str) -> Decimal:
        self.taxed = True
        if "tax_rate" in row and (own := self._own_rate(row)) is not None:
            return own
        if self._default_rate is not None:
            return self._default_rate
        if any(map(rate, self._sheet.column("tax_rate"))):
            raise Unreadable("a price without tax and no tax rate: fill the rate in, or give --tax-rate")
        header = self._sheet.headers[meaning]
        doubt = "may be" if " or " in header else "are"
        raise SetupError(
            f'{self._sheet.path}, line {row.line}: the prices in "{header}" {doubt} without tax, and the file gives no '
            "tax rate. Import it with --tax-rate 20 (or your own rate; --tax-rate 0 if they already include tax)."
        )

    def _own_rate(self, row: Row) -> Decimal | None:
        own = rate(row["tax_rate"])
        # A "TVA" column may also hold the tax's amount, or the code that a till gives to a rate.
        if own is None or "%" in row["tax_rate"] or own * 100 in _KNOWN_PERCENTS:
            return own
        raise Unreadable(f'"{row["tax_rate"]}" may not be a tax rate: write it with its sign, as in 20 %')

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
        # Platforms write 0000-00-00 for no date, and take a text that was pasted in the column for none.
        if not re.search("[1-9]", cell) or len(cell) > 40:
            return None
        return self._dates.read(cell).date()
