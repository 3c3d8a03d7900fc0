"""Which kind of change a request asks for, and taking one back."""

from collections.abc import Sequence

from atelier_son.engine.cart import additions, removals, replacements
from atelier_son.engine.cart.sizes import with_corrected_size
from atelier_son.engine.cart.wishes import open_wishes, write
from atelier_son.engine.language.intents import IDLE, REMOVALS
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Wish
from atelier_son.engine.scene import Scene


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
    is_about_more = request.says("parcel", "everything", "cart", "{commande}")
    names = any(not mention.is_empty for mention in request.mentions)
    asks_more = any(other.intent not in IDLE for other in message if other is not request)
    if is_about_more or names or asks_more or not (request.says("undo") or took_some):
        return False
    for item in scene.products(before):
        write(scene, Wish(action="set", quantity=before[item.sku]), item)
    scene.memory.before = {}
    return True


def note_changes(scene: Scene) -> None:
    """Remembers what the message changed. Lines that change together are a list, which "les deux" may mean."""
    held = scene.turn.cart
    changed = [sku for sku in {**held, **scene.cart} if held.get(sku) != scene.cart.get(sku)]
    scene.memory.before = {sku: held.get(sku, 0) for sku in changed}
    scene.memory.trail = [] if changed else scene.memory.trail
    if len(added := [sku for sku in changed if sku in scene.cart]) > 1 and not scene.unclear:
        scene.memory.shown = added
