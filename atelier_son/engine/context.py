"""Second thoughts on a request's intent, from what the classifier cannot see: the cart, the catalogue, the dialogue."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine import questions
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.intents import CHANGES, FOR_ADVISER, IDLE, QUESTIONS, REMOVALS, Intent
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.language.understanding import PLAIN_CAUSES
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Scene
from atelier_son.store.search.faq import subject_words

_CONTINUITY = 4
"""How much likelier an intent is when the request before had it."""
_UNPLACED = (Intent.UNKNOWN, Intent.OFF_TOPIC, Intent.REMARK)


def reconsidered(scene: Scene, request: Request, message: Sequence[Request]) -> Request:
    alone = all(other.intent in IDLE for other in message if other is not request)
    is_old_thing = request.intent in FOR_ADVISER - {Intent.HUMAN} and _explains_a_purchase(request, message)
    intent = _intent(
        scene, replace(request, intent=Intent.REMARK) if is_old_thing else request, alone=alone and not scene.steps
    )
    return (
        request
        if intent is request.intent
        else replace(request, intent=intent, confidence=min(request.confidence, 0.7))
    )


def _intent(scene: Scene, request: Request, *, alone: bool) -> Intent:
    intent, has_order = request.intent, request.clause.has(Role.ORDER)
    if (request.says("consent") and intent not in (Intent.FAQ, *CHANGES)) or (
        request.says("consent") and not request.clause.has(Role.PRODUCT, Role.NUMBER) and intent in CHANGES
    ):
        return Intent.REMARK
    if request.says("only_keep") and request.mentions[0].name and request.mentions[0].quantity is None:
        return Intent.KEEP
    if (
        request.says("with_delivery")
        and request.says("asking", "sum", "?")
        and scene.cart
        and not request.says("{produit}")
    ):
        return Intent.VIEW_CART
    is_wordy = request.mentions[0].qualifiers or (
        not alone and (request.says("other_words") or request.confidence < 0.8)
    )
    if (
        intent in CHANGES
        and is_wordy
        and not request.says(*VERBS, "more", "in_all", "{produit}")
        and not request.clause.is_fragment
    ):
        return Intent.REMARK
    if scene.memory.refused and intent in _UNPLACED and _is_smaller_number(scene, request):
        return Intent.ADD
    if _follows_up(scene, request):
        return scene.memory.intent or intent
    if intent is Intent.ADD and _orders_what_is_held(scene, request):
        return Intent.CHECKOUT
    if intent is Intent.SEARCH and _is_precise_wish(request):
        return Intent.ADD
    if (
        intent in REMOVALS
        and request.says("cancel")
        and not request.says("{produit}")
        and (scene.memory.intent is Intent.TRACK or not scene.cart)
    ):
        return Intent.AFTER_SALE if scene.memory.intent is Intent.TRACK or request.says("parcel") else intent
    if (
        intent is Intent.DISCOUNT
        and request.budget
        and scene.memory.intent is Intent.SEARCH
        and not request.says("discount", "take")
    ):
        return Intent.SEARCH
    if intent in (Intent.DETAILS, Intent.COMPARE) and request.says("which_kind") and not scene.memory.shown:
        return Intent.SEARCH
    if intent is Intent.FAQ and request.says("my_order") and request.says("tracking") and not request.condition:
        return Intent.TRACK
    if (
        intent is Intent.SET_QUANTITY
        and request.says("cart")
        and request.mentions[0].quantity == 0
        and not request.says("{produit}")
    ):
        return Intent.CLEAR
    if request.says("minus") and "pourcent" in request.clause.words:
        return Intent.DISCOUNT
    if intent in QUESTIONS and request.says("sizing") and questions.has_terms_for(scene, request):
        return Intent.FAQ
    if intent is Intent.COMPARE and request.says("advice") and len([m for m in request.mentions if m.name]) < 2:
        return Intent.SEARCH
    if intent is Intent.IDENTITY and request.says("person") and request.says("want", "polite"):
        return Intent.HUMAN
    if intent is Intent.FAQ and request.says("browse") and not subject_words(request.text):
        return intent if questions.has_terms_for(scene, request) else Intent.SEARCH
    is_about_goods = request.confidence > 0.8 and request.says("bought", "{produit}", "{commande}", "parcel")
    if intent in FOR_ADVISER and not alone and not is_about_goods and not request.says(*PLAIN_CAUSES):
        return Intent.REMARK
    if (
        intent is Intent.CHECKOUT
        and (request.asks or request.says("how_to_pay"))
        and not scene.cart
        and questions.has_terms_for(scene, request)
    ):
        return Intent.FAQ
    if intent in CHANGES and has_order:
        return Intent.AFTER_SALE
    if intent in CHANGES | {Intent.CHECKOUT} and request.is_negated:
        return Intent.KEEP
    if intent is Intent.CHECKOUT and request.says("hesitation", "postponed"):
        return Intent.HESITATE
    if intent in CHANGES and _is_put_off(request):
        return Intent.HESITATE
    if intent is Intent.AFTER_SALE and request.asks and request.says("generic") and not request.says("bought"):
        return Intent.FAQ
    if intent is Intent.AFTER_SALE and not has_order and not request.says("bought", "refund", "return"):
        return _before_ordering(scene, request)
    if intent in FOR_ADVISER and request.condition and request.asks and not request.says("anger", "contact"):
        return Intent.FAQ
    if intent is Intent.TRACK and not has_order and scene.turn.pending and not request.says("tracking"):
        return Intent.FAQ
    if intent in (Intent.PRICE, Intent.FAQ) and scene.cart and request.says("sum") and not request.mentions[0].name:
        return Intent.VIEW_CART if scene.memory.intent not in (Intent.FAQ, *QUESTIONS) else intent
    if (
        intent in _UNPLACED
        and alone
        and request.says("defect", "dispute")
        and not request.says("old", "all_well", "elsewhere")
        and request.says("{produit}", "bought", "parcel")
    ):
        return Intent.COMPLAINT
    if intent in _UNPLACED and (alone or request.clause.question):
        return _rescued(scene, request, alone=alone)
    if intent in REMOVALS and not scene.cart and request.says("bought"):
        return Intent.AFTER_SALE
    return intent


def _explains_a_purchase(request: Request, message: Sequence[Request]) -> bool:
    """ "Mon câble est cassé, il m'en faut un" blames the shop for nothing."""
    causes = ("bought", "{commande}", "dispute", "anger", "refund")
    blames = any(
        other.says(*causes) and not other.says("fed_up", "from_elsewhere") for other in message
    ) or request.says("terms")
    shops = any(other.intent in (Intent.ADD, Intent.ADD_MORE, Intent.SEARCH, Intent.STOCK) for other in message)
    return not blames and (
        (shops and request.intent is Intent.COMPLAINT) or any(other.says("old", "from_elsewhere") for other in message)
    )


def _is_precise_wish(request: Request) -> bool:
    """Who says "il me faut 20 câbles" or "je voudrais le bleu" has done with searching."""
    mention = request.mentions[0]
    counted = bool(mention.name) and ((mention.quantity or 0) > 1 or mention.definite)
    return (
        counted
        and request.says("want")
        and not request.asks
        and not request.says("browse", "knowing")
        and not request.budget
    )


def _orders_what_is_held(scene: Scene, request: Request) -> bool:
    """ "Je veux le commander", of what is already in the cart."""
    mention = request.mentions[0]
    if not (request.says("ordering") and request.says("checkout", "finished")) or request.says("more"):
        return False
    item = resolve(scene, request, mention).item
    as_held = (None, scene.cart.get(item.sku)) if item and mention.definite else (None,)
    return item is not None and item.sku in scene.cart and mention.quantity in as_held


def _is_smaller_number(scene: Scene, request: Request) -> bool:
    """Right after "le maximum est de 5", a number is the answer, however it is wrapped."""
    mention, refused = request.mentions[0], scene.memory.refused
    is_next = refused is not None and refused.asked_in == scene.now - 1 and not request.asks
    return (
        is_next
        and request.says("{nombre}")
        and not mention.is_named
        and 0 < (mention.quantity or 0) <= scene.config.max_quantity
    )


def _is_put_off(request: Request) -> bool:
    """ "Je le prends demain" is no order yet; "j'en prends deux pour demain" is one."""
    is_deadline = "pour" in request.clause.words or request.says("imperative")
    return request.says("hesitation") or (request.says("postponed") and not is_deadline)


def _follows_up(scene: Scene, request: Request) -> bool:
    """Whether a vague question goes on about the parcel, the terms or the stock that the last one was about."""
    last = scene.memory.intent
    if last not in (Intent.TRACK, Intent.FAQ, Intent.STOCK) or request.intent not in {
        *QUESTIONS,
        *_UNPLACED,
        Intent.FAQ,
    }:
        return False
    if last is Intent.TRACK and request.says("carrier"):
        return True
    return not request.mentions[0].name and request.odds.get(last, 0) * _CONTINUITY > request.odds.get(
        request.intent, 0.3
    )


def _before_ordering(scene: Scene, request: Request) -> Intent:
    """With a cart under way, "annulez" and "échangez" are about the cart."""
    mention = request.mentions[0]
    if mention.name and scene.cart and resolve(scene, request, mention, among=scene.offers(scene.cart)).offers:
        return Intent.REPLACE if request.says("replace") else Intent.REMOVE
    if scene.had_recap and request.says("cancel") and not request.says("placed"):
        return Intent.DENY
    return Intent.AFTER_SALE


def _rescued(scene: Scene, request: Request, *, alone: bool) -> Intent:
    """A message that the model cannot place may still be plainly about an order, a product or the shop's terms."""
    if request.clause.has(Role.ORDER) and (request.says("parcel") or scene.memory.intent is Intent.TRACK):
        return Intent.TRACK
    if questions.is_in_terms(scene, request):
        return Intent.FAQ
    if request.says("too_dear") and scene.memory.kind and alone:
        return Intent.SEARCH
    if (
        request.intent is Intent.OFF_TOPIC
        and request.confidence > 0.8
        and not (scene.memory.focus and request.says("inverted") and not request.says("elsewhere"))
    ):
        return request.intent
    may_be_terms = request.odds.get(Intent.FAQ, 0) >= request.odds.get(Intent.OFF_TOPIC, 0) / 2
    if (
        (request.asks or (alone and request.intent is Intent.UNKNOWN))
        and may_be_terms
        and questions.has_terms_for(scene, request)
    ):
        return Intent.FAQ
    if request.asks and scene.memory.focus and (request.says("subject") or request.intent is not Intent.OFF_TOPIC):
        return Intent.DETAILS
    terms = [term for term in scene.finder.vocabulary.terms([*request.clause.words, *request.background]) if term.field]
    if request.intent is not Intent.OFF_TOPIC and (len(terms) > 1 or request.clause.has(Role.PRODUCT)):
        named = [resolve(scene, request, mention) for mention in request.mentions if mention.name]
        if named and len(named[0].offers) == 1 and not named[0].guessed:
            return Intent.DETAILS if request.asks else Intent.PRICE
        return Intent.SEARCH
    return request.intent
