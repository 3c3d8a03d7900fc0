"""A conversation, printed in a terminal."""

import re
from collections.abc import Mapping
from typing import Any

import click

CLIENT = "CLIENT >"
AGENT = "AGENT >"

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_model(name: str) -> None:
    click.echo(f"Modèle : {name}{' (moteur embarqué, sans clé)' if name == 'embedded' else ''}")


def print_said(speaker: str, text: str) -> None:
    lines = filter(None, _CONTROLS.sub("", text).splitlines())  # A product's name must not drive the terminal.
    click.echo(f"{click.style(speaker, bold=True)} " + f"\n{' ' * len(speaker)} ".join(lines))


def print_call(name: str, args: Mapping[str, Any]) -> None:
    click.secho(f"[outil] {name}({', '.join(f'{key}={value!r}' for key, value in args.items())})", dim=True)
