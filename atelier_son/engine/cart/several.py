"""Words that stand for several products at once: "les deux", "un de chaque"."""

from dataclasses import replace

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.store.search import Offer


def means_each(request: Request, mention: Mention, match: Match) -> bool:
    """Whether it says "un de chaque", or "les deux" when two are in question."""
    count = len(match.items)
    all_counted = mention.definite and mention.quantity == count and "les" in request.clause.words
    all_counted &= {"celui", "celle"}.isdisjoint(request.clause.words)  # "Celui-là, les deux".
    is_plain = count > 1 and not match.more and not match.missing
    return is_plain and (all_counted or request.says("every", "whole_cart"))


def quantity_of_each(request: Request, mention: Mention) -> int | None:
    """Two in "deux de chaque", one in "les deux"."""
    return mention.quantity if request.says("every", "whole_cart") and not request.says("one_each") else 1


def unnamed(scene: Scene, request: Request, mention: Mention) -> Match | None:
    """The products meant, if there are several: those just added, those asked about in turn, or those listed."""
    memory = scene.memory
    if request.says("whole_cart"):
        return scene.match(scene.cart)
    added = [sku for sku in scene.cart if sku not in scene.turn.cart]
    if len(added) > 1 and request.says("every"):  # "Le pull et le bonnet, deux de chaque".
        return scene.match(added)
    if mention.options or (not request.says("each") and _counts_focus(scene, mention)):
        return None
    past = scene.offers([sku for sku in memory.past if sku not in scene.cart])
    last_ones = past[-mention.quantity :] if mention.quantity else past
    in_turn = scene.match(memory.trail) if request.says("every") else Match(tuple(last_ones))
    listed = scene.match(memory.shown if set(memory.focus) <= set(memory.shown) else ())
    latest_first = (in_turn, listed) if memory.trail else (listed, in_turn)
    if match := next((match for match in latest_first if means_each(request, mention, match)), None):
        return match
    # Nothing says that "les deux" are two of the product last spoken of: the customer is asked.
    focus = scene.match(memory.focus)
    is_unfounded = focus.item and focus.item.sku not in scene.cart and focus.item.stock != mention.quantity
    return replace(focus, guessed=True) if is_unfounded and request.says("both") and not request.says("each") else None


def named(scene: Scene, request: Request, mention: Mention) -> tuple[Offer, ...]:
    """What "les deux casques" means once two have been listed."""
    if not (mention.name and mention.definite and "les" in request.clause.words and (mention.quantity or 0) > 1):
        return ()
    listed = resolve(scene, request, mention, among=scene.offers(scene.memory.shown))
    is_recounted = scene.refused or (scene.memory.intent is Intent.STOCK and scene.memory.focus)
    return listed.offers if len(listed.offers) == mention.quantity and not (listed.missing or is_recounted) else ()


def _counts_focus(scene: Scene, mention: Mention) -> bool:
    """Whether the talk has moved on to how many there are of one product: "il en reste deux", "je prends les deux"."""
    memory = scene.memory
    stocks = {item.stock for item in scene.products(memory.focus)} if memory.intent is Intent.STOCK else set()
    return bool(memory.focus) and (bool(scene.refused) or mention.quantity in {None, memory.quantity, *stocks})
