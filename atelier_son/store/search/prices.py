"""What a shopper says about price: "moins de 60 €", "entre 20 et 30", "le moins cher"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import Literal

from atelier_son.store.search.french import Phrase, is_number, split, word_list, word_table

Order = Literal["", "prix_croissant", "prix_decroissant"]

_AROUND = Decimal("1.2")
_AMOUNT = "0"
"""Stands for any number in `words/prices.txt`."""
_LONGEST = 6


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


def read_budget(words: Sequence[str]) -> tuple[Budget, list[str]]:
    """The budget that `words` state, and the other words."""
    budget, rest, start = Budget(), [], 0
    while start < len(words):
        meaning, end = _longest_wording(words, start)
        amounts = [Decimal(word) for word in words[start:end] if is_number(word)]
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
        meaning, end = _longest_wording(words, start)
        numbers = [place for place in range(start, end) if meaning and is_number(words[place])]
        places.update(place for place in numbers if "euros" in words[start : end + 1] or float(words[place]) >= 10)
    return places


def _longest_wording(words: Sequence[str], start: int) -> tuple[str, int]:
    shape = [_AMOUNT if is_number(word) else word for word in words[start : start + _LONGEST]]
    for length in range(len(shape), 0, -1):
        end = start + length
        measured = shape[length - 1] == _AMOUNT and word_list("units").intersection(words[end : end + 1])
        if (meaning := _wordings().get(tuple(shape[:length]))) and not measured:  # "Moins de 2 kg" is no budget.
            return meaning, end
    return "", start + 1


@cache
def _wordings() -> dict[Phrase, str]:
    return {tuple(split(wording)): meaning for (meaning,), wordings in word_table("prices") for wording in wordings}
