"""Requests that wait for a person."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Ticket:
    id: int
    conversation_id: str
    customer_id: str | None
    reason: str
    """One line for each complaint that joined the ticket."""
    opened_at: datetime
    closed_at: datetime | None = None

    @property
    def number(self) -> str:
        return ticket_number(self.id)


def ticket_number(ticket_id: int) -> str:
    return f"TICKET-{ticket_id}"
