"""`atelier-son replay`: playing a conversation file."""

import json
from pathlib import Path

import click

from atelier_son.cli.options import EXISTING_FILE, json_option, shop_option
from atelier_son.cli.startup import quick_start
from atelier_son.cli.transcript import AGENT, CLIENT, print_said


@click.command()
@click.argument("file", type=EXISTING_FILE)
@shop_option
@json_option
def replay(file: Path, folder: Path | None, as_json: bool) -> None:
    """Play conversations on a throwaway copy of the shop, and check them."""
    import asyncio

    if asyncio.run(_replay(file, folder, as_json)):
        raise SystemExit(1)


async def _replay(file: Path, folder: Path | None, as_json: bool) -> int:
    with quick_start():
        from atelier_son.folder import DEMO
        from atelier_son.replay.checks import first_failure
        from atelier_son.replay.player import play
        from atelier_son.replay.script import read_scripts
        from atelier_son.settings import Settings

    scripts = read_scripts(file)
    failures = 0
    async for script, turns in play(scripts, Settings.load(folder).shop or DEMO):
        failure = first_failure(script, turns)
        failures += failure is not None
        if failure:
            click.echo(f"FAILED {script.id}, turn {failure.turn}: {'; '.join(failure.problems)}", err=as_json)
        if as_json:
            click.echo(json.dumps({"id": script.id, "turns": turns}))
        elif failure:
            _print_exchange(failure.said, failure.reply)
        elif not script.expects_something:
            click.echo(f"PLAYED {script.id}")
            for scripted, turn in zip(script.turns, turns, strict=True):
                _print_exchange(scripted.say, turn["reply"])
    if not as_json:
        checked = sum(script.expects_something for script in scripts)
        click.echo(f"{checked - failures} of {checked} conversations pass; {len(scripts) - checked} were only played.")
    return failures


def _print_exchange(said: str, reply: str) -> None:
    from atelier_son.guards.cards import screened

    print_said(f"  {CLIENT}", screened(said))
    print_said(f"  {AGENT}", reply)
