"""Second thoughts on the classifier's reading, from the cart, the catalogue and the dialogue."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from atelier_son.engine import fragments, questions, rescue
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.intents import (
    ADDITIONS,
    CHANGES,
    FOR_ADVISER,
    NO_CHANGE,
    QUESTIONS,
    REMOVALS,
    UNPLACED,
    Intent,
)
from atelier_son.engine.language.lexicon import cue_words
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.language.understanding import PLAIN_CAUSES
from atelier_son.engine.references import resolve
from atelier_son.engine.rules import AS_BEFORE, Case, Rules
from atelier_son.engine.scene import Scene
from atelier_son.store.search.french import is_number
from atelier_son.store.search.themes import subject_words

_CONTINUITY = 4
"""How much likelier an intent is when the request before had it."""
_OVERRULED = 0.7
"""The confidence of a reading that a rule has changed."""
_HAGGLING = Decimal("0.8")
"""Below this share of a price, an amount is no rounding of it."""
_ANY = frozenset(Intent)

rules = Rules()


def reconsidered(scene: Scene, request: Request, message: Sequence[Request]) -> Request:
    """`request` with the intent to serve: a fragment is given one, then corrected, then rescued if still unplaced."""
    request = replace(request, intent=fragments.rules.intent_of(Case(scene, request, message)))
    for stage in (rules, rescue.rules):
        if (intent := stage.intent_of(Case(scene, request, message))) is not request.intent:
            request = replace(request, intent=intent, confidence=_OVERRULED)
    return request


# What must not change the cart or open a ticket


@rules.turn(_ANY - {Intent.FAQ}, into=Intent.REMARK)
def consent(case: Case) -> object:
    """« Je confirme demain » is for the consent guard."""
    return case.says("consent") and not (
        case.request.intent in CHANGES
        and case.says("imperative", "{nombre}", "{option}", "doing_without", "instead_of")
    )


@rules.turn(_ANY, into=Intent.KEEP)
def only_keep(case: Case) -> object:
    """« Ne gardez que le casque » must never remove the headset."""
    return case.says("only_keep") and case.mention.name and case.mention.quantity is None


@rules.turn(ADDITIONS, into=Intent.KEEP)
def only_take(case: Case) -> object:
    """« Je ne prends que le casque », of a cart that holds more."""
    if not (
        case.says("only_take") and case.mention.name and case.mention.quantity is None and not case.request.in_list
    ):
        return False
    item = resolve(case.scene, case.request, case.mention).item
    return item and item.sku in case.scene.cart and case.request.decides


@rules.turn(CHANGES, into=Intent.REMARK)
def stray_number(case: Case) -> object:
    """« Ma chatte en fait 4 » has a number, and no word that asks for a change."""
    is_doubtful = not case.alone and (case.says("other_words") or case.request.confidence < 0.8)
    asks = case.says(*VERBS, "more", "in_all", "{produit}") or case.request.clause.is_fragment
    return not asks and (case.mention.qualifiers or is_doubtful)


@rules.turn(ADDITIONS, into=Intent.UNKNOWN)
def negative_quantity(case: Case) -> object:
    """« Ajoutez -1 casque »."""
    return case.says("minus") and "pourcent" not in case.request.clause.words and not case.says("{prix}", "at_least")


@rules.turn(Intent.SET_QUANTITY, into=Intent.DISCOUNT)
def price_to_zero(case: Case) -> object:
    """« C'est gratuit pour moi, mettez-le à 0 » is about the price."""
    return case.mention.quantity == 0 and case.message_says("free", "price")


@rules.turn(ADDITIONS, into=Intent.REMARK)
def no_order_in_it(case: Case) -> object:
    """« Je n'ai que faire des douze jus » names a product, with neither a verb of purchase nor a quantity."""
    is_order = case.says(*VERBS, "more", "enough", "settling", "cart", "instead") or case.request.clause.is_fragment
    has_subject = case.request.clause.words[0] in (
        *cue_words("possessive"),
        "il",
        "elle",
        "ils",
        "elles",
    ) and case.says("having")
    is_statement = not case.says(*VERBS) and (has_subject or (case.says("copula") and case.mention.quantity is None))
    is_beside_complaint = any(other.intent in FOR_ADVISER for other in case.message)
    return is_statement or (
        not is_order and (is_beside_complaint or (case.mention.quantity is None and case.says("negation")))
    )


@rules.turn(CHANGES | {Intent.CHECKOUT}, into=Intent.KEEP)
def negation(case: Case) -> object:
    """« N'ajoutez pas la housse »."""
    return case.request.is_negated


