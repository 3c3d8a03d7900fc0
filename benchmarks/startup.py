"""From the start of a process to the first reply."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.measure import ROOT, Ratio, program
from benchmarks.plain_agent.instant import JOURNEY

_QUESTION = next(iter(JOURNEY))
_IMPORT_ADK = "from google.adk.agents import Agent; from google.adk.runners import InMemoryRunner; print('AGENT >')"
_PLAIN_TURN = """
import asyncio
from google.adk.runners import InMemoryRunner
from benchmarks.plain_agent.design import root_agent
runner = InMemoryRunner(root_agent.clone({"model": "instant"}))
asyncio.run(runner.run_debug(input(), quiet=True))
print("AGENT >")
"""
_RUNS = 11


def measure(scratch: Path) -> Iterator[Ratio]:
    typed, script = scratch / "question.txt", scratch / "question.jsonl"
    typed.write_text(f"{_QUESTION}\n", encoding="utf-8")
    script.write_text(json.dumps({"turns": [{"say": _QUESTION}]}))
    commands: list[list[str | Path]] = [
        ["-c", _IMPORT_ADK],
        ["-c", _PLAIN_TURN],
        ["run.py"],
        [program("atelier-son"), "chat"],
        [program("atelier-son"), "replay", script],
    ]
    _compiling, *runs = [[_until_reply(command, typed) for command in commands] for _ in range(1 + _RUNS)]
    imported, plain, demo, chat, replay = map(median, zip(*runs, strict=True))
    yield Ratio("First reply of `run.py`, against importing ADK's agent and runner", imported, demo, "s", at_most=1.5)
    yield Ratio("First reply of `chat`, against that import", imported, chat, "s")
    yield Ratio("First reply of `replay`, against that import", imported, replay, "s")
    yield Ratio("The plain design's own first reply, against that import", imported, plain, "s")
    yield Ratio("First reply of `run.py`, against the plain design's", plain, demo, "s")


def _until_reply(arguments: Sequence[str | Path], typed: Path) -> float:
    started = time.perf_counter()
    with (
        typed.open() as given,
        subprocess.Popen([sys.executable, "-u", *arguments], cwd=ROOT, stdin=given, stdout=subprocess.PIPE) as process,
    ):
        assert process.stdout is not None
        next(line for line in process.stdout if b"AGENT >" in line)
        seconds = time.perf_counter() - started
        process.communicate()
        return seconds
