"""Booking meeting rooms, in a terminal: `python examples/room_booking.py [USER]`.

It needs a language model (docs/models.md). The user `direction` may book Titan. Bookings go to `ROOMS_DATABASE`.
"""

import datetime as dt
import sys
from typing import Annotated, Literal

from pydantic import Field
from room_diary import Slot, book, is_taken, now

from atelier_son import Assistant, Caller, Refusal, SetupError, chat_in_terminal, tool

Room = Annotated[Literal["Ariane", "Callisto", "Europe", "Titan"], Field(description="Le nom de la salle.")]
Day = Annotated[dt.date, Field(description="Le jour, au format AAAA-MM-JJ.")]
Start = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[03]0$", description="À l'heure ou à la demie : 14:30.")]
Minutes = Annotated[Literal[30, 60, 90, 120], Field(description="La durée, en minutes.")]
Title = Annotated[str, Field(max_length=80, description="L'objet de la réunion, si l'utilisateur le donne.")]

MANAGEMENT = {"direction"}
TAKEN = Refusal("salle_occupee", "Cette salle est déjà réservée sur ce créneau.")


def obstacle(slot: Slot, caller: Caller) -> Refusal | None:
    if slot.start < now():
        return Refusal("creneau_passe", "Ce créneau est déjà passé.")
    if slot.room == "Titan" and caller.customer_id not in MANAGEMENT:
        return Refusal("salle_de_direction", "Seule la direction peut réserver la salle Titan.")
    return TAKEN if is_taken(slot) else None


@tool
def verifier_disponibilite(salle: Room, date: Day, debut: Start, duree: Minutes, caller: Caller) -> Refusal | str:
    """Dit si une salle est libre. À utiliser pour une question sur un créneau ; ne réserve rien."""
    slot = Slot(salle, date, debut, duree)
    return obstacle(slot, caller) or f"La salle {salle} est libre {slot.when}."


def preview(salle: Room, date: Day, debut: Start, duree: Minutes, titre: Title, caller: Caller) -> Refusal | str:
    slot, title = Slot(salle, date, debut, duree), f" : « {titre} »" if titre else ""
    return obstacle(slot, caller) or f"Réserver la salle {salle} {slot.when}{title}."


@tool(consent=preview)
def reserver_salle(
    salle: Room, date: Day, debut: Start, duree: Minutes, caller: Caller, titre: Title = ""
) -> Refusal | str:
    """Réserve une salle. À utiliser quand l'utilisateur veut un créneau précis ; vérifie lui-même qu'il est libre."""
    slot = Slot(salle, date, debut, duree)
    return f"La salle {salle} est réservée {slot.when}." if book(slot, titre, caller.customer_id) else TAKEN


def assistant() -> Assistant:
    role = "Tu réserves les salles de réunion. Demande ce qui manque : la salle, le jour, l'heure ou la durée."
    return Assistant(tools=[verifier_disponibilite, reserver_salle], shop_tools=False, instruction=role)


if __name__ == "__main__":
    try:
        chat_in_terminal(assistant(), sys.argv[1] if sys.argv[1:] else "equipe", show_tools=True)
    except SetupError as error:
        sys.exit(str(error))
