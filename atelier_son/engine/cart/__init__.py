"""Turning a request into changes of the cart. A write is never a guess: when in doubt, the customer is asked."""

from atelier_son.engine.cart.answers import accept, answer, ask_what_is_left
from atelier_son.engine.cart.changes import change, is_needless_fallback, note_changes, undo
from atelier_son.engine.cart.removals import keep
from atelier_son.engine.cart.sizes import note_size
from atelier_son.engine.cart.wishes import await_choice

__all__ = [
    "accept",
    "answer",
    "ask_what_is_left",
    "await_choice",
    "change",
    "is_needless_fallback",
    "keep",
    "note_changes",
    "note_size",
    "undo",
]
