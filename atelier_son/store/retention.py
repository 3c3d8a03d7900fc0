"""Forgetting what was said, once it is old enough."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from atelier_son.store.attempts import attempts
from atelier_son.store.conversations import conversations
from atelier_son.store.database import Database
from atelier_son.store.outbox import State, outbox
from atelier_son.store.proposals import proposals
from atelier_son.store.tickets import tickets

_BATCH = 500


def purge(database: Database, *, before: datetime, now: datetime) -> int:
    """Returns how many conversations went. They go a few at a time, so that no customer waits for the lock."""
    still_needed = sa.select(tickets.c.conversation_id).where(
        tickets.c.closed_at.is_(None) | (tickets.c.closed_at >= before)
    )
    is_idle = (conversations.c.active_at < before) & (conversations.c.leased_until < before)
    stale = sa.select(conversations.c.id).where(is_idle, conversations.c.id.not_in(still_needed)).limit(_BATCH)
    purged, batch = 0, _BATCH
    while batch == _BATCH:
        with database.exclusive() as connection:
            ids = connection.scalars(stale).all()
            delete_conversations(connection, ids)
        batch = len(ids)
        purged += batch
    # Under ADK's own commands a conversation has proposals and tickets here, and no row of its own.
    is_old = (proposals.c.shown_at < before) & proposals.c.conversation_id.not_in(still_needed)
    database.change(proposals.delete().where(is_old))
    database.change(tickets.update().where(tickets.c.closed_at < before, tickets.c.reason != "").values(reason=""))
    database.change(outbox.delete().where(outbox.c.queued_at < before, outbox.c.state != State.WAITING))
    database.change(attempts.delete().where(attempts.c.resets_at < now))
    return purged


def delete_conversations(connection: sa.Connection, ids: Collection[str]) -> None:
    """Their messages, and whatever else quotes them, follow by cascade."""
    connection.execute(proposals.delete().where(proposals.c.conversation_id.in_(ids)))
    connection.execute(conversations.delete().where(conversations.c.id.in_(ids)))
