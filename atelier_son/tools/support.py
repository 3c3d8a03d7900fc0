"""After the sale: where a parcel is, and reaching a person."""

from datetime import timedelta

from atelier_son.replies import support as replies
from atelier_son.replies.report import Report
from atelier_son.shop.addressing import find_email
from atelier_son.shop.catalogue import Product
from atelier_son.shop.orders import serial_of
from atelier_son.shop.text import shorten
from atelier_son.tools.boundary import tool
from atelier_son.turn import Turn

_LOOKUPS_AN_HOUR = 8
_LONGEST_REASON = 300


@tool
def statut_livraison(numero_commande: str | None = None) -> Report:
    """Dit où en est une commande du client. À utiliser pour suivre un colis ; pas pour une réclamation.
    Renvoie l'état, le transporteur et le numéro de suivi.

    Args:
        numero_commande: Le numéro donné par le client. Sans numéro : toutes ses commandes en cours.
    """
    turn = Turn.current()
    orders = turn.shop.store.orders
    guest = turn.customer_id is None
    if not numero_commande:
        under_way = orders.under_way(turn.customer_id, turn.conversation_id)
        return replies.tracking(under_way) if under_way else replies.nothing_under_way(guest=guest)
    # The e-mail that proves an order is read from the customer's own words, so a model cannot try any.
    email = find_email(turn.message)
    if email and not _may_look_up(turn, numero_commande):
        return replies.too_many_lookups()
    for order in orders.matching(numero_commande.strip()):
        if order.visible_to(turn.customer_id, turn.conversation_id, email):
            return replies.tracking([order])
    return replies.order_not_found(guest=guest)


@tool
def escalader_vers_humain(motif: str) -> Report:
    """Transmet la conversation à un conseiller. À utiliser pour un remboursement, une annulation, un retour, un
    défaut, un litige, de la colère, ou si le client demande une personne ; pas pour une question sur les conditions
    de la boutique. Renvoie le numéro du ticket.

    Args:
        motif: La demande du client, en une phrase, pour le conseiller.
    """
    return _hand_over(Turn.current(), motif)


def hand_over_restricted(turn: Turn, product: Product) -> Report:
    return replies.restricted(product, _hand_over(turn, replies.restricted_reason(product)))


def _hand_over(turn: Turn, reason: str) -> Report:
    tickets = turn.shop.store.tickets
    ticket, new = tickets.open(turn.conversation_id, turn.customer_id, shorten(reason, _LONGEST_REASON), turn.now)
    return replies.handed_over(ticket, turn.shop.config, new=new)


def _may_look_up(turn: Turn, number: str) -> bool:
    """Limits guessing, both of the numbers of one e-mail and of the e-mail of one number."""
    keys = (f"lookup-by:{turn.conversation_id}", f"lookup-of:{serial_of(number) or number.strip().upper()[:40]}")
    attempts = turn.shop.store.attempts
    return all(attempts.allow(key, limit=_LOOKUPS_AN_HOUR, per=timedelta(hours=1), now=turn.now) for key in keys)
