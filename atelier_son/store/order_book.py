"""Looking through every order, as only the shop's staff may."""

import re
from functools import cache

import sqlalchemy as sa

from atelier_son.shop.orders import Order, Status
from atelier_son.shop.text import fold
from atelier_son.store.database import Database
from atelier_son.store.orders import orders, read_orders

_MOST_TERMS = 6
_SEARCHED = orders.c.number + "  " + orders.c.name + "  " + orders.c.email + "  " + orders.c.tracking
_NEWEST_FIRST = (orders.c.placed_at.desc(), orders.c.serial.desc(), orders.c.number)


class OrderBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def search(self, typed: str, status: Status | None, *, limit: int, offset: int = 0) -> list[Order]:
        """The orders whose number, name, e-mail and tracking number hold every word that was typed."""
        conditions = [_SEARCHED.regexp_match(_pattern(term)) for term in typed.split()[:_MOST_TERMS]]
        if status:
            conditions.insert(0, orders.c.status == status)
        chosen = sa.select(orders.c.number).where(*conditions).order_by(*_NEWEST_FIRST).limit(limit).offset(offset)
        with self._database.engine.connect() as connection:
            numbers = connection.scalars(chosen).all()
            return read_orders(
                connection, sa.select(orders).where(orders.c.number.in_(numbers)).order_by(*_NEWEST_FIRST)
            )

    def proof(self, number: str) -> tuple[str, str]:
        """The recap that the customer read and the words that confirmed it. Both are empty for an imported order."""
        row = self._database.row(sa.select(orders.c.recap, orders.c.consent_words).filter_by(number=number))
        return (row.recap, row.consent_words) if row else ("", "")


def _pattern(term: str) -> str:
    """Ignores case, accents and punctuation, which LIKE does not: "helene" finds Hélène, "cmd1001" CMD-1001."""
    runs = re.findall(r"[a-z]+|[0-9]+", fold(term))
    loose = ".?".join("".join(map(_any_form_of, re.findall("oe|ae|.", run))) for run in runs)
    return loose if loose and term.isascii() else "|".join(filter(None, [loose, re.escape(term)]))


@cache
def _any_form_of(letters: str) -> str:
    """Of one letter or digit, or of two letters that may be written as one."""
    latin = map(chr, range(0x250))
    single = f"[{''.join(form for form in latin if form.isalnum() and fold(form) == letters)}]"
    return single if len(letters) == 1 else f"(?:{single}|{''.join(map(_any_form_of, letters))})"
