"""Which size or colour of a product is meant."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.scene import Match, Scene
from atelier_son.shop.catalogue import Product
from atelier_son.shop.options import COLOUR, SHADES
from atelier_son.store.search import Offer
from atelier_son.store.search.french import is_colour, is_number, stem, stem_list, tokens
from atelier_son.store.search.index import NAME, OPTION, TEXT, stems_in
from atelier_son.store.search.offers import value_stems


def with_options(scene: Scene, match: Match, mention: Mention, seen: Sequence[str] = ()) -> Match:
    """Narrows each offer to the variants asked for. Options that are not named stay as in the variants `seen`."""
    asked = _stems(scene, mention.options)
    words = asked | _stems(scene, [*mention.name, *mention.qualifiers])
    narrowed, lacking = [], []
    for offer in match.offers:
        whole = scene.finder.whole(offer.first) if asked else offer
        known = Offer(tuple(item for item in offer.items if item.sku in seen) or offer.items)
        wanted = _values_named(whole, words, asked)
        items = whole.having(known.options | wanted)
        if items and _comes_in(scene, whole, mention.options):
            narrowed.append(Offer(items))
        else:
            lacking.append(Offer(items or _nearest(whole, wanted)))
    if not narrowed and len(lacking) == 1 and not mention.name:
        narrowed = _twins(scene, lacking[0], mention.options)
    if lacking and not narrowed:
        return replace(match, offers=tuple(lacking), missing=(*match.missing, " ".join(mention.options)))
    # A label beats a description.
    labelled = [offer for offer in narrowed if asked and asked <= stems_in(offer, NAME, OPTION)]
    return replace(match, offers=tuple(labelled or narrowed))


def next_size(scene: Scene, request: Request) -> Match | None:
    """What "la taille au-dessus" is to the item in focus. Sizes are listed from the smallest."""
    focus = scene.products(scene.memory.focus) if request.says("size_up", "size_down") else []
    if len(focus) != 1 or not focus[0].options:
        return None
    colour = dict(focus[0].options).get(COLOUR)
    sizes = [item.sku for item in scene.finder.whole(focus[0]).items if dict(item.options).get(COLOUR) == colour]
    place = sizes.index(focus[0].sku) + (1 if request.says("size_up") else -1)
    return scene.match([sizes[place]]) if 0 <= place < len(sizes) else replace(scene.match(sizes), guessed=True)


def most_like(item: Product, offer: Offer) -> Offer:
    """The variants of another `offer` that have the colour or the size of `item`, where it comes in those."""
    shared = {option: [value] for option, value in item.options if value in offer.options.get(option, ())}
    return offer if item in offer.items else Offer(offer.having(shared) or offer.items)


def _values_named(offer: Offer, words: set[str], asked: set[str]) -> dict[str, list[str]]:
    """The values that fit `words` best, and any other that is `asked` beside them: "moutarde et bleu ciel"."""
    named = offer.options_named(words)
    for option, best in named.items():
        left = asked.difference(*map(value_stems, best))
        named[option] = [
            value for value in offer.options[option] if value in best or left.issuperset(map(stem, tokens(value)))
        ]
    return named


def _comes_in(scene: Scene, offer: Offer, options: Sequence[str]) -> bool:
    has = stems_in(offer, NAME, OPTION) if offer.options else stems_in(offer, NAME, OPTION, TEXT)
    met = {word for word in options if not has.isdisjoint(_stems(scene, [word]))}
    # "Bleu marine" is "marine".
    shaded = {colour for colour, shade in pairwise(options) if shade in met and _is_shade(colour) and _is_shade(shade)}
    return (met | shaded).issuperset(options)


def _is_shade(word: str) -> bool:
    return word in SHADES or is_colour(word)


def _nearest(whole: Offer, wanted: dict[str, list[str]]) -> tuple[Product, ...]:
    """The variants to suggest when the one asked for does not exist."""
    first = dict(list(wanted.items())[:1])
    return whole.having(wanted) or whole.having(first) or whole.items


def _twins(scene: Scene, offer: Offer, options: Sequence[str]) -> list[Offer]:
    """The products with the same name but for a measure or a colour, when the catalogue does not group them."""
    varying = stem_list("units") | stem_list("colours")
    name = [word for word in tokens(offer.name) if not is_number(word) and stem(word) not in varying]
    terms = scene.finder.vocabulary.terms([*name, *options], small_talk=True)
    return list(scene.finder.identify(terms).offers) if not offer.options and scene.finder.is_name(terms) else []


def _stems(scene: Scene, words: Sequence[str]) -> set[str]:
    terms = scene.finder.vocabulary.terms(words, small_talk=True)
    return {word for term in terms for phrase in term.spellings for word in phrase}
