"""What sounds like an order or a complaint, and must neither change the cart nor open a ticket."""

from decimal import Decimal

from atelier_son.engine.context.rules import ANY, AS_BEFORE, Case, Rules
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.intents import ADDITIONS, CHANGES, FOR_ADVISER, NO_CHANGE, REMOVALS, UNPLACED, Intent
from atelier_son.engine.language.lexicon import word_class
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.language.understanding import PLAIN_CAUSES

_HAGGLING = Decimal("0.8")
"""Below this share of a price, an amount is no rounding of it."""

rules = Rules()


@rules.turn(ANY - {Intent.FAQ}, into=Intent.REMARK)
def consent(case: Case) -> object:
    """« Je confirme demain » is for the consent guard."""
    return case.says("consent") and not (
        case.request.intent in CHANGES
        and case.says("imperative", "{nombre}", "only", "{option}", "doing_without", "instead_of")
    )


@rules.turn(ANY, into=Intent.KEEP)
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
    item = case.meant.item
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
        *word_class("possessive"),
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


@rules.turn(Intent.ADD, into=Intent.PRICE)
def wish_of_another(case: Case) -> object:
    """« Mon petit-fils voudrait un casque sans fil » tells what to look at."""
    is_opposed = any(other.intent is Intent.DENY or other.clause.link == "mais" for other in case.message)
    is_loose = case.mention.name and (is_opposed or (case.mention.quantity == 1 and not case.scene.cart))
    return case.says("they_want") and is_loose and not case.message_says("add", "put", "take", "ordering")


@rules.turn(ADDITIONS, into=AS_BEFORE)
def same_figure_of_another(case: Case) -> object:
    """« Donnez-moi aussi celui du support », after a price."""
    return case.last in (Intent.PRICE, Intent.STOCK) and case.says("that_of") and not case.says("add", "take", "cart")


@rules.turn(ADDITIONS, into=Intent.DETAILS)
def is_it_needed(case: Case) -> object:
    """« Faut-il un moulinet en plus ? »"""
    return case.request.clause.question and case.says("must") and not case.says("cart") and case.scene.memory.focus


@rules.turn(ADDITIONS, into=Intent.REMARK)
def hearsay(case: Case) -> object:
    """« Vous m'aviez conseillé le casque bleu »."""
    return case.says("hearsay") and not case.says(*VERBS, "more", "pointing") and not case.request.clause.is_fragment


@rules.turn(CHANGES | {Intent.CHECKOUT}, into=Intent.KEEP)
def negation(case: Case) -> object:
    """« N'ajoutez pas la housse »."""
    return case.request.is_negated


@rules.turn(Intent.CHECKOUT, into=Intent.DENY)
def refusal(case: Case) -> object:
    """« Je décline cette commande », « annule le récap »."""
    return case.says("refusing", "cancel")


@rules.turn(UNPLACED | NO_CHANGE | {Intent.REMOVE}, into=Intent.DENY)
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
    item = case.meant.item if offered and not case.request.budget else None
    return item and max(offered) < item.price * _HAGGLING and not case.says("delivery")


@rules.turn(Intent.KEEP, into=Intent.PRICE)
def price_first(case: Case) -> object:
    """« N'ajoutez rien avant de m'avoir dit le prix »."""
    return case.says("knowing") and case.says("price") and (case.mention.name or case.scene.memory.focus)


@rules.turn(CHANGES | {Intent.CHECKOUT}, into=Intent.HESITATE)
def put_off(case: Case) -> object:
    """« Je le prends demain » is no order yet; « j'en prends deux pour demain » is one."""
    is_deadline = "pour" in case.request.clause.words or case.says("imperative")
    is_for_later = case.message_says("hesitation") and "prendrai" in case.request.clause.words
    return (
        is_for_later
        or case.says("hesitation")
        or case.message_says("only_musing")
        or (case.says("postponed") and not is_deadline)
    )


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
    return not case.alone and not is_about_goods and not case.says(*PLAIN_CAUSES) and not case.message_says("anger")


@rules.turn(FOR_ADVISER, into=Intent.FAQ)
def supposition(case: Case) -> object:
    """« Peut-on annuler une commande ? » and « s'il casse, je peux le renvoyer ? » ask about the terms."""
    is_general = case.request.intent is Intent.AFTER_SALE and case.says("generic") and not case.says("bought")
    is_about_terms = case.says("terms_of_return") and not case.message_says("bought", "{commande}", "anger")
    is_supposed = case.request.condition and not case.says("anger", "contact")
    return is_about_terms or (case.request.asks and (is_general or is_supposed))
