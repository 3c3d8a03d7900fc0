"""Limits on size and rate, and who may call."""

import asyncio
from datetime import timedelta

import pytest
from fastapi import HTTPException

from atelier_son.server.limits import RateLimit
from atelier_son.server.settings import ServerSettings
from atelier_son.shop.errors import SetupError
from tests.support.visitor import Visitor


def opens(client, **headers):
    return client.post("/api/conversations", json={}, headers=headers).status_code == 200


def test_a_conversation_past_its_rate_waits_a_minute_and_loses_nothing(serve, shop):
    client = serve(conversation_rate=2)
    visitor = Visitor(client)
    visitor.do("add", sku="ACC-01")
    visitor.do("add", sku="ACC-01")

    refusal = visitor.post(action={"type": "add", "sku": "ACC-01"})

    assert refusal.status_code == 429
    assert 0 < int(refusal.headers["Retry-After"]) <= 60
    assert Visitor(client).say("Bonjour")["reply"]
    later = shop.clock() + timedelta(seconds=61)
    shop.clock = lambda: later
    assert visitor.say("Mon panier")["cart"]["lines"][0]["quantity"] == 2


@pytest.mark.every_database
@pytest.mark.parametrize("limit", [3, 107])
async def test_workers_share_one_allowance(shop, limit):
    workers = [RateLimit(shop, "test", limit) for _ in range(2)]

    outcomes = await asyncio.gather(*(w.admit("someone") for w in workers * 150), return_exceptions=True)

    assert outcomes.count(None) == limit
    assert all(isinstance(outcome, HTTPException) for outcome in outcomes if outcome)


async def test_the_default_limits_let_fifty_long_conversations_through_in_one_minute(shop):
    defaults, now = ServerSettings.read(), shop.clock()
    shop.clock = lambda: now

    for limit, calls in ((defaults.conversation_rate, 200), (defaults.address_rate, 50 * 201)):
        rate = RateLimit(shop, str(limit), limit)
        assert [await rate.admit("someone") for _ in range(calls)] == [None] * calls


def test_a_forwarded_address_is_ignored_by_default(serve):
    client = serve(address_rate=2)

    assert [opens(client, **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(3)] == [True, True, False]


def test_a_trusted_proxy_says_who_calls_and_the_caller_does_not(serve):
    client = serve(address_rate=1, trusted_proxies="127.0.0.1")

    assert opens(client, **{"X-Forwarded-For": "192.0.2.1"})
    assert opens(client, **{"X-Forwarded-For": "192.0.2.2"})
    assert not opens(client, **{"X-Forwarded-For": "192.0.2.3, 192.0.2.1"})


def test_one_ipv6_network_is_one_address(serve):
    peers = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")

    assert [opens(serve(peer, address_rate=1)) for peer in peers] == [True, False, True]


async def test_a_large_body_is_refused_before_it_is_read(app, caplog):
    sent = []

    async def receive():
        raise AssertionError("The body was read")

    async def send(message):
        sent.append(message)

    headers = [(b"content-length", b"70000"), (b"content-type", b"application/json")]
    request = {"type": "http", "method": "POST", "path": "/api/conversations", "query_string": b"", "headers": headers}
    await app(request, receive, send)

    assert sent[0]["status"] == 413
    assert "ERROR" not in caplog.text


def test_a_body_of_unknown_size_is_refused_once_it_is_too_large(client):
    chunks = (b" " * 10_000 for _ in range(10))

    assert client.post("/api/conversations", content=chunks).status_code == 413


def test_only_listed_sites_may_call(serve):
    client = serve(allowed_origins="https://WWW.Example.com:443/boutique/, https://café.example")

    def allowed(origin):
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        answer = client.options("/api/conversations", headers={"Origin": origin, **asked})
        assert "access-control-allow-credentials" not in answer.headers
        return answer.headers.get("access-control-allow-origin") == origin

    assert allowed("https://www.example.com")
    assert allowed("https://xn--caf-dma.example")
    assert not allowed("http://www.example.com")
    assert not allowed("https://www.example.com.example.net")


@pytest.mark.parametrize(
    ("name", "value"),
    [("ALLOWED_ORIGINS", "*"), ("ALLOWED_ORIGINS", "example.com"), ("TRUSTED_PROXIES", "*"), ("ADDRESS_RATE", "0")],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"ATELIER_SON_{name}", value)

    with pytest.raises(SetupError, match=f"ATELIER_SON_{name}"):
        ServerSettings.read()
