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
    """Ajoute un produit au panier. À utiliser quand le client le prend, pas s'il hésite ou se renseigne.

    Args:
        sku: Sa référence exacte.
        quantite: Combien en ajouter ; 1 par défaut.
    """
    return _change_line(sku, lambda held: held + quantite)


@tool
def modifier_panier(sku: str, quantite: NonNegativeInt) -> Report:
    """Fixe la quantité d'un produit du panier. À utiliser pour corriger ou retirer, pas pour en ajouter.

    Args:
        sku: Sa référence exacte.
        quantite: Le total voulu ; 0 le retire.
    """
    return _change_line(sku, lambda _: quantite)


@tool
def voir_panier() -> Report:
    """Montre le panier, sa livraison et son total. À utiliser pour le consulter, pas pour commander."""
    turn = Turn.current()
    return replies.content(turn.quote(), turn.shop.config)


def _change_line(sku: str, wanted: Callable[[int], int]) -> Report:
    turn = Turn.current()
    config = turn.shop.config
    product = next(iter(turn.products.get([sku, sku.strip().upper()]).values()), None)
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
