"""From a mention to offers, then to their variants, then to the one that a comparison picks."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import skus_of
from atelier_son.engine.references import comparisons, names, pointers, variants
from atelier_son.engine.scene import Match, Scene
from atelier_son.shop.catalogue import Product
from atelier_son.store.search import Offer
from atelier_son.store.search.index import kind_of
from atelier_son.store.search.offers import as_offers
from atelier_son.turn import Call


def resolve(
    scene: Scene,
    request: Request,
    mention: Mention,
    among: Sequence[Offer] | None = None,
    keeping: Product | None = None,
) -> Match:
    """What `mention` means, in the catalogue or `among` some offers. Unnamed options are those of `keeping`."""
    if mention.reference:
        return Match(tuple(as_offers(scene.finder.by_codes(mention.reference))))
    if among is None and not mention.options and (size := variants.next_size(scene, request)):
        return size
    match = names.named(scene, request, mention, among) if mention.name or mention.qualifiers else None
    if mention.rank:
        match = pointers.ranked(scene, mention.rank, match if mention.name else None, among)
    if match and request.says("the_other") and not request.says("for_other"):
        match = pointers.without_last(scene, match)
    match = match or pointers.spoken_of(scene, request, mention, among)
    if keeping:
        match = _in_place_of(scene, keeping, match, mention)
    elif among is None:
        match = _as_last_seen(scene, request, match, mention)
    else:
        match = variants.with_options(scene, match, mention)
    return comparisons.picked(match, request) if len(match.items) > 1 and not match.more else match


def notice(scene: Scene, request: Request) -> None:
    """A product named in passing is what a later pronoun means, unless this message has just dealt with another."""
    if any(isinstance(step, Call) and step.name != "escalader_vers_humain" for step in scene.steps):
        return
    named = (mention for mention in request.mentions if mention.name or request.says("ranked_item"))
    meant = [resolve(scene, request, mention).offers for mention in named]
    held = [offers for offers in meant if not scene.cart.keys().isdisjoint(skus_of(offers))]
    is_owned = request.says("owning") and not held and bool(scene.memory.focus)  # "Ah, j'ai un vélo. Retirez-les."
    if meant and not is_owned:
        scene.memory.look_at((held or meant)[0])


def _in_place_of(scene: Scene, old: Product, match: Match, mention: Mention) -> Match:
    """One of the same kind is a safe reading of a replacement, and keeps the size or colour that it can."""
    match = variants.with_options(scene, match, mention, [old.sku] if mention.name else [])
    if not any(kind_of(item) == kind_of(old) for item in match.items):
        return match
    offers = (variants.most_like(old, match.offers[0]),) if len(match.offers) == 1 else match.offers
    return replace(match, offers=offers, guessed=match.guessed and not mention.is_named)


def _as_last_seen(scene: Scene, request: Request, match: Match, mention: Mention) -> Match:
    """Options that are not named are those of the variant just looked at."""
    seen = [sku for sku in scene.memory.focus if sku not in scene.cart or request.says("same")]
    match = variants.with_options(scene, match, mention, seen if mention.name else [])
    if not match.missing or mention.is_named or request.asks or len(mention.options) <= 2:
        return match
    # "Trois bleu paon en 0,5 L" says enough to mean another product than the last.
    other = variants.with_options(scene, Match(pointers.only_one_with(scene, mention.options)), mention)
    return other if other.offers and not other.missing else match
