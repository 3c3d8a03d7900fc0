"""Adding to the cart, and setting a line: which product, and how many."""

import re
from dataclasses import replace

from atelier_son.engine import questions
from atelier_son.engine.cart.lines import in_cart, means_each
from atelier_son.engine.cart.sizes import note_same_option, with_sizes
from atelier_son.engine.cart.wishes import ask, settle
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.memory import Action, Wish
from atelier_son.engine.references import described, resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.replies import dialogue as replies
from atelier_son.shop.catalogue import Product
from atelier_son.shop.text import words
from atelier_son.store.search import Offer
from atelier_son.store.search.french import stem
from atelier_son.store.search.index import head_of

_SHORT_REQUEST = 6
_HEADS = re.compile(r"\b(?:chacune? (?:des|de \w+)|mes|nos|on est|on sera|sommes|serons) (\d\d?)\b")


def add(scene: Scene, request: Request, mention: Mention) -> None:
    if _sums_up(scene, request, mention) or _counts_open_wish(scene, request, mention):
        return
    if not mention.name and "en" not in request.clause.words[1:]:
        mention = with_sizes(scene, mention, scene.offers(scene.memory.focus))
    note_same_option(scene, request)
    action, heads = _action(request), _heads(request, mention)
    if heads and heads > 1:
        mention = replace(mention, quantity=(mention.quantity or 1) * heads)
    if one_of_each := _whole_list(scene, request, mention):
        for offer in one_of_each:
            _carry_out(scene, request, Wish(action=action), Match((offer,)))
        return
    match = _meant(scene, request, mention, action)
    if _is_a_search(request, mention, match):
        questions.search(scene, request)
        scene.say(replies.nothing_added())
    elif match.item and not heads:
        scene.memory.look_at(match.offers)
        scene.say(replies.how_many(match.item))
    elif (not mention.name and means_each(request, mention, match)) or (request.says("each") and not match.more):
        is_counted = request.says("every", "whole_cart") and not request.says("one_each")
        each = Wish(action=action, quantity=mention.quantity if is_counted else 1)
        for offer in match.offers if len(match.offers) > 1 else [Offer((item,)) for item in match.items]:
            settle(scene, each, Match((offer,)))
    else:
        match = _narrowed(scene, request, match)
        wish = Wish(action=action, quantity=mention.quantity)
        _carry_out(scene, request, _exact(scene, request, mention, wish, match.item) if match.item else wish, match)


def _sums_up(scene: Scene, request: Request, mention: Mention) -> bool:
    """Whether it only goes over the message's own order: "…, ajoutez-les", "…, un pour moi", "…, les deux"."""
    refused = scene.memory.refused
    if mention.is_empty and refused and refused.asked_in == scene.now and not request.says("limit", "rest"):
        return True
    shares_out = (
        "pour" in request.clause.words and not request.says(*VERBS, "again") and request.intent is not Intent.ADD_MORE
    )
    just_added = scene.cart.get(scene.memory.changed or "", 0) - scene.turn.cart.get(scene.memory.changed or "", 0)
    if shares_out and just_added > 1 and not mention.is_named and not mention.options:
        return True
    is_total = mention.definite and bool(mention.quantity) and not mention.is_named
    return is_total and bool(scene.steps) and request.in_list and not request.corrects


def _counts_open_wish(scene: Scene, request: Request, mention: Mention) -> bool:
    """In "il me faut des câbles, mettez-en deux", the number goes with the question that has just been asked."""
    wishes = scene.memory.wishes
    is_bare = (
        not mention.is_named
        and not mention.options
        and not request.says("more", "every", "other", "superlative", "pointing")
    )
    if not (is_bare and wishes and wishes[-1].asked_in == scene.now and len(wishes[-1].candidates) > 1):
        return False
    if mention.quantity and not mention.definite:
        wishes[-1] = wishes[-1].model_copy(update={"quantity": mention.quantity})
    return not mention.definite or not mention.quantity


def _whole_list(scene: Scene, request: Request, mention: Mention) -> tuple[Offer, ...]:
    """What "les deux casques" means once two have been listed."""
    if not (mention.name and mention.definite and "les" in request.clause.words and (mention.quantity or 0) > 1):
        return ()
    listed = resolve(scene, request, mention, among=scene.offers(scene.memory.shown))
    is_recounted = scene.memory.refused or (scene.memory.intent is Intent.STOCK and scene.memory.focus)
    return listed.offers if len(listed.offers) == mention.quantity and not (listed.missing or is_recounted) else ()


