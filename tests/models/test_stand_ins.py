"""The stand-ins do refuse a client that breaks the rules, or the other tests would prove nothing."""

import os

import pytest

from atelier_son.models.remote import RemoteLlm
from tests.support.providers import STAND_INS
from tests.support.rule_model import shop_assistant
from tests.support.stand_in import BrokenRule


def drop_signatures(request):
    step = request.contents[-2]
    step.parts = [part.model_copy(update={"thought_signature": None}) for part in step.parts if not part.thought]


def change_instruction(request):
    request.config.system_instruction += " Le panier a changé."


def mix_ids(request):
    request.contents[-1].parts[0].function_response.id = "another"


@pytest.mark.parametrize(
    ("provider", "damage", "rule"),
    [
        ("gemini", drop_signatures, "thought_signature"),
        ("gemini", mix_ids, "own name and id"),
        ("anthropic", drop_signatures, "thinking block"),
        ("anthropic", change_instruction, "thinking block"),
        ("anthropic", mix_ids, "tool_result"),
        ("openai", mix_ids, "answers a call"),
    ],
)
def test_a_damaged_second_request_is_refused(open_chat, monkeypatch, provider, damage, rule):
    ask = RemoteLlm._ask

    def damaged(model, request, turn):
        if turn.usage.calls:
            damage(request)
        return ask(model, request, turn)

    monkeypatch.setattr(RemoteLlm, "_ask", damaged)

    with pytest.raises(BrokenRule, match=rule), STAND_INS[provider](shop_assistant) as stub:
        os.environ.update(stub.env)
        open_chat().say("Voir mon panier")
