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
from benchmarks.plain_agent.agent import root_agent
from benchmarks.plain_agent.instant import ANSWER, CARD_MESSAGE, JOURNEY
from benchmarks.turns import our_conversation, plain_conversation
from tests.support.gemini_stub import GeminiStub, call, last_user_text, tool_results


def measure(scratch: Path) -> Iterator[Ratio]:
    plain = _sent(plain=True, fast_path=False)
    for fast_path, note, target in ((True, "", 0.25), (False, ", fast path off", None)):
        ours = _sent(plain=False, fast_path=fast_path)
        yield Ratio(f"Remote calls on the journey{note}", len(plain), len(ours), "calls", target)
        yield Ratio(f"Bytes sent on the journey{note}", _kilobytes(plain), _kilobytes(ours), "kB", target)


def _sent(*, plain: bool, fast_path: bool) -> list[bytes]:
    async def travel() -> None:
        if plain:
            say = await plain_conversation(InMemoryRunner(root_agent.clone({"model": DEFAULT_GEMINI})))
        else:
            say = our_conversation(Assistant(model=DEFAULT_GEMINI))
        for message in [*JOURNEY, CARD_MESSAGE]:
            await say(message)

    with GeminiStub(_answer) as stub, mock.patch.dict(os.environ, stub.env, ATELIER_SON_FAST_PATH=str(fast_path)):
        asyncio.run(travel())
        return stub.bodies


def _answer(request: dict[str, Any]) -> list[Any]:
    if tool_results(request):
        return [ANSWER]
    name, args = JOURNEY[last_user_text(request)]
    return [call(name, **args)]


def _kilobytes(bodies: list[bytes]) -> float:
    return sum(map(len, bodies)) / 1000
