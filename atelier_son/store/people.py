"""All that the shop holds about one person: finding it, reading it, and erasing it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from atelier_son.shop.contact import country_name, country_of
from atelier_son.store.columns import metadata
from atelier_son.store.conversations import conversations, messages
from atelier_son.store.customers import customers
from atelier_son.store.orders import order_lines, orders
from atelier_son.store.outbox import MAILS, outbox
from atelier_son.store.proposals import proposals
from atelier_son.store.retention import delete_conversations
from atelier_son.store.tickets import thread_of, tickets

ERASED = "[effacé]"

_SPEECH = (conversations.c.state, messages.c.text, proposals.c.terms, tickets.c.reason)
_GIVEN_EMAIL = conversations.c.state["coordonnees"]["email"].as_string()
_ADDRESS = r"(?<![\w.+-]){}(?![\w-]|\.\w)"


@dataclass(frozen=True)
class Person:
    customer_ids: frozenset[str]
    emails: frozenset[str]
    order_numbers: frozenset[str]
    conversation_ids: frozenset[str]

    def __bool__(self) -> bool:
        return bool(self.customer_ids or self.order_numbers or self.conversation_ids)


def find_person(connection: sa.Connection, id_or_email: str) -> Person:
    """Their account, what they did signed in, and what was done as a guest with their e-mail."""
    asked = id_or_email.strip()
    by_email = {asked.casefold()} if "@" in asked else set()
    known = connection.execute(sa.select(customers.c.id, customers.c.email))
    accounts = [row for row in known if row.id == asked or row.email.casefold() in by_email]
    # The site may sign in a customer of whom the shop has no record.
    ids = {row.id for row in accounts} | ({asked} if _has_signed_in(connection, asked) else set())
    emails = by_email | {row.email.casefold() for row in accounts if row.email}
    placed = [
        row
        for row in connection.execute(sa.select(*orders.c["number", "customer_id", "email", "conversation_id"]))
        if row.customer_id in ids or row.email.casefold() in (by_email if row.customer_id else emails)
    ]
    threads = {thread_of(row.number) for row in placed}
    threads |= {row.conversation_id for row in placed if row.conversation_id and row.customer_id in {None, *ids}}
    threads |= set(connection.scalars(sa.select(conversations.c.id).where(conversations.c.customer_id.in_(ids))))
    threads |= set(connection.scalars(sa.select(tickets.c.conversation_id).where(tickets.c.customer_id.in_(ids))))
    for customer_id in ids:  # Under ADK's own commands, a conversation's id starts with its user's.
        theirs = proposals.c.conversation_id.startswith(f"{customer_id}/", autoescape=True)
        found = connection.scalars(sa.select(proposals.c.conversation_id).where(theirs))
        threads |= {thread for thread in found if thread.startswith(f"{customer_id}/")}
    mentioning = _mentioning(connection, emails)
    threads |= mentioning - _of_other_people(connection, mentioning, emails)
    return Person(frozenset(ids), frozenset(emails), frozenset(row.number for row in placed), frozenset(threads))


def others_who_gave(connection: sa.Connection, email: str) -> set[str]:
    """Signed-in customers who gave this e-mail, which is not on their record. Nothing proves that it is theirs."""
    email = email.strip().casefold()
    given = sa.union(
        sa.select(orders.c.customer_id, orders.c.email).where(_holds(orders.c.email, email)),
        sa.select(conversations.c.customer_id, _GIVEN_EMAIL).where(_holds(_GIVEN_EMAIL, email)),
    )
    recorded = sa.select(customers.c.id, customers.c.email).where(_holds(customers.c.email, email))
    gave, on_record = (
        {id_ for id_, theirs in connection.execute(query) if id_ and theirs and theirs.casefold() == email}
        for query in (given, recorded)
    )
    return gave - on_record


def _shared_conversations(connection: sa.Connection, person: Person) -> set[str]:
    """Those of their conversations in which another guest ordered too, as on a family's computer."""
    of_others = orders.c.customer_id.is_(None) & orders.c.number.not_in(person.order_numbers)
    theirs = orders.c.conversation_id.in_(person.conversation_ids)
    return set(connection.scalars(sa.select(orders.c.conversation_id).where(theirs, of_others)))


