"""Which kind of change a request asks for, and taking one back."""

from collections.abc import Sequence

from atelier_son.engine.cart import additions, removals, replacements
from atelier_son.engine.cart.sizes import with_corrected_size
from atelier_son.engine.cart.wishes import open_wishes, write
from atelier_son.engine.language.intents import ADDITIONS, IDLE, REMOVALS, Intent
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Wish
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Scene
from atelier_son.store.search.index import kind_of


def change(scene: Scene, request: Request) -> None:
    request = with_corrected_size(scene, request)
    if request.intent in REMOVALS:
        removals.remove(scene, request)
    elif replacements.is_asked(scene, request):
        replacements.replace_line(scene, request)
    else:
        for mention in request.targets:
            additions.add(scene, request, mention)


def undo(scene: Scene, request: Request, message: Sequence[Request]) -> bool:
    """Takes back the last message's changes, if that is all that this one asks: "annulez", "remettez-la"."""
    before = scene.memory.before
    if not before or not request.says("undo", "restoring") or scene.had_recap or open_wishes(scene):
        return False
    if request.condition or request.says("?", "inquiring", "supposing", "condition", "postponed", "denial"):
        return False
    took_some = all(scene.cart.get(sku, 0) < held for sku, held in before.items())
    is_about_more = request.says("parcel", "everything", "cart", "{commande}", "pointing", "superlative")
    names = any(not mention.is_empty for mention in request.mentions)
    asks_more = any(other.intent not in IDLE for other in message if other is not request)
    if is_about_more or names or asks_more or not (request.says("undo") or took_some):
        return False
    for item in scene.products(before):
        write(scene, Wish(action="set", quantity=before[item.sku]), item)
    scene.memory.before = {}
    return True


def is_needless_fallback(scene: Scene, request: Request) -> bool:
    """Whether it is the second choice of "le bleu, sinon le rouge", and the first one was not refused."""
    if request.intent not in ADDITIONS | {Intent.FRAGMENT} or request.says("more"):
        return False
    added = scene.products([sku for sku, count in scene.cart.items() if count > scene.turn.cart.get(sku, 0)])
    if not added or scene.memory.refused or scene.unclear:
        return False
    if request.clause.link != "sinon":
        return _if_none_left(request)
    # With a verb and another kind of product, "sinon" only changes the subject.
    kinds = {kind_of(item) for item in resolve(scene, request, request.mentions[0]).items}
    return request.clause.is_fragment or not kinds.isdisjoint(map(kind_of, added))


def _if_none_left(request: Request) -> bool:
    """ "S'il n'y en a plus, mettez le rouge"."""
    condition = request.condition
    if condition is None or request.clause.link == "et":
        return False
    return {"if_possible", "negation"} <= condition.cues and ("stock" in condition.cues or "en" in condition.words)


def note_changes(scene: Scene) -> None:
    """Remembers what the message changed. Lines that change together are a list, which "les deux" may mean."""
    held = scene.turn.cart
    changed = [sku for sku in {**held, **scene.cart} if held.get(sku) != scene.cart.get(sku)]
    scene.memory.before = {sku: held.get(sku, 0) for sku in changed}
    scene.memory.trail = [] if changed else scene.memory.trail
    if len(added := [sku for sku in changed if sku in scene.cart]) > 1 and not scene.unclear:
        scene.memory.shown = added
