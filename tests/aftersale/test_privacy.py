import json
from datetime import timedelta

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from atelier_son.aftersale import privacy
from atelier_son.aftersale.courier import deliver
from atelier_son.cli import main
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Status
from atelier_son.store.attempts import attempts
from atelier_son.store.columns import metadata
from atelier_son.store.tickets import tickets
from atelier_son.turn import Call
from tests.support.aftersale import CUSTOMER, GUEST, later, order

GUEST_DETAILS = ("vasseur", "glycines", "nantes", "6a123", "mot-de-la-fin")
CUSTOMER_DETAILS = (CUSTOMER, "client démo", "rue de l'exemple", "+33199000001", "c-001", "6a123", "mot-de-la-fin")
RETENTION = timedelta(days=91)


def everything(shop):
    """Every row of every table, and the audit file."""
    rows = [row for table in metadata.sorted_tables for row in shop.store.database.rows(sa.select(table))]
    return (
        json.dumps([list(row) for row in rows], ensure_ascii=False, default=str) + shop.audit_file.read_text()
    ).lower()


def live_a_life(shop, chat, contact=None):
    number = order(chat, contact).number
    shop.store.fulfilment.set_status(number, Status.SHIPPED, shop.clock(), tracking="6A123")
    chat.say("Je veux parler à un conseiller, mot-de-la-fin")
    shop.store.fulfilment.withdraw(number, f"Rétractation de {chat.orders[0].contact.email}", shop.clock())
    deliver(shop)
    return number


def close_tickets(shop):
    shop.store.database.change(tickets.update().values(closed_at=shop.clock()))


def run(folder, *words, **options):
    return CliRunner().invoke(main, ["customer", *words, "--shop", str(folder)], **options)


@pytest.mark.every_database
@pytest.mark.parametrize(
    ("customer", "who", "details"),
    [
        (None, GUEST.email.upper(), GUEST_DETAILS),
        ("C-001", "C-001", CUSTOMER_DETAILS),
        ("C-001", CUSTOMER, CUSTOMER_DETAILS),
    ],
)
def test_erasing_leaves_the_amounts_and_nothing_of_the_person(shop, open_chat, customer, who, details):
    number = live_a_life(shop, open_chat(customer=customer), None if customer else GUEST)
    open_chat(customer=None).say(f"Où est {number} ? Mon e-mail : {CUSTOMER if customer else GUEST.email}")
    before = shop.store.orders.get(number)
    assert all(detail in everything(shop) for detail in details)

    privacy.erase(shop, privacy.find(shop, who))

    after = shop.store.orders.get(number)
    assert [detail for detail in details if detail in everything(shop)] == []
    assert (after.quote, after.placed_at, after.status) == (before.quote, before.placed_at, before.status)
    assert not privacy.find(shop, who)


def test_erasing_leaves_nothing_in_the_bytes_of_the_shops_files(shop, folder, open_chat):
    live_a_life(shop, open_chat(customer=None), GUEST)

    assert run(folder, "erase", GUEST.email, "--yes").exit_code == 0
    files = [path for path in folder.rglob("*") if path.is_file() and not path.name.endswith("-shm")]
    assert [path.name for path in files if b"vasseur" in path.read_bytes().lower()] == []


@pytest.mark.every_database
def test_a_guest_who_never_confirmed_is_erased_too(shop, open_chat):
    chat = open_chat(customer=None)
    chat.say("Ajoutez un casque Nova")
    chat.say("Je veux commander")
    chat.say("Voici mes coordonnées", gesture=GUEST)

    privacy.erase(shop, privacy.find(shop, GUEST.email))

    assert "vasseur" not in everything(shop)


@pytest.mark.every_database
@pytest.mark.parametrize("customer", ["C-002", None])
def test_other_people_keep_their_data_and_are_left_out_of_an_export(shop, open_chat, customer):
    order(open_chat(customer=None), GUEST)
    namesake, friend = open_chat(customer=None), open_chat(customer=customer)
    order(friend, Contact("Paul Ami", "paul@example.org", "3 rue Haute, 59000 Lille"))
    for chat, words in ((namesake, f"écrivez à c{GUEST.email}"), (friend, f"un cadeau-surprise à {GUEST.email}")):
        chat.say(f"Un conseiller, {words}", gesture=Call("escalader_vers_humain", {"motif": words}))
    deliver(shop)
    person = privacy.find(shop, GUEST.email)

    assert "conseiller" not in json.dumps(privacy.export(shop, person), default=str)
    privacy.erase(shop, person)
    assert "cadeau-surprise à [effacé]" in friend.tickets[0].reason
    assert f"c{GUEST.email}" in namesake.tickets[0].reason
    assert GUEST.email not in everything(shop).replace(f"c{GUEST.email}", "")


