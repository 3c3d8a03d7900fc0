"""What a cart may hold."""

from collections.abc import Mapping
from dataclasses import dataclass

from atelier_son.shop.catalogue import Product

Cart = Mapping[str, int]
"""Quantities by reference."""

MAX_LINES = 50


@dataclass(frozen=True)
class OverLimit:
    product: Product
    limit: int


@dataclass(frozen=True)
class OverStock:
    product: Product


@dataclass(frozen=True)
class Restricted:
    product: Product


@dataclass(frozen=True)
class CartFull:
    product: Product


Refusal = OverLimit | OverStock | Restricted | CartFull


def check(product: Product, quantity: int, *, limit: int) -> Refusal | None:
    """Why `quantity` of `product` cannot be sold. Past both the limit and the stock, the tighter one is the reason."""
    if product.restricted:
        return Restricted(product)
    if not product.can_supply(min(quantity, limit)):
        return OverStock(product)
    return OverLimit(product, limit) if quantity > limit else None


def with_quantity(cart: Cart, product: Product, quantity: int, *, limit: int) -> Cart | Refusal:
    """The cart with that line set. A request that cannot be met in full is refused whole."""
    if product.sku not in cart and len(cart) >= MAX_LINES:
        return CartFull(product)
    return check(product, quantity, limit=limit) or {**cart, product.sku: quantity}


def without(cart: Cart, sku: str) -> Cart:
    return {other: quantity for other, quantity in cart.items() if other != sku}
