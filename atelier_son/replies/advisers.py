"""What the customer reads when a person enters or leaves the conversation. No wording assumes the adviser's gender."""

from atelier_son.shop.tickets import Ticket

ON_REQUEST = "Un conseiller peut vous répondre, si vous le souhaitez."
_ASSISTANT_IS_BACK = "C'est de nouveau l'assistant automatique, une IA, qui vous répond."


def taken_over(adviser: str, *, voided_recap: bool) -> str:
    text = f"{adviser}, du service client, a rejoint la conversation : c'est maintenant une personne qui vous répond."
    return f"{text} Ce qui attendait votre confirmation est annulé : il faudra le redemander." if voided_recap else text


def handed_back(adviser: str) -> str:
    return f"{adviser} a quitté la conversation. {_ASSISTANT_IS_BACK}"


def hours(opening_hours: str) -> str:
    """A sentence to add to another, or nothing."""
    return f" Horaires des conseillers : {opening_hours.rstrip('.')}." if opening_hours else ""


def lapsed(adviser: str, opening_hours: str) -> str:
    kept = "Votre demande reste ouverte, et un conseiller lira vos messages."
    return f"{adviser} n'est plus en ligne. {kept}{hours(opening_hours)} {_ASSISTANT_IS_BACK}"


def closed(ticket: Ticket, adviser: str, *, was_held: bool) -> str:
    text = f"{adviser}, du service client, a clos votre demande {ticket.number}."
    return f"{text} {_ASSISTANT_IS_BACK}" if was_held else text
