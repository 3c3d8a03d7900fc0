"""Understanding the answer to "lequel ?", and making the change that was waiting for it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from atelier_son.engine.cart.several import means_each, quantity_of_each
from atelier_son.engine.cart.sizes import with_sizes
from atelier_son.engine.cart.wishes import ask, just_asked, open_wishes, settle, write
from atelier_son.engine.language.intents import ADDITIONS, UNPLACED, Intent
from atelier_son.engine.language.lexicon import word_class
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import Wish
from atelier_son.engine.references import described, resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.shop.text import words
from atelier_son.store.search.french import is_empty
from atelier_son.store.search.offers import group_of, value_stems


def answer(scene: Scene, request: Request, message: Sequence[Request]) -> bool:
    """Takes `request` as the answer to an earlier question, if it is one."""
    if _says_more_or_total(scene, request):
        return True
    waiting = [wish for wish in open_wishes(scene) if wish.asked_in < scene.now or request.narrows]
    waiting += scene.answered if request.clause.is_fragment else []  # "Un bleu et un rouge" answers one twice.
    if not waiting or not request.may_answer:
        return False
    is_one_each = all(wish == waiting[0] for wish in waiting) and _shares_out(message, waiting[0])
    targets = [replace(mention, quantity=1, definite=False) if is_one_each else mention for mention in request.targets]
    served = [
        any(_answers(scene, request, mention, wish) for wish in _addressed(scene, request, mention, waiting))
        for mention in targets
    ]
    if any(served):
        removes = any(wish.action == "remove" for wish in scene.answered)
        scene.memory.intent = Intent.REMOVE if removes else Intent.ADD
    return any(served)


def accept(scene: Scene, *, ask_again: bool) -> bool:
    """Takes a yes as the answer to the last reply's question. It settles nothing when that was "lequel ?"."""
    wish = just_asked(scene)
    if wish is None or not (len(wish.candidates) == 1 or ask_again):
        return False
    scene.memory.wishes.remove(wish)
    settle(scene, wish, scene.match(wish.candidates))
    return True


def ask_what_is_left(scene: Scene) -> None:
    """When a message answers one of two questions, the other is asked again."""
    left = next((wish for wish in open_wishes(scene) if wish.asked_in < scene.now), None)
    if left and scene.answered and not scene.unclear:
        scene.memory.wishes.remove(left)
        ask(scene, left, scene.match(left.candidates))


def _shares_out(message: Sequence[Request], wish: Wish) -> bool:
    """Who asked for two hats and answers "le bleu et le rouge" wants one of each."""
    picks = [request for request in message if request.clause.is_fragment and not request.says("not_that")]
    is_list = len(picks) > 1 and picks[-1].clause.link == "et"
    return is_list and wish.quantity == len(picks) and all(pick.mentions[0].quantity is None for pick in picks)


def _addressed(scene: Scene, request: Request, mention: Mention, waiting: Sequence[Wish]) -> Sequence[Wish]:
    """Of several questions, "M pour le pull" answers the one about the jumper."""
    owner = next((after for before, after in pairwise(request.mentions) if before == mention), None)
    if not (owner and owner.link is Link.FOR and owner.name) or mention.name:
        return waiting
    meant = (wish for wish in waiting if resolve(scene, request, owner, among=scene.offers(wish.candidates)).offers)
    return list(meant) or waiting


def _says_more_or_total(scene: Scene, request: Request) -> bool:
    """A bare "de plus" or "en tout" keeps the quantity that was asked about."""
    wish = scene.memory.more_or_total
    is_bare = request.mentions[0].is_empty and not request.asks and not request.says("negation", "other_words")
    if not (wish and wish.asked_in == scene.now - 1 and is_bare and request.says("more", "in_all")):
        return False
    action = "set" if request.says("in_all") else "add"
    settle(scene, wish.model_copy(update={"action": action}), scene.match(wish.candidates))
    return True


def _answers(scene: Scene, request: Request, mention: Mention, wish: Wish) -> bool:
    has_moved_on = scene.memory.focus and set(scene.memory.focus).isdisjoint(wish.candidates) and not scene.answered
    if has_moved_on and wish.asked_in < scene.now - 1 and not (mention.is_named or mention.options):
        return False  # A bare "deux" is about the product last spoken of.
    candidates = scene.match(wish.candidates)
    is_lone_number = len(candidates.offers) == 1 < len(candidates.items) and len(request.clause.words) == 1
    mention = with_sizes(scene, mention, candidates.offers, is_asked=is_lone_number)
    excepted = next((other for other in request.mentions if other.link is Link.EXCEPT and mention.is_empty), None)
    if not request.says("not_that") and not excepted:
        match = _chosen(scene, request, mention, candidates)
    else:
        denied = resolve(scene, request, excepted or mention, among=candidates.offers)
        also = (resolve(scene, request, other, among=candidates.offers) for other in request.targets if other.is_named)
        ruled_out = {item for each in (denied, *also) for item in each.items}  # "Ni le jack, ni l'USB-C".
        rest = [item.sku for item in candidates.items if item not in ruled_out]
        match = scene.match(rest) if rest and denied.items and not denied.missing else None
        # In "pas le bleu, l'autre", the next clause says which.
        if match and request.in_list and request.clause.link != "mais":
            scene.memory.look_at(denied.offers)
            return True
        if match and wish.asked_in == scene.now:  # "Un casque, mais pas de Bluetooth" has not chosen one yet.
            match = replace(match, guessed=wish.action == "take" and len(candidates.offers) > 1)
    is_undecided = any(other.link is Link.OR and (other.name or other.options) for other in request.mentions)
    if match and (is_undecided or _only_remarks(request)):
        match = replace(match, guessed=True)
    if match:
        _grant(scene, request, mention, wish, match)
    return match is not None


