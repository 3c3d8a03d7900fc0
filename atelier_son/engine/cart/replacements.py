"""Swapping a line of the cart for another product, size or colour."""

from dataclasses import replace

from atelier_son.engine import questions
from atelier_son.engine.cart.additions import add
from atelier_son.engine.cart.lines import in_cart
from atelier_son.engine.cart.wishes import ask, settle
from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Wish
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.replies import dialogue as replies
from atelier_son.shop.catalogue import Product
from atelier_son.store.search.index import kind_of


def is_asked(scene: Scene, request: Request) -> bool:
    new = next((mention for mention in request.mentions if mention.link is Link.BY), request.mentions[0])
    if not scene.cart or (request.says("add") and not request.says("replace")):
        return False
    if any(old.link is Link.INSTEAD_OF and not old.is_named and not old.options for old in request.mentions):
        return False  # "Quatre au lieu de deux" changes a quantity.
    if not _says_what(request, new):
        return request.intent is Intent.REPLACE and new.quantity is None
    if request.intent is Intent.REPLACE or request.says("instead_of"):
        return True
    if request.says("replace") and new.name and not in_cart(scene, request, new).item:
        return True
    is_counted = new.quantity is not None or request.says("double", "limit", "rest", "as_many")
    turns_into = request.says("turning_into", "stating_option") and not request.says("more", "same")
    return _takes_back(scene, request, new) or (
        not is_counted and (turns_into or request.intent is Intent.SET_QUANTITY)
    )


def _takes_back(scene: Scene, request: Request, new: Mention) -> bool:
    """Whether it corrects what was just added: "plutôt le bleu", "mettez le 45", "oups, c'est le Studio"."""
    if not scene.just_changed or request.says("add", "more"):
        return False
    if request.says("instead") or new.quantity is not None:
        return request.says("instead")
    if new.is_named:
        kinds = {kind_of(item) for item in scene.products([scene.memory.changed or ""])}
        return (
            request.corrects
            and new.definite
            and kinds == {kind_of(item) for item in resolve(scene, request, new).items}
        )
    return bool(new.options) and (
        request.corrects or (new.definite and request.says("setting") and not request.says("same"))
    )


def replace_line(scene: Scene, request: Request) -> None:
    old, new = _sides(scene, request)
    is_pronoun = (
        request.says("instead_of") and bool(scene.memory.focus) and scene.cart.keys().isdisjoint(scene.memory.focus)
    )
    if new.is_empty and not _says_what(request, new) and not is_pronoun:
        scene.otherwise = replies.which_replacement()
        return
    lines = in_cart(scene, request, old) if old else _implied_line(scene, request, new)
    if line := lines.item:
        _swap(scene, request, line, old, new)
    elif not lines.offers and old is None:
        add(scene, request, new)
    else:
        scene.sure = False
        scene.say(replies.which_line(lines.offers) if lines.offers else replies.not_in_cart(empty=False))


def _says_what(request: Request, new: Mention) -> bool:
    return new.is_named or bool(new.options) or request.says("other", "superlative", "size_up", "size_down")


def _sides(scene: Scene, request: Request) -> tuple[Mention | None, Mention]:
    """What goes, if the request says, and what comes."""
    first, *others = request.mentions
    if request.says("one_of") and first.options and not others:  # "Un des deux en rouge".
        return replace(first, options=[], quantity=1, definite=False), replace(first, name=[], quantity=1)
    if instead := next((mention for mention in others if mention.link is Link.INSTEAD_OF), None):
        old = instead if instead.is_named else replace(instead, name=first.name)
        return replace(old, quantity=None), first
    if others and others[0].link is Link.FOR and others[0].name and first.options and not first.is_named:
        return others[0], first  # "Du 40 pour les espadrilles".
    if others:
        return (None if first.is_empty else first), others[0]
    if first.is_empty and (size := scene.option or scene.memory.size):  # "Il chausse du 30, changez la pointure."
        return None, replace(first, options=size.split())
    product = replace(first, options=[], quantity=None)
    if first.name and first.options and (held := in_cart(scene, request, product)).offers and not held.missing:
        return product, replace(first, name=[], qualifiers=[])  # "La robe en 40".
    return None, first


def _implied_line(scene: Scene, request: Request, new: Mention) -> Match:
    """When the request does not say what goes: a line of the same kind, else the one that was just added."""
    lines = scene.products(scene.cart)
    if request.in_list and scene.turn.cart.keys() - scene.cart.keys():
        return Match()  # "Ôtez le câble et mettez une housse à la place" has said what goes, and it is gone.
    if new.name or new.reference:
        kinds = {kind_of(item) for item in resolve(scene, request, new).items}
        if alike := [line for line in lines if kind_of(line) in kinds]:
            lines = alike
        elif not (request.corrects or request.says("replace")):
            return Match()
        elif not request.says("replace", "instead") and scene.memory.changed not in scene.cart:
            return Match()  # "Remettez un câble, en fait" takes back a removal, and no other line.
    skus = [line.sku for line in lines]
    recent = [sku for sku in skus if sku in scene.memory.focus] or [sku for sku in skus if sku == scene.memory.changed]
    return scene.match(recent or skus)


def _swap(scene: Scene, request: Request, line: Product, old: Mention | None, new: Mention) -> None:
    memory, held = scene.memory, scene.cart[line.sku]
    if new.is_named or new.options or not memory.focus or line.sku in memory.focus:
        memory.focus = [line.sku]
    match = resolve(scene, request, replace(new, definite=False), keeping=line)
    if not match.offers:
        questions.search(scene, request)
        return
    if len(match.items) == 2 and line in match.items and len(new.options) > 1:  # "Changez M en L" names both.
        match = scene.match([item.sku for item in match.items if item != line])
    if line in match.items and new.quantity and not new.options:  # "Non, trois câbles" are those of the cart.
        match = scene.match([line.sku])
    counts_other = not new.name and request.clause.words[0] == "avec"  # "Avec deux pulls dessous, il me faudra du L".
    quantity = held if new.quantity is None or counts_other else new.quantity
    if match.item == line:
        wish = Wish(action="set", quantity=quantity)
    elif held != scene.turn.cart.get(line.sku, held):
        wish = Wish(action="add", quantity=quantity)  # The message has just said how many of the old line it wants.
    elif old and old.quantity and old.quantity < held:
        wish = Wish(action="add", quantity=new.quantity or old.quantity, replaces=line.sku, leaves=held - old.quantity)
    else:
        wish = Wish(action="add", quantity=quantity, replaces=line.sku)
    (settle if request.decides else ask)(scene, wish, match)
