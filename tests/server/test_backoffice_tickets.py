import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from fastapi.testclient import TestClient

from atelier_son import desk
from atelier_son.store.conversations import Author, LeaseLost
from atelier_son.store.tickets import thread_of
from tests.support.adviser import AtDesk, hire, text_of
from tests.support.scripted import ScriptedLlm
from tests.support.serving import PATIENCE
from tests.support.visitor import Visitor

pytestmark = pytest.mark.every_database

HELP = "Je veux parler à un conseiller"


class SlowLlm(ScriptedLlm):
    """It thinks until `finish` is set."""

    started: Event
    finish: Event

    async def generate_content_async(self, llm_request, stream=False):
        self.started.set()
        await asyncio.to_thread(self.finish.wait, PATIENCE)
        async for response in super().generate_content_async(llm_request, stream):
            yield response


@pytest.fixture
def camille(client, shop):
    return AtDesk(client, shop)


@pytest.fixture
def ticket(chat):
    chat.say(HELP)
    return chat.tickets[0]


@pytest.fixture
def slow(open_chat, shop):
    """A conversation that has a ticket, and the model that it waits for."""
    model = SlowLlm(started=Event(), finish=Event())
    chat = open_chat(model)
    shop.store.tickets.open(chat.id, "C-001", "Un retour.", shop.clock())
    return chat, model


def said_by(author, chat):
    return [message.text for message in chat.store.conversations.transcript(chat.id) if message.author is author]


def wait(shop, minutes):
    then = shop.clock() + timedelta(minutes=minutes)
    shop.clock = lambda: then


def test_a_ticket_shows_its_reason_transcript_cart_and_that_customers_orders(camille, chat, shop):
    chat.say("Ajoutez 2 casques Nova")
    chat.say("Je veux être remboursé <b>vite</b>")

    page = camille.read("/tickets/1")

    assert chat.tickets[0].reason in page
    assert "Je veux être remboursé <b>vite</b>" in page
    assert "Total 178 €" in page
    theirs = [order.number for order in shop.store.order_book.search("", None, limit=9) if order.customer_id == "C-001"]
    assert re.findall(r"CMD-\d+", page) == theirs != []


def test_the_inbox_puts_the_longest_wait_first_and_counts_it_from_the_first_unanswered_message(
    camille, open_chat, shop
):
    first, second = open_chat(), open_chat(customer=None)
    first.say(HELP)
    wait(shop, 10)
    second.say(HELP)
    wait(shop, 5)

    def inbox():
        return re.findall(r"(TICKET-\d).*?(Attend depuis \d+|Réponse envoyée)", camille.read())

    assert inbox() == [("TICKET-1", "Attend depuis 15"), ("TICKET-2", "Attend depuis 5")]
    camille.press("repondre", text="Bonjour")
    camille.press("rendre")
    assert inbox() == [("TICKET-2", "Attend depuis 5"), ("TICKET-1", "Réponse envoyée")]
    for _ in range(2):
        first.say("Merci")
        wait(shop, 2)
    assert inbox() == [("TICKET-2", "Attend depuis 9"), ("TICKET-1", "Attend depuis 4")]
    camille.press("prendre")
    assert [number for number, _ in inbox()] == ["TICKET-1", "TICKET-2"]


def test_a_reply_takes_over_and_reaches_the_chat_under_the_advisers_name(camille, client):
    customer = Visitor(client)
    customer.say(HELP)

    camille.press("repondre", text="Bonjour,\r\nje regarde.")

    notice, reply = customer.read()["messages"][-2:]
    assert "Camille, du service client, a rejoint" in notice["text"]
    assert reply["text"] == "Bonjour,\nje regarde."
    assert customer.say("Merci")["adviser"] == "Camille"


def test_the_assistant_is_silent_from_take_over_to_hand_back(camille, chat, ticket):
    camille.press("prendre")

    assert chat.say("Ajoutez un casque Nova") == ""
    assert chat.cart == {}
    assert "Ajoutez un casque Nova" in camille.read("/tickets/1")

    camille.press("rendre")

    assert "une IA" in said_by(Author.NOTICE, chat)[-1]
    assert "Nova" in chat.say("Ajoutez un casque Nova")
    assert chat.tickets[0].closed_at is None


def test_taking_over_voids_a_waiting_recap_and_says_so(camille, chat, ticket):
    chat.say("Ajoutez un casque Nova")
    chat.say("Je veux commander")

    camille.press("prendre")
    camille.press("rendre")
    chat.say("Je confirme")

    assert "annulé" in said_by(Author.NOTICE, chat)[0]
    assert chat.orders == []
    assert chat.cart == {"CASQ-01": 1}


def test_a_reply_under_way_is_dropped_when_an_adviser_takes_over(camille, slow):
    chat, model = slow
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(chat.say, "Bonjour")
        assert model.started.wait(PATIENCE)
        camille.press("prendre")
        model.finish.set()

    assert answer.result() == ""
    assert said_by(Author.ASSISTANT, chat) == []


def test_handing_back_waits_for_a_turn_under_way_and_then_clears_its_history(camille, slow):
    chat, model = slow
    with ThreadPoolExecutor() as threads:
        threads.submit(chat.say, "Bonjour")
        assert model.started.wait(PATIENCE)
        camille.press("prendre")
        handing_back = threads.submit(camille.press, "rendre")
        with pytest.raises(TimeoutError):
            handing_back.result(0.5)
        model.finish.set()

    assert handing_back.result().status_code == 200
    assert (chat.state["historique"], chat.state["dialogue"]) == ([], {})


