"""Open chats, advisers, and turns that take their time."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from atelier_son.server.feed import Feed
from atelier_son.store.conversations import Author, Message, add_messages, conversations
from tests.support.serving import PATIENCE
from tests.support.visitor import Visitor


def adviser_writes(shop, conversation_id, text):
    with shop.store.database.transaction() as connection:
        connection.execute(conversations.update().filter_by(id=conversation_id).values(adviser="Camille"))
        message = Message(Author.ADVISER, text, shop.clock(), details={"adviser": "Camille"})
        add_messages(connection, conversation_id, [message])


@pytest.mark.every_database
def test_an_advisers_reply_ends_the_wait_of_an_open_chat(app, client, shop, monkeypatch):
    visitor, wait = Visitor(client), app.state.feed.wait

    async def wait_for_news_alone(conversation_id, *, after, seconds):
        adviser_writes(shop, conversation_id, "Bonjour, je regarde.")
        await asyncio.wait_for(wait(conversation_id, after=after, seconds=10 * PATIENCE), PATIENCE)

    monkeypatch.setattr(app.state.feed, "wait", wait_for_news_alone)

    heard = visitor.read(wait=30)

    assert [(message["adviser"], message["text"]) for message in heard["messages"]] == [
        ("Camille", "Bonjour, je regarde.")
    ]
    assert heard["adviser"] == "Camille"


def test_a_wait_with_no_news_ends_empty(client):
    assert Visitor(client).read(wait=0.05) == {"messages": [], "adviser": None}


def test_the_answer_says_who_has_the_conversation(client, shop):
    visitor = Visitor(client)
    adviser_writes(shop, visitor.id, "Je vous écoute.")

    answer = visitor.say("Ajoutez un casque Nova")

    assert (answer["reply"], answer["adviser"], answer["blocks"]) == ("", "Camille", [])


async def test_one_query_serves_every_open_chat_and_wakes_only_the_one_with_news(shop, monkeypatch):
    store, queries = shop.store.conversations, []
    read = store.last_message_ids
    monkeypatch.setattr(store, "last_message_ids", lambda ids: queries.append(len(ids)) or read(ids))
    feed, ids = Feed(store), [store.start(None, shop.clock()) for _ in range(40)]
    waits = [asyncio.create_task(feed.wait(id_, after=0, seconds=10 * PATIENCE)) for id_ in ids]
    adviser_writes(shop, ids[7], "Bonjour")
    watching = asyncio.create_task(feed.watch())

    woken, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)

    assert (woken, queries) == ({waits[7]}, [40])
    feed.close()
    await asyncio.wait_for(asyncio.gather(*waits), PATIENCE)
    watching.cancel()


def test_slow_queries_do_not_stall_other_conversations(client, shop, monkeypatch):
    stuck, go_on, matching = threading.Semaphore(0), threading.Event(), shop.store.orders.matching

    def slow_matching(number):
        stuck.release()
        go_on.wait(PATIENCE)
        return matching(number)

    monkeypatch.setattr(shop.store.orders, "matching", slow_matching)
    with ThreadPoolExecutor(12) as threads:
        slow = [threads.submit(Visitor(client).say, "Où en est CMD-1001 ?") for _ in range(12)]
        assert all(stuck.acquire(timeout=PATIENCE) for _ in slow)

        assert Visitor(client).reach_recap()["cart"]["total"] == "89.00"
        assert not any(turn.done() for turn in slow)
        go_on.set()
