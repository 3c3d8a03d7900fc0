"""Withdrawing from an order: when to offer it, and recording it. It refunds nothing."""

import re

from atelier_son.folder import Shop
from atelier_son.replies.errands import withdrawal_reason
from atelier_son.shop.orders import Order
from atelier_son.shop.text import words

_PURCHASE = r"(?:commandes?|cmd\d*|achats?|colis|articles?|produits?|contrat|vente|envoi|expedition|livraison)"
_RETURN = re.compile(
    r"\b(?:retract(?!able)|renonc\w* au contrat|re[mn]bours"
    r"|(?<!est )(?<!sera )(?<!bientot )(?:un|le|de|du|les|des|mon|vos) retours?\b(?! (?:en stock|de |d ))"
    r"|(?:retourner|renvoyer|rendre) (?:un|une|le|la|les|l|mon|ma|mes|ce|cet|cette|ces|ca)\b"
    r"(?! (?:lien|recap|e ?mail|mail|facture|numero))|(?:le|la|les|vous) (?:retourner|renvoyer|rendre)\b)"
)
_CANCELLATION = re.compile(
    rf"\b(?:an+ul|renonc)\w*(?: \w+){{0,2}} {_PURCHASE}\b|\b{_PURCHASE}(?: \w+){{0,5}} an+uler\b"
)
# Words that only mean it in a request that went to an adviser.
_HINT = re.compile(
    r"\b(?:an+ul|cancel|decommand|renonc|stoppe|bloquez|supprim|n (?:expediez|envoyez) (?:pas|plus)"
    r"|retour|renvo[iy]|rend(?:re|s|ez(?! vous))\b|repren|rapporte|recuper|echang(?!\w* avec)|refuse le colis"
    r"|argent\b|recredit|un avoir|chang\w* d avis|(?:veux|veut|voulons) plus\b|plus besoin|(?:garde|convient) pas)"
)


def speaks_of_withdrawing(message: str, *, handed_over: bool, is_shopping: bool) -> bool:
    """Whether a message is about cancelling or returning a purchase."""
    text = " ".join(words(message))
    if handed_over:
        return bool(_RETURN.search(text) or _HINT.search(text))
    return bool(_RETURN.search(text) or (not is_shopping and _CANCELLATION.search(text)))


def withdraw(shop: Shop, order: Order) -> None:
    """No deadline is checked: the shop may allow more than the law, and only it knows when the parcel arrived."""
    shop.store.fulfilment.withdraw(order.number, withdrawal_reason(order), shop.clock())