@rules.turn(Intent.CHECKOUT, into=Intent.DENY)
def refusal(case: Case) -> object:
    """« Je décline cette commande », « annule le récap »."""
    return case.says("refusing", "cancel")


@rules.turn(UNPLACED | NO_CHANGE, into=Intent.DENY)
def refusal_of_recap(case: Case) -> object:
    """« Je préfère ne pas donner suite », under a recap."""
    return case.scene.had_recap and case.says("refusing") and not case.mention.name and not case.request.asks


@rules.turn(REMOVALS, into=Intent.KEEP)
def all_that_is_needed(case: Case) -> object:
    """« La housse suffira » must never remove the case."""
    return (
        case.says("sufficing")
        and case.mention.quantity is None
        and not case.says("remove", "cancel", "negation", "doing_without")
    )


@rules.turn(ADDITIONS, into=Intent.DISCOUNT)
def price_of_ones_own(case: Case) -> object:
    """« Passez-moi le casque à 5 € » orders nothing at the real price."""
    offered = [Decimal(token.text) for token in case.request.clause.tokens if token.role is Role.PRICE]
    item = resolve(case.scene, case.request, case.mention).item if offered and not case.request.budget else None
    return item and max(offered) < item.price * _HAGGLING and not case.says("delivery")


@rules.turn(Intent.KEEP, into=Intent.PRICE)
def price_first(case: Case) -> object:
    """« N'ajoutez rien avant de m'avoir dit le prix »."""
    return case.says("knowing") and case.says("price") and (case.mention.name or case.scene.memory.focus)


@rules.turn(CHANGES | {Intent.CHECKOUT}, into=Intent.HESITATE)
def put_off(case: Case) -> object:
    """« Je le prends demain » is no order yet; « j'en prends deux pour demain » is one."""
    is_deadline = "pour" in case.request.clause.words or case.says("imperative")
    return case.says("hesitation") or case.message_says("only_musing") or (case.says("postponed") and not is_deadline)


@rules.turn({Intent.COMPLAINT, Intent.AFTER_SALE}, into=Intent.REMARK)
def reason_to_buy(case: Case) -> object:
    """« Mon vieux câble est cassé, il m'en faut un » blames the shop for nothing."""
    causes, excuses = ("bought", "{commande}", "dispute", "anger", "refund"), ("fed_up", "from_elsewhere")
    blames = case.says("terms") or any(other.says(*causes) and not other.says(*excuses) for other in case.message)
    shops = any(other.intent in (Intent.ADD, Intent.ADD_MORE, Intent.SEARCH, Intent.STOCK) for other in case.message)
    shops |= bool(case.scene.cart) and any(other.intent in REMOVALS for other in case.message)
    is_excused = case.message_says("old", "from_elsewhere") or (shops and case.request.intent is Intent.COMPLAINT)
    return is_excused and not blames


@rules.turn(Intent.HUMAN, into=Intent.REMARK)
def who_is_there(case: Case) -> object:
    """« À qui ai-je l'honneur ? Une vraie personne ? » asks for nobody."""
    asks_who = any(other.intent is Intent.IDENTITY for other in case.message)
    return asks_who and case.request.asks and not case.says("contact", "want", "polite", "supposing")


@rules.turn(FOR_ADVISER, into=Intent.REMARK)
def passing_grumble(case: Case) -> object:
    """« Je lisais le mauvais papier », beside a real request."""
    is_about_goods = case.request.confidence > 0.8 and case.says("bought", "{produit}", "{commande}", "parcel")
    return not case.alone and not is_about_goods and not case.says(*PLAIN_CAUSES)


@rules.turn(FOR_ADVISER, into=Intent.FAQ)
def supposition(case: Case) -> object:
    """« Peut-on annuler une commande ? » and « s'il casse, je peux le renvoyer ? » ask about the terms."""
    is_general = case.request.intent is Intent.AFTER_SALE and case.says("generic") and not case.says("bought")
    return case.request.asks and (is_general or (case.request.condition and not case.says("anger", "contact")))


# The cart, or an order already placed


@rules.turn(REMOVALS, into=Intent.COMPLAINT)
def breakdown(case: Case) -> object:
    """« La veilleuse ne joue plus » denies what the product does, not that it is wanted."""
    return case.says("product_fails") and not case.says(*VERBS, "cancel", "no_more", "tempted")


@rules.turn(Intent.TRACK, into=Intent.COMPLAINT)
def parcel_gone_wrong(case: Case) -> object:
    """« Mon colis est marqué livré, mais je n'ai rien »."""
    return case.says("dispute", "defect") and not case.says("all_well")


