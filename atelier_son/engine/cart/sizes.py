"""Sizes that are not said as such: given in passing, carried over, or typed as a bare number."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role, Token
from atelier_son.engine.memory import LONGEST_TEXT
from atelier_son.engine.scene import Match, Scene
from atelier_son.shop.options import COLOUR, COLOURS, SHADES
from atelier_son.shop.text import words
from atelier_son.store.search import Offer
from atelier_son.store.search.french import is_colour
from atelier_son.store.search.index import NAME, OPTION, searchable
from atelier_son.store.search.offers import as_offers, value_stems

_MOST_COUNTED = 20
"""A larger bare number is seldom a quantity, whatever the shop's limit."""


def note_size(scene: Scene, message: Sequence[Request]) -> None:
    """Keeps the size of "je fais du 40", "il a 6 ans" or "le tout en L", until the talk turns to another wearer."""
    if any(_is_for_another_wearer(scene, request) for request in message):
        scene.memory.size = ""
    for request in message:
        sizes = [word for word in request.mentions[0].options if not is_colour(word)]
        if request.says("shared_size"):
            sizes = sizes or request.mentions[-1].options[-1:]  # It may be a colour.
        if request.says("own_size") and request.mentions[0].quantity and not request.says("{produit}"):
            sizes = sizes or [str(request.mentions[0].quantity)]
        if not sizes or request.says("denial", "or"):
            continue
        if request.says("own_size", "shared_size"):
            scene.memory.size = " ".join(sizes)[:LONGEST_TEXT]
            scene.memory.size_is_own = not {"je", "ma"}.isdisjoint(request.clause.words)
        elif request.intent is Intent.REMARK and not request.says("{produit}"):
            scene.option = " ".join(sizes)


def _is_for_another_wearer(scene: Scene, request: Request) -> bool:
    """ "Pour mon mari" after "je fais du 40", or "pour moi" after "il fait du L"."""
    shapes = request.clause.shapes
    others = ("mon", "ma", "mes", "lui", "elle") if scene.memory.size_is_own else ("mon", "ma", "mes", "moi")
    whom = (shapes[place + 1 : place + 3] for place, shape in enumerate(shapes[:-1]) if shape == "pour")
    return any(said[0] in others and Role.PRODUCT not in said for said in whom)


def note_same_option(scene: Scene, request: Request) -> None:
    """Keeps the size or the colour that "la même taille" or "assorti" points to."""
    if request.says("same_option", "same_colour") and (last := scene.products(scene.memory.focus[:1])):
        by_colour = request.says("same_colour")
        values = [value for option, value in last[0].options if (option == COLOUR) == by_colour]
        values = values or [word for word in words(last[0].name) if by_colour and (word in COLOURS or word in SHADES)]
        scene.option = " ".join(values)


def in_own_size(scene: Scene, match: Match) -> Match:
    """A customer who has given a size is not asked for it."""
    return _in_size(scene.memory.size, _in_size(scene.option, match))


def _in_size(said: str, match: Match) -> Match:
    if not said or not match.offers:
        return match
    size, offer = value_stems(said), match.offers[0]
    if len(match.offers) == 1:
        items = list(offer.having(offer.options_named(size)))
    else:  # One product in several colours, which the catalogue does not group.
        alike = len({tuple(words(item.name)[:2]) for item in match.items}) == 1
        items = [item for item in match.items if alike and size <= value_stems(item.label)]
    return replace(match, offers=tuple(as_offers(items))) if items else match


def with_corrected_size(scene: Scene, request: Request) -> Request:
    """`request` as a replacement, if it is "non, 44" right after a size was added."""
    mention, memory = request.mentions[0], scene.memory
    is_change = request.intent in (Intent.REPLACE, Intent.SET_QUANTITY) or (
        request.corrects and request.clause.is_fragment
    )
    takes_back = is_change and memory.changed in memory.focus
    if not takes_back or mention.name or with_sizes(scene, mention, scene.offers(memory.focus)) is mention:
        return request
    tokens = (Token(token.text, Role.OPTION) if token.role is Role.NUMBER else token for token in request.clause.tokens)
    return replace(request, intent=Intent.REPLACE, clause=replace(request.clause, tokens=tuple(tokens)))


def with_sizes(scene: Scene, mention: Mention, offers: Sequence[Offer], *, is_asked: bool = False) -> Mention:
    """`mention`, its number read as a size if `offers` come in that size: "39", or "les 270".

    A number that could be a quantity is one, unless the size `is_asked`.
    """
    number = mention.rank or mention.quantity or 0
    if number <= min(scene.config.max_quantity, _MOST_COUNTED) and not is_asked:
        return mention
    places = (OPTION, NAME) if len(offers) > 1 else (OPTION,)
    known = [searchable(scene.finder.whole(offer.first)) for offer in offers]
    if any(str(number) in fields[place] for fields in known for place in places):
        return replace(mention, options=[*mention.options, str(number)], quantity=None, rank=None)
    return mention
