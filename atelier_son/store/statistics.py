"""The figures of the overview page. Most are counted in the shop's other tables, so most turns record nothing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from importlib import import_module
from typing import Any

import sqlalchemy as sa

from atelier_son.shop.orders import Status
from atelier_son.shop.text import shorten, words
from atelier_son.store.columns import Moment, Money, metadata, text
from atelier_son.store.conversations import Author, conversations, messages
from atelier_son.store.database import Database
from atelier_son.store.orders import order_lines, orders
from atelier_son.store.tickets import tickets

model_usage = sa.Table(
    "model_usage",
    metadata,
    sa.Column("hour", Moment, primary_key=True),
    sa.Column("calls", sa.BigInteger, nullable=False),
    sa.Column("tokens", sa.BigInteger, nullable=False),
)

# These are customers' words: they go when their conversation is purged or erased.
misses = sa.Table(
    "misses",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("conversation_id", sa.ForeignKey(conversations.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("missed_at", Moment, nullable=False),
    text("kind"),
    text("wording"),
    text("plain_words"),  # The same whatever the case, accents and punctuation.
    sa.Index(None, "kind", "missed_at", "plain_words"),
)

_LONGEST_WORDING = 200
_MOST_LISTED = 20


class Miss(StrEnum):
    """The codes of the reports that are worth a merchant's attention."""

    NOT_UNDERSTOOD = "incompris"
    NOTHING_FOUND = "aucun_resultat"


@dataclass(frozen=True)
class Misses:
    total: int
    commonest: list[tuple[str, int]]


@dataclass(frozen=True)
class Overview:
    conversations: int
    handed_off: int
    """How many of those conversations have a ticket."""
    orders: int
    """Placed through the assistant, and not cancelled."""
    sales: Decimal
    model_calls: int
    tokens: int
    not_understood: Misses
    nothing_found: Misses


def record_turn(
    connection: sa.Connection,
    conversation_id: str,
    reports: Iterable[tuple[str, Mapping[str, Any]]],
    usage: tuple[int, int],
    now: datetime,
) -> None:
    """Call it once the turn's messages are added, with each shown report's code and data, then (calls, tokens)."""
    for code, data in reports:
        if code == Miss.NOT_UNDERSTOOD:
            _add_miss(connection, conversation_id, code, _last_message(connection, conversation_id), now)
        elif code == Miss.NOTHING_FOUND:
            _add_miss(connection, conversation_id, code, data.get("requete", ""), now)
    calls, tokens = usage
    if calls:
        dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")  # Only the one in use is loaded.
        hour = now.replace(minute=0, second=0, microsecond=0)
        first = dialect.insert(model_usage).values(hour=hour, calls=calls, tokens=tokens)
        added = {"calls": model_usage.c.calls + calls, "tokens": model_usage.c.tokens + tokens}
        connection.execute(first.on_conflict_do_update(index_elements=["hour"], set_=added))


def _last_message(connection: sa.Connection, conversation_id: str) -> str:
    written = sa.select(messages.c.text).filter_by(conversation_id=conversation_id, author=Author.CUSTOMER)
    return connection.scalar(written.order_by(messages.c.id.desc()).limit(1)) or ""


def _add_miss(connection: sa.Connection, conversation_id: str, kind: str, wording: str, now: datetime) -> None:
    wording = shorten(" ".join(wording.split()), _LONGEST_WORDING)
    values = {"kind": kind, "wording": wording, "plain_words": " ".join(words(wording))[:_LONGEST_WORDING] or wording}
    connection.execute(misses.insert(), {"conversation_id": conversation_id, "missed_at": now, **values})


class Statistics:
    def __init__(self, database: Database) -> None:
        self._database = database

    def overview(self, start: datetime, end: datetime) -> Overview:
        """From `start` included to `end` excluded."""

        def during(moment: sa.Column[datetime]) -> sa.ColumnElement[bool]:
            return (moment >= start) & (moment < end)

        started = sa.select(sa.func.count()).where(during(conversations.c.started_at))
        with_ticket = sa.select(tickets.c.conversation_id).where(tickets.c.opened_at >= start)
        sold = during(orders.c.placed_at) & orders.c.proposal_id.is_not(None) & (orders.c.status != Status.CANCELLED)
        placed = sa.select(sa.func.count(), _total(orders.c.shipping, Money)).where(sold)
        goods = sa.select(_total(order_lines.c.unit_price * order_lines.c.quantity, Money)).join(orders).where(sold)
        used = sa.select(_total(model_usage.c.calls), _total(model_usage.c.tokens)).where(during(model_usage.c.hour))
        with self._database.engine.connect() as connection:
            order_count, shipping = connection.execute(placed).one()
            calls, tokens = connection.execute(used).one()
            return Overview(
                connection.execute(started).scalar_one(),
                connection.execute(started.where(conversations.c.id.in_(with_ticket))).scalar_one(),
                order_count,
                shipping + connection.execute(goods).scalar_one(),
                calls,
                tokens,
                _misses(connection, during(misses.c.missed_at) & (misses.c.kind == Miss.NOT_UNDERSTOOD)),
                _misses(connection, during(misses.c.missed_at) & (misses.c.kind == Miss.NOTHING_FOUND)),
            )


def _total(column: sa.ColumnElement[Any], kind: type[sa.types.TypeEngine[Any]] = sa.BigInteger) -> sa.Cast[Any]:
    return sa.cast(sa.func.coalesce(sa.func.sum(column), 0), kind)


def _misses(connection: sa.Connection, chosen: sa.ColumnElement[bool]) -> Misses:
    """The commonest first and, among equals, the latest. Each is worded as it last was."""
    times, latest = sa.func.count().label("times"), sa.func.max(misses.c.id).label("latest")
    groups = sa.select(times, latest).where(chosen).group_by(misses.c.plain_words)
    top = groups.order_by(times.desc(), latest.desc()).limit(_MOST_LISTED).subquery()
    worded = sa.select(misses.c.wording, top.c.times).join(top, misses.c.id == top.c.latest)
    commonest = connection.execute(worded.order_by(top.c.times.desc(), top.c.latest.desc()))
    listed = [(row.wording, row.times) for row in commonest]
    return Misses(connection.execute(sa.select(sa.func.count()).where(chosen)).scalar_one(), listed)
