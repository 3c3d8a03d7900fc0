"""Keeping personal data no longer than needed, and serving a customer who asks for theirs."""

import json
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from atelier_son.folder import Shop
from atelier_son.store import people, retention
from atelier_son.store.people import Person

logger = logging.getLogger(__name__)

Entry = dict[str, Any]


def purge(shop: Shop) -> int:
    """Returns how many conversations were purged."""
    now = shop.clock()
    before = now - timedelta(days=shop.services.retention_days)
    purged = retention.purge(shop.store.database, before=before, now=now)
    _drop_from_audit(shop, lambda entry: datetime.fromisoformat(entry["at"]) < before)
    return purged


def purge_if_due(shop: Shop) -> None:
    """One worker of each machine does it, since each machine has its own audit file."""
    if shop.store.attempts.allow(f"purge:{socket.gethostname()}", limit=1, per=timedelta(hours=6), now=shop.clock()):
        logger.info("%s conversations purged", purge(shop))


def find(shop: Shop, id_or_email: str) -> Person:
    with shop.store.database.engine.connect() as connection:
        return people.find_person(connection, id_or_email)


def others_who_gave(shop: Shop, email: str) -> list[str]:
    with shop.store.database.engine.connect() as connection:
        return sorted(people.others_who_gave(connection, email))


def export(shop: Shop, person: Person) -> dict[str, list[Entry]]:
    with shop.store.database.engine.connect() as connection:
        stored = people.read_person(connection, person)
    return {**stored, "tool_calls": [entry for entry in _audit(shop) if _is_about(person, entry)]}


def erase(shop: Shop, person: Person) -> None:
    database = shop.store.database
    _drop_from_audit(shop, lambda entry: _is_about(person, entry))
    with database.exclusive() as connection:
        people.erase_person(connection, person)
    database.scrub()


def _is_about(person: Person, entry: Entry) -> bool:
    return entry["customer"] in person.customer_ids or entry["conversation"] in person.conversation_ids


def _audit(shop: Shop) -> Iterator[Entry]:
    with suppress(FileNotFoundError), shop.audit_file.open("rb") as file:
        yield from filter(None, map(_entry, file))


def _drop_from_audit(shop: Shop, is_dropped: Callable[[Entry], bool]) -> None:
    if not any(map(is_dropped, _audit(shop))):
        return
    from filelock import FileLock

    path = shop.audit_file
    draft = path.with_name(f"{path.name}.new")
    with FileLock(f"{path}.lock"), path.open("rb") as old:
        with draft.open("wb") as new:
            draft.chmod(path.stat().st_mode)
            new.writelines(line for line in old if (entry := _entry(line)) and not is_dropped(entry))
        draft.replace(path)
        with path.open("ab") as new:
            new.write(old.read())  # What a turn added to the old file meanwhile.


def _entry(line: bytes) -> Entry | None:
    """`None` for a line that a crash cut short."""
    with suppress(ValueError):
        entry: Entry = json.loads(line)
        return entry
    return None
