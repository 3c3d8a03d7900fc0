"""Asking for consent, and saying what was not taken as consent."""

from atelier_son.replies.report import Kind, Report
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.consent import explicit_phrases

MISSING = "consentement_requis"


def phrase(config: ShopConfig) -> str:
    return f"« {config.confirmation_phrases[0]} »"


def proposal(summary: str, config: ShopConfig) -> Report:
    text = f"{summary}\nRien n'est fait pour l'instant. Pour valider, écrivez {phrase(config)}."
    return Report("confirmation_demandee", text, Kind.PROPOSAL)


def words_needed(config: ShopConfig) -> Report:
    waiting = "Rien n'est validé pour l'instant."
    if explicit := explicit_phrases(config.confirmation_phrases):
        text = f"{waiting} Pour valider le récapitulatif, écrivez seulement « {explicit[0]} »."
    else:  # The shop's "oui" only counts right under the recap.
        text = f"{waiting} Demandez-moi de revoir le récapitulatif, puis répondez seulement {phrase(config)}."
    return Report(MISSING, text, Kind.REFUSAL)


def missing(config: ShopConfig, *, recap_waits: bool, sells: bool) -> Report:
    return words_needed(config) if recap_waits else nothing_to_confirm(sells=sells)


def nothing_to_confirm(*, sells: bool) -> Report:
    text = "Je n'ai rien validé : aucun récapitulatif n'est en attente."
    return Report(MISSING, f"{text} Pour en voir un, écrivez « je veux commander »." if sells else text, Kind.REFUSAL)


def expired() -> Report:
    text = "Ce récapitulatif n'est plus valable : je n'ai rien validé. Demandez-m'en un nouveau."
    return Report("recapitulatif_perime", text, Kind.REFUSAL)


def already_used() -> Report:
    return Report("deja_confirme", "Vous aviez déjà confirmé cette demande : je ne la répète pas.", Kind.REFUSAL)


def already_placed(number: str) -> Report:
    text = f"Votre commande {number} est déjà enregistrée : je n'en passe pas d'autre."
    return Report("deja_confirme", text, Kind.REFUSAL)


def dropped() -> Report:
    return Report("recapitulatif_abandonne", "Entendu, je ne valide pas ce récapitulatif.", Kind.ACTION)
