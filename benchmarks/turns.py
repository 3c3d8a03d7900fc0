"""The time of one stored turn, early and late in a conversation."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle
from pathlib import Path
from statistics import median

from google.adk.runners import Runner
from google.adk.sessions.sqlite_session_service import SqliteSessionService
from google.genai import types

from atelier_son import Assistant
from atelier_son.replies import notices
from benchmarks.measure import ROOT, Ratio
from benchmarks.plain_agent.design import root_agent
from benchmarks.plain_agent.instant import BROWSING, CALLS

Say = Callable[[str], Awaitable[object]]

_EARLY, _LATE = range(3, 8), range(98, 103)
_LENGTHS = [_LATE.stop, *[_EARLY.stop] * 5] * 12
"""Short conversations are cheap, and steady the figure that has least room."""


def measure(scratch: Path) -> Iterator[Ratio]:
    plain, ours = asyncio.run(_both(scratch))
    early, late = (
        [median(t for turn in turns for t in side[turn]) for side in (plain, ours)] for turns in (_EARLY, _LATE)
    )
    yield Ratio("A stored turn at turn 5, against the plain design", early[0], early[1], "ms", at_most=0.5)
    yield Ratio("A stored turn at turn 100, against the plain design", late[0], late[1], "ms", at_most=0.5)
    yield Ratio("Our turn 100, against our turn 5", early[1], late[1], "ms", at_most=1.3)


async def timed(say: Say, message: str) -> float:
    started = time.perf_counter()
    await say(message)
    return (time.perf_counter() - started) * 1000


def our_conversation(assistant: Assistant) -> Say:
    conversation = assistant.start("C-001")

    async def say(text: str) -> None:
        reply = await assistant.say(conversation, text, message_id=str(time.monotonic_ns()))
        if any(paragraph.code == notices.failure().code for paragraph in reply.paragraphs):
            raise RuntimeError(f"The turn for {text!r} failed, so its cost means nothing.")

    return say


async def plain_conversation(runner: Runner) -> Say:
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="C-001")

    async def say(text: str) -> object:
        message = types.Content(role="user", parts=[types.Part(text=text)])
        return [event async for event in runner.run_async(user_id="C-001", session_id=session.id, new_message=message)]

    return say


def _unseen_messages() -> Iterator[str]:
    """Openings of the regression conversations, each said once so that no cache has met it."""
    files = {"search": "chercher_produits", "stock": "verifier_stock", "tracking": "statut_livraison"}
    files |= {"cart": "ajouter_au_panier"}
    lines = [(ROOT / f"evals/conversations/{name}.jsonl").read_text("utf-8").splitlines() for name in files]
    for batch in zip(*lines, strict=False):
        for line, tool in zip(batch, files.values(), strict=True):
            message = json.loads(line)["turns"][0]["say"]
            CALLS[message] = (tool, dict(BROWSING.values())[tool])  # The plain design's model makes one call too.
            yield message


async def _both(scratch: Path) -> list[dict[int, list[float]]]:
    """The two sides take turns, so that a busy machine slows both alike."""
    sessions = SqliteSessionService(str(scratch / "plain-sessions.db"))
    runner = Runner(app_name="plain", agent=root_agent.clone({"model": "instant"}), session_service=sessions)
    assistant = Assistant(model="embedded")
    unseen, filler = _unseen_messages(), cycle(BROWSING)
    times: list[dict[int, list[float]]] = [{}, {}]
    for length in _LENGTHS:
        sides = [await plain_conversation(runner), our_conversation(assistant)]
        for turn in range(1, length):
            message = next(unseen if turn in _EARLY or turn in _LATE else filler)
            for say, noted in zip(sides, times, strict=True):
                noted.setdefault(turn, []).append(await timed(say, message))
    return times
