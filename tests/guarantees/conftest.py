import asyncio
import os

import pytest

from tests.guarantees.adk_chat import AdkChat
from tests.support.scripted import ScriptedLlm


@pytest.fixture
def model():
    return ScriptedLlm()


@pytest.fixture
def remote(shop, open_chat, model):
    """Customer C-001, served by `model`."""
    return open_chat(model)


@pytest.fixture
def open_adk(folder, shop, model):
    """Opens a session on one of ADK's own runners, served by `model`, as `adk web` would."""
    os.environ["ATELIER_SON_FAST_PATH"] = "false"
    with asyncio.Runner() as loop:
        yield lambda **options: AdkChat(folder, model, loop, **options)