def _heads(request: Request, mention: Mention) -> int | None:
    """For how many people the quantity is, as in "on est trois, un chacun". `None` if the customer does not say."""
    is_total = request.says("in_all", "hence") or (mention.quantity != 1 and request.says("one_per_head"))
    if not (mention.name and request.says("per_head")) or is_total:
        return 1
    heads = _HEADS.search(" ".join([*request.clause.words, *request.background]))
    return int(heads[1]) if heads else None


def _action(request: Request) -> Action:
    if request.says("in_all", "as_many") or (
        request.says("up_to") and (request.says("set") or request.clause.is_fragment)
    ):
        return "set"
    is_for_another = request.clause.is_fragment and request.clause.words[0] == "et" and request.says("for")
    if (
        request.says("add", "more")
        or is_for_another
        or (request.intent is Intent.ADD_MORE and not request.says("total"))
    ):
        return "add"
    if request.says("whole_cart"):
        return "set"
    is_bare_count = request.clause.is_fragment and Role.NUMBER in (request.clause.shapes[0], request.clause.shapes[-1])
    is_bare_count &= request.clause.link in ("", ",") and request.clause.words[0] not in ("et", "avec", "plus")
    return (
        "set"
        if is_bare_count or request.intent is Intent.SET_QUANTITY or request.corrects or request.says("total")
        else "take"
    )


def _meant(scene: Scene, request: Request, mention: Mention, action: Action) -> Match:
    if not mention.is_named and (several := _each_of(scene, request, mention)):
        return several
    is_again = request.intent is Intent.ADD_MORE or request.says("more", "same")
    is_held = action == "set" or (is_again and not request.says("superlative"))
    held = in_cart(scene, request, mention) if is_held else Match()
    return held if held.offers and not held.missing else resolve(scene, request, mention)


def _each_of(scene: Scene, request: Request, mention: Mention) -> Match | None:
    """The products that "les deux" or "un de chaque" stands for: just added, asked about in turn, or listed."""
    memory = scene.memory
    added = [sku for sku in scene.cart if sku not in scene.turn.cart]
    if request.says("whole_cart"):
        return scene.match(scene.cart)
    if len(added) > 1 and request.says("every"):  # "Le pull et le bonnet, deux de chaque".
        return scene.match(added)
    if mention.options or (not request.says("each") and _counts_focus(scene, mention)):
        return None
    past = scene.offers([sku for sku in memory.past if sku not in scene.cart])
    in_turn = scene.match(memory.trail) if request.says("every") else Match(tuple(past[-(mention.quantity or 0) :]))
    listed = scene.match(memory.shown if set(memory.focus) <= set(memory.shown) else ())
    return next(
        (
            match
            for match in ((in_turn, listed) if memory.trail else (listed, in_turn))
            if means_each(request, mention, match)
        ),
        None,
    )


def _counts_focus(scene: Scene, mention: Mention) -> bool:
    """Whether the talk has moved on to how many there are of one product: "il en reste deux", "je prends les deux"."""
    memory = scene.memory
    stocks = {item.stock for item in scene.products(memory.focus)} if memory.intent is Intent.STOCK else set()
    return bool(memory.focus) and (bool(memory.refused) or mention.quantity in {None, memory.quantity, *stocks})


def _is_a_search(request: Request, mention: Mention, match: Match) -> bool:
    """What was asked for is not sold, or is described more than named."""
    is_wordy = not mention.name or bool(request.background) or len(request.clause.words) > _SHORT_REQUEST
    if not match.offers and request.says("other_words"):
        return True
    return mention.is_named and not mention.rank and (not match.offers or (match.guessed and is_wordy))


def _narrowed(scene: Scene, request: Request, match: Match) -> Match:
    """A need picks among several products, but only a firm order may rest on it. "L'un ou l'autre" picks nothing."""
    if len(match.offers) > 1:
        by_request = described(scene, request.clause.words, match.offers)
        if fitting := by_request or described(scene, request.background, match.offers):
            is_firm = bool(by_request) and (request.says("add", "put", "take") or request.in_list)
            match = Match(tuple(fitting), guessed=not is_firm)
    return replace(match, guessed=True) if any(other.link is Link.OR for other in request.mentions) else match


