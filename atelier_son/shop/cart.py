"""What a cart may hold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from atelier_son.shop.catalogue import Product

Cart = Mapping[str, int]
"""Quantities by reference."""

Item = tuple[Product, int]
"""A line of a cart: a product and its quantity."""

MAX_LINES = 50


@dataclass(frozen=True)
class OverLimit:
    product: Product
    limit: int


@dataclass(frozen=True)
class OverStock:
    product: Product
    in_other_lines: int = 0
    """How much of its stock the cart's other lines take."""


@dataclass(frozen=True)
class Restricted:
    product: Product


@dataclass(frozen=True)
class CartFull:
    product: Product


Refusal = OverLimit | OverStock | Restricted | CartFull


def check(product: Product, quantity: int, *, limit: int, beside: Iterable[Item] = ()) -> Refusal | None:
    """Why `quantity` of `product` cannot be sold `beside` a cart's lines.

    Past both the limit and the stock, the tighter one is the reason.
    """
    if product.restricted:
        return Restricted(product)
    in_other_lines = sum(count for other, count in beside if product.shares_stock_with(other))
    if not product.can_supply(min(quantity, limit) + in_other_lines):
        return OverStock(product, in_other_lines)
    return OverLimit(product, limit) if quantity > limit else None


def first_refusal(items: Sequence[Item], *, limit: int) -> Refusal | None:
    """Why a whole cart cannot be sold."""
    return next(filter(None, (check(*item, limit=limit, beside=items) for item in items)), None)


def with_quantity(
    cart: Cart, product: Product, quantity: int, *, limit: int, beside: Iterable[Item] = ()
) -> Cart | Refusal:
    """The cart with that line set. A request that cannot be met in full is refused whole."""
    if product.sku not in cart and len(cart) >= MAX_LINES:
        return CartFull(product)
    return check(product, quantity, limit=limit, beside=beside) or {**cart, product.sku: quantity}


def without(cart: Cart, sku: str) -> Cart:
    return {other: quantity for other, quantity in cart.items() if other != sku}
