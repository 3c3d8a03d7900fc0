"""What a message with no verb means, such as "le bleu", "trois" or "et la housse ?". What came before decides."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.language.intents import ADDITIONS, CHANGES, QUESTIONS, REMOVALS, Intent
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Scene


def completed(scene: Scene, request: Request, message: Sequence[Request]) -> Request:
    """`request`, with the intent that its context gives it."""
    return replace(request, intent=_intent(scene, request, message))


def _intent(scene: Scene, request: Request, message: Sequence[Request]) -> Intent:
    last, mention = scene.memory.intent, request.mentions[0]
    if request.clause.has(Role.ORDER) or (last is Intent.TRACK and not mention.name):
        return Intent.TRACK
    if request.says("not_that") and not request.budget:
        return Intent.KEEP
    if request.says("no_more") and mention.quantity is None:
        return Intent.REMOVE
    if request.says("double"):
        return Intent.SET_QUANTITY
    if request.says("fewer", "minus") and not mention.options:
        return Intent.DECREASE
    if request.budget and not (request.says("the_most") and _is_choice(request)):
        return Intent.SEARCH
    if not mention.is_named and not mention.options and not request.says("pointing", "superlative"):
        return _of_number(scene, request)
    if not mention.is_named and "pourcent" in mention.options:
        return Intent.DISCOUNT
    if request.asks:
        repeats = last in QUESTIONS - {Intent.SEARCH, Intent.COMPARE} and (mention.definite or not mention.name)
        return last if last and repeats else Intent.COMPARE if request.says("or") else _look(request)
    just_changed = scene.memory.changed in scene.cart and scene.memory.changed in scene.memory.focus
    adds = (
        request.says("more", "same") or request.clause.words[0] in ("et", "avec", "plus") or request.clause.link == "et"
    )
    adds &= not (request.corrects and mention.quantity is None and not request.says("more", "same"))
    if request.says("instead_of"):
        return Intent.REPLACE
    if just_changed and not adds and (request.corrects or not (mention.is_named or mention.quantity)):
        return Intent.REPLACE
    if request.corrects and mention.options and mention.quantity is None and scene.cart:
        return Intent.REPLACE
    if last in REMOVALS and adds and mention.quantity is None:
        return Intent.REMOVE
    if mention.quantity is not None or request.says("as_many") or _is_choice(request) or (last in CHANGES and adds):
        return Intent.ADD
    if any(other.intent is Intent.CHECKOUT or other.clause.link == "plus" for other in message):
        return Intent.ADD
    if mention.definite and any(other.says("not_that") for other in message):
        return Intent.ADD
    goes_on_asking = last in (Intent.STOCK, Intent.RESTOCK, Intent.PRICE) and (adds or not mention.name)
    if mention.options and not goes_on_asking and (mention.definite or resolve(scene, request, mention).item):
        return Intent.ADD
    if scene.memory.refused and last in ADDITIONS and not mention.name:
        return Intent.ADD
    return last if last and last in QUESTIONS - {Intent.COMPARE} and adds else _look(request)


def _of_number(scene: Scene, request: Request) -> Intent:
    if not (scene.memory.focus or scene.memory.shown or scene.cart) or not request.mentions[0].quantity:
        return (
            Intent.ADD if request.says("limit", "rest", "every", "double") and scene.memory.intent else Intent.UNKNOWN
        )
    if (
        request.says("more")
        or request.clause.words[0] in ("et", "plus")
        or (request.clause.link and "pour" in request.clause.words)
    ):
        return Intent.ADD_MORE
    return Intent.ADD


def _is_choice(request: Request) -> bool:
    """ "Le bleu alors" and "le bleu svp" pick it, where "le bleu" may only ask to see it."""
    mention = request.mentions[0]
    is_precise = mention.definite or not mention.name or len(mention.name) > 1 or mention.options
    return request.says("settling") and not request.asks and bool(is_precise)


def _look(request: Request) -> Intent:
    mention = request.mentions[0]
    return Intent.SEARCH if mention.name and not mention.definite else Intent.STOCK if mention.options else Intent.PRICE
