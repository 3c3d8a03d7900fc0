"""What the shop sells."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from atelier_son.shop.text import words

DESCRIPTIVE = frozenset({"category", "description", "barcode", "maker_reference", "image_url", "page_url"})
"""The fields of a product that say what it is, and would mislead on another that took its reference."""

_ELIDED = re.compile(r"\b[a-z]['’]|['’]s\b", re.IGNORECASE)


class Likeness(NamedTuple):
    """What an item is recognised by when its reference is not enough, the most telling first."""

    name: str
    options: tuple[tuple[str, str], ...]
    category: str
    price: Decimal


@dataclass(frozen=True, slots=True)
class Product:
    """One sellable item. The sizes and colours of a product are items that share a `family`."""

    sku: str
    name: str
    price: Decimal
    """With tax, in the shop's currency."""
    stock: int | None = None
    """`None` when the shop does not count it."""
    category: str = ""
    description: str = ""
    family: str = ""
    """The name of the product that this item is a variant of, or empty."""
    options: tuple[tuple[str, str], ...] = ()
    """What tells it from the rest of its family: `(("taille", "M"), ("couleur", "bleu"))`."""
    barcode: str = ""
    maker_reference: str = ""
    image_url: str = ""
    page_url: str = ""
    restricted: bool = False
    """Only a person may sell it."""
    stock_group: str = ""
    """Items that have one draw on a single count, which each of them shows as its `stock`."""
    sale_price: Decimal | None = None
    """What replaces `price` from `sale_starts` until `sale_ends`. Either may be open."""
    sale_starts: datetime | None = None
    sale_ends: datetime | None = None

    def at(self, now: datetime) -> "Product":
        """The product at the price of that moment."""
        if self.sale_price is None or (self.sale_starts or now) > now or (self.sale_ends and self.sale_ends <= now):
            return self
        return replace(self, price=self.sale_price)

    @property
    def label(self) -> str:
        """The name, followed by the options that it does not already hold."""
        named = {*_whole_words(self.name), *re.findall(r"\b[TP](\d+)\b", self.name)}  # "T38" is size 38.
        missing = [value for _, value in self.options if not named.issuperset(_whole_words(value))]
        return f"{self.name} ({', '.join(missing)})" if missing else self.name

    @property
    def sold_out(self) -> bool:
        return self.stock == 0

    def can_supply(self, quantity: int) -> bool:
        return self.stock is None or quantity <= self.stock

    def shares_stock_with(self, other: "Product") -> bool:
        return self.stock_group == other.stock_group != "" and self.sku != other.sku


def _whole_words(text: str) -> list[str]:
    """The letters of "L'Authentique" and "Levi's" are not sizes."""
    return words(_ELIDED.sub(" ", text))
