"""What a shopper says about price: "moins de 60 €", "entre 20 et 30", "le moins cher"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from atelier_son.store.search.french import Phrase, is_empty, is_number, split, word_list, word_table

Order = Literal["", "prix_croissant", "prix_decroissant"]

_AROUND = Decimal("1.2")
_AMOUNT = "0"
"""Stands for any number in `words/prices.txt`."""
_LONGEST = 6
_DOTTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2} \d{3}(?:\.\d\d?)?")
_CENTS = re.compile(r"\d\d")
_CENT_WORDS = ("centimes", "cts", "cents")
_WIDEST_RANGE = 10


@dataclass(frozen=True)
class Budget:
    lowest: Decimal | None = None
    highest: Decimal | None = None
    order: Order = ""

    def __bool__(self) -> bool:
        return self != Budget()

    def allows(self, price: Decimal) -> bool:
        return (self.lowest is None or price >= self.lowest) and (self.highest is None or price <= self.highest)

    def gap(self, price: Decimal) -> Decimal:
        """How far `price` is outside the budget."""
        return max((self.lowest or price) - price, price - (self.highest or price))

    def completed_by(self, other: "Budget") -> "Budget":
        return Budget(self.lowest or other.lowest, self.highest or other.highest, self.order or other.order)


class _Piece(NamedTuple):
    """A word of a wording. An amount may take several of the message's words: "1 500", "3 euros 50"."""

    shape: str
    end: int
    amount: Decimal | None = None


def read_budget(words: Sequence[str]) -> tuple[Budget, list[str]]:
    """The budget that `words` state, and the other words."""
    budget, rest, start = Budget(), [], 0
    while start < len(words):
        meaning, end, amounts = _longest_wording(words, start)
        match meaning:
            case "at most":
                budget = replace(budget, highest=amounts[0])
            case "at least":
                budget = replace(budget, lowest=amounts[0])
            case "between":
                budget = replace(budget, lowest=min(amounts), highest=max(amounts))
            case "around":
                budget = replace(budget, highest=amounts[0] * _AROUND)
            case "cheapest":
                budget = replace(budget, order="prix_croissant")
            case "dearest":
                budget = replace(budget, order="prix_decroissant")
            case _:
                rest.append(words[start])
        start = end
    return budget, rest


def amounts_in(words: Sequence[str]) -> set[int]:
    """The places of the numbers that are prices. With no currency, "5 maximum" may as well be a quantity."""
    places = set[int]()
    for start in range(len(words)):
        _, end, amounts = _longest_wording(words, start)
        if amounts:
            numbers = [place for place in range(start, end) if is_number(words[place])]
            is_money = "euros" in words[start : end + 1] or min(amounts) >= 10
            places.update(place for place in numbers if is_money or float(words[place]) >= 10)
    return places


def _longest_wording(words: Sequence[str], start: int) -> tuple[str, int, list[Decimal]]:
    """Its meaning, where it ends, and its amounts."""
    may_open = words[start] in _openings() or is_number(words[start])
    pieces = list(islice(_pieces(words, start), _LONGEST)) if may_open else []
    while pieces:
        shape, end, _ = pieces[-1]
        measured = shape == _AMOUNT and word_list("units").intersection(words[end : end + 1])  # "Moins de 2 kg".
        if (meaning := _wordings().get(tuple(piece.shape for piece in pieces))) and not measured:
            return meaning, end, [piece.amount for piece in pieces if piece.amount is not None]
        pieces.pop()
    return "", start + 1, []


def _pieces(words: Sequence[str], place: int) -> Iterator[_Piece]:
    while place < len(words):
        if not is_number(words[place]):
            place += 1
            yield _Piece(words[place - 1], place)
            continue
        amount, place = _figure(words, place)
        if _has_cents(words, place):
            amount += Decimal(words[place + 1]) / 100
            place += 3 if "".join(words[place + 2 : place + 3]) in _CENT_WORDS else 2
            yield from (_Piece(_AMOUNT, place, amount), _Piece("euros", place))
        else:
            yield _Piece(_AMOUNT, place, amount)


def _figure(words: Sequence[str], place: int) -> tuple[Decimal, int]:
    """No price has three decimals, so "1.500" is fifteen hundred. So is "1 500", but "50-100" is a range."""
    word, following = words[place], "".join(words[place + 1 : place + 2])
    if _DOTTED.fullmatch(word):
        whole = word.replace(".", "")
        return (
            (Decimal(f"{whole}.{following}"), place + 2) if _CENTS.fullmatch(following) else (Decimal(whole), place + 1)
        )
    if _THOUSANDS.fullmatch(f"{word} {following}"):
        is_range = following[0] != "0" and int(word) < Decimal(following) <= int(word) * _WIDEST_RANGE
        if not is_range:
            return Decimal(word + following), place + 2
    return Decimal(word), place + 1


def _has_cents(words: Sequence[str], place: int) -> bool:
    """As in "3 euros 50", and not in "30 euros 12 bouteilles"."""
    currency, cents, after = [*words[place : place + 3], "", "", ""][:3]
    is_over = not after.isalnum() or is_empty(after) or after in _CENT_WORDS or (_AMOUNT, after) in _wordings()
    return currency == "euros" and bool(_CENTS.fullmatch(cents)) and is_over and after != "euros"


@cache
def _wordings() -> dict[Phrase, str]:
    return {tuple(split(wording)): meaning for (meaning,), wordings in word_table("prices") for wording in wordings}


@cache
def _openings() -> frozenset[str]:
    return frozenset(wording[0] for wording in _wordings())
