"""What the shop sells."""

from dataclasses import dataclass
from decimal import Decimal

from atelier_son.shop.text import words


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

    @property
    def label(self) -> str:
        """The name, followed by the options that it does not already hold."""
        named = set(words(self.name))
        missing = [value for _, value in self.options if not named.issuperset(words(value))]
        return f"{self.name} ({', '.join(missing)})" if missing else self.name

    @property
    def sold_out(self) -> bool:
        return self.stock == 0

    def can_supply(self, quantity: int) -> bool:
        return self.stock is None or quantity <= self.stock
