"""Real workers, under a crowd and under `kill -9`."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from atelier_son.store.orders import orders
from tests.support.aftersale import stock
from tests.support.serving import PATIENCE, Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.every_database


def at_recap(client, number, sku):
    details = {"name": "Léa Durand", "email": f"lea{number}@example.com", "address": "3 rue des Lilas, 69003 Lyon"}
    visitor = Visitor(client, f"crowd-{number}", **details)
    return visitor, visitor.reach_recap(sku)["id"]


def sold(shop):
    """The orders placed, by conversation."""
    rows = shop.store.database.rows(orders.select().where(orders.c.proposal_id.is_not(None)))
    numbers = {row.conversation_id: row.number for row in rows}
    assert len(numbers) == len(rows), "a conversation has two orders"
    return numbers


def test_fifty_customers_race_for_three_units_and_three_are_sold(shop, folder, database_url):
    assert stock(shop, "CASQ-02") == 3
    start = threading.Barrier(100)

    def confirm(visitor, body):
        start.wait(PATIENCE)
        return visitor.id, visitor.post(**body)

    with Server(folder, database_url, workers=2) as server, server.client() as client, ThreadPoolExecutor(100) as crowd:
        waiting = list(crowd.map(lambda number: at_recap(client, number, "CASQ-02"), range(50)))
        racing = [
            crowd.submit(confirm, visitor, body)
            for visitor, recap in waiting
            for body in ({"text": "Je confirme"}, {"action": {"type": "confirm", "id": recap}})
        ]
        answers = [race.result() for race in racing]

    assert {answer.status_code for _, answer in answers} == {200}
    assert sorted(sold(shop).values()) == ["CMD-1003", "CMD-1004", "CMD-1005"]
    assert stock(shop, "CASQ-02") == 0
    assert {id_ for id_, answer in answers if "est enregistrée" in answer.json()["reply"]} == set(sold(shop))
    assert not any("incident" in answer.json()["reply"] for _, answer in answers)


def test_killing_the_server_during_confirmations_loses_and_doubles_no_order(shop, folder, database_url):
    customers, before, answered = 40, stock(shop, "ACC-01"), {}

    def confirm(visitor):
        return visitor.say("Je confirme", message_id="confirmation")

    def confirm_and_kill(visitor):
        """The first to be answered kills the server, while others are anywhere in their turn or have not begun."""
        with suppress(httpx.TransportError):
            answered[visitor.id] = confirm(visitor)
            server.kill()

    with Server(folder, database_url) as server, server.client() as client, ThreadPoolExecutor(30) as crowd:
        visitors = list(crowd.map(lambda number: at_recap(client, number, "ACC-01")[0], range(customers)))
        list(crowd.map(confirm_and_kill, visitors))
        assert 0 < len(answered) <= len(sold(shop)) < customers

        server.start()
        retried = dict(zip((visitor.id for visitor in visitors), crowd.map(confirm, visitors), strict=True))

    numbers = sold(shop)
    assert len(numbers) == customers
    assert stock(shop, "ACC-01") == before - customers
    assert all(f"{numbers[id_]} est enregistrée" in answer["reply"] for id_, answer in retried.items())
    assert retried.items() >= answered.items()
