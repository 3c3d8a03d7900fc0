"""What the shop still owes the outside world: e-mails, and calls to its payment service.

An errand is added in the transaction that calls for it, so neither exists without the other. It is run later, so a
service that is down never holds up an order.
"""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from atelier_son.store.columns import Moment, metadata, text
from atelier_son.store.database import Database

LEASE = timedelta(minutes=2)
_LASTING_TRIES = 3

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    text("purpose"),
    text("state"),
    sa.Column("order_number", sa.Text, index=True),
    sa.Column("ticket_id", sa.Integer, index=True),
    sa.Column("queued_at", Moment, nullable=False, index=True),
    sa.Column("due_at", Moment, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False, default=0),
    text("error"),
    text("recipient"),
    text("subject"),
    text("body"),
    sa.Index(None, "state", "due_at"),
    sqlite_autoincrement=True,
)


class Purpose(StrEnum):
    ORDER_RECEIPT = "confirmation de commande"
    PAYMENT_RECEIPT = "confirmation de paiement"
    SHIPPING_NOTICE = "avis d'expédition"
    CANCELLATION_NOTICE = "avis d'annulation"
    WITHDRAWAL_RECEIPT = "accusé de rétractation"
    ORDER_ALERT = "nouvelle commande"
    PAYMENT_ALERT = "paiement reçu"
    TICKET_ALERT = "nouveau ticket"
    OPEN_CHECKOUT = "ouverture du paiement"
    CLOSE_CHECKOUT = "fermeture du paiement"


CHECKOUT_CALLS = frozenset({Purpose.OPEN_CHECKOUT, Purpose.CLOSE_CHECKOUT})
MAILS = frozenset(Purpose) - CHECKOUT_CALLS
ALERTS = frozenset({Purpose.ORDER_ALERT, Purpose.PAYMENT_ALERT, Purpose.TICKET_ALERT})
"""The e-mails that go to the merchant."""


class State(StrEnum):
    WAITING = "en attente"
    DONE = "envoyé"
    KEPT = "conservé"
    """Written, and not sent: `error` says why. It goes only if someone asks for it."""
    FAILED = "en échec"


@dataclass(frozen=True)
class Errand:
    id: int
    purpose: Purpose
    state: State
    order_number: str | None
    ticket_id: int | None
    queued_at: datetime
    due_at: datetime
    tries: int
    error: str
    recipient: str
    subject: str
    body: str
    """Like the recipient and the subject, it is empty until the first try."""


_ERRANDS = sa.select(*(outbox.c[field.name] for field in fields(Errand)))
_waits = outbox.c.state == State.WAITING
_fails = (outbox.c.state == State.FAILED) | (_waits & (outbox.c.tries >= _LASTING_TRIES))


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def latest(self, *, limit: int = 100, before: int | None = None, order_number: str | None = None) -> list[Errand]:
        """Newest first. `before` is the id that ended the previous page."""
        query = _ERRANDS if before is None else _ERRANDS.where(outbox.c.id < before)
        query = query if order_number is None else query.filter_by(order_number=order_number)
        return self._select(query.order_by(outbox.c.id.desc()).limit(limit))

    def failing(self, *, limit: int = 100) -> list[Errand]:
        """What was given up, or has failed several times and is still being tried. Newest first."""
        return self._select(_ERRANDS.where(_fails).order_by(outbox.c.id.desc()).limit(limit))

    def get(self, errand_id: int) -> Errand | None:
        return next(iter(self._select(_ERRANDS.filter_by(id=errand_id))), None)

    def retry(self, errand_id: int, now: datetime) -> bool:
        """Queues again what was kept or given up. False for anything else."""
        stopped = outbox.update().where(outbox.c.id == errand_id, outbox.c.state.in_([State.KEPT, State.FAILED]))
        return self._database.change(stopped.values(state=State.WAITING, queued_at=now, due_at=now, tries=0)) == 1

    def dismiss(self, errand_id: int) -> None:
        """Keeps what was given up, and stops counting it as a failure."""
        self._database.change(outbox.update().filter_by(id=errand_id, state=State.FAILED).values(state=State.KEPT))

    def claim(self, purposes: Collection[Purpose], now: datetime) -> Errand | None:
        """Takes the oldest errand that is due, and hides it from other workers for as long as the lease lasts."""
        due = _waits & (outbox.c.due_at <= now) & outbox.c.purpose.in_(purposes)
        while oldest := self._database.row(sa.select(outbox.c.id).where(due).order_by(outbox.c.id).limit(1)):
            take = outbox.update().where(due, outbox.c.id == oldest.id)
            if self._database.change(take.values(due_at=now + LEASE, tries=outbox.c.tries + 1)):
                return self.get(oldest.id)
        return None

    def save(self, errand: Errand) -> None:
        """Records how a claimed errand went, unless its lease ran out and another worker has it."""
        self._database.change(outbox.update().filter_by(id=errand.id, tries=errand.tries).values(vars(errand)))

    def _select(self, query: sa.Select[Any]) -> list[Errand]:
        stored = (Errand(**row._asdict()) for row in self._database.rows(query))
        return [replace(errand, purpose=Purpose(errand.purpose), state=State(errand.state)) for errand in stored]


def add_errands(
    connection: sa.Connection,
    *purposes: Purpose,
    now: datetime,
    order_number: str | None = None,
    ticket_id: int | None = None,
) -> None:
    about = {"order_number": order_number, "ticket_id": ticket_id, "queued_at": now, "due_at": now}
    connection.execute(outbox.insert(), [{"purpose": purpose, "state": State.WAITING, **about} for purpose in purposes])
