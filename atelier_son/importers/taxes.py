"""Which prices are without tax, and the rate to add to them."""

import re
from decimal import Decimal
from functools import cached_property
from typing import Literal

from atelier_son.importers.amounts import rate
from atelier_son.importers.cells import keyword
from atelier_son.importers.headers import header_key
from atelier_son.importers.sheets import Remark, Row, Sheet, Unreadable
from atelier_son.shop.errors import SetupError

# The rates of France, its overseas departments and its French-speaking neighbours and partners.
_PERCENTS = "0 0.9 2.1 2.6 3 3.8 5.5 6 7 7.7 8 8.1 8.5 10 12 13 14 17 18 19 19.25 19.6 20 21"
_KNOWN_RATES = {Decimal(percent) / 100 for percent in _PERCENTS.split()}
_HIGHEST_RATE = Decimal("0.3")
_LABELLED = {"price_with_tax", "price_without_tax"}
_SAID_IN_CELL = re.compile(r"(ht|ttc)$", re.IGNORECASE)
_WITHOUT_TAX = re.compile(r"\b(?:ht|hors taxes?|hors tva|excl\w* (?:tax|vat))\b")
_NOT_TAXED = {"none", "shipping", "aucun", "aucune"}
_ZERO_CLASS = re.compile(r"zero[ -]rate|taux[ -]zero")
_CLASS = re.compile(r"[\w ,.%-]{1,40}")
_EXEMPT = re.compile(r"exoner|exempt|non applicable|franchise")


class Taxes:
    def __init__(self, sheet: Sheet, whole: Sheet, price_columns: list[str], percent: Decimal | None) -> None:
        self._sheet = sheet
        self._default = None if percent is None else percent / 100
        # A column that does not say is with tax, unless the rest of the file or the merchant says otherwise.
        if any(meaning.endswith("_tax") for meaning in price_columns):
            self._unlabelled_lacks_tax = all(meaning.endswith("without_tax") for meaning in price_columns)
        elif said := _said_in(sheet.title):
            self._unlabelled_lacks_tax = said == "ht"
        elif _WITHOUT_TAX.search(header_key(whole.title)):
            raise SetupError(
                f'{sheet.path}: only some tabs or tables are without tax. Name each column "prix HT" or "prix TTC".'
            )
        else:
            self._unlabelled_lacks_tax = percent is not None and _LABELLED.isdisjoint(whole.headers)
        self._first_at_default: Row | None = None
        self.added = False

    def included(self, amount: Decimal, row: Row, meaning: str) -> Decimal:
        """`amount`, which was read in that column of the row, with tax."""
        if said := _SAID_IN_CELL.search(row[meaning]):
            lacks_tax = said[0].lower() == "ht"
        else:
            lacks_tax = meaning.endswith("without_tax") if meaning.endswith("_tax") else self._unlabelled_lacks_tax
        self.added |= lacks_tax
        return amount * (1 + self._rate(row, meaning)) if lacks_tax else amount

    def _rate(self, row: Row, meaning: str) -> Decimal:
        if (known := self._rates.get(row["tax_rate"])) is not None:
            return known
        if keyword(row["tax_status"]) in _NOT_TAXED or _ZERO_CLASS.fullmatch(keyword(row["tax_class"])):
            return Decimal(0)
        if self._default is not None:
            if self._default and "tax_class" in self._sheet.headers:
                self._note_second_class(row)
            return self._default
        if self._rates:
            raise Unreadable("a price without tax and no tax rate: fill the rate in, or give --tax-rate")
        header = self._sheet.headers[meaning]
        doubt = "may be" if " or " in header else "are"
        raise SetupError(
            f'{self._sheet.path}, line {row.line}: the prices in "{header}" {doubt} without tax, and the file gives no '
            "tax rate. Import it with --tax-rate 20 (or your own rate; --tax-rate 0 if they already include tax)."
        )

    def _note_second_class(self, row: Row) -> None:
        """A platform names each product's class of tax, but keeps the rates to itself."""
        self._first_at_default = first = self._first_at_default or row
        if _class_of(row) != _class_of(first):
            header = self._sheet.headers["tax_class"]
            note = f'its "{header}" differs from line {first.line}, yet both got --tax-rate: add "taux de TVA"'
            self._sheet.remarks.append(Remark(row.line, note, "note"))

    @cached_property
    def _rates(self) -> dict[str, Decimal]:
        """The rate that each cell of the tax column gives."""
        header = self._sheet.headers.get("tax_rate", "")
        says_rate = re.search("taux|rate|percent", header_key(header))
        rates = {}
        for cell in dict.fromkeys(self._sheet.column("tax_rate")):
            own = Decimal(0) if _EXEMPT.search(keyword(cell)) else rate(cell)
            if own and own / 100 in _KNOWN_RATES and "%" not in cell:  # A bare 0,9 is Corsica's rate, not a fraction.
                own /= 100
            if own is not None and own <= _HIGHEST_RATE and (says_rate or "%" in cell or own in _KNOWN_RATES):
                rates[cell] = own
            elif re.search(r"\d", cell):  # It may hold amounts of tax, or the codes that a till gives to rates.
                raise SetupError(
                    f'{self._sheet.path}: "{cell[:40]}" in "{header}" may not be a tax rate. Write each rate with its '
                    "sign, as in 20 %, or remove that column and give --tax-rate."
                )
        return rates


def _class_of(row: Row) -> str:
    """WooCommerce takes what is not the name of a class for the standard one."""
    return keyword(row["tax_class"]) if _CLASS.fullmatch(row["tax_class"]) else "standard"


def _said_in(title: str) -> Literal["ttc", "ht", ""]:
    key = header_key(title)
    return "ttc" if "ttc" in key.split() else "ht" if _WITHOUT_TAX.search(key) else ""
