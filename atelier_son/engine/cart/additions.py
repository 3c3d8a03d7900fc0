"""Adding to the cart, and setting a line."""

from dataclasses import replace

from atelier_son.engine import questions
from atelier_son.engine.cart import quantities, several
from atelier_son.engine.cart.lines import in_cart
from atelier_son.engine.cart.sizes import note_same_option, with_sizes
from atelier_son.engine.cart.wishes import ask, settle
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Action, Wish
from atelier_son.engine.references import described, resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.replies import dialogue as replies
from atelier_son.store.search import Offer

_SHORT_REQUEST = 6


def add(scene: Scene, request: Request, mention: Mention) -> None:
    if _sums_up(scene, request, mention) or _counts_open_wish(scene, request, mention):
        return
    if not mention.is_named and (either := next((m for m in request.mentions if m.link is Link.OR and m.name), None)):
        mention = replace(either, quantity=mention.quantity)  # "Un ou deux pulls".
    if not mention.name and "en" not in request.clause.words[1:]:
        mention = with_sizes(scene, mention, scene.offers(scene.memory.focus))
    note_same_option(scene, request)
    action, heads = quantities.action_of(request), quantities.heads(request, mention)
    if heads and heads > 1:
        mention = replace(mention, quantity=(mention.quantity or 1) * heads)
    if one_of_each := several.named(scene, request, mention):
        for offer in one_of_each:
            _carry_out(scene, request, Wish(action=action), Match((offer,)))
        return
    match = _meant(scene, request, mention, action)
    if len(match.offers) == 1 < len(match.items) and (sized := with_sizes(scene, mention, match.offers)) != mention:
        mention, match = sized, _meant(scene, request, sized, action)  # "Le jean brut, 42".
    if _is_a_search(request, mention, match):
        questions.search(scene, request)
        scene.say(replies.nothing_added())
    elif match.item and not heads:
        scene.memory.look_at(match.offers)
        scene.say(replies.how_many(match.item))
    elif _is_for_each(request, mention, match):
        each = Wish(action=action, quantity=several.quantity_of_each(request, mention))
        for offer in match.offers if len(match.offers) > 1 else [Offer((item,)) for item in match.items]:
            settle(scene, each, Match((offer,)))
    elif (match := _narrowed(scene, request, match)).item:
        _carry_out(scene, request, quantities.exact(scene, request, mention, action, match.item), match)
    else:
        _carry_out(scene, request, Wish(action=action, quantity=mention.quantity), match)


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
    if just_added == mention.quantity and request.clause.words[1:] == ["aussi"]:
        return True  # "Des rouges à la place, deux aussi".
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


def _meant(scene: Scene, request: Request, mention: Mention, action: Action) -> Match:
    if scene.found_nothing and not mention.is_named and not mention.options:
        return Match()
    if not mention.is_named and (each := several.unnamed(scene, request, mention)):
        return each
    is_again = request.intent is Intent.ADD_MORE or request.says("more", "same")
    if mention.qualifiers and not (mention.name or mention.definite or request.says("more", "same", "again")):
        is_again = False  # "Un micro" is not one more of the headset that has one.
    is_held = action == "set" or (is_again and not request.says("superlative", "the_other"))
    held = in_cart(scene, request, mention) if is_held and not _counts_listed(scene, request, mention) else Match()
    return held if held.offers and not held.missing else resolve(scene, request, mention)


def _counts_listed(scene: Scene, request: Request, mention: Mention) -> bool:
    """A bare "deux", right after a list of other products, is not about the cart's line."""
    memory = scene.memory
    is_bare = not mention.is_named and not mention.options and not request.corrects and not request.says("cart")
    return is_bare and not memory.focus and bool(memory.shown) and scene.cart.keys().isdisjoint(memory.shown)


def _is_for_each(request: Request, mention: Mention, match: Match) -> bool:
    return (request.says("each") and not match.more) or (
        not mention.name and several.means_each(request, mention, match)
    )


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


def _carry_out(scene: Scene, request: Request, wish: Wish, match: Match) -> None:
    item = match.item
    if not request.decides:
        scene.memory.quantity = wish.quantity
        if request.condition or (item and not item.can_supply(wish.quantity or 1)):
            questions.about(scene, replace(request, clause=request.condition or request.clause), match.offers)
        ask(scene, wish, match)
    elif item and quantities.may_be_more_or_total(scene, request, wish, item):
        scene.memory.focus, scene.sure = [item.sku], False
        scene.memory.more_or_total = wish.model_copy(update={"candidates": [item.sku], "asked_in": scene.now})
        scene.say(replies.more_or_total(item, scene.cart[item.sku], wish.quantity or 1))
    else:
        settle(scene, wish, match)
