"""Whether a request is about the cart, or about an order already placed."""

from decimal import Decimal

from atelier_son.engine.context.rules import Case, Rules
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.intents import CHANGES, QUESTIONS, REMOVALS, UNPLACED, Intent
from atelier_son.engine.language.mentions import Link
from atelier_son.store.search.french import is_number

rules = Rules()


@rules.turn(REMOVALS, into=Intent.COMPLAINT)
def breakdown(case: Case) -> object:
    """« La veilleuse ne joue plus » denies what the product does, not that it is wanted."""
    return (
        case.says("product_fails")
        and not case.says(*VERBS, "cancel", "no_more", "tempted")
        and not case.message_says("remove")
    )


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


@rules.turn(QUESTIONS | UNPLACED | {Intent.FAQ}, into=Intent.AFTER_SALE)
def cancelling_a_numbered_order(case: Case) -> object:
    """« La 1002, peut-on l'annuler ? » asks for it, where « peut-on annuler une commande ? » does not."""
    asks = case.says("cancel", "return", "refund") and not case.says("negation") and not case.request.condition
    return asks and case.message_says("{commande}")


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
    return case.held.offers


@rules.turn(Intent.AFTER_SALE, into=Intent.FAQ)
def right_to_cancel(case: Case) -> object:
    """« Je pourrai annuler ma commande après ? », under a recap."""
    is_ahead = case.says("supposing") and case.request.asks and not case.says("placed") and not _is_placed(case)
    return case.scene.had_recap and is_ahead


@rules.turn(Intent.AFTER_SALE, into=Intent.DENY)
def cancellation_of_recap(case: Case) -> object:
    """« Annulez la commande », under a recap."""
    return case.scene.had_recap and case.says("cancel") and not case.says("placed") and not _is_placed(case)


@rules.turn({Intent.ADD, Intent.UNKNOWN}, into=Intent.CHECKOUT)
def ordering_what_is_held(case: Case) -> object:
    """« Je veux le commander », of what is already in the cart."""
    if not (case.says("ordering") and case.says("checkout", "finished")) or case.says("more"):
        return False
    item = case.meant.item
    held = case.scene.cart.get(item.sku) if item else None
    return held and (case.mention.quantity is None or (case.mention.definite and case.mention.quantity == held))


@rules.turn(Intent.CHECKOUT, into=Intent.ADD)
def ordering_what_was_seen(case: Case) -> object:
    """« Je la commande », of a product that is not yet in the cart."""
    focus = case.scene.memory.focus
    return case.says("ordering") and case.last in QUESTIONS | {Intent.ADD} and focus and not case.scene.cart


@rules.turn(Intent.FAQ, into=Intent.CHECKOUT)
def address_of_recap(case: Case) -> object:
    """« C'est livré à quelle adresse ? » is answered by the recap."""
    return case.scene.turn.pending and "quelle adresse" in case.request.text


@rules.turn(Intent.SET_QUANTITY, into=Intent.CLEAR)
def cart_to_zero(case: Case) -> object:
    """« Remettez mon panier à zéro »."""
    return case.says("cart") and case.mention.quantity == 0 and not case.says("{produit}")


@rules.turn(Intent.DISCOUNT, into=Intent.ADD)
def named_by_its_price(case: Case) -> object:
    """« Je prendrai le casque à 89 € » haggles over nothing, if that is its price."""
    if not case.says("take", "add", "put", "want") or case.says("discount") or case.request.asks:
        return False
    item = case.meant.item
    return item and item.price in (Decimal(word) for word in case.request.clause.words if is_number(word))


@rules.turn(Intent.AFFIRM, into=Intent.ADD)
def deal(case: Case) -> object:
    """« Vendu ! », of the product just asked about."""
    memory = case.scene.memory
    is_asked_about = case.last in QUESTIONS and memory.focus and not memory.wishes and not case.scene.had_recap
    return case.says("deal") and case.alone and is_asked_about


@rules.turn({Intent.DETAILS, Intent.STOCK}, into=Intent.VIEW_CART)
def what_is_left(case: Case) -> object:
    """« Que contient-il à présent ? » once the cart is emptied, or « il me reste quoi ? » after any change."""
    return case.mention.is_empty and (case.last is Intent.CLEAR or (case.last in CHANGES and case.says("left_to_me")))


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
    is_looking = is_looking or case.says("they_want", "owning")
    if not case.says("want") or is_looking:
        return False
    is_plain = mention.name and len(case.message) == len(request.mentions) == 1 and not case.says("other_words")
    return is_precise or (is_plain and not mention.qualifiers and case.meant.item)


@rules.turn({Intent.PRICE, Intent.DETAILS} | UNPLACED, into=Intent.VIEW_CART)
def running_total(case: Case) -> object:
    """« Ça donne combien ? », right after a change."""
    is_about_nothing = case.mention.is_empty and not case.says("other_words", "subject", "feature", "per_unit", "want")
    asks_price = case.request.intent is Intent.PRICE or case.says("comes_to")
    is_about_cart = (case.last in CHANGES and case.alone) or case.says("everything")
    return case.scene.cart and is_about_cart and is_about_nothing and asks_price and case.says("asking", "?")


@rules.turn(REMOVALS, into=Intent.ADD)
def one_without_another(case: Case) -> object:
    """« Le casque sans la housse, s'il vous plaît », with nothing to remove."""
    is_excepting = any(mention.link is Link.EXCEPT for mention in case.request.mentions)
    return not case.scene.cart and case.mention.name and is_excepting and not case.says("remove", "negation", "?")


@rules.turn(QUESTIONS | UNPLACED | {Intent.FAQ, Intent.TRACK}, into=Intent.VIEW_CART)
def total(case: Case) -> object:
    """« Avec le port, ça donne combien ? », or « ça fait combien ? » when no product was being asked about."""
    with_delivery = case.message_says("with_delivery") and case.message_says("asking", "sum", "comes_to", "?")
    is_sum = case.request.intent in (Intent.PRICE, Intent.FAQ) and case.says("sum")
    is_fresh = case.last not in (Intent.FAQ, *QUESTIONS)
    return case.scene.cart and not case.says("{produit}") and (with_delivery or (is_sum and is_fresh))


def _is_placed(case: Case) -> bool:
    return case.says("{commande}", "bought", "refund", "return")
