"""A question that goes on with the last one: about the same parcel, the same term or the same product."""

from atelier_son.engine import questions
from atelier_son.engine.context.rules import AS_BEFORE, Case, Rules
from atelier_son.engine.language.intents import CHANGES, QUESTIONS, UNPLACED, Intent
from atelier_son.store.search.themes import gist

_CONTINUITY = 4
"""How much likelier an intent is when the request before had it."""
_VAGUE = UNPLACED | {Intent.DETAILS, Intent.COMPARE}
_ELLIPTIC = 3
"""So few words, as in "fermé ou ouvert ?", need the product in focus for a subject."""

rules = Rules()


@rules.turn(QUESTIONS | UNPLACED | {Intent.FAQ, Intent.IDENTITY}, into=AS_BEFORE)
def follow_up(case: Case) -> object:
    """« Qui le transporte ? » or « en combien de jours ? » goes on with the parcel, the terms or the stock."""
    last, odds = case.last, case.request.odds
    if last is None or last not in (Intent.TRACK, Intent.FAQ, Intent.STOCK):
        return False
    is_likely = not case.mention.name and odds.get(last, 0) * _CONTINUITY > odds.get(case.request.intent, 0.3)
    insists = last is Intent.FAQ and case.says("insisting_on") and not case.mention.name and case.request.asks
    is_about_nothing = case.mention.is_empty and case.request.asks and case.request.intent in _VAGUE
    is_about_nothing &= not case.scene.memory.focus and not case.says("other_words")
    return is_likely or insists or (last is Intent.TRACK and (is_about_nothing or case.says("carrier")))


@rules.turn(Intent.AFTER_SALE, into=Intent.FAQ)
def next_term(case: Case) -> object:
    """« Et pour les retours ? », after another question on the terms."""
    is_heading = case.request.clause.words[0] == "et" and case.request.clause.is_heading
    return case.last is Intent.FAQ and is_heading and not case.says("my_order", "{commande}")


@rules.turn(Intent.CHECKOUT, into=Intent.FAQ)
def paying_for_a_service(case: Case) -> object:
    """« Et pour ne pas les payer ? », of delivery costs."""
    return case.last is Intent.FAQ and not case.scene.cart and not case.says("recap", "insisting", "want")


@rules.turn(UNPLACED | {Intent.FAQ, Intent.PRICE, Intent.SEARCH}, into=Intent.DETAILS)
def in_the_description(case: Case) -> object:
    """« C'est pour combien de couverts ? » is no question on the guarantee, if the tablecloth's description tells."""
    request, memory = case.request, case.scene.memory
    if not request.asks or request.budget or case.says("browse", "price", "want", "delivery"):
        return False
    if case.mention.name and case.mention.definite:
        offers = case.meant.offers if request.intent is Intent.FAQ else ()
    elif gist(request.text).stated and (len(request.clause.words) > _ELLIPTIC or "vous" in request.clause.words):
        return False
    elif case.last in QUESTIONS | CHANGES and (not case.mention.name or request.clause.words[0] == "combien"):
        offers = tuple(case.scene.offers(memory.focus or memory.shown))
    else:
        return False
    is_follow_up = request.intent is not Intent.SEARCH or case.says("subject")
    return is_follow_up and any(questions.tells(offer, request) for offer in offers)
