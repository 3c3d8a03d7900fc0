"""What a customer pays for a row, with tax. A price that the file leaves open is never guessed."""

import re
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from atelier_son.importers.amounts import Amounts, rate
from atelier_son.importers.cells import flag, keyword
from atelier_son.importers.price_columns import REGULAR, choose_prices, present_prices
from atelier_son.importers.sale_dates import SaleDates
from atelier_son.importers.sheets import Remark, Row, Sheet, Unreadable
from atelier_son.importers.taxes import Taxes
from atelier_son.shop.orders import to_cents

_SALE = ("sale_price_with_tax", "sale_price", "sale_price_without_tax")
_CUTS = ("discount_percent", "discount_amount", "discount", "promotion")
_SURCHARGES = ("surcharge", "surcharge_without_tax")
_CLEAR_CUTS = '"remise %", "montant remise" or "prix promo"'
_NO_SALE = re.compile(r"non?|n/?a|aucune?|neant|pas de promo|false|faux")
_OF_A_SALE = re.compile(r"promo|solde|remise|reduc|sale|discount")
_LABEL = r"(?:promo|remise|solde|reduc|destock|liquid|offre|vente|special|exception|immediat)[a-z]*"
_LABEL += r"|flash|black friday|noel|hiver|ete|de?|off|sale"
_LABELS = rf"(?:\b(?:{_LABEL})\b|[ :!()'-])*"
_ONLY_A_RATE = re.compile(rf"{_LABELS}[\d.,]+ ?%?{_LABELS}")
_ROUNDING = Decimal("0.01")


class Price(NamedTuple):
    """A sale with no dates is simply the amount."""

    amount: Decimal
    sale: Decimal | None = None
    sale_starts: datetime | None = None
    sale_ends: datetime | None = None


class Prices:
    def __init__(self, sheet: Sheet, whole: Sheet, currency: str, tax_percent: Decimal | None) -> None:
        """For `sheet`, which is one table of the `whole` file."""
        sheet.require("the price", "price", *REGULAR, *_SALE)
        self._sale = [meaning for meaning in _SALE if meaning in sheet.headers]
        self._cuts = [meaning for meaning in _CUTS if meaning in sheet.headers]
        self._amounts = Amounts(sheet, [*present_prices(sheet), *self._sale, *self._cuts, *_SURCHARGES], currency)
        self._regular = choose_prices(sheet, self._amounts)
        self._ends_a_sale = bool(_OF_A_SALE.search(keyword(sheet.headers.get("sale_to", ""))))
        self._dates = SaleDates(sheet)
        self._sheet = sheet
        self.taxes = Taxes(sheet, whole, self._regular, tax_percent)
        # A platform charges the regular price when the sale price is higher.
        self._is_platform = not sheet.headers.keys().isdisjoint({"parent", "availability"})

    def read(self, row: Row) -> Price | None:
        """`None` when the row has no price."""
        price = self._regular_price(row)
        reduced = self._reduced(row, price) if self._sale or self._cuts else None
        if price and reduced is None and self._ends_a_sale and "sale_to" in row and self._former(row) > price:
            price, reduced = self._former(row), price  # Once the sale ends, the price that is struck through is back.
        if reduced is None:
            return None if price is None else Price(to_cents(price))
        if any(period := self._dates.read(row)):
            if not price:
                raise Unreadable("a sale with dates, and no price for the other days: fill the price in")
            price, reduced = to_cents(price), to_cents(reduced)
            return Price(price, reduced, *period) if 0 < reduced < price else Price(price)
        if price and reduced > price and not self._is_platform:
            # Their first price may be what they paid, or the row may be out of line.
            raise Unreadable("its sale price is above its price: correct one, or keep only the one to charge")
        return Price(to_cents(min(price or reduced, reduced)))

    def _regular_price(self, row: Row) -> Decimal | None:
        """With what a variant adds to its product's price."""
        price = self._first(row, self._regular)
        if price and "surcharge" in row:
            price += self._amounts.read(row, "surcharge") or 0
        if price and "surcharge_without_tax" in row:
            price += self._first(row, ["surcharge_without_tax"]) or 0
        return price

    def _first(self, row: Row, meanings: list[str]) -> Decimal | None:
        """The first of those cells that is not zero, with tax."""
        amount = None
        for meaning in meanings:
            if meaning in row and (amount := self._amounts.read(row, meaning)):
                return self.taxes.included(amount, row, meaning)
        return amount

    def _former(self, row: Row) -> Decimal:
        """The price that is struck through, or zero."""
        try:
            return self._first(row, ["former_price_with_tax", "former_price"]) or Decimal(0)
        except Unreadable:
            return Decimal(0)

    def _reduced(self, row: Row, price: Decimal | None) -> Decimal | None:
        is_off = flag(row["on_sale"]) is False or flag(row["promotion"]) is False
        filled = [meaning for meaning in self._sale if meaning in row and not _NO_SALE.fullmatch(keyword(row[meaning]))]
        if not is_off and (sale := self._first(row, filled)):
            return sale
        for meaning in self._cuts:
            if not price or meaning not in row or self._is_in_price(row, meaning, price):
                continue
            if (reduced := self._after_cut(row, meaning, price)) != price:
                return reduced
        return None

    def _is_in_price(self, row: Row, cut: str, price: Decimal) -> bool:
        """A discount is not taken twice. A sheet is worked out from left to right, or shows the former price."""
        places = row.places
        if cut != "promotion" and places[cut] < next(places[meaning] for meaning in self._regular if meaning in row):
            if re.search("[1-9]", row[cut]):
                note = "its discount stands before its price, so the price is taken as already reduced"
                self._sheet.remarks.append(Remark(row.line, note, "note"))
            return True
        former = self._former(row)
        return former > price and abs(self._after_cut(row, cut, former) - price) <= former * _ROUNDING

    def _after_cut(self, row: Row, meaning: str, price: Decimal) -> Decimal:
        cell, mode = row[meaning], keyword(row["discount_mode"])
        is_empty = flag(cell) is False or not cell.strip("-–—") or _NO_SALE.fullmatch(keyword(cell))
        if is_empty or (meaning == "promotion" and (flag(cell) or not re.search(r"\d", cell))):
            return price
        if meaning == "discount_percent" or "%" in cell or mode == "percent":
            if not _ONLY_A_RATE.fullmatch(keyword(cell)):
                raise self._sheet.unreadable(
                    row, meaning, "says more than a rate: keep only the rate, or empty the cell"
                )
            if (share := rate(cell)) is not None:
                return price * (1 - share)
        elif amount := self._amounts.read(row, meaning):
            is_money = mode == "amount" or not re.fullmatch(r"-?[\d.,]+", cell)
            if meaning == "promotion" and amount > 0:
                # "5 €" beside 50 may be what is taken off. More than half the price is what is left to pay.
                is_amount = is_money or (amount > 1 and re.search(r"[.,]\d", cell))
                if is_amount and (sale := self._first(row, [meaning])) and 2 * sale >= price:
                    return sale
            elif meaning == "discount_amount" or is_money:
                return price - abs(amount)
        else:
            return price
        raise self._sheet.unreadable(row, meaning, f"is unclear: name that column {_CLEAR_CUTS}")
