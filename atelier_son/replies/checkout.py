"""What the customer reads on the way to an order."""

from collections.abc import Sequence

from atelier_son.replies.cart import bill
from atelier_son.replies.consent import phrase
from atelier_son.replies.french import money, series
from atelier_son.replies.report import Kind, Report
from atelier_son.replies.web import CHECKOUT
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.contact import country_name
from atelier_son.shop.orders import Order, Recap

_DETAILS = {
    "name": "votre nom",
    "email": "votre e-mail",
    "address": "votre adresse de livraison (rue, code postal et ville)",
}


def recap(recap: Recap, config: ShopConfig) -> Report:
    order = f"Voici le récapitulatif de votre commande :\n{bill(recap.quote, config)}"
    delivery = [
        f"- Adresse de livraison : {recap.contact.name}, {recap.contact.address}",
        f"- E-mail : {recap.contact.email}",
    ]
    terms = [f"- Conditions générales de vente : {config.terms_url}"] if config.terms_url else []
    request = f"Confirmer vaut commande avec obligation de paiement. Pour commander, écrivez {phrase(config)}."
    text = "\n".join([order, *delivery, *terms, "", request])
    return Report("recapitulatif", text, Kind.PROPOSAL, public_text=f"{order}\n\n{request}")


def placed(order: Order, config: ShopConfig, payment_link: str = "", *, is_mailed: bool = False) -> Report:
    total = money(order.quote.total, config.currency)
    stored = f"Merci ! Votre commande {order.number} est enregistrée, pour un total de {total}."
    otherwise = "La boutique vous indiquera comment la régler, hors de cette conversation."
    mail = ["Vous allez recevoir son récapitulatif par e-mail."] if is_mailed else []
    text = "\n".join([stored, *mail, how_to_pay(config, payment_link, otherwise=otherwise)])
    data = {"numero_commande": order.number, "total": f"{order.quote.total:.2f}"}
    return Report("commande_enregistree", text, Kind.ACTION, data, public_text=stored)


def how_to_pay(config: ShopConfig, payment_link: str, *, otherwise: str) -> str:
    if payment_link:
        return f"Réglez-la sous 24 heures, sans quoi elle sera annulée. Paiement sécurisé : {payment_link}"
    return config.payment_instructions or otherwise


def nothing_to_order() -> Report:
    return Report("panier_vide", "Votre panier est vide. Dites-moi quel produit y ajouter.", Kind.REFUSAL)


def held_back() -> Report:
    text = "Quand votre panier vous convient, dites-moi que vous voulez commander."
    return Report("recapitulatif_differe", text, Kind.REFUSAL)


def details_needed(missing: Sequence[str]) -> Report:
    text = f"Pour préparer votre commande, il me faut {series([_DETAILS[field] for field in missing])}."
    return Report("coordonnees_requises", text, Kind.QUESTION)


def details_disputed(fields: Sequence[str]) -> Report:
    text = f"Rien n'est commandé. Redonnez-moi {series([_DETAILS[field] for field in fields])}."
    return Report("coordonnees_contestees", text, Kind.QUESTION)


def country_not_served(config: ShopConfig) -> Report:
    served = series([country_name(code) for code in config.shipping.countries])
    text = f"Nous ne livrons pas à cette adresse. Pays desservis : {served}. Avez-vous une autre adresse de livraison ?"
    return Report("pays_non_desservi", text, Kind.QUESTION)


def too_many_orders() -> Report:
    text = (
        "Trop de commandes ont été passées aujourd'hui depuis votre connexion : rien n'est commandé. "
        "Je garde votre panier. Réessayez dans 24 heures, ou demandez-moi un conseiller."
    )
    return Report("trop_de_commandes", text, Kind.REFUSAL)


def outdated() -> Report:
    text = (
        "Votre panier, un prix ou votre adresse a changé depuis le récapitulatif : rien n'est commandé. "
        "Demandez-moi un nouveau récapitulatif."
    )
    return Report("recapitulatif_perime", text, Kind.REFUSAL, choices=(CHECKOUT,))
