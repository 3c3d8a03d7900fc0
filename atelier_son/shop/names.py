"""Telling a person's name from the words around it."""

import re
from collections.abc import Sequence
from itertools import groupby

from atelier_son.shop.text import words

_NAME = re.compile(r"[^\W\d_]+(?:[ '’.-]+[^\W\d_]+){0,5}")
_LONGEST = 80
_NOT_IN_A_NAME = frozenset(
    words(
        """
        je j tu vous nous on il elle c ce ca est mon ma mes moi votre un une pas non oui ok merci bonjour bonsoir salut
        slt cc bjr coucou alors voici voila svp stp plait pour avec sans et ou que quoi quel quelle comment pourquoi
        combien plutot finalement attendez annuler annulez stop tard tout bien bon bonne accord pardon sur au aux a ici
        commande commander panier conseiller aide livraison retour cordialement ajoutez ajoute retirez enlevez videz
        laissez changez coordonnees infos informations contact destinataire identite attention colis par
        correct correcte exact erreur desole desolee excusez oups trop urgent possible
        """
    )
)


def is_name(text: str) -> bool:
    """With its capital, a common word may be part of a name, as in "Marie Le Bon" and "J. Martin"."""
    if not _NAME.fullmatch(text) or len(text) > _LONGEST:
        return False
    first, *others = text.split()
    doubtful = [first] * (not first.endswith(".")) + [word for word in others if not word.istitle()]
    return not any(map(_is_common, doubtful))


def is_full_name(text: str) -> bool:
    return is_name(text) and sum(word[0].isupper() for word in text.split()) > 1


def likeliest_name(pieces: Sequence[str], email: str) -> str:
    """A piece that is a name, or a run of words in one that looks like it. The e-mail often spells it."""
    runs = [" ".join(run) for piece in pieces for _, run in groupby(piece.split(), _is_common) if not is_name(piece)]
    inner = [run for run in runs if is_full_name(run) or (is_name(run) and _spelled_in(email, run))]
    opening = [run for run in runs[:2] if email and is_name(run) and len(run.split()) == 2]  # "bjr léa martin".
    names = [*filter(is_name, pieces), *inner, *opening]
    return max(names, key=lambda name: (_spelled_in(email, name), is_full_name(name), " " in name), default="")


def _is_common(word: str) -> bool:
    return not _NOT_IN_A_NAME.isdisjoint(words(word))


def _spelled_in(email: str, name: str) -> bool:
    return any(len(word) > 2 and word in email.lower().partition("@")[0] for word in words(name))
