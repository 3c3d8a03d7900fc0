"""A product as shoppers think of it: one item, or the sizes and colours of a family."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal

from atelier_son.shop.catalogue import Product
from atelier_son.store.search.french import stem, stem_list, tokens

_RANGE = re.compile(r"(\d\d) ?[-/à] ?(\d\d)")
_WIDEST_RANGE = 6
_SHADE_OF = {"marine": "bleu", "anthracite": "gris"}
_CUP = re.compile(r"(\d+)[A-F]")


@dataclass(frozen=True)
class Offer:
    items: tuple[Product, ...]

    @property
    def first(self) -> Product:
        return self.items[0]

    @property
    def name(self) -> str:
        return self.first.label if len(self.items) == 1 else self.first.family

    @property
    def price(self) -> Decimal:
        """The lowest."""
        return min(item.price for item in self.items)

    @property
    def price_varies(self) -> bool:
        return len({item.price for item in self.items}) > 1

    @property
    def sold_out(self) -> bool:
        return all(item.sold_out for item in self.items)

    @property
    def options(self) -> dict[str, list[str]]:
        """The values of each option, in catalogue order."""
        values: dict[str, dict[str, None]] = {}
        for item in self.items:
            for option, value in item.options:
                values.setdefault(option, {})[value] = None
        return {option: list(found) for option, found in values.items()}

    def options_named(self, words: Collection[str]) -> dict[str, list[str]]:
        """The values that the stems `words` name. "Bleu" is "bleu" if there is one, else "bleu ciel" or "bleu nuit"."""
        named = {}
        for option, values in self.options.items():
            fits = {value: _fit(value, words) for value in values}
            if (best := max(fits.values())) > (0, False):
                named[option] = [value for value in values if fits[value] == best]
        return named

    def having(self, wanted: dict[str, list[str]]) -> tuple[Product, ...]:
        """The items with one of the wanted values for each option."""
        return tuple(
            item for item in self.items if all(dict(item.options).get(name) in wanted[name] for name in wanted)
        )


def as_offers(products: Iterable[Product]) -> list[Offer]:
    """`products`, with those of one family brought together."""
    groups: dict[tuple[str, str], list[Product]] = {}
    for product in products:
        groups.setdefault(group_of(product), []).append(product)
    return [Offer(tuple(items)) for items in groups.values()]


def group_of(product: Product) -> tuple[str, str]:
    return (product.family, "") if product.family else ("", product.sku)


def value_stems(value: str) -> set[str]:
    """The range "39-42" also holds 40 and 41, "90C" is a 90, and "marine" is blue."""
    words = tokens(value)
    words += [_SHADE_OF[word] for word in words if word in _SHADE_OF]
    if cup := _CUP.fullmatch(value):
        words.append(cup[1])
    if (bounds := _RANGE.fullmatch(value)) and 0 < int(bounds[2]) - int(bounds[1]) <= _WIDEST_RANGE:
        words += map(str, range(int(bounds[1]), int(bounds[2])))
    return set(map(stem, words))


def _fit(value: str, words: Collection[str]) -> tuple[int, bool]:
    """How many of the value's words were said, and whether all were. A unit alone says nothing."""
    own = value_stems(value)
    said = own.intersection(words)
    return (len(said), said == own) if said == own or said - stem_list("units") else (0, False)
