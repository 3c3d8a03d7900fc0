"""From the start of a process to the first reply."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import ROOT, Ratio

_IMPORT_ADK = "from google.adk.agents import Agent; from google.adk.runners import InMemoryRunner; print('AGENT >')"
_PLAIN_TURN = """
import asyncio
from google.adk.runners import InMemoryRunner
from benchmarks.plain_agent.design import root_agent
runner = InMemoryRunner(root_agent.clone({"model": "instant"}))
asyncio.run(runner.run_debug("Bonjour, vous avez des casques audio ?", quiet=True))
print("AGENT >")
"""
_RUNS = 7


def measure(scratch: Path) -> Iterator[Ratio]:
    commands = (["-c", _IMPORT_ADK], ["-c", _PLAIN_TURN], ["run.py"])
    runs = [[_until_reply(command) for command in commands] for _ in range(_RUNS)]
    imported, plain, ours = map(median, zip(*runs, strict=True))
    yield Ratio("First reply of `run.py`, against importing ADK's agent and runner", imported, ours, "s", at_most=1.5)
    yield Ratio("The same, against the plain design's first reply", plain, ours, "s")


def _until_reply(arguments: list[str]) -> float:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-u", *arguments], cwd=ROOT, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        next(line for line in process.stdout if line.startswith(b"AGENT >"))
        return time.perf_counter() - started
