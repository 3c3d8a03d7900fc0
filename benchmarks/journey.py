"""What an eight-turn journey sends to a remote model: the real Gemini client, against the loopback stand-in."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from google.adk.runners import InMemoryRunner

from atelier_son import Assistant
from atelier_son.settings import DEFAULT_GEMINI
from benchmarks.measure import Ratio
from benchmarks.plain_agent.design import root_agent
from benchmarks.plain_agent.instant import ANSWER, CARD_MESSAGE, JOURNEY
from benchmarks.turns import our_conversation, plain_conversation
from tests.support.gemini_stub import GeminiStub
from tests.support.stand_in import call


def measure(scratch: Path) -> Iterator[Ratio]:
    plain = _sent(plain=True, fast_path=False)
    for fast_path, note, target in ((True, "", 0.25), (False, ", fast path off", None)):
        ours = _sent(plain=False, fast_path=fast_path)
        yield Ratio(f"Remote calls on the journey{note}", len(plain), len(ours), "calls", target)
        yield Ratio(f"Bytes sent on the journey{note}", sum(plain) / 1000, sum(ours) / 1000, "kB", target)


def _sent(*, plain: bool, fast_path: bool) -> list[int]:
    """The size of each request."""

    async def travel() -> None:
        if plain:
            say = await plain_conversation(InMemoryRunner(root_agent.clone({"model": DEFAULT_GEMINI})))
        else:
            say = our_conversation(Assistant(model=DEFAULT_GEMINI))
        for message in [*JOURNEY, CARD_MESSAGE]:
            await say(message)

    with GeminiStub(_answer) as stub, mock.patch.dict(os.environ, stub.env, ATELIER_SON_FAST_PATH=str(fast_path)):
        asyncio.run(travel())
        return [request.size for request in stub.requests]


def _answer(request: Any) -> list[Any]:
    if request.steps:
        return [ANSWER]
    name, args = JOURNEY[request.message]
    return [call(name, **args)]
