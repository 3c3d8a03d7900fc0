"""A measured pair, and how it is printed."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
HEADER = "| Measure | Reference | Ours | Ratio | Target |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Ratio:
    name: str
    reference: float
    ours: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        ratio = self.ours / self.reference
        target = ""
        if self.at_most is not None:
            target = f"at most {self.at_most:g}: {'met' if ratio <= self.at_most else '**missed**'}"
        if self.at_least is not None:
            target = f"at least {self.at_least:g}: {'met' if ratio >= self.at_least else '**missed**'}"
        figures = " | ".join(
            f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} {self.unit}"
            for value in (self.reference, self.ours)
        )
        return f"| {self.name} | {figures} | {ratio:.2f} | {target} |"


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float


def program(name: str) -> str:
    return str(Path(sys.executable).with_name(name))


def run(command: Sequence[str | Path], typed: str = "") -> Run:
    """Runs a command to its end. Its memory is sampled: the system's own peak would count the parent's too."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as errors:
        given.write(typed)
        given.seek(0)
        started, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, stdin=given, stdout=subprocess.DEVNULL, stderr=errors)
        while process.poll() is None:
            time.sleep(0.005)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{command} failed: {errors.read()}")
        return Run(time.perf_counter() - started, peak / 2**20)
