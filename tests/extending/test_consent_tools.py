"""A developer's tool behind the gate that orders go through."""

import asyncio
import os
from dataclasses import dataclass, field

import pytest

from atelier_son import Assistant, Refusal, tool
from tests.support.stand_in import call


@dataclass
class Workshop:
    price: int = 9
    closed: bool = False
    outcome: object = "C'est gravé."
    engraved: list = field(default_factory=list)

    def preview(self, texte: str):
        return Refusal("ferme", "L'atelier est fermé.") if self.closed else f"Graver « {texte} » pour {self.price} €."

    async def graver_objet(self, texte: str):
        """Grave un objet."""
        self.engraved.append(texte)
        if isinstance(self.outcome, Exception):
            raise self.outcome
        return await self.outcome() if callable(self.outcome) else self.outcome


@pytest.fixture
def workshop():
    return Workshop()


@pytest.fixture
def engraving(workshop, stub):
    stub.answer = lambda request: ["Autre chose ?"] if request.steps else [call("graver_objet", texte=request.message)]
    return tool(consent=workshop.preview, timeout=0.5)(workshop.graver_objet)


@pytest.fixture
def chat(open_chat, engraving):
    return open_chat(tools=[engraving])


def test_the_tool_runs_once_after_consent_and_no_model_takes_part(chat, workshop, stub):
    assert "Graver « Léa » pour 9 €." in chat.say("Léa")
    assert chat.last.confirmation.recap is None
    chat.say("oui")
    assert workshop.engraved == []

    assert chat.say("Je confirme") == "C'est gravé."
    chat.say("Je confirme")

    assert workshop.engraved == ["Léa"]
    assert len(stub.requests) == 1


def test_what_runs_is_what_was_last_shown(chat, workshop, stub):
    stub.will([call("graver_objet", texte="Léa"), call("graver_objet", texte="Zoé")])

    reply = chat.say("Gravez")
    chat.say("Je confirme")

    assert [name for name in ("Léa", "Zoé") if name in reply] == workshop.engraved == ["Zoé"]


def test_a_refusal_comes_before_any_proposal(chat, workshop):
    workshop.closed = True

    assert "L'atelier est fermé." in chat.say("Léa")
    assert chat.last.confirmation is None
    workshop.closed = False
    chat.say("Je confirme")

    assert workshop.engraved == []


def test_the_rule_is_checked_again_at_consent(chat, workshop):
    chat.say("Léa")
    workshop.closed = True

    assert chat.say("Je confirme") == "L'atelier est fermé."
    workshop.closed = False
    chat.say("Je confirme")

    assert workshop.engraved == []


def test_terms_that_changed_since_they_were_shown_are_shown_again(chat, workshop):
    chat.say("Léa")
    workshop.price = 15

    assert "pour 15 €" in chat.say("Je confirme")
    assert workshop.engraved == []
    chat.say("Je confirme")

    assert workshop.engraved == ["Léa"]


@pytest.mark.parametrize(
    ("outcome", "said"),
    [
        (OSError("down"), "je ne sais pas si votre demande a abouti"),
        (lambda: asyncio.Event().wait(), "je ne sais pas si votre demande a abouti"),
        ({"error": "down"}, "n'a pas abouti"),
        ({"statut": "Échec"}, "n'a pas abouti"),
        (False, "n'a pas abouti"),
        (Refusal("complet", "C'est complet."), "C'est complet."),
    ],
    ids=["raises", "hangs", "error", "status", "false", "refuses"],
)
def test_a_tool_that_fails_is_neither_reported_as_done_nor_run_again(chat, workshop, outcome, said):
    workshop.outcome = outcome
    chat.say("Léa")

    reply = chat.say("Je confirme")
    chat.say("Je confirme")

    assert said in reply
    assert "C'est fait" not in reply
    assert workshop.engraved == ["Léa"]


@pytest.mark.parametrize(
    ("outcome", "said"), [(None, "C'est fait."), (True, "C'est fait."), ({"numero": 7}, "C'est fait.\nNumero : 7")]
)
def test_a_tool_that_has_no_sentence_of_its_own_gets_one(chat, workshop, outcome, said):
    workshop.outcome = outcome
    chat.say("Léa")

    assert chat.say("Je confirme") == said


async def test_a_turn_that_is_cut_while_the_tool_runs_does_not_run_it_again(shop, workshop, engraving):
    async def cut():
        turn.cancel()
        await asyncio.Event().wait()

    workshop.outcome = cut
    os.environ["ATELIER_SON_FAST_PATH"] = "false"
    assistant = Assistant(shop, tools=[engraving])
    conversation = assistant.start()
    await assistant.say(conversation, "Léa")
    turn = asyncio.create_task(assistant.say(conversation, "Je confirme"))
    with pytest.raises(asyncio.CancelledError):
        await turn

    reply = await assistant.say(conversation, "Je confirme")

    assert "je ne la répète pas" in reply.text
    assert workshop.engraved == ["Léa"]


@pytest.mark.parametrize("shown", [None, "", {"prix": 9}, "Débiter 4242 4242 4242 4242", "mot " * 3000], ids=range(5))
def test_a_preview_that_cannot_be_shown_proposes_nothing(open_chat, workshop, engraving, shown):
    chat = open_chat(tools=[tool(consent=lambda: shown)(workshop.graver_objet)])

    reply = chat.say("Léa")
    chat.say("Je confirme")

    assert workshop.engraved == []
    assert "C'est fait" not in reply
    assert "4242" not in reply


def test_consent_to_a_tool_is_no_consent_to_the_order_shown_before(chat, workshop, stub):
    stub.will(
        [call("ajouter_au_panier", sku="CASQ-01", quantite=1), call("preparer_commande")],
        [call("graver_objet", texte="Léa")],
    )
    chat.say("Un Nova, et je commande")
    chat.say("Gravez Léa")

    chat.say("Je confirme")

    assert (workshop.engraved, chat.orders) == (["Léa"], [])
