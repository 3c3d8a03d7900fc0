"""Booking meeting rooms, in a terminal: `python examples/room_booking.py [USER]`.

It needs a language model (docs/models.md). The user `direction` may book Titan. Bookings go to `ROOMS_DATABASE`.
"""

import datetime as dt
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from atelier_son import Assistant, Caller, Refusal, SetupError, chat_in_terminal, tool

Room = Literal["Ariane", "Callisto", "Europe", "Titan"]
Start = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[03]0$")]
Minutes = Literal[30, 60, 90, 120]
Title = Annotated[str, Field(max_length=80)]

MANAGEMENT = {"direction"}
TAKEN = Refusal("salle_occupee", "Cette salle est déjà réservée sur ce créneau.")
OVERLAPPING = "SELECT 1 FROM bookings WHERE room = :room AND start < :end AND end > :start"


def now() -> dt.datetime:
    return dt.datetime.now(ZoneInfo("Europe/Paris"))


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(os.environ.get("ROOMS_DATABASE", "rooms.db"))) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS bookings (room, start, end, title, booked_by)")
        yield db


def slot(room: str, day: dt.date, start: str, minutes: int) -> dict[str, str]:
    """In the office's local time, written so that text sorts as time does."""
    begins = dt.datetime.combine(day, dt.time.fromisoformat(start))
    return {"room": room, "start": begins.isoformat(), "end": (begins + dt.timedelta(minutes=minutes)).isoformat()}


def obstacle(wanted: dict[str, str], caller: Caller) -> Refusal | None:
    if wanted["start"] < f"{now():%Y-%m-%dT%H:%M:%S}":
        return Refusal("creneau_passe", "Ce créneau est déjà passé.")
    if wanted["room"] == "Titan" and caller.customer_id not in MANAGEMENT:
        return Refusal("salle_de_direction", "Seule la direction peut réserver la salle Titan.")
    with database() as db:
        return TAKEN if db.execute(OVERLAPPING, wanted).fetchone() else None


@tool
def verifier_disponibilite(salle: Room, date: dt.date, debut: Start, duree: Minutes, caller: Caller) -> Refusal | str:
    """Dit si une salle est libre. À utiliser pour une question sur un créneau ; ne réserve rien.

    Args:
        salle: Le nom de la salle.
        date: Le jour, au format AAAA-MM-JJ.
        debut: L'heure de début, à l'heure ou à la demie : 14:30.
        duree: La durée, en minutes.
    """
    free = f"La salle {salle} est libre le {date:%d/%m/%Y} à {debut}, pour {duree} minutes."
    return obstacle(slot(salle, date, debut, duree), caller) or free


def preview(salle: Room, date: dt.date, debut: Start, duree: Minutes, titre: Title, caller: Caller) -> Refusal | str:
    booking = f"Réserver la salle {salle} le {date:%d/%m/%Y} à {debut}, pour {duree} minutes"
    return obstacle(slot(salle, date, debut, duree), caller) or (
        f"{booking} : « {titre} »." if titre else f"{booking}."
    )


@tool(consent=preview)
def reserver_salle(
    salle: Room, date: dt.date, debut: Start, duree: Minutes, caller: Caller, titre: Title = ""
) -> Refusal | str:
    """Réserve une salle. À utiliser quand l'utilisateur veut un créneau précis ; vérifie lui-même qu'il est libre.

    Args:
        salle: Le nom de la salle.
        date: Le jour, au format AAAA-MM-JJ.
        debut: L'heure de début, à l'heure ou à la demie : 14:30.
        duree: La durée, en minutes.
        titre: L'objet de la réunion, si l'utilisateur le donne.
    """
    booking = slot(salle, date, debut, duree) | {"title": titre, "by": caller.customer_id}
    with database() as db:  # One statement, since two people may confirm at the same instant.
        insert = f"INSERT INTO bookings SELECT :room, :start, :end, :title, :by WHERE NOT EXISTS ({OVERLAPPING})"
        booked = db.execute(insert, booking).rowcount
    return f"La salle {salle} est réservée le {date:%d/%m/%Y} à {debut}, pour {duree} minutes." if booked else TAKEN


def assistant() -> Assistant:
    role = "Tu réserves les salles de réunion. Demande ce qui manque : la salle, le jour, l'heure ou la durée."
    return Assistant(tools=[verifier_disponibilite, reserver_salle], shop_tools=False, instruction=role)


if __name__ == "__main__":
    try:
        chat_in_terminal(assistant(), sys.argv[1] if sys.argv[1:] else "equipe", show_tools=True)
    except SetupError as error:
        sys.exit(str(error))
