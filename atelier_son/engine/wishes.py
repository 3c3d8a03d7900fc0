"""Carrying out one change of the cart, or asking for what it lacks. A write is never a guess."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.language.intents import ADDITIONS, Intent
from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import MOST_WISHES, Wish, skus_of
from atelier_son.engine.references import Match, described, resolve
from atelier_son.engine.scene import Scene
from atelier_son.replies import dialogue as replies
from atelier_son.replies.report import Report
from atelier_son.shop import cart
from atelier_son.shop.catalogue import Product
from atelier_son.store.search import Offer
from atelier_son.store.search.index import NAME, OPTION, searchable
from atelier_son.store.search.offers import as_offers, group_of, value_stems

_AGREEING = ADDITIONS | {Intent.FRAGMENT}
_MOST_COUNTED = 20
_PATIENCE = 4
"""For how many turns a question waits for its answer."""


def settle(scene: Scene, wish: Wish, match: Match) -> None:
    """Makes the change if `match` is one item, and otherwise asks."""
    match = _in_own_size(scene, match) if wish.action != "remove" else match
    items = match.items
    if wish.action != "remove" and not match.missing and items and all(item.restricted for item in items):
        write(scene, wish, items[0])
    elif match.item:
        write(scene, wish, match.item)
    else:
        ask(scene, wish, match)


def _in_own_size(scene: Scene, match: Match) -> Match:
    """A customer who has said "je fais du 40" is not asked for a size."""
    if len(match.offers) != 1 or not scene.memory.size:
        return match
    offer = match.offers[0]
    items = offer.having(offer.options_named(value_stems(scene.memory.size)))
    return replace(match, offers=(Offer(items),)) if items else match


def ask(scene: Scene, wish: Wish, match: Match) -> None:
    """Keeps `wish` until the customer picks one of the offers or, if there is only one, agrees."""
    waiting = wish.model_copy(update={"candidates": skus_of(match.offers), "asked_in": scene.now})
    scene.memory.wishes = [*open_wishes(scene, now_only=not scene.answered), waiting][:MOST_WISHES]
    scene.memory.look_at(match.offers)
    scene.sure &= not (match.missing or match.guessed or not match.offers)
    scene.say(_question(scene, wish, match))


def _question(scene: Scene, wish: Wish, match: Match) -> Report:
    if not match.offers:
        return replies.which_product()
    if len(match.offers) > 1 or match.more:
        return replies.which_one(match.offers, match.more, match.missing, scene.config)
    if len(match.items) > 1:
        return replies.which_variant(match.offers[0], match.missing, scene.config)
    return replies.shall_i(match.offers[0], wish.action, wish.quantity, match.missing, scene.config)


def write(scene: Scene, wish: Wish, item: Product) -> None:
    memory, held = scene.memory, scene.cart.get(item.sku, 0)
    memory.focus, memory.refused, memory.quantity = [item.sku], None, None
    if not scene.answered:
        memory.wishes = open_wishes(scene, now_only=True)
    wanted = _quantity_after(wish, held)
    if wanted == held != scene.turn.cart.get(item.sku, 0):
        return
    refusal = cart.check(item, wanted, limit=scene.config.max_quantity) if wanted else None
    if (wanted > held and (wish.action != "set" or not held)) or (item.restricted and wanted):
        scene.act("ajouter_au_panier", sku=item.sku, quantite=max(wanted - held, 1))
    else:
        scene.act("modifier_panier", sku=item.sku, quantite=wanted)
    if refusal:
        scene.for_person |= item.restricted
        memory.refused = wish.model_copy(update={"candidates": [item.sku], "asked_in": scene.now})
        return
    memory.changed = item.sku
    scene.cart = dict(cart.without(scene.cart, item.sku)) if not wanted else {**scene.cart, item.sku: wanted}
    # The old line goes only once the new one is sure to be accepted.
    if wish.replaces and wish.replaces != item.sku and wish.replaces in scene.cart:
        scene.act("modifier_panier", sku=wish.replaces, quantite=0)
        del scene.cart[wish.replaces]


def _quantity_after(wish: Wish, held: int) -> int:
    match wish.action:
        case "add":
            return held + (1 if wish.quantity is None else wish.quantity)
        case "remove":
            return 0 if wish.quantity is None else max(held - wish.quantity, 0)
        case _:
            return (held or 1) if wish.quantity is None else wish.quantity


def open_wishes(scene: Scene, *, now_only: bool = False) -> list[Wish]:
    oldest = scene.now if now_only else scene.now - _PATIENCE
    return [wish for wish in scene.memory.wishes if wish.asked_in >= oldest]


def answer(scene: Scene, request: Request) -> bool:
    """Takes `request` as the answer to an earlier "lequel ?", if it is one."""
    earlier = [wish for wish in open_wishes(scene) if wish.asked_in < scene.now or request.narrows]
    earlier += scene.answered if request.clause.is_fragment else []
    served = False
    for mention in request.targets:
        for wish in earlier:
            if request.says("not_that"):
                return _rule_out(scene, request, mention, wish)
            sized = with_sizes(scene, mention, scene.offers(wish.candidates))
            if (match := _chosen(scene, request, sized, wish)) is not None:
                _grant(scene, request, sized, wish, match)
                served = True
                break
    return served


def _rule_out(scene: Scene, request: Request, mention: Mention, wish: Wish) -> bool:
    """ "Pas le bleu" leaves the others, unless the message goes on to say which."""
    candidates = scene.offers(wish.candidates)
    denied = resolve(scene, request, mention, among=candidates)
    rest = [item for offer in candidates for item in offer.items if item not in denied.items]
    if denied.missing or not denied.items or not rest:
        return False
    if request.in_list:
        scene.memory.look_at(denied.offers)
    else:
        _grant(scene, request, mention, wish, Match(tuple(as_offers(rest))))
    return True


def _grant(scene: Scene, request: Request, mention: Mention, wish: Wish, match: Match) -> None:
    if wish in scene.answered and match.item and match.item.sku == scene.memory.changed:
        return  # The answer is only said again.
    scene.answered.append(wish)
    if wish in scene.memory.wishes:
        scene.memory.wishes.remove(wish)
    # "Un bleu" picks a colour and leaves the quantity; "un bleu et un rouge" shares it out.
    counted = mention.quantity not in (None, 1) or request.says("total") or request.in_list
    if mention.quantity is not None and counted:
        wish = wish.model_copy(update={"quantity": mention.quantity})
    if means_each(request, mention, match):
        each = wish.model_copy(update={"quantity": mention.quantity if request.says("every") else 1})
        for item in match.items:
            write(scene, each, item)
    else:
        settle(scene, wish, match)


def means_each(request: Request, mention: Mention, match: Match) -> bool:
    """ "Un de chaque", or "les deux" when two are in question."""
    count = len(match.items)
    all_counted = mention.definite and mention.quantity == count and "les" in request.clause.words
    return count > 1 and not match.more and not match.missing and (all_counted or request.says("every"))


def _chosen(scene: Scene, request: Request, mention: Mention, wish: Wish) -> Match | None:
    """What `mention` picks among the candidates of `wish`. `None` if it speaks of something else."""
    candidates = scene.offers(wish.candidates)
    if not candidates:
        return resolve(scene, request, mention) if mention.name or mention.reference else None
    everything = Match(tuple(candidates))
    if not mention.is_named and not mention.options and means_each(request, mention, everything):
        return everything
    match = resolve(scene, request, mention, among=candidates)
    groups = {group_of(offer.first) for offer in candidates}
    inside = bool(match.offers) and all(group_of(offer.first) in groups for offer in match.offers)
    tells = mention.is_named or mention.options or len(match.items) < len(everything.items)
    if (
        inside
        and not match.missing
        and (tells or (len(match.items) == 1 and request.intent in _AGREEING and request.decides))
    ):
        return match
    if inside and mention.options and not mention.name:
        return match
    if (not mention.name or mention.predicate or request.says("pointing")) and (
        fitting := described(scene, request.clause.words, candidates)
    ):
        return Match(tuple(fitting))
    return None


def with_sizes(scene: Scene, mention: Mention, offers: Sequence[Offer]) -> Mention:
    """`mention`, its number read as a size if `offers` come in that size: "39" or "les 270"."""
    number = mention.rank or mention.quantity or 0
    if number <= min(scene.config.max_quantity, _MOST_COUNTED):
        return mention
    places = (OPTION, NAME) if len(offers) > 1 else (OPTION,)
    is_size = any(
        str(number) in searchable(scene.finder.whole(offer.first))[place] for offer in offers for place in places
    )
    return replace(mention, options=[*mention.options, str(number)], quantity=None, rank=None) if is_size else mention