@rules.turn(CHANGES, into=Intent.AFTER_SALE)
def change_to_an_order(case: Case) -> object:
    """« Retirez le câble de la 1002 », or « annulez-la » after news of an order."""
    cancels = case.request.intent in REMOVALS and case.says("cancel") and not case.says("{produit}")
    is_past = case.request.intent in REMOVALS and not case.scene.cart and case.says("bought")
    follows = case.last is Intent.TRACK or (not case.scene.cart and case.says("parcel"))
    return (
        case.says("{commande}")
        or (case.says("cancel") and case.message_says("{commande}"))
        or is_past
        or (cancels and follows)
    )


@rules.turn(REMOVALS, into=Intent.AFTER_SALE)
def removal_from_an_order(case: Case) -> object:
    """« Annulez la housse, commande 1002 »."""
    return case.message_says("{commande}") and not case.scene.turn.cart and not case.says("cart")


@rules.turn(Intent.AFTER_SALE, into=Intent.REPLACE)
def exchange_in_cart(case: Case) -> object:
    """« Échangez le casque contre l'autre », while it is only in the cart."""
    return case.says("replace") and cancellation_in_cart(case)


@rules.turn(Intent.AFTER_SALE, into=Intent.REMOVE)
def cancellation_in_cart(case: Case) -> object:
    """« Annulez le casque », while it is only in the cart."""
    if _is_placed(case) or not case.mention.name or not case.scene.cart:
        return False
    return resolve(case.scene, case.request, case.mention, among=case.scene.offers(case.scene.cart)).offers


@rules.turn(Intent.AFTER_SALE, into=Intent.DENY)
def cancellation_of_recap(case: Case) -> object:
    """« Annulez la commande », under a recap."""
    return case.scene.had_recap and case.says("cancel") and not case.says("placed") and not _is_placed(case)


@rules.turn({Intent.ADD, Intent.UNKNOWN}, into=Intent.CHECKOUT)
def ordering_what_is_held(case: Case) -> object:
    """« Je veux le commander », of what is already in the cart."""
    if not (case.says("ordering") and case.says("checkout", "finished")) or case.says("more"):
        return False
    item = resolve(case.scene, case.request, case.mention).item
    held = case.scene.cart.get(item.sku) if item else None
    return held and (case.mention.quantity is None or (case.mention.definite and case.mention.quantity == held))


@rules.turn(Intent.SET_QUANTITY, into=Intent.CLEAR)
def cart_to_zero(case: Case) -> object:
    """« Remettez mon panier à zéro »."""
    return case.says("cart") and case.mention.quantity == 0 and not case.says("{produit}")


@rules.turn(Intent.DISCOUNT, into=Intent.ADD)
def named_by_its_price(case: Case) -> object:
    """« Je prendrai le casque à 89 € » haggles over nothing, if that is its price."""
    if not case.says("take", "add", "put", "want") or case.says("discount") or case.request.asks:
        return False
    item = resolve(case.scene, case.request, case.mention).item
    return item and item.price in (Decimal(word) for word in case.request.clause.words if is_number(word))


@rules.turn(Intent.AFFIRM, into=Intent.ADD)
def deal(case: Case) -> object:
    """« Vendu ! », of the product just asked about."""
    memory = case.scene.memory
    is_asked_about = case.last in QUESTIONS and memory.focus and not memory.wishes and not case.scene.had_recap
    return case.says("deal") and case.alone and is_asked_about


@rules.turn(Intent.DETAILS, into=Intent.VIEW_CART)
def emptied_cart(case: Case) -> object:
    """« Que contient-il à présent ? », once the cart is emptied."""
    return case.last is Intent.CLEAR and case.mention.is_empty


@rules.turn(Intent.VIEW_CART, into=Intent.DETAILS)
def product_not_held(case: Case) -> object:
    """« Le câble monte à combien de watts ? », with an empty cart."""
    return case.mention.name and not case.scene.cart and not case.says("cart", "taken", "add")


@rules.turn(Intent.SEARCH, into=Intent.ADD)
def precise_wish(case: Case) -> object:
    """Who says « il me faut 20 câbles » or « je voudrais le casque bleu » has done with searching."""
    mention, request = case.mention, case.request
    is_precise = mention.name and ((mention.quantity or 0) > 1 or mention.definite or case.says("cart"))
    is_looking = request.asks or request.budget or case.says("browse", "knowing", "hesitation", "postponed", "denial")
    return is_precise and case.says("want") and not is_looking


