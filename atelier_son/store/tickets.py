"""Tickets. A conversation has at most one that is open."""

from dataclasses import asdict, replace
from datetime import datetime

import sqlalchemy as sa

from atelier_son.shop.orders import Order
from atelier_son.shop.tickets import Ticket
from atelier_son.store.columns import Moment, metadata, text
from atelier_son.store.database import Database
from atelier_son.store.outbox import Purpose, add_errands

tickets = sa.Table(
    "tickets",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("conversation_id", sa.Text, nullable=False, index=True),
    sa.Column("customer_id", sa.Text, index=True),
    text("reason"),
    sa.Column("opened_at", Moment, nullable=False, index=True),
    sa.Column("closed_at", Moment, index=True),
    sqlite_autoincrement=True,  # As on PostgreSQL, the number of an erased ticket is never given again.
)

_MOST_REASONS = 20


class Tickets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def open(self, conversation_id: str, customer_id: str | None, reason: str, now: datetime) -> tuple[Ticket, bool]:
        """The conversation's open ticket, with `reason` added, and whether it is new. Safe to repeat."""
        with self._database.exclusive() as connection:
            return open_ticket(connection, conversation_id, customer_id, reason, now)

    def get(self, ticket_id: int) -> Ticket | None:
        row = self._database.row(sa.select(tickets).filter_by(id=ticket_id))
        return Ticket(**row._asdict()) if row else None

    def of_conversation(self, conversation_id: str) -> list[Ticket]:
        query = sa.select(tickets).filter_by(conversation_id=conversation_id).order_by(tickets.c.id)
        return [Ticket(**row._asdict()) for row in self._database.rows(query)]

    def all(self) -> list[Ticket]:
        return [Ticket(**row._asdict()) for row in self._database.rows(sa.select(tickets).order_by(tickets.c.id))]


def thread_of(order_number: str) -> str:
    """What stands for the conversation of a ticket about an order, when no one was talking."""
    return f"commande:{order_number}"


def open_order_ticket(connection: sa.Connection, order: Order, reason: str, now: datetime) -> None:
    open_ticket(connection, thread_of(order.number), order.customer_id, reason, now)


def open_ticket(
    connection: sa.Connection, conversation_id: str, customer_id: str | None, reason: str, now: datetime
) -> tuple[Ticket, bool]:
    """As `Tickets.open`, inside an exclusive transaction."""
    reason = " ".join(reason.split())
    row = connection.execute(sa.select(tickets).filter_by(conversation_id=conversation_id, closed_at=None)).first()
    if row is None:
        new = tickets.insert().values(conversation_id=conversation_id, customer_id=customer_id, opened_at=now)
        ticket = Ticket(**connection.execute(new.values(reason=reason).returning(tickets)).one()._asdict())
        add_errands(connection, Purpose.TICKET_ALERT, ticket_id=ticket.id, now=now)
        return ticket, True
    ticket = Ticket(**row._asdict())
    reasons = ticket.reason.splitlines()
    if reason not in reasons and len(reasons) < _MOST_REASONS:
        ticket = replace(ticket, reason=f"{ticket.reason}\n{reason}")
        connection.execute(tickets.update().filter_by(id=ticket.id).values(asdict(ticket)))
    return ticket, False
