"""What a message is about as a whole.

"La table est bancale" asks for nothing in so many words, and "il reste combien sur mon livret ?" has the shape of a
question on stock. Only their words tell, so this model looks at words and parts of words, and hardly at their order.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import add

from atelier_son.engine.language.clauses import Clause
from atelier_son.engine.language.intents import COURTESIES, FOR_ADVISER, Intent
from atelier_son.engine.language.lexicon import cues_in
from atelier_son.engine.language.linear import BIAS, LinearModel
from atelier_son.engine.language.requests import Request
from atelier_son.store.search.french import root, stem

MODEL = LinearModel("messages")

_PART = 4
_BROADER = dict.fromkeys(FOR_ADVISER, Intent.COMPLAINT) | {Intent.DISCOUNT: Intent.FAQ, Intent.COMPARE: Intent.DETAILS}
_TOLD_APART = COURTESIES | {Intent.OFF_TOPIC, Intent.TRACK, Intent.FAQ, Intent.SEARCH, Intent.DETAILS}


def drift(message: Sequence[Request]) -> dict[Intent, float]:
    """The probability of each intent that `broad` can give."""
    return MODEL.odds(features(as_one_clause(message).shapes))


def as_one_clause(message: Sequence[Request]) -> Clause:
    return reduce(add, (request.clause for request in message))


def broad(intent: Intent) -> Intent:
    """Here, a complaint is all that needs an adviser, and a remark is anything else."""
    return intent if intent in _TOLD_APART else _BROADER.get(intent, Intent.REMARK)


def features(shapes: Sequence[str]) -> set[str]:
    words = [shape for shape in shapes if shape not in ",."]
    long_words = [word for word in words if word.isalpha() and len(word) >= _PART]
    edged = [f"<{word}>" for word in long_words]
    return {
        BIAS,
        *(f"w={word}" for word in words),
        *(f"r={root(stem(word))}" for word in long_words),
        *(f"c={word[start : start + _PART]}" for word in edged for start in range(len(word) - _PART + 1)),
        *map(" ".join, pairwise(["^", *map(stem, words), "$"])),
        *(f"@{cue.name}" for cue in cues_in(shapes)),
    }
