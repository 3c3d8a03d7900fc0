"""How many units a request asks for, and whether they come on top of those in the cart."""

import re

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.memory import Action, Wish
from atelier_son.engine.scene import Scene
from atelier_son.shop.catalogue import Product
from atelier_son.shop.text import words
from atelier_son.store.search.french import stem
from atelier_son.store.search.index import kind_of

_HEADS = re.compile(r"\b(?:chacune? (?:des|de \w+)|mes|nos|on est|on sera|sommes|serons) (\d\d?)\b")


def action_of(request: Request) -> Action:
    clause = request.clause
    if request.says("in_all", "as_many") or (request.says("up_to") and (request.says("set") or clause.is_fragment)):
        return "set"
    mention = request.mentions[0]
    if request.says("back_to") and (request.corrects or (mention.name and mention.definite)):
        return "set"  # "Non, remettez-en deux".
    is_for_another = clause.is_fragment and clause.words[0] == "et" and request.says("for")
    is_more = (request.intent is Intent.ADD_MORE or request.says("alike")) and not request.says("total")
    if request.says("add", "more") or is_for_another or is_more:
        return "add"
    is_bare_count = clause.is_fragment and Role.NUMBER in (clause.shapes[0], clause.shapes[-1])
    is_bare_count &= clause.link in ("", ",") and clause.words[0] not in ("et", "avec", "plus")
    is_bare_count |= clause.is_fragment and mention.definite and bool(mention.name and mention.quantity)
    is_total = request.intent is Intent.SET_QUANTITY or request.corrects or request.says("total", "whole_cart")
    return "set" if is_bare_count or is_total else "take"


def heads(request: Request, mention: Mention) -> int | None:
    """For how many people the quantity is, as in "on est trois, un chacun". `None` if the customer does not say."""
    is_total = request.says("in_all", "hence") or (mention.quantity != 1 and request.says("one_per_head"))
    if not (mention.name and request.says("per_head")) or is_total:
        return 1
    found = _HEADS.search(" ".join([*request.clause.words, *request.background]))
    return int(found[1]) if found else None


def exact(scene: Scene, request: Request, mention: Mention, action: Action, item: Product) -> Wish:
    """The wish for `item`, once its line's own history is taken into account."""
    held, at_start = scene.cart.get(item.sku, 0), scene.turn.cart.get(item.sku, 0)
    quantity = mention.quantity
    if quantity is None and (total := _total_implied(scene, request, mention, item)):
        return Wish(action="set", quantity=total)
    is_one_more = request.intent is Intent.ADD_MORE and request.says("same") and not mention.is_named
    if held and quantity is None and not request.says("add", "again") and not is_one_more:
        action = "take"
    is_reason = request.says("want") and request.clause.link == "," and not request.says("for")
    is_restated = not mention.is_named and (is_reason or not request.says("more")) and not request.clause.is_fragment
    if held > at_start and action == "add" and is_restated:  # "Il m'en faut un autre : ajoutez-en un."
        return Wish(action="set", quantity=at_start + quantity if quantity else held)
    if held > at_start and action == "take" and request.says("for"):  # "Un pull pour moi, un pull pour elle."
        action = "add"
    if quantity is None and "les" in request.clause.words and not mention.is_named:
        quantity = scene.memory.quantity
    refused = None if mention.is_named else scene.refused
    wish = Wish(action=action, quantity=quantity)
    return _retried(scene, request, wish, refused, item) if refused else wish


def may_be_more_or_total(scene: Scene, request: Request, wish: Wish, item: Product) -> bool:
    """ "Je prends deux câbles", when the cart has some, could mean either."""
    held = scene.cart.get(item.sku, 0)
    if not held or wish.action != "take" or not wish.quantity:
        return False
    if wish.quantity == 1 and held > 1:
        return True
    is_named = any(mention.name for mention in request.targets) and not request.says("of_them")
    # "Un seul pull, et trois bonnets" gives totals, and so does "mettez trois bonnets".
    sets_others = any(0 < scene.cart.get(sku, 0) != before for sku, before in scene.turn.cart.items())
    return is_named and not sets_others and not (request.says("setting") and wish.quantity > 1)


def _retried(scene: Scene, request: Request, wish: Wish, refused: Wish, item: Product) -> Wish:
    """After a refusal, another size keeps the quantity, and a smaller number is added as the first was to be."""
    held = scene.cart.get(item.sku, 0)
    quantity = refused.quantity if wish.quantity is None and item.sku not in refused.candidates else wish.quantity
    still_adds = False
    if refused.action == "add" and quantity and held + quantity <= _most(scene, item) and not request.says("in_all"):
        still_adds = request.clause.is_fragment or (wish.action == "take" and quantity <= held)
    action = "add" if still_adds else wish.action
    return Wish(action=action, quantity=quantity, replaces=refused.replaces, leaves=refused.leaves)


def _total_implied(scene: Scene, request: Request, mention: Mention, item: Product) -> int | None:
    """A quantity given without a number: "autant", "le double", "le maximum", "tout ce qui reste"."""
    memory = scene.memory
    if request.says("as_many"):
        return scene.cart.get(memory.changed or "")
    if mention.definite and item.sku not in scene.cart and memory.before.get(item.sku) and request.says("put"):
        return memory.before[item.sku]  # "Remettez les câbles".
    if request.says("half"):
        return scene.cart.get(item.sku, 0) // 2
    if request.says("double"):
        return 2 * scene.cart.get(item.sku, 1)
    if request.says("limit", "rest") or (not mention.is_named and _takes_all(scene, request, item)):
        return _most(scene, item) if request.says("limit") or scene.refused else item.stock or _most(scene, item)
    return None


def _takes_all(scene: Scene, request: Request, item: Product) -> bool:
    """ "Je prends tout" does. So does "je les prends", on hearing how few there are, unless the name is a plural."""
    memory = scene.memory
    if request.clause.words[-1] == "tout" and request.says("take"):
        return True
    just_counted = bool(scene.refused) or (memory.intent is Intent.STOCK and not memory.quantity)
    return just_counted and (
        request.says("every", "everything") or ("les" in request.clause.words and not _is_plural(item))
    )


def _is_plural(item: Product) -> bool:
    head = kind_of(item)
    name = words(item.name)
    nouns = (
        word for place, word in enumerate(name) if stem(word) == head or (place == 1 and "-" in item.name.split()[0])
    )
    return "paire" in name or any(noun[-1] in "sx" for noun in nouns)


def _most(scene: Scene, item: Product) -> int:
    limit = scene.config.max_quantity
    return limit if item.stock is None else min(limit, item.stock)
