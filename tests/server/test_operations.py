"""Health, logs, headers and the server's own pages."""

import json
import logging
import os

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from atelier_son.assistant import Assistant
from atelier_son.server.app import create_app
from atelier_son.server.logs import JsonLines
from tests.support.gemini_stub import GeminiStub
from tests.support.serving import SECRET
from tests.support.visitor import Visitor


def failing(error):
    def fail(*args, **kwargs):
        raise error

    return fail


@pytest.mark.every_database
def test_health_tells_of_the_database(client, shop, monkeypatch):
    assert client.get("/healthz").json()["status"] == "ok"

    monkeypatch.setattr(shop.store.database.engine, "connect", failing(sa.exc.OperationalError("", {}, OSError())))
    health = client.get("/healthz")

    assert (health.status_code, health.json()["database"]) == (503, "unreachable")


def test_a_failing_model_degrades_health_without_taking_the_server_out(shop):
    with GeminiStub(lambda request: 403) as gemini:
        os.environ |= {**gemini.env, "ATELIER_SON_FAST_PATH": "false"}
        with TestClient(create_app(Assistant(shop), SECRET)) as client:
            assert "Nova" in Visitor(client).say("Vous avez des casques ?")["reply"]
            health = client.get("/healthz")

    assert (health.status_code, health.json()["status"]) == (200, "degraded")
    assert "refused the key" in health.json()["model_problem"]


def test_a_database_that_is_down_is_worth_a_retry_which_then_succeeds(client, shop, monkeypatch):
    visitor = Visitor(client)
    with monkeypatch.context() as outage:
        outage.setattr(shop.store.database.engine, "connect", failing(sa.exc.OperationalError("", {}, OSError())))
        assert visitor.post(text="Ajoutez un casque Nova", message_id="1").status_code == 503

    assert visitor.say("Ajoutez un casque Nova", message_id="1")["cart"]["total"] == "89.00"


def test_logs_hold_ids_and_never_what_was_written_even_in_a_fault(client, assistant, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "atelier_son")
    visitor = Visitor(client)
    visitor.say("Bonjour, je cherche un xylophone")
    client.post("/api/conversations/xylophone/messages?xylophone", json={"text": "xylophone"})
    client.get("/xylophone")
    monkeypatch.setattr(assistant, "say", failing(ValueError("cannot read 'xylophone'")))

    fault = visitor.post(text="xylophone")

    lines = [JsonLines().format(record) for record in caplog.records if record.name.startswith("atelier_son")]
    assert (fault.status_code, list(fault.json())) == (500, ["detail"])
    assert "xylophone" not in "".join(lines)
    assert json.loads(lines[-1]).items() >= {"conversation": visitor.id, "status": 500, "error": "ValueError"}.items()


@pytest.mark.parametrize("path", ["/", "/docs", "/healthz", "/nowhere"])
def test_every_answer_carries_the_security_headers(client, path):
    headers = client.get(path).headers

    assert "default-src 'self'" in headers["content-security-policy"]
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


def test_a_real_shops_page_signs_no_one_in(client):
    page = client.get("/").text

    assert 'src="/chat.js"' in page
    assert "data-identity" not in page


def test_the_api_is_described_with_no_third_party(client):
    page = client.get("/docs").text

    assert "POST /api/conversations/{id}/messages" in page
    assert "message_id" in page
    assert "https://" not in page
    assert all(path.startswith(("/api/", "/healthz")) for path in client.get("/openapi.json").json()["paths"])