def test_a_stalled_turn_cannot_bring_the_history_back(camille, chat, ticket, shop):
    stalled = shop.store.conversations.hold(chat.id, shop.clock())
    wait(shop, 1)

    camille.press("clore")

    with pytest.raises(LeaseLost), shop.store.database.transaction() as connection:
        shop.store.conversations.save(connection, stalled, stalled.state, shop.clock())


def test_closing_hands_back_and_no_model_reads_what_led_to_the_ticket(camille, chat, open_chat):
    chat.say("Je veux un remboursement")
    camille.press("prendre")
    model = ScriptedLlm()
    with_model = open_chat(model)
    with_model.id = chat.id

    camille.press("clore")

    assert "Voilà" in with_model.say("Bonjour")
    assert "Je veux un remboursement" not in str(model.requests[0]["contents"])
    assert [ticket.closed_at is not None for ticket in chat.tickets] == [True]
    assert "TICKET-1" in camille.read(clos=1)
    assert "TICKET-1" not in camille.read()


def test_a_closed_ticket_takes_no_reply_and_a_new_complaint_opens_another(camille, chat, ticket):
    camille.press("clore")

    assert camille.press("repondre", text="Encore moi").status_code == 409
    assert "TICKET-2" in chat.say(HELP)


def test_a_ticket_is_not_closed_on_a_message_that_the_adviser_has_not_seen(camille, chat, ticket):
    seen = camille.last_seen()
    chat.say("Et mon casque est cassé")

    assert "vient d'écrire" in text_of(camille.press("clore", last_seen=seen))
    assert chat.tickets[0].closed_at is None


def test_a_colleagues_conversation_is_taken_only_by_naming_them(app, camille, chat, ticket, shop):
    sacha = AtDesk(TestClient(app), shop, "Sacha")
    camille.press("prendre")

    for button in ("prendre", "repondre", "rendre", "clore"):
        refused = sacha.press(button, text="Mon brouillon")
        assert refused.status_code == 409
        assert "Mon brouillon" in refused.text
    assert said_by(Author.ADVISER, chat) == []

    sacha.press("prendre", instead_of="Camille")
    assert "Sacha répond à ce client" in camille.read("/tickets/1")


def test_of_advisers_who_take_over_at_once_one_succeeds(chat, ticket, shop):
    with ThreadPoolExecutor(8) as threads:
        refusals = list(threads.map(lambda name: desk.take_over(shop, ticket, name), "ABCDEFGH"))

    assert refusals.count(None) == len(said_by(Author.NOTICE, chat)) == 1


def test_a_double_click_sends_a_reply_once_and_writing_it_again_sends_it_again(camille, chat, ticket):
    seen = camille.last_seen()
    for _ in range(2):
        camille.press("repondre", text="Oui", last_seen=seen)
    assert said_by(Author.ADVISER, chat) == ["Oui"]

    camille.press("repondre", text="Oui")
    assert said_by(Author.ADVISER, chat) == ["Oui", "Oui"]


def test_a_reply_that_is_empty_too_long_or_holds_a_card_is_not_sent(camille, chat, ticket):
    for text, cause in [
        (" \x00", "Écrivez"),
        ("a" * 4001, "4000"),
        ("Votre carte 4111 1111 1111 1111", "carte bancaire"),
    ]:
        refused = camille.press("repondre", text=text)
        assert refused.status_code == 422
        assert cause in text_of(refused)
    assert said_by(Author.ADVISER, chat) == []


def test_a_take_over_lapses_when_the_adviser_is_silent_and_the_ticket_stays_open(camille, chat, ticket, shop):
    camille.press("prendre")
    wait(shop, 10)
    camille.press("repondre", text="Je regarde.")
    wait(shop, 14)
    chat.say("Vous êtes là ?")
    assert desk.release_abandoned(shop) == 0

    wait(shop, 2)

    assert [desk.release_abandoned(shop) for _ in range(2)] == [1, 0]
    assert shop.config.opening_hours in said_by(Author.NOTICE, chat)[-1]
    assert "Attend depuis 2 minutes" in camille.read()
    assert "Nova" in chat.say("Ajoutez un casque Nova")


def test_the_server_releases_forgotten_conversations_by_itself(app, chat, ticket, shop):
    desk.take_over(shop, ticket, hire(shop).name)
    last = shop.store.conversations.transcript(chat.id)[-1].id
    wait(shop, 60)

    with TestClient(app):
        for _ in range(50 * PATIENCE):
            if news := shop.store.conversations.transcript(chat.id, after=last):
                break
            time.sleep(0.02)

    assert "Camille n'est plus en ligne" in news[0].text


@pytest.mark.parametrize("thread", ["a-session-of-adk-web", thread_of("CMD-1001")])
def test_a_ticket_with_no_conversation_can_be_read_and_closed(camille, shop, thread):
    shop.store.tickets.open(thread, None, "Une demande.", shop.clock())

    page = camille.read("/tickets/1")

    assert "répondez-lui par e-mail" in page
    assert ("CMD-1001" in page) == ("CMD-1001" in thread)
    assert camille.press("repondre", text="Bonjour").status_code == 409
    assert "Clos le" in text_of(camille.press("clore"))
