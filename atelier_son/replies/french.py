"""Amounts and lists, written the French way."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from babel.numbers import get_currency_symbol


def money(amount: Decimal, currency: str) -> str:
    """`1 249,90 €`, or `89 €` when there are no cents."""
    figure = f"{amount:,.2f}".removesuffix(".00").replace(",", " ").replace(".", ",")
    return f"{figure} {currency_symbol(currency)}"


@cache
def currency_symbol(currency: str) -> str:
    return get_currency_symbol(currency, "fr").replace("\u202f", " ")


def series(items: Sequence[str], last: str = "et") -> str:
    """`a, b et c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
