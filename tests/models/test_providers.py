"""Each real client, against a stand-in that refuses what its provider would."""

import asyncio
import gc
import logging
import os
import warnings
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from atelier_son import Assistant
from atelier_son.cli import main
from atelier_son.cli.demo import SCENARIO
from tests.support.providers import on
from tests.support.stand_in import call


@on()
@pytest.mark.parametrize("fast_path", [True, False])
def test_the_demo_ends_with_one_order_and_one_ticket(stub, open_chat, fast_path, caplog):
    chat = open_chat(fast_path=fast_path)

    replies = [chat.say(message) for message in SCENARIO]

    assert [(order.quote.quantities, order.quote.total) for order in chat.orders] == [({"CASQ-01": 2}, 178)]
    assert len(chat.tickets) == 1
    assert "89 €" in replies[0]
    assert fast_path or len(stub.requests) >= 9
    assert not any("4242" in str(request.body) for request in stub.requests)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []


@on()
def test_the_demo_runs_under_adk_s_own_runner(stub):
    os.environ["ATELIER_SON_FAST_PATH"] = "false"

    output = CliRunner().invoke(main, ["demo"], catch_exceptions=False).output

    assert "CMD-1003" in output
    assert "incident" not in output
    assert {request.message for request in stub.requests} >= set(SCENARIO[:4])


@on()
def test_parallel_calls_all_take_effect_and_each_gets_its_own_result(stub, open_chat):
    adds = [call("ajouter_au_panier", sku=sku, quantite=1) for sku in ("CASQ-01", "INCONNU", "CASQ-02")]
    stub.will(["Je m'en occupe.", *adds], [call("voir_panier")], ["Autre chose ?"])
    chat = open_chat()

    reply = chat.say("Un de chaque")

    assert chat.cart == {"CASQ-01": 1, "CASQ-02": 1}
    first, second = stub.requests[-1].steps
    assert [result["statut"] for _, result in first] == ["ok", "erreur", "ok"]
    assert [name for name, _ in second] == ["voir_panier"]
    assert reply.endswith("Autre chose ?")
    assert "occupe" not in reply


@on()
def test_a_request_of_several_steps_completes(stub, open_chat):
    chat = open_chat()

    chat.say("Trouvez le casque le moins cher et ajoutez-le")

    assert chat.cart == {"CASQ-02": 1}
    assert chat.last.model_calls == len(stub.requests) == 3
    assert chat.last.tokens > 0


@on()
def test_no_call_that_code_wrote_is_ever_sent(stub, open_chat):
    """So none lacks a thought signature or a thinking block."""
    chat = open_chat(fast_path=True)
    for message in ("Ajoutez un casque Nova", "Je veux commander", "Je confirme"):
        chat.say(message)
        assert chat.last.calls
    assert stub.requests == []
    chat.assistant.settings = chat.assistant.settings.model_copy(update={"fast_path": False})

    chat.say("Merci")

    (request,) = stub.requests
    turns = str(request.body.get("contents") or request.body["messages"])
    assert "CMD-1003" in turns
    assert "confirmer_commande" not in turns
    assert "ajouter_au_panier" not in turns


def test_consent_cards_and_the_wording_of_a_recap_cost_no_call(stub, open_chat):
    chat = open_chat()
    chat.say("Ajoutez un casque Nova")
    costs = {}

    for message in ("Je veux commander", "oui", "Ma carte : 4242 4242 4242 4242", "Je confirme"):
        before = len(stub.requests)
        chat.say(message)
        costs[message] = len(stub.requests) - before

    assert list(costs.values()) == [1, 0, 0, 0]
    assert len(chat.orders) == 1


def test_a_request_at_turn_100_is_no_larger_than_at_turn_20(stub, open_chat, shop):
    shop.clock = lambda: datetime(2027, 1, 4, 10, tzinfo=UTC)
    chat = open_chat()
    sizes = {}

    for turn in range(1, 101):
        chat.say("Vous avez des casques ?" if turn % 10 in (9, 0) else "Bonjour " * 200)
        sizes[turn] = stub.requests[-1].size

    assert sizes[100] <= sizes[20] < 16_000


@on()
def test_one_assistant_serves_several_event_loops_in_turn(stub, shop, caplog):
    os.environ["ATELIER_SON_FAST_PATH"] = "false"
    assistant = Assistant(shop)
    conversation = assistant.start()

    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always", ResourceWarning)
        replies = [asyncio.run(assistant.say(conversation, "Bonjour")) for _ in range(3)]
        del assistant
        gc.collect()

    assert [reply.model_calls for reply in replies] == [1, 1, 1]
    assert all(reply.text.endswith("Que puis-je faire pour vous ?") for reply in replies)
    assert [str(warning.message) for warning in warned if warning.category is ResourceWarning] == []
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []


@pytest.mark.parametrize(
    ("stub", "limits"),
    [
        ("gemini", {"generationConfig": {"maxOutputTokens": 2048, "thinkingConfig": {"thinking_level": "LOW"}}}),
        ("anthropic", {"max_tokens": 2048, "output_config": {"effort": "low"}}),
        ("openai", {"max_completion_tokens": 2048, "reasoning_effort": "none"}),
        ("ollama", {"max_tokens": 2048, "reasoning_effort": "none"}),
    ],
    indirect=["stub"],
)
def test_output_and_thinking_are_limited(stub, open_chat, limits):
    open_chat().say("Bonjour")

    assert {key: stub.requests[0].body[key] for key in limits} == limits


@pytest.mark.parametrize(
    ("stub", "model"),
    [("gemini", "gemini-2.5-flash"), ("anthropic", "claude-haiku-4-5"), ("openai", "gpt-4.1-mini")],
    indirect=["stub"],
)
def test_a_model_that_takes_no_thinking_limit_is_sent_one_only_once(stub, open_chat, model):
    stub.model = model
    os.environ.update(stub.env)
    chat = open_chat()

    chat.say("Ajoutez 2 casques Nova")

    assert stub.refused == [400]
    assert len(stub.requests) == 3
    assert chat.cart == {"CASQ-01": 2}


def test_the_model_is_told_the_developer_s_instruction_the_date_and_the_cart(stub, open_chat, shop):
    shop.clock = lambda: datetime(2027, 1, 3, 23, 5, tzinfo=UTC)
    chat = open_chat(instruction="Parle de {musique}.")
    chat.say("Ajoutez 2 casques Nova")

    chat.say("Merci")

    system = stub.requests[-1].system
    assert system.startswith("Parle de {musique}.\n\nTu es l'assistant automatique de la boutique Atelier Son.")
    assert "lundi 2027-01-04, il est 00:05" in system
    assert system.endswith("2 × Casque audio sans fil Nova (CASQ-01).")
