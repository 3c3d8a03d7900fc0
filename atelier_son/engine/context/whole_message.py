"""Second thoughts on a whole message, whose drift may be plain when none of its clauses is."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine import questions
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.drift import as_one_clause, drift
from atelier_son.engine.language.intents import CHANGES, COURTESIES, FOR_ADVISER, IDLE, QUESTIONS, UNPLACED, Intent
from atelier_son.engine.language.lexicon import may_describe
from atelier_son.engine.language.requests import Request
from atelier_son.engine.scene import Scene
from atelier_son.replies.report import Kind, Report

_CERTAIN, _FIRM, _MOSTLY, _LIKELY, _UNLIKELY = 0.93, 0.85, 0.7, 0.5, 0.08
_COURTESY = 6
"""The most words that a mere yes, no or thank-you has."""


def in_the_round(scene: Scene, message: Sequence[Request]) -> Sequence[Request]:
    """The requests to serve: those of `message`, or what its drift leaves of them."""
    if all(_is_courtesy(request) or _is_firm(scene, request) or _is_plain(request) for request in message):
        return message
    clause, odds = as_one_clause(message), drift(message)
    intent = max(odds, key=odds.__getitem__)
    whole = Request(intent, odds[intent], clause, odds, asks=any(request.asks for request in message))
    if odds[Intent.COMPLAINT] < _UNLIKELY:
        message = [_excused(request) for request in message]
    if intent in COURTESIES and sum(odds[other] for other in COURTESIES) > _MOSTLY:
        return [replace(whole, is_settled=True)] if _is_mere_courtesy(scene, whole, message) else message
    if whole.confidence < _LIKELY or whole.says("consent"):
        return message
    if intent is Intent.COMPLAINT and _needs_adviser(scene, whole, message):
        return _for_adviser(scene, whole, message)
    if intent is Intent.OFF_TOPIC and _is_off_topic(scene, whole, message):
        return [replace(whole, is_settled=True)]
    return [whole] if intent in (Intent.TRACK, Intent.SEARCH) and _is_misread(scene, whole, message) else message


def was_off_topic(scene: Scene, message: Sequence[Request]) -> bool:
    """Once the shop has proved to have nothing for a message, a slighter drift is enough."""
    if scene.cart or scene.turn.cart or scene.focus_before or scene.has_called("escalader_vers_humain"):
        return False
    asked = (step for step in scene.steps if isinstance(step, Report) and step.kind is Kind.QUESTION)
    is_fruitless = scene.memory.adviser_offered_in == scene.now or any(not step.products for step in asked)
    if not is_fruitless or any(request.says("this_shop", "looking_for", "stock", "{produit}") for request in message):
        return False
    odds = drift(message)
    return odds[Intent.OFF_TOPIC] > sum(odds[intent] for intent in (Intent.SEARCH, Intent.FAQ, Intent.COMPLAINT))


def _is_courtesy(request: Request) -> bool:
    return request.intent in COURTESIES and request.confidence > _FIRM and len(request.clause.words) <= _COURTESY


def _is_firm(scene: Scene, request: Request) -> bool:
    """It is plainly asked, and of this shop, whatever comes with it."""
    if request.confidence < _FIRM:
        return False
    if request.intent in CHANGES:
        is_about_goods = request.says("{produit}") or (_has_context(scene) and not request.says("other_words"))
        return is_about_goods and request.says(*VERBS)
    if request.intent in QUESTIONS | {Intent.TRACK}:
        return request.clause.question and request.says("{produit}", "{commande}")
    if request.intent is Intent.FRAGMENT:
        return not request.says("other_words")
    return request.intent in (Intent.CHECKOUT, Intent.VIEW_CART) and bool(scene.cart or not request.says("other_words"))


def _is_plain(request: Request) -> bool:
    """A sure question in the words of shopping alone needs no second look."""
    is_question = request.intent in QUESTIONS | {Intent.FAQ, Intent.TRACK} and request.confidence > _CERTAIN
    return (
        is_question
        and not request.says("other_words", "elsewhere")
        and request.says("{produit}", "{commande}", "delivery")
    )


def _excused(request: Request) -> Request:
    """ "J'ai hérité d'une platine, il me manque les enceintes" blames nobody."""
    is_mild = request.intent in (Intent.COMPLAINT, Intent.HUMAN) and not request.says("anger", "person")
    return replace(request, intent=Intent.REMARK) if is_mild else request


def _is_mere_courtesy(scene: Scene, whole: Request, message: Sequence[Request]) -> bool:
    """ "Merci pour la livraison" asks nothing about delivery, and "au plaisir" needs no second try."""
    others = [request for request in message if request.intent not in COURTESIES]
    if not others or whole.says(
        "consent", "person", "elsewhere", "{produit}", "{option}", "{nombre}", "{commande}", "{rang}"
    ):
        return False
    is_thanked = whole.intent is Intent.THANKS and not whole.asks and not whole.says(*VERBS, "knowing", "asking")
    idle = UNPLACED | ({Intent.FAQ, Intent.TRACK, Intent.COMPLAINT} if is_thanked else set())
    may_answer = scene.memory.wishes and whole.says("other_words")
    return all(request.intent in idle for request in others) and not may_answer


def _needs_adviser(scene: Scene, whole: Request, message: Sequence[Request]) -> bool:
    """Whether the drift knows better than the clauses. The less they bear it out, the surer it must be."""
    intents, is_certain = {request.intent for request in message}, whole.confidence > _CERTAIN
    if whole.says("old", "from_elsewhere", "all_well") and not is_certain:
        return False
    if intents & FOR_ADVISER:
        return not intents <= FOR_ADVISER | COURTESIES  # Else they say it themselves, and their cautions apply.
    firm = (request for request in message if _is_firm(scene, request))
    is_shopping = any(request.says("{produit}") or (request.intent in CHANGES and scene.cart) for request in firm)
    declines_help = any(request.intent is Intent.DENY and request.says("person") for request in message)
    if is_shopping or declines_help or Intent.IDENTITY in intents:
        return False
    return is_certain or not (_has_context(scene) or any(map(_asks_something_else, message)))


def _asks_something_else(request: Request) -> bool:
    is_question = request.intent in QUESTIONS | {Intent.FAQ, Intent.TRACK}
    is_plain = request.confidence > _CERTAIN or request.says("stock", "browse", "listing")
    return request.clause.question or ((is_question or request.intent is Intent.HESITATE) and is_plain)


def _for_adviser(scene: Scene, whole: Request, message: Sequence[Request]) -> list[Request]:
    """An adviser gets the story. Of its clauses, only what is asked apart from it is also served."""
    cause = next((request.intent for request in message if request.intent in FOR_ADVISER), Intent.COMPLAINT)
    apart = [
        request
        for request in message
        if (_is_firm(scene, request) and (request.intent is not Intent.FRAGMENT or request.says("settling")))
        or (request.intent is Intent.FAQ and request.clause.question and request.confidence > _FIRM)
    ]
    return [replace(whole, intent=cause, is_settled=True), *apart]


def _is_off_topic(scene: Scene, whole: Request, message: Sequence[Request]) -> bool:
    """The drift knows neither the shop nor the conversation. The more they bear on a message, the surer it must be."""
    intents = {request.intent for request in message}
    asks_something = not intents <= IDLE
    terms = scene.finder.vocabulary.terms(whole.clause.words)
    sold = sum(bool(term.field) and not term.mended and may_describe(term.text) for term in terms)
    names_goods = sold > 1 or whole.says("{produit}")
    is_for_shop = (
        any(_is_firm(scene, request) for request in message)
        or whole.says("this_shop", "sizing", "anger", "refund")
        or any(whole.says("price") or questions.tells(offer, whole) for offer in scene.offers(scene.memory.focus))
        or (
            _has_context(scene)
            and (asks_something or whole.says("subject") or not whole.says("other_words", "elsewhere"))
        )
        or (Intent.SEARCH in intents and names_goods and whole.says("browse", "want", "advice", "price"))
        or questions.is_in_terms(scene, whole)
    )
    may_be_for_shop = (
        names_goods
        or intents & FOR_ADVISER
        or (_has_context(scene) and whole.asks)
        or (asks_something and (sold or whole.says("stock", "terms", "delivery", "variants")))
        or ((Intent.FAQ in intents or whole.says("carrier", "service")) and questions.has_terms_for(scene, whole))
    )
    return not is_for_shop and (whole.confidence > _CERTAIN or not may_be_for_shop)


def _is_misread(scene: Scene, whole: Request, message: Sequence[Request]) -> bool:
    """Whether the clauses make less of a search, or of a question on a parcel, than the drift does."""
    goes_on = scene.memory.intent is Intent.FAQ if whole.intent is Intent.TRACK else _has_context(scene)
    asked = [request for request in message if request.intent not in IDLE]
    if goes_on or not asked:
        return not goes_on and any(request.intent in UNPLACED for request in message)
    is_plain = any(_is_firm(scene, r) or r.confidence > _CERTAIN or r.intent in FOR_ADVISER for r in asked)
    return whole.confidence > _FIRM and not (is_plain or whole.says("{produit}") or _has_context(scene))


def _has_context(scene: Scene) -> bool:
    return bool(scene.cart or scene.memory.focus) or scene.memory.intent not in (None, Intent.OFF_TOPIC)
