"""Finding an order by its number, in the form that the merchant's platform gives it."""

import pytest

NUMBERS = ["XKBKNABJK", "87", "2025-0042", "2026-0042", "#1001-FR", "1004", "CMD-1004"]


@pytest.fixture
def folder(folder):
    rows = "".join(f"{number};C-001;expédiée;COLIS{place}X\n" for place, number in enumerate(NUMBERS))
    (folder / "orders.csv").write_text(f"commande;client;statut;suivi\n{rows}", encoding="utf-8")
    return folder


@pytest.mark.every_database
@pytest.mark.parametrize(
    ("typed", "number"),
    [*zip(NUMBERS, NUMBERS, strict=True), ("cmd1004", "CMD-1004"), ("CMD 1004", "CMD-1004"), ("1001-fr", "#1001-FR")],
)
def test_a_number_finds_its_own_order_and_no_other(chat, typed, number):
    reply = chat.say(f"Où en est ma commande {typed} ?")

    assert f"COLIS{NUMBERS.index(number)}X" in reply
    assert (reply.count("COLIS"), "Je ne trouve pas" in reply) == (1, False)


def test_a_year_is_no_order_number(chat):
    assert "Je ne trouve pas" not in chat.say("Où en est ma commande du 21 décembre 2026 ?")


@pytest.mark.parametrize("typed", ["COLISSIMO", "1004svp"])
def test_a_word_is_no_part_of_an_order_number(chat, typed):
    reply = chat.say(f"Où en est ma commande {typed} ?")

    assert "COLIS" in reply and "Je ne trouve pas" not in reply


def test_two_numbers_joined_by_a_dash_get_an_answer_each(chat):
    reply = chat.say("Où en sont les commandes 1004-1005 ?")

    assert "COLIS5X" in reply and "Je ne trouve pas" in reply
