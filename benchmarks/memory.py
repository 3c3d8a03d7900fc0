"""The memory of one process over 10,000 conversations."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import psutil

from atelier_son import Assistant
from benchmarks.measure import Ratio
from benchmarks.plain_agent.instant import CALLS
from benchmarks.turns import our_conversation


def measure(scratch: Path) -> Iterator[Ratio]:
    yield asyncio.run(_converse())


async def _converse() -> Ratio:
    assistant, messages = Assistant(model="embedded"), list(CALLS)
    megabytes = {}
    for number in range(1, 10_001):
        await our_conversation(assistant)(f"{messages[number % len(messages)]} (client {number})")
        if number % 1000 == 0:
            megabytes[number] = psutil.Process().memory_info().rss / 2**20
    return Ratio("Memory after 10,000 conversations, against 1,000", megabytes[1000], megabytes[10_000], "MB", 1.1)
