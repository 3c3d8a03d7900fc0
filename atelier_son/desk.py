"""What advisers do with a ticket: take its conversation over, reply, hand it back, close it.

Each step is one transaction with the notice that tells the customer of it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from enum import Enum, auto

from atelier_son.folder import Shop
from atelier_son.replies import advisers as notices
from atelier_son.shop.tickets import Ticket
from atelier_son.store.conversations import Author
from atelier_son.store.takeovers import Locked

LAPSE = timedelta(minutes=15)
"""An adviser who has been silent for so long is taken to have left."""

_POLL_SECONDS = 0.05
_MOST_POLLS = 600


class Refusal(Enum):
    """Each means that the adviser acted on a page that was out of date."""

    CLOSED = auto()
    NO_CONVERSATION = auto()
    COLLEAGUE_HAS_IT = auto()
    CUSTOMER_WROTE = auto()
    TURN_UNDER_WAY = auto()


def take_over(shop: Shop, ticket: Ticket, adviser: str, *, instead_of: str | None = None) -> Refusal | None:
    """A colleague's conversation is taken only by naming them. It does not wait: a turn under way falls silent."""
    with shop.store.takeovers.lock(ticket.conversation_id, shop.clock()) as conversation:
        return _enter(conversation, ticket, adviser, instead_of)


def reply(shop: Shop, ticket: Ticket, adviser: str, text: str, *, last_seen: int) -> Refusal | None:
    """Takes the conversation if no one has it. `last_seen` is the last message on the adviser's page."""
    with shop.store.takeovers.lock(ticket.conversation_id, shop.clock()) as conversation:
        if refusal := _enter(conversation, ticket, adviser):
            return refusal
        if text not in conversation.written_by(Author.ADVISER, after=last_seen):  # A double click sends it once.
            conversation.add(Author.ADVISER, text)
    return None


def hand_back(shop: Shop, ticket: Ticket, adviser: str) -> Refusal | None:
    with _between_turns(shop, ticket.conversation_id) as conversation:
        if refusal := _obstacle_to_leaving(conversation, ticket, adviser):
            return refusal
        if conversation.adviser:
            _leave(conversation, notices.handed_back(adviser))
    return None


def close(shop: Shop, ticket: Ticket, adviser: str, *, last_seen: int) -> Refusal | None:
    """Also hands the conversation back. A ticket is not closed on a message that the adviser has not seen."""
    with _between_turns(shop, ticket.conversation_id) as conversation:
        if refusal := _obstacle_to_leaving(conversation, ticket, adviser):
            return refusal
        if conversation.written_by(Author.CUSTOMER, after=last_seen):
            return Refusal.CUSTOMER_WROTE
        conversation.close(ticket.id)
        if conversation.exists:
            _leave(conversation, notices.closed(ticket, adviser, was_held=conversation.adviser is not None))
    return None


def release_abandoned(shop: Shop) -> int:
    """Hands back each conversation whose adviser was removed or has been silent too long, and returns how many."""
    taken = shop.store.takeovers.all()
    staff = {adviser.name for adviser in shop.store.advisers.all()}
    released = 0
    for conversation_id, adviser in taken.items():
        with _between_turns(shop, conversation_id) as conversation:
            gone = adviser not in staff or conversation.adviser_silent_since(shop.clock() - LAPSE)
            if gone and conversation.adviser == adviser and not conversation.in_turn:
                _leave(conversation, notices.lapsed(adviser, shop.config.opening_hours))
                released += 1
    return released


def _enter(conversation: Locked, ticket: Ticket, adviser: str, instead_of: str | None = None) -> Refusal | None:
    if not conversation.is_open(ticket.id):
        return Refusal.CLOSED
    if not conversation.exists:
        return Refusal.NO_CONVERSATION
    if conversation.adviser not in (None, adviser, instead_of):
        return Refusal.COLLEAGUE_HAS_IT
    if conversation.adviser != adviser:
        conversation.give_to(adviser)
        # A "je confirme" would now go to a person, and order nothing.
        conversation.add(Author.NOTICE, notices.taken_over(adviser, voided_recap=conversation.void_proposal()))
    return None


def _obstacle_to_leaving(conversation: Locked, ticket: Ticket, adviser: str) -> Refusal | None:
    if not conversation.is_open(ticket.id):
        return Refusal.CLOSED
    if conversation.adviser not in (None, adviser):
        return Refusal.COLLEAGUE_HAS_IT
    return Refusal.TURN_UNDER_WAY if conversation.in_turn else None


def _leave(conversation: Locked, notice: str) -> None:
    conversation.give_back()
    conversation.add(Author.NOTICE, notice)


@contextmanager
def _between_turns(shop: Shop, conversation_id: str) -> Iterator[Locked]:
    """Waits, holding no lock, for a turn under way: it would save the history that leaving clears."""
    for polls_left in reversed(range(_MOST_POLLS)):
        with shop.store.takeovers.lock(conversation_id, shop.clock()) as conversation:
            if not (conversation.in_turn and polls_left):
                yield conversation
                return
        time.sleep(_POLL_SECONDS)
