"""Carrying out one change of the cart, or asking for what it lacks."""

from atelier_son.engine.cart.sizes import in_own_size
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import MOST_WISHES, Wish, skus_of
from atelier_son.engine.scene import Match, Scene
from atelier_son.replies import dialogue as replies
from atelier_son.replies.report import Report
from atelier_son.shop import cart
from atelier_son.shop.catalogue import Product

_PATIENCE = 4
"""For how many turns a question waits for its answer."""


def settle(scene: Scene, wish: Wish, match: Match) -> None:
    """Makes the change if `match` is one item, and otherwise asks."""
    if wish.action != "remove":
        match = in_own_size(scene, match)
        if match.items and not match.missing and all(item.restricted for item in match.items):
            write(scene, wish, match.items[0])  # Whichever is meant, the tool hands it to a person.
            return
    if match.item:
        write(scene, wish, match.item)
    else:
        ask(scene, wish, match)


def ask(scene: Scene, wish: Wish, match: Match) -> None:
    """Keeps `wish` until the customer picks one of the offers or, if there is only one, agrees."""
    _wait(scene, wish, skus_of(match.offers))
    scene.memory.look_at(match.offers)
    scene.sure &= bool(match.offers) and not (match.missing or match.guessed)
    scene.say(_question(scene, wish, match))


def await_choice(scene: Scene, request: Request) -> None:
    """Who says "je voudrais des bottes" and is shown several has only to say which."""
    memory, mention = scene.memory, request.mentions[0]
    only_looks = request.asks or request.says("browse", "knowing", "advice", "hesitation", "tempted", "postponed")
    if request.says("want") and mention.name and not only_looks and not memory.focus and len(memory.shown) > 1:
        _wait(scene, Wish(action="take", quantity=mention.quantity), memory.shown)


def _wait(scene: Scene, wish: Wish, candidates: list[str]) -> None:
    waiting = wish.model_copy(update={"candidates": candidates, "asked_in": scene.now})
    scene.memory.wishes = [*_still_standing(scene), waiting][:MOST_WISHES]


def write(scene: Scene, wish: Wish, item: Product) -> None:
    """Plans the call. The tool enforces the limits; they are foreseen here only to know what the cart will hold."""
    memory, held = scene.memory, scene.cart.get(item.sku, 0)
    memory.focus, memory.refused, memory.quantity, memory.wishes = [item.sku], None, None, _still_standing(scene)
    wanted = _quantity_after(wish, held)
    if wanted == held != scene.turn.cart.get(item.sku, 0):
        return  # This message has already made it so.
    replaced = wish.replaces if wish.replaces != item.sku and wish.replaces in scene.cart else None
    then = {**scene.cart, replaced: wish.leaves} if replaced else scene.cart
    others = [(other, then[other.sku]) for other in scene.products(then)]
    refusal = cart.check(item, wanted, limit=scene.config.max_quantity, beside=others) if wanted else None
    if replaced and not refusal:  # The old line goes only if the new one will be accepted, and frees any shared stock.
        scene.act("modifier_panier", sku=replaced, quantite=wish.leaves)
        scene.cart = then
    if (wanted > held and (wish.action != "set" or not held)) or (item.restricted and wanted):
        scene.act("ajouter_au_panier", sku=item.sku, quantite=max(wanted - held, 1))
    else:
        scene.act("modifier_panier", sku=item.sku, quantite=wanted)
    if refusal:
        scene.for_person |= item.restricted
        memory.refused = wish.model_copy(update={"candidates": [item.sku], "asked_in": scene.now})
    else:
        memory.changed = item.sku
        scene.cart = {sku: count for sku, count in {**scene.cart, item.sku: wanted}.items() if count}


def open_wishes(scene: Scene) -> list[Wish]:
    return [wish for wish in scene.memory.wishes if wish.asked_in >= scene.now - _PATIENCE]


def just_asked(scene: Scene) -> Wish | None:
    """The change that the last reply asked a question about."""
    return next((wish for wish in scene.memory.wishes if wish.asked_in == scene.now - 1), None)


def _still_standing(scene: Scene) -> list[Wish]:
    """A new request drops the questions of earlier turns. An answer to one of them leaves the others."""
    return [wish for wish in open_wishes(scene) if scene.answered or wish.asked_in == scene.now]


def _quantity_after(wish: Wish, held: int) -> int:
    match wish.action:
        case "add":
            return held + (1 if wish.quantity is None else wish.quantity)
        case "remove":
            return 0 if wish.quantity is None else max(held - wish.quantity, 0)
        case "set" | "take":
            return (held or 1) if wish.quantity is None else wish.quantity


def _question(scene: Scene, wish: Wish, match: Match) -> Report:
    if not match.offers:
        return replies.which_product()
    if len(match.offers) > 1 or match.more:
        return replies.which_one(match.offers, match.more, match.missing, scene.config)
    if len(match.items) > 1:
        return replies.which_variant(match.offers[0], match.missing, scene.config)
    return replies.shall_i(match.offers[0], wish.action, wish.quantity, match.missing, scene.config)
