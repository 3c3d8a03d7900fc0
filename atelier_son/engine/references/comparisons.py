"""What a price, a budget, "le moins cher" or "le plus long" leaves of several products."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from atelier_son.engine.language.requests import Request
from atelier_son.engine.scene import Match
from atelier_son.shop.catalogue import Product
from atelier_son.store.search.descriptions import measure
from atelier_son.store.search.french import is_number, stem_list, stems
from atelier_son.store.search.index import kind_of
from atelier_son.store.search.offers import as_offers


def picked(match: Match, request: Request) -> Match:
    items = _at_price(match.items, request)
    order, is_superlative = request.budget.order, request.says("superlative")
    if not order and not is_superlative:
        return replace(match, offers=tuple(as_offers(items)))
    figures = {item: item.price for item in items} if order else _sizes(items, request)
    # "Pas cher" only suggests the cheapest, and a product that states no size may be the largest.
    guessed = match.guessed or not is_superlative or 0 < len(figures) < len(items)
    if figures:
        smallest = order == "prix_croissant" if order else request.says("small")
        best = (min if smallest else max)(figures.values())
        items = [item for item in figures if figures[item] == best]
    return replace(match, offers=tuple(as_offers(items)), guessed=guessed)


def _at_price(items: Sequence[Product], request: Request) -> list[Product]:
    """ "Celui à 12,50", or else those within the budget."""
    words = request.clause.words
    amounts = {Decimal(word) for word in words if is_number(word)} if request.says("price") or "a" in words else ()
    exact = [item for item in items if item.price in amounts]
    return exact or [item for item in items if request.budget.allows(item.price)]


def _sizes(items: Sequence[Product], request: Request) -> dict[Product, Decimal]:
    """The figure that the request compares, for the items that state one."""
    sizes = {item: size for item in items if (size := measure(item, request.text)) is not None}
    is_format = len({kind_of(item) for item in items}) == 1 and not request.says("feature", "quality")
    if is_format and len(sizes) < len(items):
        sizes = {item: item.price for item in items}  # Of two formats, the large one is the dearer.
    if is_format and len(set(sizes.values())) == 1:
        formats = list(dict.fromkeys(map(_format, items)))  # Sizes are listed from the smallest.
        sizes = {item: Decimal(formats.index(_format(item))) for item in items}
    return sizes


def _format(item: Product) -> tuple[str, ...]:
    """What its label says, the colour aside."""
    return tuple(word for word in stems(item.label) if word not in stem_list("colours"))
