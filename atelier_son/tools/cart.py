"""Filling the cart."""

from collections.abc import Callable

from pydantic import NonNegativeInt, PositiveInt

from atelier_son.replies import cart as replies
from atelier_son.replies.report import Report
from atelier_son.shop import cart
from atelier_son.tools.boundary import tool
from atelier_son.tools.support import hand_over_restricted
from atelier_son.turn import Turn


@tool
def ajouter_au_panier(sku: str, quantite: PositiveInt) -> Report:
    """Ajoute des unités d'un produit au panier. À utiliser quand le client a décidé de le prendre ; pas pour une
    question, une hésitation, ou si plusieurs produits conviennent. Renvoie le panier, ou la raison du refus.

    Args:
        sku: La référence exacte du produit.
        quantite: Le nombre d'unités à ajouter ; 1 si le client ne le dit pas.
    """
    return _change_line(sku, lambda held: held + quantite)


@tool
def modifier_panier(sku: str, quantite: NonNegativeInt) -> Report:
    """Fixe la quantité d'une ligne du panier. À utiliser pour corriger ou retirer un produit ; pas pour en ajouter
    en plus. Renvoie le panier, ou la raison du refus.

    Args:
        sku: La référence exacte du produit.
        quantite: La quantité voulue au total ; 0 retire la ligne.
    """
    return _change_line(sku, lambda _: quantite)


@tool
def voir_panier() -> Report:
    """Montre le panier. À utiliser quand le client demande son contenu ou son total ; pas pour commander.
    Renvoie les lignes, la livraison et le total.
    """
    turn = Turn.current()
    return replies.content(turn.quote(), turn.shop.config)


def _change_line(sku: str, wanted: Callable[[int], int]) -> Report:
    turn = Turn.current()
    config = turn.shop.config
    product = next(iter(turn.shop.store.products.get([sku, sku.strip().upper()]).values()), None)
    if product is None:
        return replies.unknown_reference()
    held = turn.cart.get(product.sku, 0)
    quantity = wanted(held)
    if quantity == 0:
        outcome: cart.Cart | cart.Refusal = cart.without(turn.cart, product.sku)
    else:
        beside = turn.cart_items() if product.stock_group else ()
        outcome = cart.with_quantity(turn.cart, product, quantity, limit=config.max_quantity, beside=beside)
    if isinstance(outcome, cart.Restricted):
        return hand_over_restricted(turn, product)
    if isinstance(outcome, cart.Refusal):
        return replies.refused(outcome, held)
    turn.set_cart(outcome)
    return replies.changed(product, held, turn.cart, config)
