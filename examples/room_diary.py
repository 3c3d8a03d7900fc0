"""The office's diary, in SQLite, for `room_booking.py`. It knows nothing of the assistant."""

import datetime as dt
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from zoneinfo import ZoneInfo

OVERLAPPING = "SELECT 1 FROM bookings WHERE room = :room AND start < :end AND end > :start"


class Slot:
    def __init__(self, room: str, day: dt.date, start: str, minutes: int) -> None:
        self.room = room
        self.start = dt.datetime.combine(day, dt.time.fromisoformat(start))
        self.when = f"le {day:%d/%m/%Y} à {start}, pour {minutes} minutes"
        end = self.start + dt.timedelta(minutes=minutes)
        self.columns = {"room": room, "start": self.start.isoformat(), "end": end.isoformat()}  # They sort as text.


def now() -> dt.datetime:
    """Like every time here, it is what the office's clock shows."""
    return dt.datetime.now(ZoneInfo("Europe/Paris")).replace(tzinfo=None)


def is_taken(slot: Slot) -> bool:
    with database() as db:
        return bool(db.execute(OVERLAPPING, slot.columns).fetchone())


def book(slot: Slot, title: str, by: str | None) -> bool:
    """False if the slot is taken. It is one statement, since two people may confirm at the same instant."""
    insert = f"INSERT INTO bookings SELECT :room, :start, :end, :title, :by WHERE NOT EXISTS ({OVERLAPPING})"
    with database() as db:
        return bool(db.execute(insert, slot.columns | {"title": title, "by": by}).rowcount)


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(os.environ.get("ROOMS_DATABASE", "rooms.db"))) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS bookings (room, start, end, title, booked_by)")
        yield db
