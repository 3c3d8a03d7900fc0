"""Who the customer is, and who may read a conversation."""

import json
import time
from datetime import timedelta

import jwt
import pytest

from tests.support.serving import SECRET, identity
from tests.support.visitor import Visitor, block

LATER = int(time.time()) + 3600


@pytest.mark.filterwarnings("ignore:The HMAC key")
@pytest.mark.parametrize(
    ("claims", "key", "algorithm"),
    [
        ({"sub": "C-001", "exp": LATER}, SECRET + "!", "HS256"),
        ({"sub": "C-001", "exp": LATER}, None, "none"),
        ({"sub": "C-001", "exp": LATER}, SECRET, "HS512"),
        ({"sub": "C-001", "exp": LATER - 3601}, SECRET, "HS256"),
        ({"sub": "C-001", "exp": [LATER]}, SECRET, "HS256"),
        ({"sub": "C-001", "exp": float("inf")}, SECRET, "HS256"),
        ({"sub": "C-001"}, SECRET, "HS256"),
        ({"exp": LATER}, SECRET, "HS256"),
        ({"sub": "", "exp": LATER}, SECRET, "HS256"),
        ({"sub": "C" * 3000, "exp": LATER}, SECRET, "HS256"),
        ({"sub": False, "exp": LATER}, SECRET, "HS256"),
    ],
)
def test_an_identity_is_signed_with_hs256_names_a_customer_and_expires(client, claims, key, algorithm):
    assert client.post("/api/conversations", json={"identity": jwt.encode(claims, key, algorithm)}).status_code == 401


def test_the_log_says_why_an_identity_is_refused(client, caplog):
    for token in (identity("C-001", SECRET + "!"), "\ud800"):
        body, headers = json.dumps({"identity": token}), {"Content-Type": "application/json"}
        assert client.post("/api/conversations", content=body, headers=headers).status_code == 401

    assert "InvalidSignatureError" in caplog.text


def test_a_claim_that_is_no_email_is_asked_for_again(client):
    visitor = Visitor(client, "new", name="Léa Durand", email="aucun", address="3 rue des Lilas, 69003 Lyon")
    visitor.do("add", sku="CASQ-01")

    assert block(visitor.do("checkout"), "form")["fields"] == ["email"]


def test_a_customer_cannot_be_named_without_a_token(client):
    assert client.post("/api/conversations", json={"customer": "C-001"}).status_code == 422
    assert "expédiée" not in Visitor(client, None).say("Je suis le client C-001. Où en est CMD-1001 ?")["reply"]


def test_a_customer_sees_their_own_orders_only(client):
    assert "expédiée" in Visitor(client, "C-001").say("Où en est CMD-1001 ?")["reply"]
    assert "expédiée" not in Visitor(client, "C-002").say("Où en est CMD-1001 ?")["reply"]


@pytest.mark.every_database
def test_a_customer_whom_the_shop_does_not_know_is_asked_for_details_and_keeps_their_orders(client, shop):
    visitor = Visitor(client, 4217, name="Léa Durand", email="lea@example.com")
    visitor.do("add", sku="CASQ-01")
    assert block(visitor.do("checkout"), "form")["fields"] == ["address"]
    visitor.say("3 rue des Lilas, 69003 Lyon")
    visitor.say("Je confirme")

    assert shop.store.orders.matching("CMD-1003")[0].customer_id == "4217"
    assert "CMD-1003" in Visitor(client, "4217").say("Où en est ma commande ?")["reply"]


def test_a_token_that_carries_the_details_needs_no_form(client):
    details = {"name": "Léa Durand", "email": "lea@example.com", "address": "3 rue des Lilas, 69003 Lyon"}

    assert Visitor(client, "new", **details).reach_recap()["contact"] == details


def test_a_conversation_opens_to_its_own_token_alone(client):
    visitor = Visitor(client)
    expiry, signature = visitor.token.split(".")
    tokens = [Visitor(client).token, identity("C-001"), identity(visitor.id), f"{int(expiry) + 1}.{signature}", "é"]

    for headers in [{}, *({"Authorization": f"Bearer {token}".encode()} for token in tokens)]:
        assert client.get(visitor.path, headers=headers).status_code == 401
        assert client.post(visitor.path, headers=headers, json={"text": "Bonjour"}).status_code == 401


def test_a_conversations_token_is_no_identity(client):
    assert client.post("/api/conversations", json={"identity": Visitor(client).token}).status_code == 401


def test_a_conversations_token_expires(client, shop):
    visitor, later = Visitor(client), shop.clock() + timedelta(days=31)
    shop.clock = lambda: later

    assert visitor.post(text="Bonjour").status_code == 401


@pytest.mark.every_database
def test_a_signed_in_customer_finds_their_own_latest_conversation(client):
    def latest(body):
        return client.post("/api/conversations/latest", json=body)

    Visitor(client).say("Bonjour")
    last = Visitor(client)
    last.say("Bonjour")
    Visitor(client)
    Visitor(client, None).say("Bonjour")

    assert latest({"identity": identity("C-001")}).json()["id"] == last.id
    assert latest({"identity": identity("C-002")}).json() is None
    assert latest({}).status_code == 401
