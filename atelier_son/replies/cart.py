"""What the customer reads about their cart."""

from typing import assert_never

from atelier_son.replies.french import money
from atelier_son.replies.report import Kind, Report
from atelier_son.replies.web import CHECKOUT
from atelier_son.shop.cart import MAX_LINES, Cart, CartFull, OverLimit, OverStock, Refusal, Restricted
from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.orders import Quote


def changed(product: Product, before: int, cart: Cart, config: ShopConfig) -> Report:
    after = cart.get(product.sku, 0)
    named = f"{product.label} ({product.sku})"
    price = f"{money(product.price, config.currency)} l'unité"
    if after == before:
        code = "panier_inchange"
        text = f"Votre panier contient déjà {after} × {named}." if after else f"{named} n'est pas dans votre panier."
    elif after == 0:
        code, text = "retire", f"J'ai retiré {named} de votre panier.{'' if cart else ' Il est vide.'}"
    elif before == 0:
        code, text = "ajoute", f"J'ai ajouté {after} × {named} à votre panier, à {price}."
    else:
        code, text = "modifie", f"Votre panier contient maintenant {after} × {named} au lieu de {before}, à {price}."
    return Report(code, text, Kind.ACTION, {"panier": dict(cart)}, (product,))


def refused(refusal: Refusal, held: int) -> Report:
    code, reason = _reason(refusal)
    outcome = f"Votre panier en garde {held}." if held else "Je n'en ai pas ajouté."
    return Report(code, f"{reason} {outcome}", Kind.REFUSAL, products=(refusal.product,))


def no_longer_possible(refusal: Refusal) -> Report:
    code, reason = _reason(refusal)
    text = f"{reason} Rien n'est commandé. Modifiez votre panier, puis demandez-moi un nouveau récapitulatif."
    return Report(code, text, Kind.REFUSAL, products=(refusal.product,))


def withdrawn(count: int) -> Report:
    what = "Un article n'est plus en vente : je l'ai retiré"
    if count > 1:
        what = "Des articles ne sont plus en vente : je les ai retirés"
    return Report("retire_de_la_vente", f"{what} de votre panier.", Kind.ACTION)


def unknown_reference() -> Report:
    return Report("reference_inconnue", "Référence inconnue : cherchez d'abord le produit.", Kind.MISTAKE)


def content(quote: Quote, config: ShopConfig) -> Report:
    if not quote.lines:
        return Report("panier", "Votre panier est vide.", data={"panier": {}})
    text = f"Votre panier :\n{bill(quote, config)}"
    return Report("panier", text, data={"panier": quote.quantities}, choices=(CHECKOUT,))


def bill(quote: Quote, config: ShopConfig) -> str:
    """The lines of a cart or an order, its delivery and its total."""
    currency = config.currency
    lines = [
        f"- {line.quantity} × {line.name} ({line.sku})"
        + (f" à {money(line.unit_price, currency)}" if line.quantity > 1 else "")
        + f" : {money(line.total, currency)}"
        for line in quote.lines
    ]
    delivery = money(quote.shipping, currency) if quote.shipping else "offerte"
    if quote.shipping and config.shipping.free_from:
        delivery += f" (offerte à partir de {money(config.shipping.free_from, currency)} d'achat)"
    subtotal = [f"- Sous-total : {money(quote.subtotal, currency)}"] if quote.shipping and len(lines) > 1 else []
    return "\n".join([*lines, *subtotal, f"- Livraison : {delivery}", f"- Total : {money(quote.total, currency)} TTC"])


def _reason(refusal: Refusal) -> tuple[str, str]:
    name = refusal.product.label
    match refusal:
        case OverLimit(limit=limit):
            return "limite_depassee", f"{name} : le maximum est de {limit} par commande."
        case OverStock(product) if product.sold_out:
            return "stock_insuffisant", f"{name} : ce produit est en rupture de stock."
        case OverStock(product, in_other_lines) if in_other_lines:
            left = f"il n'en reste que {product.stock} en stock, toutes variantes confondues"
            return "stock_insuffisant", f"{name} : {left}, et votre panier en compte {in_other_lines} par ailleurs."
        case OverStock(product):
            return "stock_insuffisant", f"{name} : il n'en reste que {product.stock} en stock."
        case Restricted():
            return "produit_reserve", f"{name} : seul un conseiller peut vendre ce produit."
        case CartFull():
            return "panier_plein", f"{name} : un panier contient au plus {MAX_LINES} produits différents."
        case _:
            assert_never(refusal)
