"""What advisers read about e-mails, payments and withdrawals."""

from atelier_son.shop.config import ShopConfig
from atelier_son.shop.orders import Order, Payment, Status

NO_MAIL_SERVER = "Aucun serveur d'e-mail n'est configuré (ATELIER_SON_SMTP_HOST)."
NO_STRIPE_KEY = "Aucune clé Stripe n'est configurée (ATELIER_SON_STRIPE_KEY)."
TOO_OLD = "Trop ancien pour partir sans votre accord."
FLOOD = "Trop de commandes en un jour pour cette adresse, que la boutique ne connaît pas."
BAD_ADDRESS = "L'adresse du destinataire est absente ou inutilisable."
GONE = "La commande ou le ticket n'existe plus."
FAULT = "Erreur interne : voyez le journal du serveur."

_MAIL_FAILURES = {
    "SMTPAuthenticationError": "refuse l'identifiant ou le mot de passe",
    "SMTPSenderRefused": "refuse l'expéditeur, ou demande un identifiant",
    "SMTPNotSupportedError": "ne propose pas le chiffrement ou l'authentification demandés",
    "SSLCertVerificationError": "présente un certificat qui n'est pas valide",
}


def mail_server_failed(error: Exception) -> str:
    """The server's own words are left out: they may quote an address."""
    kind = type(error).__name__
    return f"Le serveur d'e-mail {_MAIL_FAILURES.get(kind, 'ne répond pas')} ({kind})."


def mail_refused(code: int) -> str:
    return f"Le serveur d'e-mail refuse ce message ou son destinataire (code {code})."


def stripe_failed(status: int | None, code: str | None) -> str:
    if status is None:
        return "Stripe ne répond pas."
    what = "refuse la clé" if status in (401, 403) else "répond par une erreur"
    return f"Stripe {what} ({' '.join(filter(None, (str(status), code)))})."


def checkout_label(order: Order, config: ShopConfig) -> str:
    return f"Commande {order.number}, {config.name}"


def payment_problem(order: Order) -> str:
    if order.payment is Payment.FAILED:
        return f"La commande {order.number} est {order.status}, mais Stripe n'a pas reçu son paiement."
    if order.status is Status.CANCELLED or order.withdrawn_at:
        what = "son annulation" if order.status is Status.CANCELLED else "sa rétractation"
        return f"La commande {order.number} a été payée après {what} : remboursez-la dans Stripe."
    return f"La commande {order.number}, déjà notée payée, a été payée dans Stripe : l'a-t-elle été deux fois ?"


def withdrawal_reason(order: Order) -> str:
    return f"Rétractation de la commande {order.number} ({order.standing}). Répondez à {order.contact.email}."
