"""Amounts of money and rates, as they are typed: "1 249,90 €", "12€50", "15.0 EUR", "5,5 %"."""

import re
from decimal import Decimal

from atelier_son.importers.sheets import Row, Sheet
from atelier_son.shop.errors import SetupError
from atelier_son.shop.text import fold

_SIGNS = {
    **dict.fromkeys(("€", "e", "euro", "euros"), ("EUR",)),
    **dict.fromkeys(("$", "dollar", "dollars"), ("USD", "CAD", "AUD", "NZD")),
    **dict.fromkeys(("fcfa", "cfa", "fcf"), ("XOF", "XAF")),
    **dict.fromkeys(("f", "fr", "frs"), ("CHF", "XOF", "XAF", "XPF")),
    **{"£": ("GBP",), "¥": ("JPY", "CNY"), "₹": ("INR",), "dh": ("MAD",), "dhs": ("MAD",), "dt": ("TND",)},
    **{"da": ("DZD",), "ar": ("MGA",), "fcfp": ("XPF",), "us$": ("USD",), "ca$": ("CAD",), "$ca": ("CAD",)},
}
_WITHOUT_CENTS = {"XOF", "XAF", "XPF", "GNF", "KMF", "DJF", "JPY"}
_PLAIN = re.compile(r"\d{1,9}(?:[.,]\d\d?)?", re.ASCII)
_AMOUNT = re.compile(r"(?P<minus>-?)(?P<before>[^\d.,-]*)(?P<figure>-?[\d.,]*\d)(?:[.,]-+)?(?P<after>\D*?)(?:ttc|ht)?")
_SIGN_AS_COMMA = re.compile(r"(?<=\d)(€|euros?)(\d\d)$")
_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")
_FIGURE = re.compile(r"(-?(?:\d{0,9}|[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})?))(?:(?!\2)[.,](\d+))?", re.ASCII)
_DECIMAL_MARK = re.compile(r"(?:\d(?=[.,](?:\d\d?|\d{4,})(?![\d.,]))|(?<![\d.,])0)([.,])(?=\d)")
_IN_HEADER = re.compile(r"[€$£]|\b(?:eur|usd|chf|gbp|cad|xof|xaf|f?cfa|mad)\b")
_PERCENTAGE = re.compile(r"(?<![\d.,])(\d{1,2}(?:[.,]\d+)?)\s?%")
_BARE_RATE = re.compile(r"(?:tva|vat|fr)? ?-? ?(\d{1,2}(?:[.,]\d+)?)")


class Amounts:
    """Reads the columns of a sheet that hold money, and refuses the sheet if it is in another currency."""

    def __init__(self, sheet: Sheet, meanings: list[str], currency: str) -> None:
        self._sheet, self._meanings, self._currency = sheet, meanings, currency
        self._marks: set[str] | None = None
        for header in filter(None, map(sheet.headers.get, meanings)):
            for sign in _IN_HEADER.findall(header.lower().replace("_", " ")):
                self._check_currency(sign, f'the column "{header}"')
        for sign in set(sheet.column("currency")):
            self._check_currency(sign.lower(), f'the column "{sheet.headers["currency"]}"')

    def read(self, row: Row, meaning: str) -> Decimal | None:
        """`None` for an empty cell."""
        cell = row.get(meaning, "")
        if _PLAIN.fullmatch(cell):
            return Decimal(cell.replace(",", "."))
        if not cell.strip("-–— €"):
            return None
        typed = _AMOUNT.fullmatch(_SIGN_AS_COMMA.sub(r",\2\1", re.sub(r"[\s'’]", "", cell.lower().replace("−", "-"))))
        sign = (typed["before"] + typed["after"]).strip(".") if typed else ""
        if not typed or (sign and not self._check_currency(sign, f'"{cell}" on line {row.line}')):
            raise self._sheet.unreadable(row, meaning, "is not an amount: write it as 12,50")
        figure = typed["minus"] + typed["figure"]
        if ambiguous := _AMBIGUOUS.fullmatch(figure):
            if len(marks := self._decimal_marks()) != 1 and (marks or self._currency not in _WITHOUT_CENTS):
                raise self._sheet.unreadable(row, meaning, "may have thousands or decimals: write it with two decimals")
            return Decimal(figure.replace(ambiguous[1], "." if ambiguous[1] in marks else ""))
        if not (parts := _FIGURE.fullmatch(figure)):
            raise self._sheet.unreadable(row, meaning, "is not an amount: write it as 12,50")
        return Decimal(f"{re.sub('[.,]', '', parts[1])}.{parts[3] or 0}")

    def _decimal_marks(self) -> set[str]:
        if self._marks is None:
            self._marks = decimal_marks(self._sheet, self._meanings)
        return self._marks

    def _check_currency(self, sign: str, where: str) -> bool:
        """Whether `sign` names a currency, which is then the shop's."""
        codes = _SIGNS.get(sign, (sign.upper(),))
        if self._currency in codes:
            return True
        from babel.numbers import is_currency

        if is_currency(codes[0]):
            raise SetupError(
                f"{self._sheet.path}: {where} is in another currency ({' or '.join(codes)}) than the shop's "
                f"({self._currency}). Export prices in {self._currency}, or change `currency` in shop.toml."
            )
        return False


def decimal_marks(sheet: Sheet, meanings: list[str]) -> set[str]:
    """The marks that the figures of those columns put before their decimals."""
    return set(_DECIMAL_MARK.findall(" ".join(sheet.column(*meanings))))


def rate(cell: str) -> Decimal | None:
    """A percentage as a fraction. "20", "20 %" and "0,2", as a spreadsheet stores it, are the same rate."""
    typed = _PERCENTAGE.search(cell) or _BARE_RATE.fullmatch(fold(cell))
    if not typed:
        return None
    figure = Decimal(typed[1].replace(",", "."))
    return figure if figure < 1 and "%" not in cell else figure / 100
