"""What a request to change the cart asks for: which action, on which line, how many."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine import questions
from atelier_son.engine.language.intents import IDLE, REMOVALS, Intent
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Action, Wish
from atelier_son.engine.references import Match, described, resolve
from atelier_son.engine.scene import Scene
from atelier_son.engine.wishes import ask, means_each, open_wishes, settle, with_sizes, write
from atelier_son.replies import dialogue as replies
from atelier_son.store.search import Offer
from atelier_son.store.search.french import stem
from atelier_son.store.search.index import head_of


def change(scene: Scene, request: Request) -> None:
    if (
        request.intent is Intent.REPLACE
        and request.mentions[-1].is_empty
        and not scene.memory.size
        and not request.says("other", "superlative")
    ):
        scene.otherwise = replies.which_replacement()
    elif request.intent in REMOVALS and _is_about_everything(request):
        _clear(scene, request)
    elif request.intent in REMOVALS:
        for mention in request.targets:
            _remove(scene, request, mention)
    elif _is_replacement(scene, request):
        _replace(scene, request)
    else:
        for mention in request.targets:
            _add(scene, request, mention)


def undo(scene: Scene, request: Request, message: Sequence[Request]) -> bool:
    """Takes back the last message's changes, if that is all that this one asks."""
    took_some = all(scene.cart.get(sku, 0) < held for sku, held in scene.memory.before.items())
    is_bare = (request.says("undo") or (request.says("restoring") and took_some)) and not request.says(
        "parcel", "denied_verb", "everything", "cart", "?", "{commande}"
    )
    asks_more = any(other.intent not in IDLE for other in message if other is not request)
    names = any(not mention.is_empty for mention in request.mentions)
    if not is_bare or asks_more or names or scene.had_recap or open_wishes(scene) or not scene.memory.before:
        return False
    for item in scene.turn.shop.store.products.get(scene.memory.before).values():
        write(scene, Wish(action="set", quantity=scene.memory.before[item.sku]), item)
    scene.memory.before = {}
    return True


def _add(scene: Scene, request: Request, mention: Mention) -> None:
    if (
        scene.steps
        and not mention.is_named
        and mention.definite
        and mention.quantity
        and request.in_list
        and not request.corrects
    ):
        return  # "Un casque et un câble, je prends les deux" sums up.
    if not mention.name and "en" not in request.clause.words[1:]:
        mention = with_sizes(scene, mention, scene.offers(scene.memory.focus))
    action = _action(request)
    match = _in_cart(scene, request, mention) if action == "set" or request.says("more", "same") else Match()
    if not match.offers or match.missing:
        match = resolve(scene, request, mention)
    is_vague = match.guessed and (not mention.name or bool(request.background) or len(request.clause.words) > 6)
    if mention.is_named and not mention.rank and (not match.offers or is_vague):
        questions.search(scene, request)
        scene.say(replies.nothing_added())
        return
    listed = Match(tuple(scene.offers(scene.memory.shown)))
    if not mention.is_named and not mention.options and _is_about_list(scene, request, mention, listed):
        match = listed
    if (not mention.name and means_each(request, mention, match)) or (
        "chaque" in request.clause.words and not match.more
    ):
        for offer in match.offers if len(match.offers) > 1 else [Offer((item,)) for item in match.items]:
            settle(
                scene, Wish(action=action, quantity=mention.quantity if request.says("every") else 1), Match((offer,))
            )
        return
    if len(match.offers) > 1 and (
        fitting := described(scene, [*request.clause.words, *request.background], match.offers)
    ):
        match = Match(tuple(fitting), guessed=not request.says("add", "put", "take") and not request.in_list)
    if any(other.link is Link.OR for other in request.mentions):
        match = replace(match, guessed=True)
    _settle(scene, request, _wish(scene, request, mention, action, match), match, mention)


