"""Which question is being asked, when its words fit several."""

from atelier_son.engine import questions
from atelier_son.engine.context.rules import ANY, Case, Rules
from atelier_son.engine.language.intents import CHANGES, IDLE, QUESTIONS, Intent
from atelier_son.store.search.themes import gist, subject_words

_OF_CHANGE = ("put", "set", "remove", "replace", "take")
_SUBJECTS = ("{produit}", "il", "elle", "ils", "elles", "ca", "se", "s'")

rules = Rules()


@rules.turn({Intent.DETAILS, Intent.STOCK}, into=Intent.SEARCH)
def remedy(case: Case) -> object:
    """« Mon ampli n'a pas le Bluetooth, il y a une solution ? » is not about the product that it names."""
    return case.says("remedy") and case.request.background and not case.mention.name


@rules.turn(Intent.SEARCH, into=Intent.DETAILS)
def just_named(case: Case) -> object:
    """« Mon fils veut un Nova, qu'est-ce que c'est ? »"""
    is_noticed = case.scene.memory.focus not in ([], case.scene.focus_before) and not case.scene.steps
    asks_more = case.says("browse", "want", "advice", "other_words", "something", "remedy")
    return is_noticed and case.mention.is_empty and case.says("asking") and not asks_more


@rules.turn(CHANGES, into=Intent.DETAILS)
def question_on_use(case: Case) -> object:
    """« Le support passe sur un guidon de 28 ? » has a verb of change, whose subject is the product."""
    shapes = case.request.clause.shapes
    verbs = (cue.start for cue in case.request.clause.found if cue.name in _OF_CHANGE and cue.start)
    is_subject = any(shapes[verb - 1] in _SUBJECTS for verb in verbs)
    return case.request.clause.question and is_subject and not case.says("cart", "polite", "want", "up_to")


@rules.turn(Intent.HEALTH, into=Intent.FAQ)
def most_per_order(case: Case) -> object:
    """« Je peux prendre combien de Galet au maximum ? », in a shop that keeps no subject for a person."""
    return case.says("limit") and not case.says("dosage", "medical") and not case.scene.config.human_topics


@rules.turn(Intent.FAQ, into=Intent.SEARCH)
def goods_in_budget(case: Case) -> object:
    """« Des bottes à moins de 70 €, c'est possible ? »"""
    return case.mention.name and case.request.budget and not gist(case.request.text).stated


@rules.turn(Intent.SEARCH, into=Intent.PRICE)
def one_by_name(case: Case) -> object:
    """« Mon fils veut le Nova » is about that product, not all that bear its name."""
    mention = case.mention
    is_plain = (
        mention.name
        and (mention.definite or case.says("they_want") or any(other.intent is Intent.ADD for other in case.message))
        and not (mention.qualifiers or case.request.budget or case.says("browse", "something"))
    )
    match = case.meant if is_plain else None
    return match and len(match.offers) == 1 and not match.guessed and not match.missing


@rules.turn(Intent.VIEW_CART, into=Intent.DETAILS)
def figure_of_a_product(case: Case) -> object:
    """« Il monte à combien de watts ? »"""
    return (
        (case.scene.memory.focus or case.mention.name)
        and {"il", "elle"} & set(case.request.clause.words[:4])
        and not case.says("cart", "taken", "free", "rest", "stock")
    )


@rules.turn(QUESTIONS, into=Intent.TRACK)
def about_an_order(case: Case) -> object:
    """« La 1001, ça avance ? »"""
    return case.says("{commande}") and not case.says("{produit}")


@rules.turn(QUESTIONS | {Intent.REMARK}, into=Intent.REPLACE)
def wrong_option(case: Case) -> object:
    """« Erreur de ma part, c'est du 40 pour les espadrilles »."""
    request = case.request
    states = case.says("stating_option") or (case.mention.options and not case.says("other_words", "{produit}"))
    return case.scene.cart and request.corrects and states and not request.asks


@rules.turn(Intent.DISCOUNT, into=Intent.SEARCH)
def budget(case: Case) -> object:
    """« Un cadeau à 10 € maxi », or « et si je monte à 50 € ? » after a search."""
    return (
        case.request.budget
        and (case.last is Intent.SEARCH or case.says("whole_shop"))
        and not case.says("discount", "take")
    )