@pytest.mark.every_database
def test_a_signed_in_customer_of_whom_the_shop_has_no_record_is_erased_by_their_id(shop, open_chat):
    live_a_life(shop, open_chat(customer="site-42"), GUEST)
    open_chat(customer="site-42").say("Bonjour, mot-de-la-fin")
    assert privacy.others_who_gave(shop, GUEST.email.upper()) == ["site-42"]
    assert privacy.others_who_gave(shop, CUSTOMER) == []

    privacy.erase(shop, privacy.find(shop, "site-42"))

    assert [detail for detail in (*GUEST_DETAILS, "site-42") if detail in everything(shop)] == []


def test_a_request_by_email_names_the_signed_in_customers_who_gave_it(folder, open_chat):
    order(open_chat(customer="site-42"), GUEST)

    assert "site-42" in run(folder, "export", GUEST.email).stderr


def test_an_export_holds_nothing_of_another_guest_who_ordered_in_the_same_conversation(shop, open_chat):
    chat = open_chat(customer=None)
    order(chat, GUEST)
    order(chat, Contact("Paul Ami", "paul@example.org", "3 rue Haute, 59000 Lille"))

    data = privacy.export(shop, privacy.find(shop, GUEST.email))

    assert [row["email"] for row in data["orders"]] == [GUEST.email]
    assert data["shared_conversations_left_out"] == [{"id": chat.id}]
    assert "paul" not in json.dumps(data, default=str).lower()


def test_an_export_holds_the_account_the_orders_and_the_words(shop, folder, chat):
    live_a_life(shop, chat)

    data = json.loads(run(folder, "export", "C-001").output)

    assert [row["number"] for row in data["orders"]] == ["CMD-1001", "CMD-1002", "CMD-1003"]
    assert all(data.values())
    assert all(detail in json.dumps(data, ensure_ascii=False).lower() for detail in CUSTOMER_DETAILS)
    assert "C-002" not in json.dumps(data)


def test_erasing_asks_first_and_says_what_would_be_lost(shop, folder):
    result = run(folder, "erase", "C-001", input="n\n")

    assert "CMD-1002 is not delivered yet" in result.output
    assert (result.exit_code, shop.known_customer("C-001")) == (1, "C-001")


def test_erasing_names_the_merchants_files_that_still_hold_the_person(folder):
    assert "customers.csv" in run(folder, "erase", "C-001", "--yes").output


@pytest.mark.parametrize("who", ["C-999", "nobody@example.org", "", "%", "%@%", "@", "@example.com"])
def test_an_unknown_person_matches_no_one(folder, open_chat, who):
    order(open_chat(customer=None), GUEST)

    result = run(folder, "erase", who, "--yes")

    assert (result.exit_code, "holds nothing" in result.output) == (1, True)


@pytest.mark.every_database
def test_old_words_are_purged_and_orders_keep_their_proof(shop, chat, open_chat):
    number = live_a_life(shop, chat)
    open_chat(customer=None).say("Où est CMD-1000 ? curieux@example.org")
    close_tickets(shop)
    later(shop, RETENTION)
    open_chat().say("Avez-vous des casques, mot-du-jour ?")

    assert privacy.purge(shop) == 2

    left = everything(shop)
    assert [words for words in ("mot-de-la-fin", "curieux", "bonjour client", "escalader") if words in left] == []
    assert all(words in left for words in ("mot-du-jour", "chercher_produits", "je confirme", "récapitulatif"))
    assert shop.store.orders.get(number).contact.email == CUSTOMER
    assert (len(shop.store.tickets.all()), shop.store.database.rows(sa.select(attempts))) == (2, [])


@pytest.mark.every_database
def test_a_conversation_outlives_its_ticket_by_the_set_time(shop, chat):
    chat.say("Je veux parler à un conseiller")
    later(shop, RETENTION)
    assert privacy.purge(shop) == 0

    close_tickets(shop)
    assert privacy.purge(shop) == 0

    later(shop, RETENTION)
    assert privacy.purge(shop) == 1


@pytest.mark.parametrize("words", ["customer export l\udce9a", "orders set 1002 shipped --carrier priv\udce9"])
def test_an_argument_in_another_encoding_is_refused(folder, words):
    result = CliRunner().invoke(main, [*words.split(), "--shop", str(folder)])

    assert (result.exit_code, "UTF-8" in result.output) == (2, True)
