"""Consent: what a customer is asked to agree to, and which words count as agreeing.

A message is consent when it is a confirmation phrase and nothing else but words that are known to change nothing.
Any other word, in any language, makes it doubtful: no list of forbidden words could be complete.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any

from atelier_son.shop.text import fold, words

VALIDITY = timedelta(minutes=30)


@dataclass(frozen=True)
class Proposal:
    """One action, shown to one customer, that their consent allows once. An order's recap is a proposal."""

    id: str
    conversation_id: str
    action: str
    """The name of the tool that carries it out."""
    arguments: dict[str, Any]
    terms: dict[str, Any]
    """What the action depends on besides its arguments, such as an order's prices."""
    summary: str
    """The text that the customer was shown."""
    shown_at: datetime
    shown_in_turn: int
    spent: bool = False

    def expired(self, now: datetime) -> bool:
        return now - self.shown_at >= VALIDITY


@dataclass(frozen=True)
class Consent:
    proposal: Proposal
    words: str
    given_at: datetime

    def covers(self, action: str, arguments: dict[str, Any]) -> bool:
        return (action, arguments) == (self.proposal.action, self.proposal.arguments)


class Answer(Enum):
    """What a message says to a proposal."""

    CONSENT = auto()
    BARE_YES = auto()
    """Agreement that is not the shop's phrase, or not in the place where the shop accepts it."""
    DOUBTFUL = auto()
    """The phrase among other words."""
    REFUSAL = auto()
    OTHER = auto()


def _any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of `phrases` in a text whose every word is followed by one space."""
    spelled = sorted((" ".join(words(phrase)) for phrase in phrases), key=len, reverse=True)
    return rf"(?:\b(?:{'|'.join(spelled)}) )"


def _any_listed(phrases: str) -> str:
    return _any_of(phrases.split(","))


_YES = _any_listed(
    """
    oui, ouais, ok, okay, oki, d'accord, dac, yes, yep, entendu, parfait, très bien, bien sûr, c'est bon, c bon,
    c'est ok, c'est parfait, c'est parti, c'est ça, tout est bon, tout est correct, tout est ok, ça marche,
    ça me va, ça me convient, volontiers, absolument, tout à fait, exactement, super, nickel, top, génial,
    impeccable, impec, allez-y, vas-y, go, banco
    """
)
_COURTESY = _any_listed(
    """
    merci, merci beaucoup, merci bien, merci d'avance, merci infiniment, merci encore, grand merci, mille mercis,
    mci, mrc, s'il vous plaît, s'il te plaît, svp, stp, bonjour, bonsoir, bonne journée, bonne soirée,
    belle journée, bon week-end, à vous, au revoir, à bientôt, cordialement, bien cordialement, bien à vous,
    madame, monsieur, avec plaisir, voilà, alors, donc, du coup, bon, eh bien, ben, bah, ah, oh, allez, et,
    pardon, désolé, désolée, oups, cette fois, maintenant, dans ce cas
    """
)
_OBJECT = _any_listed(
    """
    ma commande, la commande, cette commande, commande, ma cmd, la cmd, mon achat, l'achat, cet achat, mon panier,
    le panier, le récapitulatif, ce récapitulatif, le récap, ce récap, avec obligation de paiement, bien, tout,
    le tout, ça, cela, définitivement
    """
)
_HARMLESS = f"(?:{_YES}|{_COURTESY})"
_BARE_YES = re.compile(f"{_COURTESY}*{_YES}{_HARMLESS}*")
_REFUSAL = re.compile(
    rf"^{_COURTESY}*(?:finalement |en fait |euh )?(?:non|nan|no|stop) (?:{_COURTESY}|finalement |en fait |non )*$"
    r"|\b(?:confirme|valide|commande|commander|commanderai|achete) (?:\w+ )?(?:pas|plus|rien|jamais) (?!cher)"
    r"|\b(?:pas|plus|rien) (?:\w+ )?(?:confirmer|valider|commander|acheter) "
    r"|\b(?:je refuse|je renonce|j abandonne|j annule|annulez?|laissez? tomber|oubliez?|non merci|pas d accord) "
    r"|\bchange d avis |\b(?:n en|j en) veux (?:pas|plus) |\b(?:finalement|en fait) non $|\bpas maintenant "
)
# Punctuation and emoji that change nothing. A question mark, a quotation mark or any other sign may.
_HARMLESS_SIGNS = set(".,;:!…-–—'’()*👍🙂😊😀😃😄😁☺🙏✅✔👌🎉🥳❤😍🤩👏💪✨\ufe0f🏻🏼🏽🏾🏿")
_QUOTED_OR_SAD = re.compile(r"(?<!\w)['’]|['’](?!\w)|[:;]-?\(")
_LONGEST_CONSENT = 200


def read_answer(message: str, phrases: Sequence[str], *, right_after_proposal: bool) -> Answer:
    """What `message` says to a proposal, in a shop whose confirmation phrases are `phrases`."""
    text = "".join(f"{word} " for word in words(message))
    # A "oui" answers the last question asked, so it can only confirm when that question was the proposal.
    explicit = [phrase for phrase in phrases if not re.fullmatch(_YES, " ".join(words(phrase)) + " ")]
    accepted = phrases if right_after_proposal else explicit
    if _is_plain(message):
        if accepted and re.fullmatch(f"{_HARMLESS}*(?:{_any_of(accepted)}{_OBJECT}*{_HARMLESS}*)+", text, re.ASCII):
            return Answer.CONSENT
        if _BARE_YES.fullmatch(text):
            return Answer.BARE_YES
    if _REFUSAL.search(text) and "?" not in fold(message):
        return Answer.REFUSAL
    return Answer.DOUBTFUL if explicit and re.search(_any_of(explicit), text) else Answer.OTHER


def _is_plain(message: str) -> bool:
    signs = {sign for sign in unicodedata.normalize("NFC", message) if not sign.isalnum() and not sign.isspace()}
    return len(message) <= _LONGEST_CONSENT and signs <= _HARMLESS_SIGNS and not _QUOTED_OR_SAD.search(message)
