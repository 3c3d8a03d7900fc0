"""examples/room_booking.py, through a real client."""

import datetime as dt

import pytest
import room_booking
import room_diary

from tests.support.chat import Chat
from tests.support.providers import on
from tests.support.stand_in import call

SLOT = {"salle": "Europe", "date": "2099-03-02", "debut": "14:30", "duree": 60}


@pytest.fixture
def talk_as(stub, runner, monkeypatch):
    monkeypatch.setattr(room_booking, "now", lambda: dt.datetime.fromisoformat("2099-03-01T09:10"))
    assistant = room_booking.assistant()
    return lambda user: Chat(assistant, user, runner)


@pytest.fixture
def book(stub):
    def book(chat, **changes):
        stub.will([call("reserver_salle", **SLOT | changes)], ["Un autre créneau ?"])
        return chat.say("Réservez")

    return book


def bookings():
    with room_diary.database() as db:
        return db.execute("SELECT * FROM bookings").fetchall()


@on()
def test_a_room_is_checked_shown_and_booked_after_consent(stub, talk_as, book):
    chat = talk_as("lea")
    stub.will([call("verifier_disponibilite", **SLOT)], ["Oui, Europe est libre le 2 mars à 14 h 30, pour 60 minutes."])
    assert chat.say("Europe est libre demain à 14h30, pour une heure ?").endswith("à 14 h 30, pour 60 minutes.")
    assert list(stub.requests[0].tools) == ["verifier_disponibilite", "reserver_salle"]

    assert "Europe le 02/03/2099 à 14:30, pour 60 minutes : « Budget »" in book(chat, titre="Budget")
    assert bookings() == []
    assert "est réservée" in chat.say("Je confirme")

    assert bookings() == [("Europe", "2099-03-02T14:30:00", "2099-03-02T15:30:00", "Budget", "lea")]


@pytest.mark.parametrize(
    ("user", "changes", "refusal"),
    [
        ("lea", {"date": "2099-03-01", "debut": "09:00"}, "déjà passé"),
        ("lea", {"date": "2099-03-01", "debut": "09:30"}, None),
        ("lea", {"debut": "15:00"}, "déjà réservée"),
        ("lea", {"debut": "14:00", "duree": 120}, "déjà réservée"),
        ("lea", {"debut": "15:30"}, None),
        ("lea", {"salle": "Ariane"}, None),
        ("lea", {"salle": "Titan"}, "Seule la direction"),
        (None, {"salle": "Titan", "caller": {"customer_id": "direction"}}, "Seule la direction"),
        ("direction", {"salle": "Titan"}, None),
    ],
)
def test_code_refuses_the_past_an_overlap_and_titan(talk_as, book, user, changes, refusal):
    first, second = talk_as("max"), talk_as(user)
    book(first)
    first.say("Je confirme")

    reply = book(second, **changes)
    second.say("Je confirme")

    assert (refusal or "Pour valider") in reply
    assert len(bookings()) == (1 if refusal else 2)


def test_of_two_people_shown_the_same_slot_one_gets_it(talk_as, book):
    first, second = talk_as("lea"), talk_as("max")
    book(first)
    book(second)

    second.say("Je confirme")

    assert "déjà réservée" in first.say("Je confirme")
    assert [row[-1] for row in bookings()] == ["max"]


@pytest.mark.parametrize(
    "wrong",
    [{"salle": "Mars"}, {"date": "02/03/2099"}, {"date": "2099-02-30"}, {"debut": "14:15"}, {"duree": 45}],
    ids=str,
)
def test_a_wrong_argument_goes_back_to_the_model_by_name(stub, talk_as, book, wrong):
    chat = talk_as("lea")

    book(chat, **wrong)

    assert stub.requests[-1].results["reserver_salle"]["arguments"].keys() == wrong.keys()
    assert chat.last.confirmation is None


def test_a_booking_that_the_model_only_claims_is_not_announced(stub, talk_as):
    stub.will(["La salle Europe est réservée pour vous."])

    assert "est réservée" not in talk_as("lea").say("Réservez Europe")
