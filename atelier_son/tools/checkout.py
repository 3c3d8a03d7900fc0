"""Ordering, in two steps: a recap, then the order that the customer's consent allows."""

from pydantic import TypeAdapter

from atelier_son.aftersale import courier, links, mail, quotas
from atelier_son.aftersale.payment import means_of_payment
from atelier_son.replies import cart as cart_replies
from atelier_son.replies import checkout as replies
from atelier_son.replies import consent as consent_replies
from atelier_son.replies.report import Kind, Report
from atelier_son.shop import cart
from atelier_son.shop.contact import is_in
from atelier_son.shop.orders import Order, Recap, quote
from atelier_son.store.orders import Outdated
from atelier_son.tools.boundary import tool
from atelier_son.turn import Call, Turn

RECAP = TypeAdapter(Recap)


@tool
def preparer_commande() -> Report:
    """Montre le récapitulatif à confirmer, sans rien enregistrer. À utiliser si le client veut commander ou payer."""
    turn = Turn.current()
    config = turn.shop.config
    if _has_refused_request(turn):
        return replies.held_back()
    items = turn.cart_items()
    if not items:
        return replies.nothing_to_order()
    if refusal := cart.first_refusal(items, limit=config.max_quantity):
        return cart_replies.no_longer_possible(refusal)
    contact = turn.contact
    served = is_in(config.shipping.countries, contact.address)
    turn.state.coordonnees_attendues = bool(contact.missing) or not served
    if turn.state.coordonnees_attendues:
        turn.decided = True
        return replies.details_needed(contact.missing) if served else replies.country_not_served(config)
    recap = Recap(quote(items, config.shipping), contact)
    report = replies.recap(recap, config)
    turn.propose(Call(confirmer_commande.name), report.text, RECAP.dump_python(recap, mode="json"))
    return report


def _refuse_unconfirmed() -> Report:
    """An order has no preview of its own: `preparer_commande` is what shows it."""
    turn = Turn.current()
    return consent_replies.missing(turn.shop.config, recap_waits=turn.pending is not None, sells=True)


@tool(consent=_refuse_unconfirmed, spends_consent=True)
def confirmer_commande() -> Report:
    """Enregistre la commande. À utiliser seulement sur la phrase de confirmation, après le récapitulatif."""
    turn = Turn.current()
    assert turn.consent is not None, "the consent gate lets no other call through"
    if not quotas.take(turn.shop, turn.quota, "orders"):
        turn.void_proposal()
        return replies.too_many_orders()
    recap = RECAP.validate_python(turn.consent.proposal.terms)
    unchanged = recap.quote.quantities == turn.cart and recap.contact == turn.contact
    place, payment = turn.shop.store.orders.place, means_of_payment(turn.shop, recap.quote.total)
    outcome = place(recap, turn.consent, turn.customer_id, turn.shop.config, payment) if unchanged else Outdated()
    if isinstance(outcome, Order):
        return announce(turn, outcome)
    quotas.give_back(turn.shop, turn.quota, "orders")
    turn.void_proposal()
    return replies.outdated() if isinstance(outcome, Outdated) else cart_replies.no_longer_possible(outcome)


def announce(turn: Turn, order: Order) -> Report:
    """Empties the cart that became `order`, and tells the customer. No mail or payment service is waited for."""
    shop = turn.shop
    turn.forget_proposal()
    turn.set_cart({})
    courier.wake(shop)
    is_mailed = mail.reaches_customer(shop, order)
    return replies.placed(order, shop.config, links.payment_link(shop, order), is_mailed=is_mailed)


def _has_refused_request(turn: Turn) -> bool:
    """Whether the last word on some product, in this turn, was a refusal."""
    last = {product.sku: report for report in turn.reports for product in report.products}
    return any(report.kind is Kind.REFUSAL for report in last.values())
