"""Prints the table of `docs/performance.md`. Name some benchmarks to run only those."""

import os
import tempfile
from importlib import import_module
from pathlib import Path

import click

from benchmarks.measure import HEADER

_NAMES = ("turns", "load", "journey", "startup", "scale", "memory")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
def main(names: tuple[str, ...]) -> None:
    # Whatever .env holds, no benchmark may reach a real shop, model, mail server or payment service.
    for name in [name for name in os.environ if name.startswith("ATELIER_SON_")]:
        del os.environ[name]
    os.environ.update(ATELIER_SON_MODEL="embedded", PYTHON_DOTENV_DISABLED="1")
    click.echo(HEADER)
    with tempfile.TemporaryDirectory() as scratch:
        # pip compiles what it installs, so every process that is timed gets bytecode, whatever this machine has.
        os.environ.update(PYTHONPYCACHEPREFIX=f"{scratch}/bytecode", PYTHONDONTWRITEBYTECODE="")
        for name in names or _NAMES:
            for ratio in import_module(f"benchmarks.{name}").measure(Path(scratch)):
                click.echo(ratio)


main()
