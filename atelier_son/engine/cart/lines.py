"""Which lines of the cart a mention means."""

from dataclasses import replace

from atelier_son.engine.cart.several import means_each
from atelier_son.engine.language.intents import REMOVALS
from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.store.search import Offer
from atelier_son.store.search.index import NAME, OPTION, stems_in


def in_cart(scene: Scene, request: Request, mention: Mention) -> Match:
    memory = scene.memory
    if not scene.cart:
        return Match()
    if mention.rank and not mention.name:
        return _ranked(scene, request, mention)
    if not mention.is_named and not mention.options:
        listed = scene.match([sku for sku in memory.shown if sku in scene.cart] or scene.cart)
        # "Les deux" counts units when the line last spoken of has just that many.
        counts_units = scene.cart.get(next(iter(memory.focus), "")) == mention.quantity and not request.says("every")
        is_one_line = scene.just_changed and scene.cart[memory.changed or ""] > 1 and len(memory.before) == 1
        counts_units |= is_one_line and request.intent in REMOVALS and not request.says("each")  # "Ôtez-les tous".
        if means_each(request, mention, listed) and not counts_units:
            return listed
        is_pronoun = not request.says("other", "superlative", "every", "double")
        is_pronoun &= not (request.says("up_to") and memory.before.keys() >= set(memory.focus))  # It has just gone.
        is_elsewhere = scene.found_nothing or (memory.focus and scene.cart.keys().isdisjoint(memory.focus))
        if is_pronoun and is_elsewhere:
            return Match()
    match = _held(scene, resolve(scene, request, mention, among=scene.offers(scene.cart)))
    if mention.name and not _bears_name(scene, match, mention):
        return Match()
    is_again = request.says("more", "same") and not mention.options and (len(match.offers) == 1 or not mention.name)
    last = [item for item in match.items if item.sku == memory.changed]
    return replace(match, offers=(Offer((last[0],)),)) if is_again and last else match


def _ranked(scene: Scene, request: Request, mention: Mention) -> Match:
    """A place in the list last shown if the cart has any of it, else in the cart."""
    if mention.rank == -1 and request.says("add") and scene.memory.changed in scene.cart:
        return scene.match([scene.memory.changed])  # "Le dernier ajouté".
    if scene.cart.keys().isdisjoint(scene.memory.shown):
        lines = [Offer((item,)) for item in scene.products(scene.cart)]
        return _held(scene, resolve(scene, request, mention, among=lines))
    return _held(scene, resolve(scene, request, mention))


def _bears_name(scene: Scene, match: Match, mention: Mention) -> bool:
    """ "L'USB-C" is the cable, not the speaker in the cart whose description speaks of USB-C."""
    first = scene.finder.vocabulary.terms(mention.name, small_talk=True)[:1]
    named = {phrase[0] for term in first for phrase in term.spellings}
    return all(not named.isdisjoint(stems_in(offer, NAME, OPTION)) for offer in match.offers)


def _held(scene: Scene, match: Match) -> Match:
    return replace(match, offers=tuple(scene.offers([item.sku for item in match.items if item.sku in scene.cart])))
