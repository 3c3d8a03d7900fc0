"""Amounts and lists, written the French way."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import Literal

from babel.lists import format_list
from babel.numbers import get_currency_symbol


def money(amount: Decimal, currency: str) -> str:
    """`1 249,90 €`, or `89 €` when there are no cents."""
    figure = f"{amount:,.2f}".removesuffix(".00").replace(",", " ").replace(".", ",")
    return f"{figure} {currency_symbol(currency)}"


@cache
def currency_symbol(currency: str) -> str:
    return get_currency_symbol(currency, "fr").replace("\u202f", " ")


def series(items: Sequence[str], last: Literal["et", "ou"] = "et") -> str:
    """`a, b et c`."""
    return format_list(items, "or" if last == "ou" else "standard", "fr")