def _exact(scene: Scene, request: Request, mention: Mention, wish: Wish, item: Product) -> Wish:
    """`wish`, once the line's own history is taken into account."""
    held, at_start = scene.cart.get(item.sku, 0), scene.turn.cart.get(item.sku, 0)
    action, quantity = wish.action, wish.quantity
    if quantity is None and (total := _total_implied(scene, request, mention, item)):
        return Wish(action="set", quantity=total)
    is_one_more = request.intent is Intent.ADD_MORE and request.says("same") and not mention.is_named
    if held and quantity is None and not request.says("add", "again") and not is_one_more:
        action = "take"
    is_restated = not mention.is_named and not request.says("more") and not request.clause.is_fragment
    if held > at_start and action == "add" and is_restated:  # "Il m'en faut un autre : ajoutez-en un."
        return Wish(action="set", quantity=at_start + quantity if quantity else held)
    if quantity is None and "les" in request.clause.words and not mention.is_named:
        quantity = scene.memory.quantity
    refused = None if mention.is_named else scene.memory.refused
    wish = Wish(action=action, quantity=quantity)
    return _retried(scene, request, wish, refused, item) if refused else wish


def _retried(scene: Scene, request: Request, wish: Wish, refused: Wish, item: Product) -> Wish:
    """After a refusal, another size keeps the quantity, and a smaller number is added as the first was to be."""
    held = scene.cart.get(item.sku, 0)
    quantity = refused.quantity if wish.quantity is None and item.sku not in refused.candidates else wish.quantity
    still_adds = False
    if refused.action == "add" and quantity and held + quantity <= _most(scene, item) and not request.says("in_all"):
        still_adds = request.clause.is_fragment or (wish.action == "take" and quantity <= held)
    return Wish(action="add" if still_adds else wish.action, quantity=quantity, replaces=refused.replaces)


def _total_implied(scene: Scene, request: Request, mention: Mention, item: Product) -> int | None:
    """A quantity given without a number: "autant", "le double", "le maximum", "tout ce qui reste"."""
    memory = scene.memory
    if request.says("as_many"):
        return scene.cart.get(memory.changed or "")
    if request.says("half"):
        return scene.cart.get(item.sku, 0) // 2
    if request.says("double"):
        return 2 * scene.cart.get(item.sku, 1)
    # "Je les prends", on hearing how few there are, unless "les" is just the name's plural.
    all_of_them = request.says("every", "everything") or ("les" in request.clause.words and not _is_plural(item))
    just_counted = memory.refused or (memory.intent is Intent.STOCK and not memory.quantity)
    just_counted = just_counted or (request.clause.words[-1] == "tout" and request.says("take"))
    if request.says("limit", "rest") or (all_of_them and just_counted and not mention.is_named):
        return _most(scene, item) if request.says("limit") or memory.refused else item.stock or _most(scene, item)
    return None


def _is_plural(item: Product) -> bool:
    head = head_of(item.name)
    return any(word == "paire" or (stem(word) == head and word[-1] in "sx") for word in words(item.name))


def _most(scene: Scene, item: Product) -> int:
    limit = scene.config.max_quantity
    return limit if item.stock is None else min(limit, item.stock)


def _restates_cart(scene: Scene) -> bool:
    """Whether the message has already set another line: "un seul pull, et trois bonnets" gives totals."""
    return any(0 < scene.cart.get(sku, 0) != held for sku, held in scene.turn.cart.items())


def _carry_out(scene: Scene, request: Request, wish: Wish, match: Match) -> None:
    item = match.item
    is_named = any(mention.name for mention in request.targets) and not request.says("of_them")
    # "Un" alone could be one more as well as one in all.
    is_named &= not _restates_cart(scene) and not (request.says("setting") and (wish.quantity or 0) > 1)
    is_doubtful = is_named or (item is not None and wish.quantity == 1 and scene.cart.get(item.sku, 0) > 1)
    if not request.decides:
        scene.memory.quantity = wish.quantity
        if request.condition or (item and not item.can_supply(wish.quantity or 1)):
            questions.about(scene, replace(request, clause=request.condition or request.clause), match.offers)
        ask(scene, wish, match)
    elif item and item.sku in scene.cart and wish.action == "take" and wish.quantity and is_doubtful:
        scene.memory.focus, scene.sure = [item.sku], False
        scene.say(replies.more_or_total(item, scene.cart[item.sku], wish.quantity))
    else:
        settle(scene, wish, match)
