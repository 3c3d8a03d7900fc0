"""After the sale: where a parcel is, and reaching a person."""

from functools import partial

from atelier_son.aftersale import courier, quotas
from atelier_son.aftersale.links import Page, link, payment_link
from atelier_son.aftersale.lookup import TooManyTries, find_order
from atelier_son.aftersale.withdrawal import speaks_of_withdrawing
from atelier_son.replies import support as replies
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.addressing import find_email
from atelier_son.shop.catalogue import Product
from atelier_son.shop.text import shorten
from atelier_son.tools.boundary import tool
from atelier_son.turn import Turn

_LONGEST_REASON = 300


@tool
def statut_livraison(numero_commande: str | None = None) -> Report:
    """Dit où en est une commande. À utiliser pour suivre un colis, pas pour une réclamation.

    Args:
        numero_commande: Celui que donne le client. Absent : ses commandes en cours.
    """
    turn = Turn.current()
    orders = turn.shop.store.orders
    guest = turn.customer_id is None
    tracking = partial(replies.tracking, payment_link=partial(payment_link, turn.shop))
    if not numero_commande:
        under_way = orders.under_way(turn.customer_id, turn.conversation_id)
        return tracking(under_way) if under_way else replies.nothing_under_way(guest=guest)
    named = orders.matching(numero_commande.strip())
    found = next((order for order in named if order.visible_to(turn.customer_id, turn.conversation_id)), None)
    match found or find_order(turn.shop, numero_commande, _email_given(turn), asker=turn.conversation_id):
        case TooManyTries():
            return replies.too_many_lookups()
        case None:
            return replies.order_not_found(guest=guest)
        case order:
            return tracking([order])


@tool
def escalader_vers_humain(motif: str) -> Report:
    """Ouvre un ticket pour un conseiller. À utiliser pour un remboursement, une annulation, un retour, un défaut, un
    litige, de la colère, ou si le client veut une personne ; pas pour une question sur les conditions.

    Args:
        motif: Sa demande, en une phrase.
    """
    return _hand_over(Turn.current(), motif)


def hand_over_restricted(turn: Turn, product: Product) -> Report:
    return replies.restricted(product, _hand_over(turn, replies.restricted_reason(product)))


def offer_withdrawal(turn: Turn) -> list[Report]:
    """Code reads the customer's words, so the link is given whichever model answers and whatever it calls."""
    address = link(turn.shop, Page.WITHDRAWAL)
    if not address or not turn.sells:
        return []
    handed_over = any(report.code == "ticket" for report in turn.reports)
    # While they are shopping, "annulez ma commande" is about the cart or the recap.
    is_shopping = turn.cart or any(report.kind is Kind.ACTION for report in turn.reports)
    is_asked = speaks_of_withdrawing(turn.message, handed_over=handed_over, is_shopping=bool(is_shopping))
    return [replies.withdrawal_offer(address)] if is_asked and not turn.proposed else []


def _email_given(turn: Turn) -> str:
    """The e-mail that proves an order is the last one in the customer's own words, so a model cannot try any."""
    said = [turn.message, *(message for message, _ in reversed(turn.state.historique))]
    return next(filter(None, map(find_email, said)), "")


def _hand_over(turn: Turn, reason: str) -> Report:
    tickets = turn.shop.store.tickets
    needs_one = all(ticket.closed_at for ticket in tickets.of_conversation(turn.conversation_id))
    if needs_one and not quotas.take(turn.shop, turn.quota, "tickets"):
        return replies.too_many_tickets()
    ticket, new = tickets.open(turn.conversation_id, turn.customer_id, shorten(reason, _LONGEST_REASON), turn.now)
    courier.wake(turn.shop)
    return replies.handed_over(ticket, turn.shop.config, new=new)
