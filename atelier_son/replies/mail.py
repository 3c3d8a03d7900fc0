"""The e-mails that customers and the merchant read. They are plain text."""

import re
from dataclasses import dataclass
from datetime import datetime

from babel.dates import format_date

from atelier_son.replies.cart import bill
from atelier_son.replies.checkout import how_to_pay
from atelier_son.replies.french import money
from atelier_son.replies.support import parcel
from atelier_son.shop.clock import LOCAL_TIME
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.orders import Order, Payment, Status
from atelier_son.shop.tickets import Ticket

_RIGHT_TO_WITHDRAW = (
    "Sauf exception prévue par la loi, vous pouvez vous rétracter sans donner de motif, "
    "jusqu'à 14 jours au moins après la réception."
)


@dataclass(frozen=True)
class Letter:
    recipient: str
    subject: str
    body: str


@dataclass(frozen=True)
class Addressee:
    """The customer of an order."""

    order: Order
    config: ShopConfig
    is_on_file: bool
    """If not, the e-mail may be a stranger's, and the name and address anything at all: they are not repeated."""
    withdrawal_link: str

    def letter(self, subject: str, *paragraphs: str) -> Letter:
        name = self.order.contact.name if self.is_on_file else ""
        greeting = f"Bonjour {name}," if name else "Bonjour,"
        return _letter(self.order.contact.email, subject, self.config, greeting, *paragraphs, self.config.name)

    @property
    def delivery(self) -> str:
        contact = self.order.contact
        if self.is_on_file:
            return f"Adresse de livraison : {contact.name}, {contact.address}"
        postcodes = re.findall(r"\b[0-9]{4,5}\b", contact.address)
        postcode = f" (code postal {postcodes[-1]})" if postcodes else ""
        return f"Adresse de livraison : celle que vous avez confirmée{postcode}."

    @property
    def how_to_withdraw(self) -> str:
        if self.withdrawal_link:
            return f"{_RIGHT_TO_WITHDRAW}\nRenoncer au contrat ici : {self.withdrawal_link}"
        return f"{_RIGHT_TO_WITHDRAW} Il suffit de nous le dire en répondant à cet e-mail."


def order_receipt(to: Addressee, payment_link: str) -> Letter:
    order, config = to.order, to.config
    is_due = order.status is Status.PREPARING and order.payment in (Payment.ELSEWHERE, Payment.AWAITED)
    return to.letter(
        f"Votre commande {order.number}",
        f"Nous avons enregistré votre commande {order.number}, le {dated(order.placed_at)}.",
        bill(order.quote, config),
        to.delivery,
        how_to_pay(config, payment_link, otherwise="Nous vous indiquerons comment la régler.") if is_due else "",
        f"Conditions générales de vente : {config.terms_url}" if config.terms_url else "",
        to.how_to_withdraw,
        "" if to.is_on_file else "Si vous n'avez pas passé cette commande, ignorez cet e-mail.",
    )


def payment_receipt(to: Addressee) -> Letter:
    number, total = to.order.number, money(to.order.quote.total, to.config.currency)
    return to.letter(
        f"Paiement reçu pour votre commande {number}",
        f"Nous avons reçu votre paiement de {total} pour la commande {number}. Merci !",
    )


def shipping_notice(to: Addressee) -> Letter:
    shipped = f"Votre commande {to.order.number} est expédiée"
    return to.letter(shipped, "\n".join([f"{shipped}.", *parcel(to.order)]), to.delivery, to.how_to_withdraw)


def cancellation_notice(to: Addressee) -> Letter:
    cancelled = f"Votre commande {to.order.number} est annulée"
    if to.order.payment is Payment.FAILED:
        return to.letter(cancelled, f"{cancelled} : nous n'avons pas reçu son paiement.")
    return to.letter(cancelled, f"{cancelled}.", "Pour toute question sur un paiement, répondez à cet e-mail.")


def withdrawal_receipt(to: Addressee) -> Letter:
    order = to.order
    assert order.withdrawn_at, "it is queued with the withdrawal"
    return to.letter(
        f"Accusé de réception de votre rétractation, commande {order.number}",
        f"Nous avons reçu votre rétractation le {dated(order.withdrawn_at)}.",
        f"Vous déclarez renoncer au contrat de la commande {order.number}, passée le {day(order.placed_at)} :",
        bill(order.quote, to.config) if order.quote.lines else "",
        "Un conseiller vous écrira au sujet du retour et du remboursement. Conservez cet e-mail.",
    )


def order_alert(order: Order, config: ShopConfig, merchant: str, page: str) -> Letter:
    contact = order.contact
    return _letter(
        merchant,
        f"Nouvelle commande {order.number}, {money(order.quote.total, config.currency)}",
        config,
        f"La commande {order.number} a été passée le {dated(order.placed_at)}. Elle est {order.standing}.",
        bill(order.quote, config),
        f"Client : {contact.name} ({order.customer_id or 'invité'})\nE-mail : {contact.email}\n"
        f"Adresse de livraison : {contact.address}",
        page,
    )


def payment_alert(order: Order, config: ShopConfig, merchant: str, page: str) -> Letter:
    total = money(order.quote.total, config.currency)
    received = f"Stripe a reçu {total} pour la commande {order.number}. Elle est {order.standing}."
    return _letter(merchant, f"Paiement reçu pour la commande {order.number}", config, received, page)


def ticket_alert(ticket: Ticket, config: ShopConfig, merchant: str, page: str) -> Letter:
    opened = f"Le ticket {ticket.number} a été ouvert le {dated(ticket.opened_at)}."
    about = f"Client : {ticket.customer_id or 'invité'}\nMotif : {ticket.reason}"
    return _letter(merchant, f"Nouveau ticket {ticket.number}", config, opened, about, page)


def day(moment: datetime) -> str:
    return format_date(moment.astimezone(LOCAL_TIME), "long", locale="fr")


def dated(moment: datetime) -> str:
    """`2 janvier 2027 à 11 h 05 (heure de Paris)`."""
    return f"{day(moment)} à {moment.astimezone(LOCAL_TIME):%H h %M} (heure de Paris)"


def _letter(recipient: str, subject: str, config: ShopConfig, *paragraphs: str) -> Letter:
    return Letter(recipient, f"{config.name} : {subject}", "\n\n".join(filter(None, paragraphs)) + "\n")
