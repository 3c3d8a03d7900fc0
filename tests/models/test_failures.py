"""Whatever a provider does, the customer gets an answer and the operator a plain line."""

import logging
import os
from datetime import timedelta

import pytest

from atelier_son.models.health import Breaker, Fault
from tests.support.providers import on
from tests.support.stand_in import BLOCKED, HANG, Truncated, call

ADD = "Ajoutez 2 casques Nova"
ADDING = [call("ajouter_au_panier", sku="CASQ-01", quantite=2)]
CLIENTS = ("gemini", "anthropic", "openai")


@pytest.fixture
def logged(caplog):
    def lines():
        records = [record for record in caplog.records if record.levelno >= logging.WARNING]
        assert not any(record.exc_info for record in records), "an expected failure needs no traceback"
        return [record.getMessage() for record in records]

    return lines


@on(*CLIENTS)
@pytest.mark.parametrize(
    ("failure", "requests"),
    [
        (429, 2),
        (503, 2),
        (400, 1),
        ([], 1),
        (BLOCKED, 1),
        (Truncated(["Le casque est tr"]), 1),
        (Truncated([call("ajouter_au_panier", sku="CASQ-02", quantite=1)]), 1),
    ],
    ids=["429", "503", "400", "empty", "blocked", "cut text", "cut call"],
)
def test_the_engine_answers_when_the_model_fails(stub, open_chat, logged, failure, requests):
    stub.will(failure)
    chat = open_chat()

    reply = chat.say(ADD)

    assert chat.cart == {"CASQ-01": 2}
    assert "ajouté 2" in reply
    assert "est tr" not in reply
    assert chat.last.model_calls == len(stub.requests) == requests
    assert not any("Nova" in line for line in logged())


@on(*CLIENTS)
def test_a_passing_failure_is_retried_once(stub, open_chat, logged):
    stub.will(529, ["Que cherchez-vous ?"])

    assert open_chat().say("Bonjour").endswith("Que cherchez-vous ?")
    assert logged() == []


@on(*CLIENTS)
def test_a_provider_that_hangs_costs_one_turn_its_timeout(stub, open_chat, logged):
    chat = open_chat()
    chat.say("Bonjour")
    chat.assistant.model.timeout = 0.2
    stub.will(HANG)

    chat.say(ADD)
    assert chat.last.model_calls == 1
    chat.say("Ajoutez un casque Nova")

    assert chat.last.model_calls == 0
    assert chat.cart == {"CASQ-01": 3}
    (line,) = logged()
    assert "no answer in 0.2 s" in line


@on(*CLIENTS)
def test_a_refused_connection_is_tried_for_three_turns_and_then_rested(stub, open_chat, logged):
    stub.close()
    chat = open_chat()
    calls = []

    for _ in range(4):
        chat.say("Ajoutez un casque Nova")
        calls.append(chat.last.model_calls)

    assert calls == [2, 2, 2, 0]
    assert chat.cart == {"CASQ-01": 4}
    assert all("could not be reached" in line for line in logged())


def test_the_model_is_used_again_after_its_rest(stub, open_chat):
    chat = open_chat()
    model, now = chat.assistant.model, [0]
    model.breaker = Breaker(clock=lambda: now[0])
    stub.will(401, ["Que cherchez-vous ?"])
    chat.say("Bonjour")
    assert model.problem

    now[0] = 31

    assert chat.say("Bonjour") == chat.say("Bonjour") == "Que cherchez-vous ?"
    assert model.problem is None


def test_each_rest_is_longer_and_ends_with_one_try():
    now = 0
    breaker, tries = Breaker(clock=lambda: now), []

    for now in range(1100):
        if breaker.admits():
            assert now == 0 or not breaker.admits()
            tries.append(now)
            breaker.failed(Fault("down", lasting=True))

    assert tries == [0, 30, 90, 210, 450, 750, 1050]


def test_blocked_answers_do_not_rest_the_model_for_other_customers(stub, open_chat):
    stub.will(*[BLOCKED] * 4, ["Que cherchez-vous ?"])
    chat = open_chat()

    assert [chat.say("Bonjour") for _ in range(5)][-1] == "Que cherchez-vous ?"


