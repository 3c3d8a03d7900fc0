"""The same work on a small shop and on one with 100,000 products, orders and conversations."""

import asyncio
import json
import re
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import httpx

from atelier_son import Assistant
from atelier_son.folder import open_shop
from benchmarks.load import serving
from benchmarks.measure import Ratio, program, run
from benchmarks.plain_agent.instant import BROWSING, JOURNEY
from benchmarks.shops import add_history, shop_folder, write_catalogue
from benchmarks.turns import our_conversation, timed

_LARGE = 100_000
_COMMAND = program("atelier-son")
_PASSWORD = "a password for the benchmark"


def measure(scratch: Path) -> Iterator[Ratio]:
    spare, small, medium, large = (shop_folder(scratch / name) for name in ("spare", "small", "medium", "large"))
    _compiling, few, many = (
        run([_COMMAND, "import", write_catalogue(folder / "export.csv", size), "--shop", folder])
        for folder, size in ((spare, 100), (medium, _LARGE // 10), (large, _LARGE))
    )
    yield Ratio("`import`, 100,000 rows against 10,000", few.seconds, many.seconds, "s", at_most=12)
    yield Ratio("Its peak memory", few.peak_megabytes, many.peak_megabytes, "MB", at_most=12)
    for folder, size in ((small, 200), (large, _LARGE)):
        shop = open_shop(folder)
        add_history(shop, size)
        shop.close()
    yield from asyncio.run(_turns(small, large))
    yield from _commands(small, large, scratch)
    pages = [_pages(folder) for folder in (small, large)]
    for name in pages[0]:
        yield Ratio(f"{name}, large shop against small", pages[0][name], pages[1][name], "ms")


async def _turns(small: Path, large: Path) -> list[Ratio]:
    assistants = [Assistant(folder, model="embedded") for folder in (small, large)]

    async def compare(name: str, scripts: tuple[list[str], list[str]], at_most: float) -> Ratio:
        times: list[list[float]] = [[], []]
        for budget in range(300, 330):  # A new budget each time, or the search's cache would answer.
            for assistant, script, noted in zip(assistants, scripts, times, strict=True):
                say = our_conversation(assistant)
                noted += [await timed(say, message.format(budget)) for message in script]
        return Ratio(name, median(times[0]), median(times[1]), "ms", at_most)

    usual = [message.replace("100 €", "{} €") for message in BROWSING]
    typos = ["Vous avez des enceites bluetoth à moins de {} € ?"]
    narrow = ["Vous avez des casques à moins de {} € ?", "Le câble le plus cher à moins de {} € ?"]
    broad = ["Vous avez des lampes à moins de {} € ?", "Le tapis le plus cher à moins de {} € ?"]
    return [
        await compare("A turn, large shop against small", (usual, usual), 2),
        await compare("A search with two typos", (typos, typos), 2),
        await compare("A search in a kind that has 3,000 products", (narrow, broad), 4),
    ]


def _commands(small: Path, large: Path, scratch: Path) -> Iterator[Ratio]:
    script = scratch / "journey.jsonl"
    script.write_text(json.dumps({"turns": [{"say": message} for message in JOURNEY]}))
    commands: dict[str, list[str | Path]] = {
        "`chat`, from a restart to its end": ["chat"],
        "`replay` of the journey": ["replay", script],
        "`chat --help`": ["chat", "--help"],
    }
    for name, arguments in commands.items():
        both = [[_COMMAND, *arguments, "--shop", folder] for folder in (small, large)]
        _compiling, *runs = [[run(command, "Vous avez des casques ?\n").seconds for command in both] for _ in range(4)]
        on_small, on_large = map(median, zip(*runs, strict=True))
        yield Ratio(f"{name}, large shop against small", on_small, on_large, "s")


def _pages(folder: Path) -> dict[str, float]:
    run([_COMMAND, "adviser", "add", "camille", "--shop", folder], f"{_PASSWORD}\n{_PASSWORD}\n")
    with (
        serving([_COMMAND, "serve", f"--shop={folder}"], ATELIER_SON_SECRET=_PASSWORD * 2) as port,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as browser,
    ):
        form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.get("/admin/connexion").text))
        browser.post("/admin/connexion", data={**form, "login": "camille", "password": _PASSWORD})

        def load(path: str) -> float:
            started = time.perf_counter()
            browser.get(path).raise_for_status()
            return (time.perf_counter() - started) * 1000

        paths = {"The inbox": "/admin", "The overview of all time": "/admin/activite?du=2000-01-01"}
        return {name: median(load(path) for _ in range(15)) for name, path in paths.items()}
