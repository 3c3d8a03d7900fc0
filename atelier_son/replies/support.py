"""What the customer reads about parcels and advisers."""

from collections.abc import Callable, Sequence

from atelier_son.replies import advisers
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.orders import Order, Payment
from atelier_son.shop.text import shorten
from atelier_son.shop.tickets import Ticket

_PROOF = "Pour suivre une commande, donnez-moi dans un même message son numéro et l'e-mail utilisé pour la passer."

LOOP_REASON = "L'assistant n'a pas réussi à traiter la demande."


def tracking(orders: Sequence[Order], payment_link: Callable[[Order], str]) -> Report:
    text = "\n".join(_whereabouts(order, payment_link(order)) for order in orders)
    public_text = "\n".join(_whereabouts(order, "") for order in orders)
    return Report("suivi", text, data={"commandes": [order.number for order in orders]}, public_text=public_text)


def withdrawal_offer(link: str) -> Report:
    offer = "Pour vous rétracter d'une commande, il vous suffit de son numéro et de votre e-mail."
    return Report("retractation", f"{offer} Renoncer au contrat ici : {link}", public_text=offer)


def nothing_under_way(*, guest: bool) -> Report:
    return Report("aucune_commande", _PROOF if guest else "Vous n'avez aucune commande en cours.", Kind.REFUSAL)


def order_not_found(*, guest: bool) -> Report:
    """The same words for someone else's order as for one that does not exist."""
    advice = _PROOF if guest else "Pouvez-vous le vérifier ?"
    return Report("commande_introuvable", f"Je ne trouve pas ce numéro parmi vos commandes. {advice}", Kind.REFUSAL)


def too_many_lookups() -> Report:
    text = "Il y a eu trop d'essais. Réessayez dans une heure, ou demandez-moi un conseiller."
    return Report("trop_d_essais", text, Kind.REFUSAL)


def handed_over(ticket: Ticket, config: ShopConfig, *, new: bool) -> Report:
    text = f"J'ai ajouté votre demande au ticket {ticket.number}, déjà transmis à un conseiller."
    if new:
        hours = advisers.hours(config.opening_hours)
        text = f"J'ai transmis votre demande à un conseiller, sous le numéro {ticket.number}.{hours}"
    return Report("ticket", text, Kind.ACTION, {"ticket": ticket.number})


def too_many_tickets() -> Report:
    text = (
        "Je n'ai pas pu transmettre votre demande : trop de demandes ont été faites aujourd'hui depuis votre "
        "connexion. Réessayez dans 24 heures, ou contactez directement la boutique."
    )
    return Report("trop_de_tickets", text, Kind.REFUSAL)


def restricted(product: Product, handed_over: Report) -> Report:
    text = f"{product.label} : je ne peux pas ajouter ce produit moi-même. {handed_over.text}"
    return Report("produit_reserve", text, Kind.REFUSAL, handed_over.data, (product,))


def restricted_reason(product: Product) -> str:
    return f"Demande d'un produit réservé : {product.label} ({product.sku})."


def parcel(order: Order) -> list[str]:
    details = {"Transporteur": order.carrier, "Numéro de suivi": order.tracking}
    return [f"{label} : {value}." for label, value in details.items() if value]


def _whereabouts(order: Order, payment_link: str) -> str:
    content = shorten(", ".join(line.name for line in order.quote.lines), 100)
    sentences = [f"Votre commande {order.number}{f' ({content})' if content else ''} est {order.standing}."]
    sentences += parcel(order)
    if order.withdrawn_at:
        sentences.append("Votre rétractation est enregistrée.")
    elif payment_link:
        sentences.append(f"Pour la régler : {payment_link}")
    elif order.payment is Payment.PROCESSING:
        sentences.append("Votre banque n'a pas encore confirmé le paiement.")
    elif order.payment is Payment.FAILED:
        sentences.append("Nous n'avons pas reçu son paiement.")
    elif not order.tracking and order.is_to_ship:
        sentences.append("Elle n'a pas encore de numéro de suivi.")
    return " ".join(sentences)