@pytest.mark.parametrize(
    ("stub", "variable"),
    [("gemini", "GOOGLE_API_KEY"), ("anthropic", "ANTHROPIC_API_KEY"), ("openai", "OPENAI_API_KEY")],
    indirect=["stub"],
)
def test_a_bad_key_is_named_in_one_plain_line(stub, open_chat, logged, variable):
    os.environ[variable] = "mistyped-key"
    chat = open_chat()

    chat.say(ADD)
    chat.say("Voir mon panier")

    (line,) = logged()
    assert "refused the key" in line
    assert variable in line
    assert "mistyped" not in line
    assert len(stub.refused) == 1
    assert chat.cart == {"CASQ-01": 2}


@on()
def test_a_bad_model_name_is_named_in_one_plain_line(stub, open_chat, logged):
    os.environ["ATELIER_SON_MODEL"] += "x"
    chat = open_chat()

    chat.say(ADD)
    chat.say("Voir mon panier")

    (line,) = logged()
    assert f"{stub.model}x was not found" in line
    assert "ATELIER_SON_MODEL" in line


@pytest.mark.parametrize("failure", [503, [], BLOCKED], ids=str)
def test_an_action_is_announced_and_not_repeated_after_a_failure(stub, open_chat, failure):
    stub.will(ADDING, failure)
    chat = open_chat()

    reply = chat.say(ADD)

    assert chat.cart == {"CASQ-01": 2}
    assert "ajouté 2" in reply
    assert "incident" not in reply


def test_the_engine_finishes_the_requests_that_the_model_had_not_reached(stub, open_chat):
    stub.will(ADDING, 503)
    chat = open_chat()

    reply = chat.say("Ajoutez 2 casques Nova. Où en est ma commande CMD-1001 ?")

    assert chat.cart == {"CASQ-01": 2}
    assert "CMD-1001" in reply


def test_the_engine_adds_nothing_to_an_action_that_it_reads_otherwise(stub, open_chat):
    stub.will([call("ajouter_au_panier", sku="CASQ-02", quantite=1)], 503)
    chat = open_chat()

    reply = chat.say(ADD)

    assert chat.cart == {"CASQ-02": 1}
    assert "incident" in reply


def test_a_ticket_is_announced_once_after_a_failure(stub, open_chat):
    stub.will([call("escalader_vers_humain", motif="Remboursement")], 503)
    chat = open_chat()

    reply = chat.say("Je veux être remboursé")

    (ticket,) = chat.tickets
    assert reply.count(ticket.number) == 1


def test_what_the_model_found_is_still_answered_when_the_engine_cannot_read_the_message(stub, open_chat):
    stub.will([call("verifier_stock", sku="CASQ-01")], 503)

    assert "Nova" in open_chat().say("Zorglub frimousse ?")


def test_a_model_that_loops_gets_six_calls_and_the_customer_a_ticket(stub, open_chat):
    stub.will([call("voir_panier")])
    chat = open_chat()

    reply = chat.say("Bonjour")

    assert len(stub.requests) == 6
    assert chat.tickets[0].number in reply


@pytest.mark.parametrize("first", [0, 1])
def test_retries_count_toward_the_six_calls(stub, open_chat, first):
    stub.answer = lambda request: 503 if len(stub.requests) % 2 == first else [call("voir_panier")]

    assert open_chat().say("Bonjour")
    assert len(stub.requests) == 6


def test_past_the_day_s_budget_the_engine_serves_until_the_next_day(stub, open_chat, shop, logged):
    os.environ["ATELIER_SON_DAILY_MODEL_CALLS"] = "3"
    stub.will(503, ["Que cherchez-vous ?"], 503, ["Me revoici."])
    chat = open_chat()

    for message in ("Bonjour", "Bonjour", ADD, "Voir mon panier"):
        chat.say(message)

    assert len(stub.requests) == 3
    assert chat.cart == {"CASQ-01": 2}
    assert sum("ATELIER_SON_DAILY_MODEL_CALLS" in line for line in logged()) == 1
    tomorrow = shop.clock() + timedelta(days=1)
    shop.clock = lambda: tomorrow
    assert chat.say("Bonjour") == "Me revoici."
