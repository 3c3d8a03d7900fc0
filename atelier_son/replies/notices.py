"""What the guards say."""

from collections.abc import Iterable

from atelier_son.replies.report import Kind, Report
from atelier_son.shop.text import shorten

MASKED_CARD = "[message masqué : il contenait un numéro de carte]"
MASKED_LONG = "[message masqué : il était trop long]"
EMPTY_MESSAGE = "[message vide]"
GAVE_DETAILS = "[coordonnées du client]"

_QUOTED = 160


def introduction(shop_name: str | None) -> str:
    welcome = f"Bienvenue chez {shop_name.rstrip('.!')}. " if shop_name else ""
    return f"{welcome}Je suis un assistant automatique, une IA."


def card_blocked() -> Report:
    text = (
        "Pour votre sécurité, n'envoyez jamais de numéro de carte bancaire dans cette conversation. "
        "Je n'ai pas traité ce message : renvoyez votre demande sans ce numéro."
    )
    return Report("carte_bloquee", text, Kind.REFUSAL)


def too_long(limit: int) -> Report:
    text = f"Votre message dépasse {limit} caractères et je ne l'ai pas traité. Pouvez-vous le raccourcir ?"
    return Report("message_trop_long", text, Kind.REFUSAL)


def nothing_to_read() -> Report:
    return Report("message_vide", "Je ne lis que le texte. Comment puis-je vous aider ?", Kind.QUESTION)


def failure() -> Report:
    text = "Un incident technique m'a empêché de traiter toute votre demande. Pouvez-vous réessayer ?"
    return Report("erreur_technique", text, Kind.REFUSAL)


def no_answer() -> Report:
    return Report("sans_reponse", "Je n'ai pas de réponse sûre à vous donner. Pouvez-vous reformuler ?", Kind.QUESTION)


def not_done() -> Report:
    return Report("non_traite", "Je n'ai pas pu traiter toute votre demande. Pouvez-vous la préciser ?", Kind.REFUSAL)


def ticket_reason(message: str, summary: str) -> str:
    quoted = f"Le client écrit : « {shorten(message, _QUOTED)} »"
    return f"{quoted} Résumé automatique, non vérifié : {summary}" if summary else quoted


def unknown_tool() -> Report:
    return Report("outil_inconnu", "Cet outil n'existe pas.", Kind.MISTAKE)


def too_many_calls() -> Report:
    return Report("trop_d_appels", "Cela fait trop de demandes à la fois : je n'ai pas tout traité.", Kind.REFUSAL)


def invalid_arguments(problems: Iterable[tuple[str, str]]) -> Report:
    text = "Arguments manquants ou invalides : corrigez l'appel."
    return Report("arguments_invalides", text, Kind.MISTAKE, {"arguments": dict(problems)})