def read_person(connection: sa.Connection, person: Person) -> dict[str, list[dict[str, Any]]]:
    shared = _shared_conversations(connection, person)
    numbers, threads = person.order_numbers, person.conversation_ids - shared
    to_them = outbox.c.order_number.in_(numbers) & outbox.c.purpose.in_(MAILS)
    queries = {
        "accounts": sa.select(customers).where(customers.c.id.in_(person.customer_ids)),
        "orders": sa.select(orders).where(orders.c.number.in_(numbers)),
        "order_lines": sa.select(order_lines).where(order_lines.c.order_number.in_(numbers)),
        "conversations": sa.select(*conversations.c["id", "customer_id", "started_at", "active_at", "state"]).where(
            conversations.c.id.in_(threads)
        ),
        "messages": sa.select(*messages.c["id", "conversation_id", "author", "sent_at", "text"]).where(
            messages.c.conversation_id.in_(threads)
        ),
        "recaps": sa.select(*proposals.c["shown_at", "conversation_id", "summary"]).where(
            proposals.c.conversation_id.in_(threads)
        ),
        "tickets": sa.select(tickets).where(tickets.c.conversation_id.in_(threads)),
        "emails": sa.select(*outbox.c["queued_at", "state", "recipient", "subject", "body"]).where(to_them),
    }
    stored = {
        name: [row._asdict() for row in connection.execute(query.order_by(query.selected_columns[0]))]
        for name, query in queries.items()
    }
    if shared:
        stored["shared_conversations_left_out"] = [{"id": thread} for thread in sorted(shared)]
    return stored


def erase_person(connection: sa.Connection, person: Person) -> None:
    """An order keeps its number, date, lines, amounts, status and country. Call it in an exclusive transaction."""
    their_orders = connection.execute(sa.select(orders).where(orders.c.number.in_(person.order_numbers))).all()
    # Even when another customer placed the order, its conversation showed this person's details.
    threads = person.conversation_ids | {row.conversation_id for row in their_orders if row.conversation_id}
    their_tickets = tickets.c.conversation_id.in_(threads)
    letters = outbox.c.order_number.in_(person.order_numbers) & outbox.c.purpose.in_(MAILS)
    connection.execute(
        outbox.delete().where(letters | outbox.c.ticket_id.in_(sa.select(tickets.c.id).where(their_tickets)))
    )
    connection.execute(tickets.delete().where(their_tickets))
    delete_conversations(connection, threads)
    connection.execute(customers.delete().where(customers.c.id.in_(person.customer_ids)))
    for row in their_orders:
        country = country_of(row.address)
        blank = dict.fromkeys(("name", "email", "tracking", "recap", "consent_words"), "")
        unlinked = {"customer_id": None, "conversation_id": f"{ERASED} {row.number}" if row.conversation_id else None}
        update = orders.update().filter_by(number=row.number)
        connection.execute(update.values(address=country_name(country) if country else "", **blank, **unlinked))
    _strike_out(connection, person.emails)


def _has_signed_in(connection: sa.Connection, customer_id: str) -> bool:
    traces = (sa.exists().where(table.c.customer_id == customer_id) for table in (orders, conversations, tickets))
    return bool(connection.scalar(sa.select(sa.or_(*traces))))


def _mentioning(connection: sa.Connection, emails: Collection[str]) -> set[str]:
    found = set()
    for email in emails:
        for column in _SPEECH:
            thread = column.table.c.get("conversation_id", conversations.c.id)
            rows = connection.execute(sa.select(thread, column).where(_holds(column, email)))
            found |= {thread_id for thread_id, value in rows if _without(value, email) != value}
    return found


def _of_other_people(connection: sa.Connection, threads: Collection[str], emails: Collection[str]) -> set[str]:
    """Someone who is signed in, or who gave another e-mail as their own, does not become the person they mention."""
    speakers = sa.union_all(
        sa.select(conversations.c.id, conversations.c.customer_id, _GIVEN_EMAIL).where(conversations.c.id.in_(threads)),
        sa.select(*tickets.c["conversation_id", "customer_id"], sa.null()).where(
            tickets.c.conversation_id.in_(threads)
        ),
    )
    rows = connection.execute(speakers)
    return {thread for thread, customer_id, email in rows if customer_id or (email and email.casefold() not in emails)}


def _strike_out(connection: sa.Connection, emails: Collection[str]) -> None:
    """Takes the e-mails out of what other people said, and of whatever quotes it."""
    quoting = [t for t in metadata.sorted_tables if "conversation_id" in t.c and t is not orders]
    for table in (conversations, outbox, *quoting):
        for column in (c for c in table.c if isinstance(c.type, sa.Text | sa.JSON) and not c.primary_key):
            for email in emails:
                for *key, value in connection.execute(
                    sa.select(*table.primary_key, column).where(_holds(column, email))
                ).all():
                    this_row = [part == held for part, held in zip(table.primary_key, key, strict=True)]
                    connection.execute(table.update().where(*this_row).values({column: _without(value, email)}))


def _holds(column: sa.ColumnElement[Any], email: str) -> sa.ColumnElement[bool]:
    """A first sieve. JSON escapes accents, and SQLite knows no case for them, so they match anything."""
    return sa.cast(column, sa.Text).ilike("%" + re.sub(r"[^ -\[\]-~]", "%", email) + "%")


def _without(value: Any, email: str) -> Any:
    """Text or JSON, with that address struck out. "lea@example.com" leaves "olea@example.com" alone."""
    match value:
        case str():
            return re.sub(_ADDRESS.format(re.escape(email)), ERASED, value, flags=re.IGNORECASE)
        case list():
            return [_without(item, email) for item in value]
        case dict():
            return {key: _without(item, email) for key, item in value.items()}
        case _:
            return value