def _action(request: Request) -> Action:
    if request.says("in_all", "as_many"):
        return "set"
    if request.says("add", "more") or (request.intent is Intent.ADD_MORE and not request.says("total")):
        return "add"
    return "set" if request.intent is Intent.SET_QUANTITY or request.corrects or request.says("total") else "take"


def _is_about_list(scene: Scene, request: Request, mention: Mention, listed: Match) -> bool:
    """ "Les deux" means both products of the list, unless the talk has moved on to how many there are of one."""
    counts_one = scene.memory.focus and (scene.memory.refused or scene.memory.intent is Intent.STOCK)
    in_list = not scene.memory.focus or scene.memory.focus[0] in scene.memory.shown
    return in_list and not counts_one and means_each(request, mention, listed)


def _wish(scene: Scene, request: Request, mention: Mention, action: Action, match: Match) -> Wish:
    item, quantity, memory = match.item, mention.quantity, scene.memory
    if item is None:
        return Wish(action=action, quantity=quantity)
    held, limit = scene.cart.get(item.sku, 0), scene.config.max_quantity
    most = limit if item.stock is None else min(limit, item.stock)
    if held and quantity is None and not request.says("add", "again", "as_many", "double", "limit", "rest"):
        action = "take"
    at_start = scene.turn.cart.get(item.sku, 0)
    if (
        held > at_start
        and action == "add"
        and not mention.is_named
        and not request.says("more")
        and not request.clause.is_fragment
    ):
        return Wish(action="set", quantity=at_start + quantity if quantity else held)  # It says the same thing again.
    refused = memory.refused if memory.refused and not mention.is_named else None
    if refused and quantity is None and item.sku not in refused.candidates:
        quantity = refused.quantity  # Another size is tried for the same request.
    replaces = refused.replaces if refused else None
    if quantity is None and request.says("as_many"):
        quantity = scene.cart.get(memory.changed or "")
    if quantity is None and request.says("double"):
        return Wish(action="set", quantity=2 * (held or 1))
    if quantity is None and _takes_all(scene, request, mention, match):
        return Wish(action="set", quantity=most if request.says("limit") or refused else item.stock or most)
    if quantity is None and "les" in request.clause.words and not mention.is_named:
        quantity = memory.quantity
    if refused and refused.action == "add" and quantity and held + quantity <= most and not request.says("in_all"):
        action = "add" if request.clause.is_fragment or (action == "take" and quantity <= held) else action
    return Wish(action=action, quantity=quantity, replaces=replaces)


def _takes_all(scene: Scene, request: Request, mention: Mention, match: Match) -> bool:
    """ "Le maximum", "tout ce qui reste", or "je les prends" on hearing how few there are."""
    if request.says("limit", "rest"):
        return True
    head = head_of(match.offers[0].name)
    is_plural = any(stem(word) == head and word.endswith("s") for word in match.offers[0].name.lower().split())
    all_of_them = request.says("every", "everything") or ("les" in request.clause.words and not is_plural)
    just_counted = scene.memory.refused or (scene.memory.intent is Intent.STOCK and not scene.memory.quantity)
    return bool(all_of_them and just_counted and not mention.is_named and "paire" not in match.offers[0].name.lower())


def _settle(scene: Scene, request: Request, wish: Wish, match: Match, mention: Mention) -> None:
    item = match.item
    if not request.decides:
        scene.memory.quantity = wish.quantity
        if (item and not item.can_supply(wish.quantity or 1)) or request.condition:
            questions.about(scene, replace(request, clause=request.condition or request.clause), match.offers)
        ask(scene, wish, match)
    elif item and wish.action == "take" and item.sku in scene.cart and mention.name and wish.quantity:
        scene.memory.focus = [item.sku]
        scene.sure = False
        scene.say(replies.more_or_total(item, scene.cart[item.sku], wish.quantity))
    else:
        settle(scene, wish, match)