@rules.turn(ANY, into=Intent.DISCOUNT)
def percentage_off(case: Case) -> object:
    """« Vous me le faites à -50 % ? »"""
    return case.says("minus") and "pourcent" in case.request.clause.words


@rules.turn({Intent.DETAILS, Intent.COMPARE, Intent.TRACK}, into=Intent.SEARCH)
def which_to_choose(case: Case) -> object:
    """« Quel casque me conseillez-vous ? » compares nothing yet."""
    named = sum(bool(mention.name) for mention in case.request.mentions)
    asks_advice = case.request.intent is Intent.COMPARE and case.says("advice") and named < 2
    is_open = case.says("which_kind") and not case.says("parcel", "{commande}") and not case.scene.memory.shown
    return asks_advice or is_open


@rules.turn(QUESTIONS, into=Intent.FAQ)
def sizing(case: Case) -> object:
    """« Vos chaussures taillent grand ? », where the FAQ says."""
    return case.says("sizing") and questions.has_terms_for(case.scene, case.request)


@rules.turn(Intent.CHECKOUT, into=Intent.FAQ)
def how_to_pay(case: Case) -> object:
    """« On paie comment ? », with nothing to pay for."""
    asks = case.request.asks or case.says("how_to_pay")
    return asks and not case.scene.cart and questions.has_terms_for(case.scene, case.request)


@rules.turn(Intent.TRACK, into=Intent.FAQ)
def delivery_of_recap(case: Case) -> object:
    """« Je la reçois quand ? », of an order that is not yet placed."""
    return case.scene.turn.pending and not case.says("{commande}", "tracking")


@rules.turn(Intent.FAQ, into=Intent.STOCK)
def how_many(case: Case) -> object:
    """« Combien d'enceintes demeurent en magasin ? », or « quand la recevrez-vous de nouveau ? »"""
    return case.says("how_many") and not case.says("delivery")


@rules.turn(Intent.VIEW_CART, into=Intent.FAQ)
def delivery_cost(case: Case) -> object:
    """« Quel est le montant des frais de port ? », with nothing to deliver."""
    return not case.scene.cart and case.says("delivery")


@rules.turn(Intent.SEARCH, into=Intent.FAQ)
def returning(case: Case) -> object:
    """« Pourrai-je rendre un chapeau qui ne m'irait pas ? »"""
    return case.request.asks and case.says("return", "refund")


@rules.turn(Intent.FAQ, into=Intent.TRACK)
def own_delivery(case: Case) -> object:
    """« Faites le point sur mes livraisons »."""
    is_own = case.says("my_order") or case.message_says("past_order")
    return is_own and case.says("tracking") and not case.request.condition


@rules.turn(Intent.FAQ, into=Intent.SEARCH)
def goods_not_terms(case: Case) -> object:
    """« Vous auriez une tenue ? », of which the FAQ says nothing."""
    request = case.request
    if case.says("has_goods") and not case.says("delivery"):
        return True
    return case.says("browse") and not subject_words(request.text) and not questions.has_terms_for(case.scene, request)


@rules.turn(
    {Intent.IDENTITY, Intent.SEARCH, Intent.STOCK, Intent.DETAILS, Intent.UNKNOWN, Intent.OFF_TOPIC}, into=Intent.HUMAN
)
def real_person(case: Case) -> object:
    """« Je peux avoir une vraie personne ? »"""
    is_identity = case.request.intent is Intent.IDENTITY
    if is_identity and case.says("or"):
        return False
    return case.says("person") and (case.says("contact") or (is_identity and case.says("want", "polite")))


@rules.turn(IDLE | {Intent.KEEP, Intent.HESITATE}, into=Intent.HUMAN)
def adviser_accepted(case: Case) -> object:
    """« Un conseiller, oui, pourquoi pas », when one has just been offered."""
    is_offered = case.scene.memory.adviser_offered_in == case.scene.now - 1
    return is_offered and case.says("person") and case.says("accepting", "yes") and not case.says("not_that")


@rules.turn(Intent.FAQ, into=Intent.REMARK)
def story(case: Case) -> object:
    """« J'ai ouvert le colis » asks nothing about opening hours."""
    return case.says("bought") and not case.request.asks and not case.says("knowing", "want", "supposing")
