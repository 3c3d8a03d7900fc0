"""What points at a product without naming it: a rank, a pronoun, "l'autre", "celle qui va sous la douche"."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from atelier_son.engine.language.lexicon import may_describe, word_class
from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.scene import Match, Scene
from atelier_son.store.search import Offer
from atelier_son.store.search.french import is_empty, is_number, stem, word_list
from atelier_son.store.search.index import NAME, TEXT, kind_of, stems_in
from atelier_son.store.search.offers import as_offers, group_of


def ranked(scene: Scene, rank: int, named: Match | None, among: Sequence[Offer] | None) -> Match:
    """The offer at `rank`, which counts from the end when it is negative."""
    listed = list(among if among is not None else scene.listed)
    if named and named.offers:
        listed = common(listed, named.offers) or list(named.offers)
    counts_variants = among is not None or not listed
    listed = listed or scene.offers(scene.memory.focus)
    if len(listed) == 1 and counts_variants:
        listed = [Offer((item,)) for item in listed[0].items]
    index = rank - 1 if rank > 0 else rank
    return Match((listed[index],)) if -len(listed) <= index < len(listed) else Match()


def spoken_of(scene: Scene, request: Request, mention: Mention, among: Sequence[Offer] | None) -> Match:
    """What a pronoun, a bare option or nothing at all stands for."""
    focus = scene.offers(scene.memory.focus)
    listed = list(among) if among is not None else scene.listed
    if focus and request.says("other") and not request.says("for_other"):
        return Match(tuple(_others(scene, focus[0], listed)))
    if singled_out := _singled_out(scene, request, listed):
        return Match(tuple(singled_out))
    chooses = bool(request.budget.order) or request.says("superlative")
    if among is not None and len(packed := _sold_by(request, among)) == 1:
        return Match(tuple(packed))
    if among is not None:
        in_focus = [item for offer in among for item in offer.items if item.sku in scene.memory.focus]
        return Match(tuple(as_offers(in_focus) if in_focus and not chooses and not mention.options else among))
    if not focus:
        return Match(tuple(listed or scene.offers(scene.cart)) or only_one_with(scene, mention.options))
    # "Le moins cher" goes back to the list, and so does a colour that the product in focus cannot have.
    is_one_item = len(focus[0].items) == 1
    compares_list = (chooses or request.says("which_one")) and is_one_item and common(listed, focus)
    if listed and (compares_list or (mention.options and not focus[0].options)):
        return Match(tuple(listed))
    needs_rivals = request.says("superlative") and is_one_item and not mention.options  # "Et le petit ?"
    return Match((*focus, *(_others(scene, focus[0], []) if needs_rivals else ())))


def without_last(scene: Scene, match: Match) -> Match:
    """What "l'autre câble" leaves of the cables: not the one last spoken of or, failing that, those in the cart."""
    for skus in (scene.memory.focus, scene.cart):
        if 0 < len(others := [item for item in match.items if item.sku not in skus]) < len(match.items):
            return replace(match, offers=tuple(as_offers(others)))
    return match


def described(scene: Scene, words: Sequence[str], among: Sequence[Offer]) -> list[Offer]:
    """Those of `among` that a description fits, as in "celle qui va sous la douche". Empty if it tells nothing."""
    telling = [word for word in words if not is_number(word) and (may_describe(word) or is_empty(word))]
    kept = common(among, scene.finder.search(" ".join(telling), among=among).offers)
    return kept if len(kept) < len(among) else []


def only_one_with(scene: Scene, options: Sequence[str]) -> tuple[Offer, ...]:
    """ "Deux pots de terracotta" needs no name if one product comes in that colour."""
    if not options:
        return ()
    found = scene.finder.identify(scene.finder.vocabulary.terms(options))
    return found.offers if found.total == 1 and not found.missing else ()


def common(offers: Sequence[Offer], others: Sequence[Offer]) -> list[Offer]:
    """Those of `offers` that are, variants aside, among `others`."""
    groups = {group_of(other.first) for other in others}
    return [offer for offer in offers if group_of(offer.first) in groups]


def _singled_out(scene: Scene, request: Request, listed: Sequence[Offer]) -> list[Offer]:
    """What "celle qui…" leaves of a list. "Celle qui dure le plus" is a comparison's business."""
    if request.says("available_one") and (available := [offer for offer in listed if not offer.sold_out]):
        return available
    is_description = request.says("pointing") and not request.says("most_of_all")
    return described(scene, request.clause.words, listed) if is_description else []


@cache
def _units() -> frozenset[str]:
    return (word_class("counter") | word_list("packaging")) - word_class("any_unit")


def _sold_by(request: Request, offers: Sequence[Offer]) -> list[Offer]:
    """The offers that come in the unit that the request counts: "une pelote de plus" is no needle."""
    units = {stem(word) for word in request.clause.words if word in _units()}
    return [offer for offer in offers if units & stems_in(offer, NAME, TEXT)]


def _others(scene: Scene, focus: Offer, listed: Sequence[Offer]) -> list[Offer]:
    """What "l'autre" may be: the rest of the list, else the other variants, else others of the same kind."""
    rest = [item for offer in listed for item in offer.items if item not in focus.items]
    if rest and common(listed, [focus]):
        return [offer for offer in as_offers(rest) if not common([offer], [focus])] or as_offers(rest)
    if variants := [item for item in scene.finder.whole(focus.first).items if item not in focus.items]:
        return as_offers(variants)
    kind = scene.finder.identify(scene.finder.vocabulary.terms([kind_of(focus.first)]))
    return [offer for offer in kind.offers if offer.first != focus.first]
