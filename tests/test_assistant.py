import asyncio
from datetime import UTC, datetime

import pytest

from atelier_son.assistant import Assistant
from atelier_son.store.conversations import LEASE, UnknownConversation, conversations
from tests.support.scripted import ScriptedLlm

pytestmark = pytest.mark.every_database


def test_only_the_first_reply_says_that_this_is_an_ai(chat):
    assert "assistant automatique, une IA" in chat.say("Bonjour")
    assert "une IA" not in chat.say("Vous avez des casques ?")


def test_a_repeated_message_id_gets_the_same_reply_and_does_nothing(chat):
    chat.say("Ajoutez un casque Nova", message_id="a")
    first = chat.last
    chat.say("Ajoutez un casque Nova", message_id="a")

    assert chat.last == first
    assert chat.cart == {"CASQ-01": 1}
    assert len(chat.store.conversations.transcript(chat.id)) == 2


async def test_simultaneous_messages_take_turns_even_across_workers(shop):
    workers = [Assistant(shop), Assistant(shop)]
    conversation = workers[0].start("C-001")
    await asyncio.gather(*(worker.say(conversation, "Ajoutez un câble jack") for worker in workers * 2))

    assert shop.store.conversations.get(conversation).state["panier"] == {"ACC-01": 4}


def test_a_conversation_held_by_a_dead_worker_is_free_once_the_lease_ends(chat):
    chat.store.conversations.hold(chat.id, datetime.now(UTC) - LEASE)

    assert "CASQ-01" in chat.say("Vous avez des casques ?")


def test_an_order_whose_turn_was_not_saved_is_announced_by_the_next_and_not_doubled(chat, monkeypatch):
    chat.say("Ajoutez un casque Nova et je commande")
    with monkeypatch.context() as crash, pytest.raises(ZeroDivisionError):
        crash.setattr(chat.store.conversations, "save", lambda *_: 1 / 0)
        chat.say("Je confirme", message_id="a")

    assert "CMD-1003" in chat.say("Je confirme", message_id="a")
    assert len(chat.orders) == 1
    assert chat.cart == {}


def test_the_assistant_says_nothing_when_an_adviser_takes_over_during_its_turn(shop, open_chat):
    class Interrupted(ScriptedLlm):
        def generate_content_async(self, llm_request, stream=False):
            shop.store.database.change(conversations.update().values(adviser="Camille"))
            return super().generate_content_async(llm_request)

    chat = open_chat(Interrupted())

    assert chat.say("Bonjour") == ""
    assert chat.last.adviser == "Camille"
    assert [message.author for message in chat.store.conversations.transcript(chat.id)] == ["client"]


async def test_an_unknown_conversation_is_an_error(shop):
    with pytest.raises(UnknownConversation):
        await Assistant(shop).say("nothing", "Bonjour")


def test_a_card_sent_to_an_adviser_is_masked_and_the_customer_is_warned(chat):
    chat.store.database.change(conversations.update().values(adviser="Camille"))
    chat.say("4242 4242 4242 4242")
    sent, warning = chat.store.conversations.transcript(chat.id)

    assert "4242" not in sent.text
    assert (warning.author, "numéro de carte" in warning.text) == ("information", True)
