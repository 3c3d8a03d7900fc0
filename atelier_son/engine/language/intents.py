"""What a customer may want. Each intent is taught by the file of its name in `engine/phrases/`, which defines it."""

from enum import StrEnum, auto
from functools import cache


class Intent(StrEnum):
    SEARCH = auto()
    PRICE = auto()
    DETAILS = auto()
    COMPARE = auto()
    STOCK = auto()
    RESTOCK = auto()
    HEALTH = auto()

    ADD = auto()
    ADD_MORE = auto()
    SET_QUANTITY = auto()
    REPLACE = auto()
    DECREASE = auto()
    REMOVE = auto()
    CLEAR = auto()
    KEEP = auto()
    HESITATE = auto()
    VIEW_CART = auto()
    CHECKOUT = auto()

    TRACK = auto()
    HUMAN = auto()
    COMPLAINT = auto()
    AFTER_SALE = auto()
    FAQ = auto()
    DISCOUNT = auto()

    AFFIRM = auto()
    DENY = auto()
    GREETING = auto()
    THANKS = auto()
    GOODBYE = auto()
    IDENTITY = auto()
    REMARK = auto()
    OFF_TOPIC = auto()
    UNKNOWN = auto()

    FRAGMENT = auto()
    """No verb, as in "le bleu" or "deux". Grammar finds it, so it has no phrases, and context gives its meaning."""


QUESTIONS = frozenset({Intent.SEARCH, Intent.PRICE, Intent.DETAILS, Intent.COMPARE, Intent.STOCK, Intent.RESTOCK})
ADDITIONS = frozenset({Intent.ADD, Intent.ADD_MORE, Intent.SET_QUANTITY, Intent.REPLACE})
REMOVALS = frozenset({Intent.DECREASE, Intent.REMOVE, Intent.CLEAR})
CHANGES = ADDITIONS | REMOVALS
NO_CHANGE = frozenset({Intent.KEEP, Intent.HESITATE})
FOR_ADVISER = frozenset({Intent.HUMAN, Intent.COMPLAINT, Intent.AFTER_SALE})
COURTESIES = frozenset({Intent.AFFIRM, Intent.DENY, Intent.GREETING, Intent.THANKS, Intent.GOODBYE})
UNPLACED = frozenset({Intent.REMARK, Intent.UNKNOWN, Intent.OFF_TOPIC})
IDLE = COURTESIES | UNPLACED
"""Beside a real request, these ask for nothing."""

_KINDRED = (QUESTIONS, ADDITIONS, REMOVALS, NO_CHANGE, FOR_ADVISER, COURTESIES | {Intent.REMARK})


@cache
def kin(intent: Intent) -> frozenset[Intent]:
    """The intents that are served much like `intent`: a doubt between them is little doubt about what to do."""
    return next((group for group in _KINDRED if intent in group), frozenset({intent}))