def _only_remarks(request: Request) -> bool:
    """ "Le M est trop petit" and "le bleu s'il me va" name a candidate, and may not choose it."""
    is_sentence = request.intent in UNPLACED | {Intent.DETAILS} and not request.clause.is_fragment
    names_one = request.says("{produit}") or (request.says("{option}") and "trop" in request.clause.words)
    approves = request.says("want", "they_want", "enough", "agreeing", "pointing", "not_that")
    return request.is_conditional or (is_sentence and names_one and not approves)


def _chosen(scene: Scene, request: Request, mention: Mention, candidates: Match) -> Match | None:
    """What `mention` picks among the candidates. `None` if it speaks of something else."""
    if not candidates.offers:
        return resolve(scene, request, mention) if mention.name or mention.reference else None
    if not mention.is_named and not mention.options and means_each(request, mention, candidates):
        return candidates
    match = resolve(scene, request, mention, among=candidates.offers)
    groups = {group_of(item) for item in candidates.items}
    if match.offers and all(group_of(item) in groups for item in match.items):
        takes = request.intent in ADDITIONS | {Intent.FRAGMENT} and request.decides
        picks = mention.is_named or mention.options or (takes and len(match.items) < max(len(candidates.items), 2))
        is_narrower = request.says("pointing", "superlative", "other") and len(match.items) < len(candidates.items)
        if ((picks or is_narrower) and not match.missing) or (mention.options and not mention.name):
            return match
    if labelled := _by_label(request, mention, candidates):
        return scene.match(labelled)
    may_describe = not mention.name or mention.predicate or request.says("pointing", "they_want")
    fitting = described(scene, request.clause.words, candidates.offers) if may_describe else []
    if not fitting and mention.name and request.says("pointing"):  # "Celui qui va dans la housse".
        names = [word for offer in resolve(scene, request, mention).offers for word in words(offer.name)]
        fitting = described(scene, names, candidates.offers)
    return Match(tuple(fitting)) if fitting else None


def _by_label(request: Request, mention: Mention, candidates: Match) -> list[str]:
    """The candidates whose label has all that a short answer says: "femme", or "le bracelet noir" of a watch."""
    telling = [word for word in request.clause.words if not is_empty(word) and word not in word_class("courtesy")]
    said = value_stems(" ".join(word for word in telling if word != str(mention.quantity)))
    labelled = [item.sku for item in candidates.items if said <= value_stems(item.label)]
    return labelled if said and len(labelled) < len(candidates.items) else []


def _grant(scene: Scene, request: Request, mention: Mention, wish: Wish, match: Match) -> None:
    if wish in scene.answered and request.says("the_other") and request.clause.link != "et":
        return  # "Pas la portable, l'autre" says it twice.
    if wish in scene.answered and match.item and match.item.sku == scene.memory.changed:
        if mention.quantity and not mention.options:  # "Le bleu, mais un seul". Otherwise it is only said again.
            write(
                scene,
                Wish(action="set", quantity=scene.turn.cart.get(match.item.sku, 0) + mention.quantity),
                match.item,
            )
        return
    if wish in scene.answered and request.corrects and request.clause.link != "et" and not request.says("more"):
        wish = wish.model_copy(update={"replaces": scene.memory.changed})  # "Le bleu, pardon le rouge".
    scene.answered.append(wish)
    if wish in scene.memory.wishes:
        scene.memory.wishes.remove(wish)
    # "Un bleu" picks a colour and leaves the quantity; "un bleu et un rouge" shares it out.
    is_counted = mention.quantity != 1 or request.says("total") or request.in_list
    if means_each(request, mention, match):
        for item in match.items:
            write(scene, wish.model_copy(update={"quantity": quantity_of_each(request, mention)}), item)
    elif mention.quantity is not None and is_counted:
        settle(scene, wish.model_copy(update={"quantity": mention.quantity}), match)
    else:
        settle(scene, wish, match)
