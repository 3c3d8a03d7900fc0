"""Fixtures that put a real provider client in front of its stand-in. A `conftest.py` imports them."""

import os

import pytest

from atelier_son.models import remote
from tests.support.anthropic_stub import AnthropicStub
from tests.support.gemini_stub import GeminiStub
from tests.support.openai_stub import OllamaStub, OpenAIStub
from tests.support.rule_model import shop_assistant

STAND_INS = {"gemini": GeminiStub, "anthropic": AnthropicStub, "openai": OpenAIStub, "ollama": OllamaStub}


def on(*providers):
    """Runs a test with the `stub` of each of these, or of all. Without it, `stub` is Gemini's."""
    return pytest.mark.parametrize("stub", providers or list(STAND_INS), indirect=True)


@pytest.fixture
def stub(request, monkeypatch):
    monkeypatch.setattr(remote, "_RETRY_AFTER_SECONDS", 0)
    with STAND_INS[getattr(request, "param", "gemini")](shop_assistant) as stub:
        os.environ.update(stub.env)
        yield stub
