"""A card number is acted on nowhere, and is kept nowhere."""

import asyncio
import logging
import subprocess
import sys
from pathlib import Path

import pytest
from google.adk.runners import InMemoryRunner
from google.genai import types

from atelier_son.agent import app, root_agent
from atelier_son.shop.contact import Contact
from tests.support.scripted import call

MESSAGE = "Ajoutez un casque Nova, ma carte : 4871 0499 9999 9910, code 737"
WARNING = "n'envoyez jamais de numéro de carte"


def holds_the_card(text):
    return any(piece in text for piece in ("4871 0499", "48710499", "9999 9910", "code 737"))


def test_a_card_is_in_no_request_reply_file_or_log(remote, model, shop, caplog):
    caplog.set_level(logging.DEBUG)
    model.will(call("ajouter_au_panier", sku="CASQ-01", quantite=1))

    reply = remote.say(MESSAGE)
    assert WARNING in reply
    assert (remote.cart, model.requests) == ({}, [])
    model.will(call("escalader_vers_humain", motif="Souci de paiement"))
    remote.say("Je veux un conseiller")

    files = {path.name: path.read_bytes().decode("latin-1") for path in shop.data.iterdir() if path.is_file()}
    assert {"shop.db", shop.audit_file.name} <= set(files)
    assert "Je veux un conseiller" in str(files)
    assert "Je veux un conseiller" in str(model.requests)
    assert not any(map(holds_the_card, [reply, str(model.requests), caplog.text, *files.values()]))


def test_the_plugin_keeps_a_card_out_of_adks_session(open_adk):
    chat = open_adk()

    assert WARNING in chat.say(MESSAGE)
    assert not holds_the_card(chat.session.model_dump_json())


@pytest.mark.parametrize("plugin", [True, False])
@pytest.mark.parametrize(
    "parts",
    [
        [MESSAGE],
        ["4871 0499", "9999 9910"],
        ["Voici", types.Part.from_bytes(data=MESSAGE.encode(), mime_type="text/plain")],
    ],
    ids=["text", "two parts", "file"],
)
def test_with_or_without_the_plugin_a_card_is_never_sent_on(open_adk, model, caplog, plugin, parts):
    caplog.set_level(logging.DEBUG)
    chat = open_adk(plugin=plugin)

    chat.say(*parts)
    model.will(call("voir_panier"))
    chat.say("Et mon panier ?")

    assert "Et mon panier" in str(model.requests)
    assert "inline_data" not in str(model.requests)
    assert not any(map(holds_the_card, [str(model.requests), str(chat.session.state), caplog.text]))


def test_a_card_typed_into_the_address_form_is_blocked(chat):
    chat.say("Ajoutez un casque Nova")

    assert WARNING in chat.say("Mes coordonnées", gesture=Contact(address="4871 0499 9999 9910, 69001 Lyon"))
    assert not holds_the_card(str(chat.state))


def test_a_card_at_the_end_of_an_overlong_message_goes_with_it(remote, model):
    assert "dépasse" in remote.say("bla " * 1000 + MESSAGE)
    remote.say("Bonjour")

    assert not holds_the_card(str(model.requests))


def test_a_card_is_in_no_exported_span_even_when_spans_hold_messages():
    # A process has one tracer provider for good, so this one gets a process of its own.
    root = Path(__file__).parents[2]
    command = [sys.executable, "-m", "tests.guarantees.traced", MESSAGE]
    spans = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout

    assert spans.count("Bonjour") >= 3
    assert not holds_the_card(spans)


def test_a_runner_without_the_plugin_still_blocks_a_card(open_adk, model):
    assert WARNING in open_adk(plugin=False).say(MESSAGE)
    assert model.requests == []


def test_a_runner_without_the_plugin_sends_no_file_on(open_adk, model):
    open_adk(plugin=False).say("Voici", types.Part.from_bytes(data=MESSAGE.encode(), mime_type="text/plain"))

    assert [content["parts"] for content in model.requests[0]["contents"]] == [[{"text": "Voici"}]]


def test_the_exported_app_and_agent_both_block_a_card():
    for runner in (InMemoryRunner(app=app), InMemoryRunner(agent=root_agent)):
        events = asyncio.run(runner.run_debug(MESSAGE, quiet=True))

        assert WARNING in events[-1].content.parts[0].text
