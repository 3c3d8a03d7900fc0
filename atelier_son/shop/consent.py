"""Consent: what a customer is asked to agree to, and which words count as agreeing.

A message is consent when it is a confirmation phrase and nothing else but words that are known to change nothing.
Any other word, in any language, makes it doubtful: no list of forbidden words could be complete.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import cache
from typing import Any

from atelier_son.shop.text import words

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


class _Role(Enum):
    """What a few words do in a message."""

    PHRASE = auto()
    YES = auto()
    COURTESY = auto()
    PRELUDE = auto()
    """Harmless before the phrase. After it, a second thought or a joke."""
    OBJECT = auto()
    """What is confirmed."""
    NEAR_MISS = auto()
    UNKNOWN = auto()


_WORDINGS = {
    _Role.YES: """
        oui, ouais, ouai, ok, okay, oki, d'accord, dac, yes, yep, entendu, parfait, très bien, bien sûr, c'est bon,
        c bon, c'est ok, c'est parfait, c'est parti, c'est ça, c'est bien ça, c'est d'accord, c'est correct,
        c'est exact, c'est tout bon, c'est très bien, tout est bon, tout est correct, tout est ok, tout est parfait,
        tout est exact, tout me va, tout me convient, ça marche, ça roule, ça me va, ça me convient, cela me convient,
        cela me va, je suis d'accord, bien entendu, volontiers, absolument, tout à fait, exactement, évidemment, super,
        nickel, top, génial, cool, excellent, impeccable, impec, allez-y, vas-y, on y va, go, banco, bon pour accord,
        compris, bien compris, j'ai compris, noté, bien noté, c'est noté, pas de souci, pas de problème, ça y est,
        tout bon, exact, c'est beau, c'est bien, c'est tout, ce sera tout, c'est nickel, c'est top, c'est super,
        c'est clair, c'est compris, c'est entendu, c'est bien cela, c'est juste, c'est décidé, c'est good, c parti,
        c parfait, c ok, c ça, ça va, ça ira, ça m'ira, ça le fait, ça joue, ça m'a l'air bon, ça me semble bon,
        ça me paraît bon, ça me semble correct, tout semble bon, tout me semble bon, tout me semble correct,
        tout me paraît bon, tout me paraît correct, tout est en ordre, tout est juste, tout est beau, tout est nickel,
        tout y est, tout va bien, le compte est bon, rien à changer, rien à redire, aucun souci, aucun problème,
        sans problème, sans souci, pas de soucis, sans hésiter, sans hésitation, je comprends, j'ai bien compris,
        j'ai vérifié, j'ai tout vérifié, j'ai relu, j'ai tout relu, lu et approuvé, carrément, certainement,
        formidable, magnifique, merveilleux, trop bien, correct, vendu, marché conclu, allons-y, let's go, d'acc, okey,
        daccord, fort bien, parfaitement, assurément
        """,
    _Role.COURTESY: """
        merci, merci beaucoup, merci bien, merci d'avance, merci par avance, d'avance merci, merci infiniment,
        merci encore, encore merci, grand merci, un grand merci, mille mercis, merci mille fois, merci à vous,
        merci à toi, merci bcp, mci, mrc, je vous remercie, en vous remerciant, avec mes remerciements, pour votre aide,
        de votre aide, pour tout, pour vos conseils, s'il vous plaît, s'il te plaît, svp, s.v.p., stp, bonjour,
        rebonjour, bonsoir, salut, coucou, hello, bonne journée, bonne soirée, belle journée, belle soirée,
        très bonne journée, excellente journée, bonne fin de journée, bon après-midi, bonne nuit, bon week-end,
        bonne continuation, à vous, au revoir, à bientôt, cordialement, bien cordialement, cdlt, cdt, bien à vous,
        salutations, sincères salutations, madame, monsieur, avec plaisir, avec grand plaisir, pour moi, voilà, alors,
        donc, du coup, bon, eh bien, ben, bah, ah, oh, allez, et, pardon, désolé, désolée, oups, cette fois, maintenant,
        dans ce cas, cette fois-ci, là, euh, hop, comme demandé, dsl, bjr, bsr, slt, ouf, bref, eh, hé,
        bien, tant mieux, vous en remercie, vous remercie, excusez-moi, excuse-moi, mes excuses,
        toutes mes excuses, autant pour moi, au temps pour moi, ma faute, c'est vrai, effectivement, en effet,
        quand même, tout de même, finalement, en ce cas, ce coup-ci, simplement, tout simplement, très, encore, aussi,
        pour votre patience, de votre patience, pour votre accueil, pour l'aide,
        pour le conseil, pour les conseils, pour l'info, pour les infos, pour votre réponse, pour ces précisions,
        pour la précision, pour votre efficacité, pour votre gentillesse, par avance, d'avance, je te remercie,
        remerciements, bonne année, bonnes fêtes, bon dimanche, bonne semaine, bonne fin de semaine, à plus, bye, ciao,
        bises, amicalement, respectueusement, meilleures salutations, salutations distinguées, j'ai hâte, chef, l'équipe
        """,
    _Role.PRELUDE: "mince, zut, flûte, soit, enfin, tant pis, ha, haha, mdr, lol",
    _Role.OBJECT: """
        ma commande, la commande, cette commande, notre commande, commande, ma cmd, la cmd, mon achat, mes achats,
        l'achat, cet achat, mon panier, le panier, le récapitulatif, ce récapitulatif, le récap, ce récap,
        avec obligation de paiement, avec obligation de payer, tout, le tout, ça, cela, définitivement,
        la présente commande, notre achat, ces achats, ce panier, l'ensemble, officiellement, formellement, telle quelle
        """,
    _Role.NEAR_MISS: """
        confirme, confirmé, confirmer, confirmez, confirmation, jconfirme, j'confirme, jeconfirme, je confirm,
        je confirmes, je confirmer, je comfirme, je confrime, on confirme, nous confirmons, c'est confirmé, je confirme,
        je valide, validé, validez, c'est validé, j'accepte
        """,
}
_OPENING_NO = re.compile(
    r"(?:(?:ah|oh|euh|bon|ben|bah|alors|finalement|en fait|merci|desolee?|mais) ){0,3}(?:non|nan|no|stop)\b"
)
_REFUSAL = re.compile(
    r"""
      \b (?:confirme|valide|commande|achete|prends?)(?:rai)? \s (?:(?!mais|ou)\w+\s)? (?:pas|plus|rien|jamais) \b
      (?! \s (?:cher|tard|de\ temps) )
    | \b (?:pas|plus|rien|jamais) \s (?:\w+\s){0,2} (?:confirmer|valider|commander|acheter) \b
    | \b (?:je\ refuse|je\ renonce|j\ abandonne|annul(?:e|ez|er|ons)|laisse[zr]?\ tomber) \b (?!\ pas)
    | \b (?<!ai\ ) (?<!avais\ ) oubliez? \b (?!\ pas)
    | \b (?:non\ merci|pas\ d\ accord|change\ d\ avis|pas\ maintenant|hors\ de\ question|surtout\ pas) \b
    | \b (?:[nj]\ en|ne|je) \s (?:(?:le|la|les)\s)? veux \s (?:pas$|plus|rien) | \b (?:finalement|en\ fait) \s non $
    """,
    re.VERBOSE,
)
_STATEMENT = re.compile(r"([^.!?\n]+)([.!?\n]*)")
# Signs that change nothing: punctuation, glad emoji, and what phone keyboards slip in unseen. Any other may.
_HARMLESS_SIGNS = frozenset(
    ".,;:!…-–—'’ʼ()*👍🙂😊😀😃😄😁☺🙏✅✔☑👌🎉🥳❤😍🥰🤩🤗👏🙌💪✨✌🤙🤝😎🔥💯🚀🎁🎶🎵🌸🌞💖💕💙💚😇"
    "🏻🏼🏽🏾🏿\ufe0f\u200b\u200e\u2060\ufeff"
)
_QUOTED_OR_SAD = re.compile(r"(?<!\w)['’]|['’](?! ?\w)|[:;]['-]?\(|\):")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}|(i)i\b")  # "Merciii", "ouii".
_LONGEST_CONSENT = 200


def read_answer(message: str, phrases: Sequence[str], *, right_after_proposal: bool) -> Answer:
    """What `message` says to a proposal, in a shop whose confirmation phrases are `phrases`."""
    explicit = explicit_phrases(phrases)
    if _is_plain(message):
        # A "oui" answers the last question asked, so it can only confirm when that question was the proposal.
        roles = _roles(message, tuple(phrases) if right_after_proposal else explicit)
        if _Role.PHRASE in roles and _only_confirms(roles):
            return Answer.CONSENT
        if _Role.UNKNOWN not in roles and {_Role.YES, _Role.NEAR_MISS} & set(roles):
            return Answer.BARE_YES
    statements = [" ".join(words(text)) for text, end in _STATEMENT.findall(message) if "?" not in end]
    if any(map(_REFUSAL.search, statements)):
        return Answer.REFUSAL
    if _Role.PHRASE in _roles(message, explicit):
        return Answer.DOUBTFUL  # Even after a "non", which may answer something else: "non c'est bon, je confirme".
    return Answer.REFUSAL if any(map(_OPENING_NO.match, statements)) else Answer.OTHER


def explicit_phrases(phrases: Sequence[str]) -> tuple[str, ...]:
    """Those that say more than "oui", and so may come later than right after the proposal."""
    return tuple(phrase for phrase in phrases if not set(_roles(phrase, ())) <= {_Role.YES, _Role.COURTESY})


def _only_confirms(roles: Sequence[_Role]) -> bool:
    phrase = roles.index(_Role.PHRASE)
    return _Role.UNKNOWN not in roles and _Role.OBJECT not in roles[:phrase] and _Role.PRELUDE not in roles[phrase:]


def _is_plain(message: str) -> bool:
    return (
        len(message) <= _LONGEST_CONSENT
        and all(map(_is_harmless, unicodedata.normalize("NFC", message)))
        and not _QUOTED_OR_SAD.search(message)
        and words(message)[-1:] != ["et"]  # The rest is in the next message.
    )


def _is_harmless(character: str) -> bool:
    is_latin = character.isalnum() and character <= "ž"
    return is_latin or character.isspace() or character in _HARMLESS_SIGNS


def _roles(message: str, phrases: tuple[str, ...]) -> list[_Role]:
    """Reads from left to right, always taking the longest known wording."""
    known, pattern = _vocabulary(phrases)
    text = _DRAWN_OUT.sub(r"\1\2", " ".join(words(message)))
    return [known.get(wording, _Role.UNKNOWN) for wording in pattern.findall(text)]


@cache
def _vocabulary(phrases: tuple[str, ...]) -> tuple[dict[str, _Role], re.Pattern[str]]:
    known = {" ".join(words(wording)): role for role, listed in _WORDINGS.items() for wording in listed.split(",")}
    for phrase in (" ".join(words(phrase)) for phrase in phrases):
        with_pronoun = (re.sub(r"\bje ", f"je {pronoun} ", phrase) for pronoun in ("vous", "la", "le"))
        known |= dict.fromkeys([phrase, *with_pronoun], _Role.PHRASE)
    return known, re.compile(rf"\b(?:{'|'.join(sorted(known, key=len, reverse=True))}|\w+)\b")
