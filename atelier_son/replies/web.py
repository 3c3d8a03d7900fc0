"""What the customer reads in the web chat, besides the assistant's replies."""

ORDER_BUTTON = "Je confirme ma commande avec obligation de paiement"
CONFIRM_BUTTON = "Je confirme"
THIS_PRODUCT = "cet article"
CHECKOUT = "Je veux commander"
DETAILS = "Voici mes coordonnées."
SHOW_CART = "Voir mon panier"

TOO_FAST = "Vous écrivez plus vite que je ne peux répondre. Réessayez dans une minute."
BAD_IDENTITY = "Votre connexion au site a expiré. Rechargez la page pour continuer."
NO_CONVERSATION = "Cette conversation est terminée. Écrivez-moi pour en commencer une nouvelle."
BUSY = "Je traite encore votre message précédent. Réessayez dans un instant."
NOT_ON_SALE = "Ce produit n'est plus en vente."
BAD_POSTCODE = "Ce code postal ne correspond pas au pays choisi. Pouvez-vous le vérifier ?"
INVALID = "Je n'ai pas pu lire votre demande. Vérifiez ce que vous avez saisi."
FAILURE = "Un incident technique m'empêche de vous répondre. Réessayez dans un instant."


def add(product: str) -> str:
    return f"Ajouter au panier : {product}"


def set_quantity(product: str, quantity: int) -> str:
    return f"Mettre la quantité à {quantity} : {product}" if quantity else f"Retirer du panier : {product}"


def track(number: str, email: str) -> str:
    return f"Suivre ma commande ({email}) : {number}"
