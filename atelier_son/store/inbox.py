"""Tickets as advisers see them: who waits, since when, and who is with them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from atelier_son.shop.orders import Order
from atelier_son.shop.tickets import Ticket
from atelier_son.store.conversations import Author, conversations, messages
from atelier_son.store.customers import customers
from atelier_son.store.database import Database
from atelier_son.store.orders import orders, read_orders
from atelier_son.store.tickets import thread_of, tickets

_MOST_ORDERS = 10


@dataclass(frozen=True)
class Entry:
    ticket: Ticket
    customer_name: str
    """Empty for a guest who gave none."""
    adviser: str | None
    """Who has the ticket's conversation."""
    waiting_since: datetime | None
    """`None` once an adviser has had the last word."""
    state: dict[str, Any] | None
    """The conversation's, or `None` for a ticket that belongs to no stored conversation."""

    @property
    def has_chat(self) -> bool:
        """Whether a reply would reach the customer."""
        return self.state is not None


def _waiting_since() -> sa.ColumnElement[datetime]:
    """The first message since an adviser last answered this ticket, or its opening while no one has."""
    answers, later = messages.alias(), messages.alias()
    last_answer = (
        sa.select(sa.func.max(answers.c.id))
        .filter_by(conversation_id=tickets.c.conversation_id, author=Author.ADVISER)
        .where(answers.c.sent_at >= tickets.c.opened_at)
        .correlate(tickets)
        .scalar_subquery()
    )
    unanswered = (
        sa.select(sa.func.min(later.c.sent_at))
        .filter_by(conversation_id=tickets.c.conversation_id, author=Author.CUSTOMER)
        .where(later.c.id > last_answer)
        .correlate(tickets)
        .scalar_subquery()
    )
    return sa.case((last_answer.is_(None), tickets.c.opened_at), else_=unanswered)


_OPEN = tickets.c.closed_at.is_(None)
_THREAD = thread_of("")
_ORDER_NUMBER = sa.case(
    (tickets.c.conversation_id.startswith(_THREAD), sa.func.substr(tickets.c.conversation_id, len(_THREAD) + 1))
)
_WAITING_SINCE = _waiting_since()
_ENTRIES = (
    sa.select(tickets, customers.c.name, conversations.c.adviser, conversations.c.state)
    .select_from(tickets)
    .add_columns(_WAITING_SINCE.label("waiting_since"), orders.c.name.label("buyer"))
    .outerjoin(orders, orders.c.number == _ORDER_NUMBER)
    .outerjoin(conversations, conversations.c.id == tickets.c.conversation_id)
    .outerjoin(customers, customers.c.id == tickets.c.customer_id)
)


class Inbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count_open(self) -> int:
        count: int = self._database.rows(sa.select(sa.func.count()).where(_OPEN))[0][0]
        return count

    def open(self, adviser: str, *, limit: int, offset: int = 0) -> list[Entry]:
        """That adviser's own conversations, then whoever has waited longest, then those who have had an answer."""
        theirs = tickets.c.conversation_id.in_(sa.select(conversations.c.id).filter_by(adviser=adviser))
        order = (theirs.desc(), _WAITING_SINCE.asc().nulls_last(), tickets.c.id)
        return self._page(sa.select(tickets.c.id).where(_OPEN).order_by(*order).limit(limit).offset(offset))

    def closed(self, *, limit: int, offset: int = 0) -> list[Entry]:
        latest = sa.select(tickets.c.id).where(tickets.c.closed_at.is_not(None))
        return self._page(latest.order_by(tickets.c.closed_at.desc(), tickets.c.id.desc()).limit(limit).offset(offset))

    def get(self, ticket_id: int) -> Entry | None:
        row = self._database.row(_ENTRIES.where(tickets.c.id == ticket_id))
        return _entry(row) if row else None

    def orders_of(self, ticket: Ticket) -> list[Order]:
        """The latest orders of the ticket's customer and of its conversation, and the one that it is about."""
        theirs = orders.c.conversation_id == ticket.conversation_id
        theirs |= orders.c.number == ticket.conversation_id.removeprefix(_THREAD)
        if ticket.customer_id:
            theirs |= orders.c.customer_id == ticket.customer_id
        latest = sa.select(orders).where(theirs).order_by(orders.c.placed_at.desc(), orders.c.number.desc())
        with self._database.engine.connect() as connection:
            return read_orders(connection, latest.limit(_MOST_ORDERS))

    def _page(self, chosen: sa.Select[Any]) -> list[Entry]:
        """Sorting ids alone spares reading the conversation of every ticket that is not on the page."""
        ids = [row.id for row in self._database.rows(chosen)]
        found = {row.id: _entry(row) for row in self._database.rows(_ENTRIES.where(tickets.c.id.in_(ids)))}
        return [found[ticket_id] for ticket_id in ids if ticket_id in found]


def _entry(row: sa.Row[Any]) -> Entry:
    ticket = Ticket(*row[: len(tickets.c)])
    name = row.name or row.buyer or (row.state or {}).get("coordonnees", {}).get("name", "")
    if ticket.closed_at:
        return Entry(ticket, name, None, None, row.state)
    return Entry(ticket, name, row.adviser, row.waiting_since, row.state)
