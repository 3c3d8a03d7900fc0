"""Taking units, lines or everything out of the cart, and leaving it alone."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.cart.lines import in_cart
from atelier_son.engine.cart.sizes import with_sizes
from atelier_son.engine.cart.wishes import ask, just_asked, settle, write
from atelier_son.engine.language.intents import REMOVALS, Intent
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Wish, skus_of
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.replies import dialogue as replies


def remove(scene: Scene, request: Request) -> None:
    first = request.mentions[0]
    is_named = first.name or first.reference or first.options
    if not is_named and (request.intent is Intent.CLEAR or request.says("everything")):
        _clear(scene, request)
        return
    for mention in request.targets:
        _remove_line(scene, request, _with_number_read(scene, mention))


def _with_number_read(scene: Scene, mention: Mention) -> Mention:
    """ "Oubliez le deuxième" takes out the unit just added, and "retirez les 43" a size."""
    last = scene.memory.changed or ""
    if mention.rank == scene.cart.get(last) == scene.memory.before.get(last, 0) + 1 > 1:
        return replace(mention, rank=None, quantity=1)
    could_count = (mention.quantity or mention.rank or 0) <= max(scene.cart.values(), default=0)
    return mention if could_count else with_sizes(scene, mention, scene.offers(scene.cart))


def keep(scene: Scene, request: Request, message: Sequence[Request]) -> None:
    """Nothing changes, but the product becomes the one spoken of. "Ne gardez que le bleu" is the exception."""
    mention = request.mentions[0]
    match = in_cart(scene, request, mention) if mention.is_named or mention.options else Match()
    scene.spared.update(item.sku for item in match.items)
    if request.says("only_keep", "only_take") and match.offers and not match.missing and mention.quantity is None:
        for kept in (other for other in message if other.intent is Intent.KEEP and not other.says("not_that")):
            scene.spared.update(item.sku for named in kept.targets for item in in_cart(scene, kept, named).items)
        _clear(scene, replace(request, intent=Intent.CLEAR))
        return
    if not request.in_list:
        scene.memory.look_at(match.offers or (resolve(scene, request, mention).offers if mention.name else []))
    scene.otherwise = replies.unchanged()


def _remove_line(scene: Scene, request: Request, mention: Mention) -> None:
    match, words = in_cart(scene, request, mention), request.clause.words
    if request.says("the_other") and not mention.is_named and scene.cart != scene.turn.cart and len(scene.cart) == 1:
        return  # "Un seul, retirez l'autre" has been done.
    is_absent = not match.offers or match.missing
    if (is_absent and _gives_up(scene, request, mention)) or _drops_question(scene, mention):
        scene.memory.refused, scene.memory.wishes = None, []
        scene.otherwise = replies.never_mind()
        return
    if is_absent:
        scene.say(replies.not_in_cart(empty=not scene.cart))
        scene.sure &= bool(mention.name) or not scene.cart
        scene.memory.look_at(resolve(scene, request, mention).offers if mention.name else [])
        return
    lowered = scene.turn.cart.get(match.item.sku, 0) - scene.cart[match.item.sku] if match.item else 0
    is_restated = not mention.is_named and not mention.options and mention.quantity in (None, lowered)
    if lowered > 0 and is_restated and not request.says("everything", "correction", "more"):
        return  # "Il y en a un de trop, retirez-le" takes out one.
    whole_lines = mention.definite and "les" in words and "des" not in words  # "Les câbles", not "un des câbles".
    match = _without_exceptions(scene, request, match)
    wish = Wish(action="remove", quantity=_units_removed(scene, request, mention, match, whole_lines=whole_lines))
    if request.says("not_being"):  # "Celui qui n'est pas blanc".
        others = scene.match([sku for sku in scene.cart if sku not in skus_of(match.offers)])
        ask(scene, wish, others)
    elif not request.decides or (_units_left(request) and not match.item):
        ask(scene, wish, match)
    elif request.says("every") or (whole_lines and (mention.name or mention.quantity == len(match.items))):
        for item in match.items:
            write(scene, wish, item)
    else:
        settle(scene, wish, match)


def _without_exceptions(scene: Scene, request: Request, match: Match) -> Match:
    """What "les câbles, sauf l'USB-C" leaves to remove."""
    named = (other for other in request.mentions if other.link is Link.EXCEPT and (other.is_named or other.options))
    kept = {item for other in named for item in resolve(scene, request, other, among=match.offers).items}
    rest = [item.sku for item in match.items if item not in kept]
    return scene.match(rest) if kept and rest else match


def _units_removed(scene: Scene, request: Request, mention: Mention, match: Match, *, whole_lines: bool) -> int | None:
    """`None` is the whole line."""
    held = scene.cart[match.item.sku] if match.item else 0
    if held and (left := _units_left(request)):
        return max(held - left, 0)
    if held and request.says("half"):
        return max(held // 2, 1)
    if whole_lines:
        return mention.quantity if held and (mention.quantity or 0) > 1 else None  # "Les deux câbles en trop".
    is_one_fewer = request.says("fewer") or (request.intent is Intent.DECREASE and request.says("one", "set"))
    return mention.quantity or (1 if is_one_fewer else None)


def _units_left(request: Request) -> int | None:
    """One, in "tous les câbles sauf un"."""
    counts = (other for other in request.mentions if other.link is Link.EXCEPT and not other.is_named)
    return next((other.quantity for other in counts if not other.options), None)


def _drops_question(scene: Scene, mention: Mention) -> bool:
    """ "Non, enlevez", in answer to "lequel ?", is about the product that is not yet in the cart."""
    wish = just_asked(scene)
    if wish is None or wish.replaces or not wish.candidates:
        return False
    return mention.is_empty and not scene.steps and scene.cart.keys().isdisjoint(wish.candidates)


def _gives_up(scene: Scene, request: Request, mention: Mention) -> bool:
    """ "Alors sans les bottes" is about those that could not be added, and need not hold back a recap."""
    memory = scene.memory
    wanted = {sku for wish in (memory.refused, *memory.wishes) if wish for sku in wish.candidates}
    meant = skus_of(resolve(scene, request, replace(mention, definite=True)).offers)
    is_absent = bool(meant) and scene.cart.keys().isdisjoint(meant)
    return is_absent and (request.says("doing_without", "giving_up") or not wanted.isdisjoint(meant))


def _clear(scene: Scene, request: Request) -> None:
    kept = [in_cart(scene, request, mention) for mention in request.mentions if mention.link is Link.EXCEPT]
    spared = scene.spared.union(item.sku for match in kept for item in match.items)
    if not spared and "reste" in request.clause.words and scene.memory.intent not in REMOVALS:
        # "Je prends le casque, enlevez le reste".
        spared = {*scene.memory.focus, *(sku for sku in scene.cart if sku not in scene.turn.cart)}
    if not scene.cart:
        scene.look_up("voir_panier")
    elif not request.decides or not all(match.offers for match in kept):
        scene.sure = False
        scene.say(replies.shall_i_clear())
    else:
        for item in scene.products([sku for sku in scene.cart if sku not in spared]):
            write(scene, Wish(action="remove"), item)
        scene.memory.look_at(scene.offers(scene.cart))
