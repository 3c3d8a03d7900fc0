"""Changing who speaks in a conversation. While `conversations.adviser` is set, the assistant says nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import sqlalchemy as sa

from atelier_son.store.conversations import Author, Message, add_messages, conversations, messages
from atelier_son.store.database import Database
from atelier_son.store.proposals import delete_waiting
from atelier_son.store.tickets import tickets

_TAKEN = conversations.c.adviser > ""  # SQLite would read the whole table for IS NOT NULL.

# What led to a ticket must not lead the assistant to open another. The cart and the customer's details stay.
_FORGOTTEN = {"historique": [], "dialogue": {}, "coordonnees_attendues": False}


class Locked:
    """A conversation and its ticket, which no one else changes until the transaction ends.

    A ticket may belong to no stored conversation: then it can only be closed.
    """

    def __init__(self, connection: sa.Connection, conversation_id: str, now: datetime) -> None:
        self._connection, self._id, self._now = connection, conversation_id, now
        row = connection.execute(sa.select(conversations).filter_by(id=conversation_id).with_for_update()).first()
        self._state = row.state if row else {}
        self.exists = row is not None
        self.adviser: str | None = row.adviser if row else None
        self.in_turn = bool(row and row.lease and row.leased_until >= now)

    def is_open(self, ticket_id: int) -> bool:
        return self._connection.scalar(sa.select(tickets.c.id).filter_by(id=ticket_id, closed_at=None)) is not None

    def written_by(self, author: Author, *, after: int) -> list[str]:
        theirs = sa.select(messages.c.text).filter_by(conversation_id=self._id, author=author)
        return list(self._connection.scalars(theirs.where(messages.c.id > after)))

    def adviser_silent_since(self, moment: datetime) -> bool:
        """The notice of their arrival counts as a word from them."""
        signs = (messages.c.details["adviser"].as_string() == self.adviser) & (messages.c.sent_at > moment)
        return not self._connection.scalar(sa.select(sa.exists().where(messages.c.conversation_id == self._id, signs)))

    def void_proposal(self) -> bool:
        """Tells whether one was waiting."""
        return self._connection.execute(delete_waiting(self._id)).rowcount > 0

    def give_to(self, adviser: str) -> None:
        self.adviser = adviser
        self._update(adviser=adviser)

    def give_back(self) -> None:
        """Not while `in_turn`. The lease is ended so that a stalled turn cannot save the old history again."""
        self.adviser = None
        self._update(adviser=None, lease=None, state=self._state | _FORGOTTEN)

    def add(self, author: Author, text: str) -> None:
        self._update(active_at=self._now)
        add_messages(self._connection, self._id, [Message(author, text, self._now, details={"adviser": self.adviser})])

    def close(self, ticket_id: int) -> None:
        self._connection.execute(tickets.update().filter_by(id=ticket_id).values(closed_at=self._now))

    def _update(self, **values: object) -> None:
        self._connection.execute(conversations.update().filter_by(id=self._id).values(values))


class Takeovers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, str]:
        """The adviser of each conversation that has one."""
        rows = self._database.rows(sa.select(*conversations.c["id", "adviser"]).where(_TAKEN))
        return {row.id: row.adviser for row in rows}

    @contextmanager
    def lock(self, conversation_id: str, now: datetime) -> Iterator[Locked]:
        with self._database.exclusive() as connection:
            yield Locked(connection, conversation_id, now)
