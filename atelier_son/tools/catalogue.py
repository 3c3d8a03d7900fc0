"""Tools that only read: products, stock and the shop's own answers."""

from decimal import Decimal
from typing import Literal

from atelier_son.replies import products as say
from atelier_son.replies.report import Report
from atelier_son.store.search import Budget
from atelier_son.store.search.faq import completed, look_up
from atelier_son.tools.boundary import tool
from atelier_son.turn import Turn


@tool
def chercher_produits(
    requete: str,
    prix_max: float | None = None,
    prix_min: float | None = None,
    tri: Literal["prix_croissant", "prix_decroissant"] | None = None,
    question: str = "",
) -> Report:
    """Cherche des produits : prix, variantes, description. À utiliser pour toute question sur eux, ou pour trouver
    une référence.

    Args:
        requete: Type de produit, nom ou besoin ; ou des références, avec des virgules. Vide : un aperçu.
        prix_max: Le budget du client.
        prix_min: Le prix plancher.
        tri: Pour le moins ou le plus cher.
        question: Ce que le client veut savoir d'eux, pour citer leur fiche.
    """
    turn = Turn.current()
    results = turn.finder.search(requete, Budget(_amount(prix_min), _amount(prix_max), tri or ""))
    if results.offers:
        return say.found(results, turn.shop.config, question, turn.message, turn.reports)
    if results.nearest:
        return say.nothing_in_budget(requete, results.nearest, turn.shop.config)
    return say.nothing_found(requete)


@tool
def verifier_stock(sku: str) -> Report:
    """Donne le stock et le prix. À utiliser si le client demande ce qu'il reste ; inutile avant un ajout.

    Args:
        sku: Une référence, ou plusieurs avec des virgules.
    """
    turn = Turn.current()
    results = turn.finder.search(sku)
    if not results.offers or results.missing or results.instead:
        return say.nothing_found(sku)
    first = results.offers[0]
    others = turn.finder.whole(first.first).items if first.sold_out and len(results.offers) == 1 else ()
    return say.stock(results.offers, [item for item in others if not item.sold_out], turn.shop.config)


@tool
def consulter_faq(question: str) -> Report:
    """Donne les conditions de la boutique. À utiliser pour toute question sur la livraison, les retours, la garantie,
    le paiement, les horaires ; pas pour suivre ou retourner une commande.

    Args:
        question: En entier : « Combien coûte la livraison ? », pas « Et le prix ? ».
    """
    shop = Turn.current().shop
    return say.faq(look_up(question, completed(shop.faq, say.settings_as_faq(shop.config))))


def _amount(value: float | None) -> Decimal | None:
    """Models send 0 for "no limit"."""
    return Decimal(str(value)) if value and value > 0 else None
