"""The conversations that the engine has been tuned to. They guard against regressions; they measure nothing."""

import asyncio
import shutil
from contextlib import closing

import pytest

from atelier_son.folder import DEMO, open_shop
from atelier_son.replay.checks import first_failure
from atelier_son.replay.player import play
from atelier_son.replay.script import read_scripts
from tests.support.commands import ROOT

EVALS = ROOT / "evals"
KNOWN_FAILURES = (EVALS / "conversations" / "known_failures.txt").read_text("utf-8").splitlines()
FILES = [
    *(pytest.param(path, DEMO, id=path.stem) for path in sorted(EVALS.glob("conversations/*.jsonl"))),
    *(pytest.param(path, path.parent, id=path.parent.name) for path in sorted(EVALS.glob("shops/*/*.jsonl"))),
]


def already_imported(shop, folder):
    """Each conversation then copies a database and an index, instead of building them."""
    shutil.copytree(shop, folder, dirs_exist_ok=True)
    with closing(open_shop(folder)) as opened:
        opened.catalogue.finder()
    return folder


async def failures(path, shop):
    scripts = [script for script in read_scripts(path) if script.id not in KNOWN_FAILURES]
    return {script.id: found async for script, turns in play(scripts, shop) if (found := first_failure(script, turns))}


@pytest.mark.parametrize(("path", "shop"), FILES)
def test_conversations_that_passed_still_pass(path, shop, tmp_path):
    assert asyncio.run(failures(path, already_imported(shop, tmp_path))) == {}