def _remove(scene: Scene, request: Request, mention: Mention) -> None:
    match = _in_cart(scene, request, mention)
    if not match.offers or match.missing:
        scene.say(replies.not_in_cart(empty=not scene.cart))
        scene.sure &= bool(mention.name) or not scene.cart
        scene.memory.look_at(resolve(scene, request, mention).offers if mention.name else [])
        return
    whole_line = mention.definite and "les" in request.clause.words and "des" not in request.clause.words
    quantity = None if whole_line else mention.quantity
    if quantity is None and request.says("fewer") and request.intent is Intent.DECREASE:
        quantity = 1
    wish = Wish(action="remove", quantity=quantity)
    if not request.decides:
        ask(scene, wish, match)
    elif (whole_line and (mention.name or mention.quantity == len(match.items))) or request.says("every"):
        for item in match.items:
            write(scene, wish, item)
    else:
        settle(scene, wish, match)


def _in_cart(scene: Scene, request: Request, mention: Mention) -> Match:
    """The cart lines that `mention` may mean."""
    lines, memory = scene.offers(scene.cart), scene.memory
    if not lines:
        return Match()
    if mention.rank == -1 and request.says("add") and memory.changed in scene.cart:
        return Match(tuple(scene.offers([memory.changed])))
    if mention.rank and not mention.name and scene.cart.keys().isdisjoint(memory.shown):
        return resolve(scene, request, mention, among=[Offer((item,)) for line in lines for item in line.items])
    is_pronoun = not mention.is_named and not mention.options and not request.says("other", "superlative", "every")
    listed = Match(tuple(scene.offers([sku for sku in memory.shown if sku in scene.cart] or scene.cart)))
    if not mention.is_named and not mention.options and means_each(request, mention, listed):
        if request.says("every") or scene.cart.get(next(iter(memory.focus), "")) != mention.quantity:
            return listed
    if is_pronoun and memory.focus and scene.cart.keys().isdisjoint(memory.focus):
        return Match()
    match = resolve(scene, request, mention, among=None if mention.rank and not mention.name else lines)
    held = [item.sku for item in match.items if item.sku in scene.cart]
    if len(held) > 1 and memory.changed in held and request.says("more", "same") and not mention.options:
        held = [sku for sku in held if sku == memory.changed] if len(match.offers) == 1 or not mention.name else held
    return replace(match, offers=tuple(scene.offers(held)))


def _is_about_everything(request: Request) -> bool:
    named = request.mentions[0].name or request.mentions[0].reference or request.mentions[0].options
    return not named and (request.intent is Intent.CLEAR or request.says("everything"))


def _clear(scene: Scene, request: Request) -> None:
    spared = [mention for mention in request.mentions if mention.link is Link.EXCEPT]
    kept = [_in_cart(scene, request, mention) for mention in spared]
    if not scene.cart:
        scene.look_up("voir_panier")
    elif not request.decides or not all(match.offers for match in kept):
        scene.sure = False
        scene.say(replies.shall_i_clear())
    else:
        skus = {item.sku for match in kept for item in match.items} | scene.spared
        for item in [item for line in scene.offers(scene.cart) for item in line.items if item.sku not in skus]:
            write(scene, Wish(action="remove"), item)


def keep(scene: Scene, request: Request) -> None:
    """Nothing changes, but the product becomes the one spoken of. "Ne gardez que le bleu" is the exception."""
    mention = request.mentions[0]
    match = _in_cart(scene, request, mention) if mention.is_named or mention.options else Match()
    if request.says("only_keep") and match.item and mention.quantity is None:
        scene.spared.add(match.item.sku)
        _clear(scene, replace(request, intent=Intent.CLEAR))
        return
    scene.spared.update(item.sku for item in match.items)
    if not request.in_list:
        scene.memory.look_at(match.offers or (resolve(scene, request, mention).offers if mention.name else []))
    scene.otherwise = replies.unchanged()


