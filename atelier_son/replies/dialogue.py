"""What the embedded engine says in its own voice: questions, courtesies, and reasons for the adviser."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from atelier_son.replies import advisers
from atelier_son.replies.french import money, series
from atelier_son.replies.products import listing, variant_name
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.text import shorten
from atelier_son.store.search import Offer

_ADVISER = "Je veux parler à un conseiller"
_OR_ADVISER = "Donnez-moi son nom ou sa référence, ou demandez-moi un conseiller."
_MOST_CHOICES = 8
_QUOTED = 220
_COURTESIES = {
    "greeting": "Comment puis-je vous aider ?",
    "thanks": "Avec plaisir. Je reste à votre disposition.",
    "goodbye": "Merci de votre visite, et à bientôt.",
    "checkout": "Très bien. Votre panier est vide : je reste à votre disposition.",
    "affirm": "Très bien. Que puis-je faire pour vous ?",
}
_REASONS = {
    "human": "Le client demande un conseiller",
    "complaint": "Réclamation",
    "after_sale": "Demande sur une commande passée",
    "accepted": "Le client accepte l'aide d'un conseiller",
    "misunderstood": "Plusieurs messages incompris",
}


def which_one(offers: Sequence[Offer], more: int, missing: Sequence[str], config: ShopConfig) -> Report:
    opening = f"{_lacking(missing)}Plusieurs produits correspondent :"
    question = f"{f'Il y en a {more} de plus. ' * bool(more)}Lequel voulez-vous ?"
    text = f"{opening}\n{listing(offers, config.currency, described=False)}\n{question}"
    report = _question("produit_a_preciser", text, [offer.name for offer in offers], offers)
    return replace(report, caption=f"{opening}\n{question}")


def which_variant(offer: Offer, missing: Sequence[str], config: ShopConfig) -> Report:
    """Asks for the options that are still open, and offers the values of the first."""
    open_options = {option: values for option, values in offer.options.items() if len(values) > 1}
    asked = series([option.lower() for option in open_options]) or "la version"
    choices = next(iter(open_options.values()), [variant_name(item) for item in offer.items])
    question = f"Quel est votre choix ({asked}) ?"
    text = f"{_lacking(missing)}{listing([offer], config.currency, described=False)}\n{question}"
    return replace(_question("variante_a_preciser", text, choices, [offer]), caption=_lacking(missing) + question)


def shall_i(offer: Offer, action: str, quantity: int | None, missing: Sequence[str], config: ShopConfig) -> Report:
    if action == "remove":
        question = f"Voulez-vous que {f'j’en retire {quantity}' if quantity else 'je le retire'} de votre panier ?"
    else:
        question = f"Voulez-vous que j'en {'mette' if action == 'set' else 'ajoute'} {quantity or 1} au panier ?"
    text = f"{_lacking(missing)}{listing([offer], config.currency)}\n{question}"
    return _question("changement_a_confirmer", text, ["Oui", "Non"], [offer])


def more_or_total(item: Product, held: int, quantity: int) -> Report:
    choices = [f"{quantity} de plus", f"{quantity} en tout"]
    text = f"Votre panier contient déjà {held} × {item.label}. En voulez-vous {series(choices, 'ou')} ?"
    return _question("quantite_a_preciser", text, choices, [Offer((item,))])


def how_many(item: Product) -> Report:
    return _question("quantite_a_preciser", f"{item.label} : combien en voulez-vous en tout ?", (), [Offer((item,))])


def which_line(offers: Sequence[Offer]) -> Report:
    names = series([item.label for offer in offers for item in offer.items][:_MOST_CHOICES], "ou")
    return _question("ligne_a_preciser", f"Que faut-il remplacer : {names} ? Écrivez « remplacez … par … ».")


def which_replacement() -> Report:
    return _question("remplacement_a_preciser", "Que voulez-vous à la place ?")


def which_product() -> Report:
    return _question("produit_a_preciser", f"De quel produit parlez-vous ? {_OR_ADVISER}")


def shall_i_clear() -> Report:
    return _question("vider_a_confirmer", "Pour tout retirer, écrivez « videz le panier ».", ["Videz le panier"])


def new_address() -> Report:
    return _question("adresse_a_preciser", "Écrivez-moi la nouvelle adresse : numéro, rue, code postal et ville.")


def price_of(quantities: Mapping[Product, int], config: ShopConfig) -> Report:
    total = sum((item.price * quantity for item, quantity in quantities.items()), Decimal(0))
    lines = series([f"{quantity} × {item.label}" for item, quantity in quantities.items()])
    return Report("prix", f"Pour {lines} : {money(total, config.currency)}, hors livraison.")


def no_such_variant(missing: Sequence[str]) -> Report:
    return Report("variante_inconnue", _lacking(missing).strip())


def no_variants() -> Report:
    return Report("variante_inconnue", "Je ne connais pas de choix de couleur ou de taille pour ce produit.")


def no_restock_date() -> Report:
    return Report("reassort_inconnu", "Je n'ai pas d'information sur les prochains arrivages.")


def nothing_added() -> Report:
    return Report(
        "rien_ajoute", "Je n'ai rien ajouté à votre panier. Un conseiller peut aussi vous aider.", Kind.REFUSAL
    )


def not_in_cart(*, empty: bool) -> Report:
    text = "Votre panier est vide : je n'ai rien à retirer." if empty else "Ce produit n'est pas dans votre panier."
    return Report("absent_du_panier", text, Kind.REFUSAL)


def unchanged() -> Report:
    return Report("sans_changement", "Entendu, je n'y touche pas.")


def take_your_time() -> Report:
    return Report("sans_changement", "Prenez votre temps : je ne change rien à votre panier.")


def never_mind() -> Report:
    return Report("sans_changement", "Entendu. Je reste à votre disposition.")


def recap_held_back() -> Report:
    return Report("recapitulatif_differe", "Je vous montrerai le récapitulatif une fois ce point réglé.", Kind.REFUSAL)


def no_discount() -> Report:
    text = "Je ne peux pas accorder de remise, et je ne connais aucune promotion : les prix sont ceux du catalogue."
    return Report("pas_de_remise", f"{text} {advisers.ON_REQUEST}")


def adviser_available() -> Report:
    return Report("conseiller_propose", "Si cela ne répond pas à votre demande, un conseiller peut vous aider.")


def courtesy(intent: str) -> Report:
    return Report("politesse", _COURTESIES[intent])


def identity() -> Report:
    text = "Je suis un assistant automatique, une intelligence artificielle."
    can = "Je peux chercher un produit, préparer une commande, suivre un colis ou vous passer un conseiller."
    return Report("presentation", f"{text} {can}")


def off_topic(*, partly: bool = False) -> Report:
    if partly:
        return Report("hors_sujet", "Pour le reste, je ne peux pas vous aider ; un conseiller le pourra peut-être.")
    text = "Je ne peux pas vous aider sur ce sujet : je m'occupe des produits et des commandes de la boutique."
    return Report(
        "hors_sujet", f"{text} Voulez-vous que je transmette votre demande à un conseiller ?", choices=(_ADVISER,)
    )


def not_understood(*, is_remark: bool) -> Report:
    text = f"Je n'ai pas compris{' ce que je peux faire pour vous' * is_remark}."
    text += " Pouvez-vous reformuler, ou préférez-vous un conseiller ?"
    return _question("incompris", text, ["Que vendez-vous ?", "Où en est ma commande ?", _ADVISER])


def reason(cause: str, message: str) -> str:
    return _quoting(_REASONS[cause], message)


def topic_reason(topic: str, message: str) -> str:
    return _quoting(f"Sujet réservé ({topic})", message)


def _quoting(label: str, message: str) -> str:
    return f"{label} : « {shorten(' '.join(message.split()), _QUOTED)} »" if message else f"{label}."


def _lacking(missing: Sequence[str]) -> str:
    words = series([f"« {shorten(word.replace('_', ' '), 30)} »" for word in missing[:3]])
    return f"Je n'ai pas trouvé {words} pour ce produit. " if missing else ""


def _question(code: str, text: str, choices: Sequence[str] = (), offers: Sequence[Offer] = ()) -> Report:
    products = tuple(item for offer in offers for item in offer.items)
    return Report(code, text, Kind.QUESTION, products=products, choices=tuple(choices[:_MOST_CHOICES]))
