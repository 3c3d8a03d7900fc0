"""Swapping a line of the cart for another product, size or colour."""

from dataclasses import replace

from atelier_son.engine import questions
from atelier_son.engine.cart.additions import add
from atelier_son.engine.cart.lines import in_cart
from atelier_son.engine.cart.wishes import ask, just_asked, settle
from atelier_son.engine.language.intents import QUESTIONS, Intent
from atelier_son.engine.language.lexicon import cues_in, word_class
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Wish
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.replies import dialogue as replies
from atelier_son.shop.catalogue import Product
from atelier_son.shop.options import COLOUR
from atelier_son.store.search.french import tokens
from atelier_son.store.search.index import kind_of
from atelier_son.store.search.offers import value_stems


def is_asked(scene: Scene, request: Request) -> bool:
    new = next((mention for mention in request.mentions if mention.link is Link.BY), request.mentions[0])
    if not scene.cart or (request.says("add") and not request.says("replace")):
        return False
    if any(old.link is Link.INSTEAD_OF and not old.is_named and not old.options for old in request.mentions):
        return False  # "Quatre au lieu de deux" changes a quantity.
    if not _says_what(request, new):
        return request.intent is Intent.REPLACE and new.quantity is None
    if request.intent is Intent.REPLACE or request.says("instead_of") or _lines_changed_together(scene, request):
        return True
    if request.says("replace") and (new.link is Link.BY or (new.name and not in_cart(scene, request, new).item)):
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
    if together := _lines_changed_together(scene, request):
        for each in together:
            _swap(scene, request, each, None, Mention(options=request.mentions[0].options))
        return
    if _asks_which_variant(scene, request):
        return
    old, new = _sides(scene, request)
    takes_seen = request.says("instead_of") or (request.says("instead") and scene.memory.intent in QUESTIONS)
    is_pronoun = takes_seen and bool(scene.memory.focus) and scene.cart.keys().isdisjoint(scene.memory.focus)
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


def _lines_changed_together(scene: Scene, request: Request) -> list[Product]:
    """Those that "passez tout en L" or "finalement les deux en noir" is about, if there are several."""
    mention = request.mentions[0]
    amends = request.corrects or request.says("set", "setting", "replace")
    if not (amends and request.says("shared_size")) or mention.is_named or scene.steps or just_asked(scene):
        return []
    lines = [
        line
        for line in scene.products(scene.cart)
        if scene.finder.whole(line).options_named(value_stems(" ".join(mention.options)))
    ]
    is_counted = mention.quantity in (None, len(lines))
    return lines if len(lines) > 1 and is_counted and not scene.cart.keys().isdisjoint(scene.memory.focus) else []


def _asks_which_variant(scene: Scene, request: Request) -> bool:
    """Offers the line's other sizes to "changez la taille du pull", or its other colours. Says whether it did."""
    words, mention = set(request.clause.words), request.mentions[-1]
    by_colour = not words.isdisjoint({"couleur", "coloris"})
    is_open = sum(other.is_named for other in request.mentions) == 1 and not request.says("{option}", "{nombre}")
    if not (by_colour or words & word_class("size_name")) or not (is_open and mention.name):
        return False
    line = in_cart(scene, request, mention).item
    if line is None or request.says("size_up", "size_down", "superlative"):
        return False
    kept = {option: [value] for option, value in line.options if (option == COLOUR) != by_colour}
    others = [item.sku for item in scene.finder.whole(line).having(kept) if item != line]
    if others:
        ask(scene, Wish(action="add", quantity=scene.cart[line.sku], replaces=line.sku), scene.match(others))
    return bool(others)


def _says_what(request: Request, new: Mention) -> bool:
    return new.is_named or bool(new.options) or request.says("other", "superlative", "size_up", "size_down")


def _sides(scene: Scene, request: Request) -> tuple[Mention | None, Mention]:
    """What goes, if the request says, and what comes."""
    first, *others = request.mentions
    if request.says("one_of") and first.options and not others:  # "Un des deux en rouge".
        return replace(first, options=[], quantity=1, definite=False), replace(first, name=[], quantity=1)
    if first.quantity and first.options and not others and _moves_units(request):
        return replace(first, options=[]), replace(first, name=[], qualifiers=[])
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


def _moves_units(request: Request) -> bool:
    """ "Passez-en un en L" counts the units that change. "Changez pour un L" counts those that come."""
    is_correction = request.says("instead_of", "by", "for", "up_to", "only") or "place" in request.clause.words
    return request.says("set", "replace") and "en" in request.clause.words and not is_correction


def _implied_line(scene: Scene, request: Request, new: Mention) -> Match:
    """When the request does not say what goes: a line of the same kind, else the one that was just added."""
    lines = scene.products(scene.cart)
    if request.in_list and scene.turn.cart.keys() - scene.cart.keys():
        return Match()  # "Ôtez le câble et mettez une housse à la place" has said what goes, and it is gone.
    if _stands_in_for_absent(scene):
        return Match()
    if new.name or new.reference:
        kinds = {kind_of(item) for item in resolve(scene, request, new).items}
        if alike := [line for line in lines if kind_of(line) in kinds]:
            lines = alike
        elif not _replaces_another_kind(scene, request, new):
            return Match()
    skus = [line.sku for line in lines]
    recent = [sku for sku in skus if sku in scene.memory.focus] or [sku for sku in skus if sku == scene.memory.changed]
    return scene.match(recent or skus)


def _stands_in_for_absent(scene: Scene) -> bool:
    """ "Un Galet à la place" follows a product that is unknown, refused, sold out, not picked or just removed."""
    memory = scene.memory
    if scene.found_nothing:
        return True
    if wish := scene.refused or just_asked(scene):
        return not wish.replaces and scene.cart.keys().isdisjoint(wish.candidates)
    seen = scene.products(memory.focus)
    is_out = all(item.sold_out or memory.before.get(item.sku) for item in seen)
    return bool(seen) and is_out and scene.cart.keys().isdisjoint(memory.focus)


def _replaces_another_kind(scene: Scene, request: Request, new: Mention) -> bool:
    """It takes plain words to drop a headset for a case: "en fait il me faut une housse" comes on top."""
    if request.says("replace"):
        return True
    rivals = [item for item in scene.products(scene.memory.shown) if item.sku not in scene.cart]
    picks_from_list = scene.memory.intent in QUESTIONS and not set(rivals).isdisjoint(
        resolve(scene, request, new).items
    )
    if not request.corrects or (picks_from_list and len(rivals) > 1):
        return False
    if request.says("instead"):
        return True
    is_announced = any(cue.name == "instead" for cue in cues_in(tokens(scene.turn.message)))
    return scene.memory.changed in scene.cart and (is_announced or new.definite)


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
    if any(other.link is Link.OR for other in request.mentions):
        match = replace(match, guessed=True)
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