def _is_replacement(scene: Scene, request: Request) -> bool:
    new = next((mention for mention in request.mentions if mention.link is Link.BY), request.mentions[0])
    if new.is_empty and scene.memory.size and request.intent is Intent.REPLACE:
        new.options = scene.memory.size.split()
    if not (new.is_named or new.options or request.says("other", "superlative")) or not scene.cart:
        return False
    if request.says("add") and not request.says("replace"):
        return False
    swaps = request.says("replace") and bool(new.name) and not _in_cart(scene, request, new).item
    if (
        request.intent is Intent.REPLACE
        or swaps
        or any(mention.link is Link.INSTEAD_OF for mention in request.mentions)
    ):
        return True
    just_changed = scene.memory.changed in scene.cart and scene.memory.changed in scene.memory.focus
    if (
        request.intent is Intent.SET_QUANTITY
        and new.quantity is None
        and not request.says("double", "limit", "rest", "as_many")
    ):
        return True
    return just_changed and request.says("instead") and not request.says("add", "more")


def _replace(scene: Scene, request: Request) -> None:
    old, new = _sides(request)
    if old is None and new.name and new.options and not _in_cart(scene, request, replace(new, options=[])).missing:
        same_product = _in_cart(scene, request, replace(new, options=[], quantity=None))
        if same_product.offers:
            old, new = replace(new, options=[], quantity=None), replace(new, name=[], qualifiers=[])
    lines = _in_cart(scene, request, old) if old else _line_to_replace(scene, request, new)
    if not lines.offers and old is None:
        _add(scene, request, new)
        return
    if lines.item is None:
        scene.sure = False
        scene.say(replies.which_line(lines.offers) if lines.offers else replies.not_in_cart(empty=False))
        return
    line, focus = lines.item, scene.memory.focus
    scene.memory.focus = [line.sku] if new.is_named or new.options or not focus or line.sku in focus else focus
    match = resolve(scene, request, replace(new, definite=False), keeping=line)
    if not match.offers:
        questions.search(scene, request)
        return
    held = scene.cart[line.sku]
    quantity = (
        held if new.quantity is None or (new.quantity == 1 and old and old.definite and held == 1) else new.quantity
    )
    if line.sku in scene.turn.cart and held != scene.turn.cart[line.sku] and match.item != line:
        wish = Wish(action="add", quantity=quantity)  # The message has just said how many of the old line it wants.
    elif match.item == line:
        wish = Wish(action="set", quantity=quantity)
    elif old and old.quantity and old.quantity < held and match.item and request.decides:
        write(scene, Wish(action="remove", quantity=old.quantity), line)
        wish = Wish(action="add", quantity=new.quantity or old.quantity)
    else:
        wish = Wish(action="add", quantity=quantity, replaces=line.sku)
    (settle if request.decides else ask)(scene, wish, match)


def _sides(request: Request) -> tuple[Mention | None, Mention]:
    """What goes, if the request says, and what comes."""
    first, *others = request.mentions
    if instead := next((mention for mention in others if mention.link is Link.INSTEAD_OF), None):
        new = first
        shared = instead if instead.is_named or not new.name else replace(instead, name=new.name)
        return replace(shared, quantity=None), new
    if others:
        return (None if first.is_empty else first), others[0]
    return None, first


def _line_to_replace(scene: Scene, request: Request, new: Mention) -> Match:
    """When the request does not say: the line of the same kind, else the one that was just added."""
    lines = scene.offers(scene.cart)
    if new.name or new.reference:
        heads = {head_of(offer.first.family or offer.first.name) for offer in resolve(scene, request, new).offers}
        if alike := [line for line in lines if head_of(line.first.family or line.first.name) in heads]:
            lines = alike
        elif not (request.corrects or request.says("replace")):
            return Match()
    skus = [item.sku for line in lines for item in line.items]
    recent = [sku for sku in skus if sku in scene.memory.focus] or [sku for sku in skus if sku == scene.memory.changed]
    return Match(tuple(scene.offers(recent or skus)))