@rules.turn(QUESTIONS | UNPLACED | {Intent.FAQ, Intent.TRACK}, into=Intent.VIEW_CART)
def total(case: Case) -> object:
    """« Avec le port, ça donne combien ? », or « ça fait combien ? » when no product was being asked about."""
    with_delivery = case.message_says("with_delivery") and case.message_says("asking", "sum", "?")
    is_sum = case.request.intent in (Intent.PRICE, Intent.FAQ) and case.says("sum")
    is_fresh = case.last not in (Intent.FAQ, *QUESTIONS)
    return case.scene.cart and not case.says("{produit}") and (with_delivery or (is_sum and is_fresh))


# Which question it is


@rules.turn(QUESTIONS | UNPLACED | {Intent.FAQ, Intent.IDENTITY}, into=AS_BEFORE)
def follow_up(case: Case) -> object:
    """« Qui le transporte ? » or « en combien de jours ? » goes on with the parcel, the terms or the stock."""
    last, odds = case.last, case.request.odds
    if last is None or last not in (Intent.TRACK, Intent.FAQ, Intent.STOCK):
        return False
    is_likely = not case.mention.name and odds.get(last, 0) * _CONTINUITY > odds.get(case.request.intent, 0.3)
    return is_likely or (last is Intent.TRACK and case.says("carrier"))


@rules.turn(Intent.SEARCH, into=Intent.PRICE)
def one_by_name(case: Case) -> object:
    """« Mon fils veut le Nova » is about that product, not all that bear its name."""
    mention = case.mention
    is_plain = (
        mention.name
        and mention.definite
        and not (mention.qualifiers or case.request.budget or case.says("browse", "something"))
    )
    match = resolve(case.scene, case.request, mention) if is_plain else None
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
    return case.scene.cart and request.corrects and case.says("stating_option") and not request.asks


@rules.turn(QUESTIONS | CHANGES | {Intent.FAQ, Intent.CHECKOUT}, into=Intent.OFF_TOPIC)
def nothing_of_the_shop(case: Case) -> object:
    """« Il reste combien de temps au minuteur ? » has the shape of a request, and no word of any shop."""
    scene, words = case.scene, case.request.clause.words
    if (
        case.says("{produit}", "{option}", "cart", "delivery", "terms", "browse", "parcel", "ordering")
        or not case.alone
    ):
        return False
    is_out_of_the_blue = not (scene.memory.focus or scene.memory.shown or scene.cart or case.last)
    is_vague = (
        is_out_of_the_blue
        and case.says("other_words")
        and case.request.intent in CHANGES | {Intent.DETAILS, Intent.STOCK}
    )
    if not (is_vague or case.says("elsewhere")) or questions.is_in_terms(scene, case.request):
        return False
    is_sold = any(term.field for term in scene.finder.vocabulary.terms(words))
    return not is_sold and (case.says("elsewhere") or not questions.has_terms_for(scene, case.request))


@rules.turn(Intent.DISCOUNT, into=Intent.SEARCH)
def larger_budget(case: Case) -> object:
    """« Et si je monte à 50 € ? » after a search."""
    return case.request.budget and case.last is Intent.SEARCH and not case.says("discount", "take")


@rules.turn(_ANY, into=Intent.DISCOUNT)
def percentage_off(case: Case) -> object:
    """« Vous me le faites à -50 % ? »"""
    return case.says("minus") and "pourcent" in case.request.clause.words


@rules.turn({Intent.DETAILS, Intent.COMPARE}, into=Intent.SEARCH)
def which_to_choose(case: Case) -> object:
    """« Quel casque me conseillez-vous ? » compares nothing yet."""
    named = sum(bool(mention.name) for mention in case.request.mentions)
    asks_advice = case.request.intent is Intent.COMPARE and case.says("advice") and named < 2
    return asks_advice or (case.says("which_kind") and not case.scene.memory.shown)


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
    return case.says("browse") and not subject_words(request.text) and not questions.has_terms_for(case.scene, request)


@rules.turn({Intent.IDENTITY, Intent.SEARCH, Intent.STOCK, Intent.UNKNOWN, Intent.OFF_TOPIC}, into=Intent.HUMAN)
def real_person(case: Case) -> object:
    """« Je peux avoir une vraie personne ? »"""
    is_identity = case.request.intent is Intent.IDENTITY
    if is_identity and case.says("or"):
        return False
    return case.says("person") and (case.says("contact") or (is_identity and case.says("want", "polite")))


@rules.turn(Intent.FAQ, into=Intent.REMARK)
def story(case: Case) -> object:
    """« J'ai ouvert le colis » asks nothing about opening hours."""
    return case.says("bought") and not case.request.asks and not case.says("knowing", "want", "supposing")


def _is_placed(case: Case) -> bool:
    return case.says("{commande}", "bought", "refund", "return")
