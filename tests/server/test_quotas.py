"""How many orders and tickets one address may make. The addresses are only labels: nothing connects to them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.support.aftersale import stock
from tests.support.visitor import Visitor, block

SOMEONE, SOMEONE_ELSE = "100.64.0.1", "100.64.0.2"
REFUND = "Je veux être remboursé"


def orders(visitor):
    recap = visitor.reach_recap("ACC-01")
    return "est enregistrée" in visitor.do("confirm", id=recap["id"])["reply"]


def test_by_default_an_address_places_ten_orders_a_day_whatever_the_conversation(serve, shop):
    client, before = serve(SOMEONE), stock(shop, "ACC-01")

    assert [orders(Visitor(client)) for _ in range(11)] == [True] * 10 + [False]
    assert stock(shop, "ACC-01") == before - 10
    assert orders(Visitor(serve(SOMEONE_ELSE)))


def test_a_customer_past_the_quota_is_told_and_orders_the_same_cart_a_day_later(serve, shop):
    visitor = Visitor(serve(SOMEONE, address_quota=1))
    orders(visitor)
    visitor.reach_recap()

    refusal = visitor.say("Je confirme")

    assert "rien n'est commandé" in refusal["reply"]
    assert refusal["awaited"] is None
    assert "TICKET-1" in visitor.say("Je veux un conseiller")["reply"]
    later = shop.clock() + timedelta(days=1)
    shop.clock = lambda: later
    assert block(visitor.do("checkout"), "recap")["cart"]["lines"][0]["sku"] == "CASQ-01"
    assert "est enregistrée" in visitor.say("Je confirme")["reply"]


@pytest.mark.every_database
def test_confirmations_at_the_same_instant_do_not_pass_the_quota(serve, shop):
    visitors, before = [Visitor(serve(SOMEONE, address_quota=2)) for _ in range(6)], stock(shop, "ACC-01")
    for visitor in visitors:
        visitor.reach_recap("ACC-01")

    with ThreadPoolExecutor(6) as crowd:
        list(crowd.map(lambda visitor: visitor.say("Je confirme"), visitors))

    assert stock(shop, "ACC-01") == before - 2


def test_an_order_that_lost_the_last_units_does_not_count(serve):
    late, early = Visitor(serve(SOMEONE, address_quota=1)), Visitor(serve(SOMEONE_ELSE))
    late.reach_recap("CASQ-02")
    early.do("quantity", sku="CASQ-02", quantity=3)
    early.do("checkout")
    early.say("Je confirme")

    assert "rupture" in late.say("Je confirme")["reply"]
    late.do("quantity", sku="CASQ-02", quantity=0)
    assert orders(late)


def test_past_the_quota_no_ticket_is_opened_or_announced_but_an_open_one_is_joined(serve, shop):
    client = serve(SOMEONE, address_quota=2)
    first, second, third = (Visitor(client) for _ in range(3))
    first.say(REFUND)
    first.say("Mon casque est cassé")
    second.say(REFUND)

    refusal = third.say(REFUND)["reply"]

    assert "pas pu transmettre" in refusal
    assert "TICKET" not in refusal
    assert len(shop.store.tickets.all()) == 2
    assert "TICKET-1" in first.say("Je veux un conseiller")["reply"]
    assert orders(third)


@pytest.mark.parametrize("proxy", ["127.0.0.1", "::1", "172.17.0.1", "::ffff:10.0.0.1"])
def test_customers_behind_a_proxy_that_is_not_listed_do_not_share_a_quota(serve, proxy):
    client = serve(proxy, address_quota=1)

    assert all(orders(Visitor(client)) for _ in range(2))


def test_behind_a_listed_proxy_each_customer_has_a_quota(serve):
    client = serve(address_quota=1, trusted_proxies="127.0.0.1")

    def orders_from(address):
        client.headers["X-Forwarded-For"] = address
        return orders(Visitor(client))

    assert list(map(orders_from, (SOMEONE, SOMEONE_ELSE, SOMEONE))) == [True, True, False]
