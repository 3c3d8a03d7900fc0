"""Conversations and their messages.

A turn holds its conversation by a lease that expires, not by a transaction, so no lock is held while a model thinks.
Whatever the turn did to the conversation is saved at its end, at once or not at all.
"""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from atelier_son.store.columns import Moment, metadata, text
from atelier_son.store.database import Database

LEASE = timedelta(seconds=6)

conversations = sa.Table(
    "conversations",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("customer_id", sa.Text, index=True),
    sa.Column("started_at", Moment, nullable=False, index=True),
    sa.Column("active_at", Moment, nullable=False, index=True),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Column("adviser", sa.Text, index=True),  # The name of the person who has taken over, if any.
    sa.Column("lease", sa.Text),
    sa.Column("leased_until", Moment, nullable=False),
)

messages = sa.Table(
    "messages",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("conversation_id", sa.ForeignKey(conversations.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("author", sa.Text, nullable=False),
    text("text"),
    sa.Column("sent_at", Moment, nullable=False),
    sa.Column("message_id", sa.Text),  # Chosen by the sender, and carried by the message and by its reply.
    sa.Column("details", sa.JSON, nullable=False),
    sa.UniqueConstraint("conversation_id", "message_id", "author"),
    sa.Index(None, "conversation_id", "id"),
    sqlite_autoincrement=True,
)


class Author(StrEnum):
    CUSTOMER = "client"
    ASSISTANT = "assistant"
    ADVISER = "conseiller"
    NOTICE = "information"


@dataclass(frozen=True)
class Message:
    author: Author
    text: str
    sent_at: datetime
    message_id: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    id: int | None = None
    """Given by the store, in order of arrival."""


@dataclass(frozen=True)
class Held:
    """A conversation that one turn holds."""

    id: str
    lease: str
    customer_id: str | None
    state: dict[str, Any]
    adviser: str | None


class UnknownConversation(LookupError):
    """It never existed, or it was purged."""


class LeaseLost(RuntimeError):
    """The turn stalled for so long that another took the conversation."""


_this = conversations.c.id == sa.bindparam("conversation")
_START = conversations.insert()
_HOLD = (
    conversations.update()
    .where(_this, conversations.c.lease.is_(None) | (conversations.c.leased_until < sa.bindparam("now")))
    .returning(*conversations.c["id", "lease", "customer_id", "state", "adviser"])
)
_UPDATE_HELD = conversations.update().where(_this, conversations.c.lease == sa.bindparam("holder"))
_SAVE = _UPDATE_HELD.returning(conversations.c.adviser)
_MESSAGES = (
    sa.select(*messages.c["author", "text", "sent_at", "message_id", "details", "id"])
    .where(messages.c.conversation_id == sa.bindparam("conversation"))
    .order_by(messages.c.id)
)
_ADD_MESSAGE = messages.insert()
_EXCHANGE = _MESSAGES.where(messages.c.message_id == sa.bindparam("message_id"))
_AFTER = _MESSAGES.where(messages.c.id > sa.bindparam("after"))
_GET = sa.select(conversations).where(_this)
_last_id = sa.select(sa.func.max(messages.c.id)).where(messages.c.conversation_id == conversations.c.id)
_LAST_IDS = sa.select(conversations.c.id, _last_id.label("last")).where(
    conversations.c.id.in_(sa.bindparam("ids", expanding=True))
)


class Conversations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, customer_id: str | None, now: datetime, state: dict[str, Any] | None = None) -> str:
        conversation_id = secrets.token_hex(16)
        values = {"customer_id": customer_id, "state": state or {}, "started_at": now, "active_at": now}
        self._database.change(_START, id=conversation_id, leased_until=now, **values)
        return conversation_id

    def latest_of(self, customer_id: str, *, since: datetime) -> str | None:
        """The conversation in which the customer last wrote, if it was active after `since`."""
        spoke = sa.exists().where(
            messages.c.conversation_id == conversations.c.id, messages.c.author == Author.CUSTOMER
        )
        theirs = sa.select(conversations.c.id).filter_by(customer_id=customer_id)
        recent = theirs.where(spoke, conversations.c.active_at > since).order_by(conversations.c.active_at.desc())
        row = self._database.row(recent.limit(1))
        return row.id if row else None

    def get(self, conversation_id: str) -> sa.Row[Any]:
        if row := self._database.row(_GET, conversation=conversation_id):
            return row
        raise UnknownConversation(conversation_id)

    def hold(self, conversation_id: str, now: datetime) -> Held | None:
        """Takes the lease, or returns `None` while another turn has it."""
        lease = {"lease": secrets.token_hex(8), "leased_until": now + LEASE}
        with self._database.transaction(durable=False) as connection:  # A power cut ends the turn as well.
            row = connection.execute(_HOLD, {"conversation": conversation_id, "now": now, **lease}).first()
        if row:
            return Held(*row)
        self.get(conversation_id)  # Raises if there is none to wait for.
        return None

    def renew(self, held: Held, now: datetime) -> None:
        self._database.change(_UPDATE_HELD, conversation=held.id, holder=held.lease, leased_until=now + LEASE)

    def release(self, held: Held) -> None:
        self._database.change(_UPDATE_HELD, conversation=held.id, holder=held.lease, lease=None)

    def save(self, connection: sa.Connection, held: Held, state: dict[str, Any], now: datetime) -> str | None:
        """Stores the state and ends the lease. Returns the adviser who has the conversation by now, if any."""
        values = {"conversation": held.id, "holder": held.lease, "lease": None, "state": state, "active_at": now}
        if row := connection.execute(_SAVE, values).first():
            adviser: str | None = row.adviser
            return adviser
        raise LeaseLost(held.id)

    def exchange(self, conversation_id: str, message_id: str) -> list[Message]:
        """The message sent under that id and its reply, if it was received before."""
        return _messages(self._database.rows(_EXCHANGE, conversation=conversation_id, message_id=message_id))

    def transcript(self, conversation_id: str, *, after: int = 0) -> list[Message]:
        return _messages(self._database.rows(_AFTER, conversation=conversation_id, after=after))

    def last_message_ids(self, conversation_ids: Collection[str]) -> dict[str, int]:
        return {row.id: row.last or 0 for row in self._database.rows(_LAST_IDS, ids=list(conversation_ids))}


def add_messages(connection: sa.Connection, conversation_id: str, new: Sequence[Message]) -> None:
    """Call it after updating the conversation's row, whose lock keeps the ids in the order of their commits."""
    rows = [{key: value for key, value in vars(message).items() if key != "id"} for message in new]
    connection.execute(_ADD_MESSAGE, [{"conversation_id": conversation_id, **row} for row in rows])


def _messages(rows: Sequence[sa.Row[Any]]) -> list[Message]:
    return [Message(Author(row.author), row.text, row.sent_at, row.message_id, row.details, row.id) for row in rows]
