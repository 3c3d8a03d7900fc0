"""Comparing a played conversation with its script."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from atelier_son.replay.player import PlayedTurn
from atelier_son.replay.script import Script, ScriptedTurn
from atelier_son.shop.text import fold

_NUMBER = r"\d+(?:[.,]\d+)?"
_GROUPED_NUMBER = r"\d{1,3}(?: \d{3})+(?:,\d+)?"
_REFERENCE = r"\b[a-z]+-\d+\b"


@dataclass(frozen=True)
class Failure:
    turn: int
    said: str
    reply: str
    problems: tuple[str, ...]


def first_failure(script: Script, played: Sequence[PlayedTurn]) -> Failure | None:
    """Only the first: the turns after it start from a wrong state."""
    cart: dict[str, int] = {}
    has_ticket = False
    for number, (expected, turn) in enumerate(zip(script.turns, played, strict=True), start=1):
        cart = expected.cart if expected.cart is not None else {} if expected.order else cart
        has_ticket = has_ticket or bool(turn["tickets"])
        if script.expects_something and (problems := tuple(_problems(expected, turn, cart, has_ticket))):
            return Failure(number, expected.say, turn["reply"], problems)
    return None


def _problems(expected: ScriptedTurn, turn: PlayedTurn, cart: dict[str, int], has_ticket: bool) -> Iterator[str]:
    stored = [order["lines"] for order in turn["orders"]]
    if stored != ([expected.order] if expected.order else []):
        yield f"expected {expected.order or 'no order'}, but {stored or 'none'} was stored"
    if turn["cart"] != cart:
        yield f"the cart should be {cart}, not {turn['cart']}"
    if expected.ticket is True and not has_ticket:
        yield "a ticket should be open"
    if expected.ticket is False and turn["tickets"]:
        yield "no ticket should be opened"
    yield from (f"the reply should hold {item!r}" for item in expected.has if not _holds(turn["reply"], item))
    yield from (f"the reply should not hold {item!r}" for item in expected.lacks if _holds(turn["reply"], item))


def _holds(reply: str, item: str | list[str]) -> bool:
    if isinstance(item, list):
        return any(_holds(reply, choice) for choice in item)
    if not re.fullmatch(_NUMBER, item):
        return fold(item) in fold(reply)
    text = re.sub(_REFERENCE, "", fold(reply))  # The 01 of CASQ-01 is not a quantity.
    return _value(item) in map(_value, re.findall(_NUMBER, text) + re.findall(_GROUPED_NUMBER, text))


def _value(number: str) -> Decimal:
    return Decimal(number.replace(" ", "").replace(",", "."))
