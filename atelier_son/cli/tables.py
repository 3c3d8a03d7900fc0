"""Rows printed as they come: as a table, as JSON Lines, or as a CSV file for French Excel."""

import codecs
import csv
import json
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import chain, islice

import click

from atelier_son.shop.clock import LOCAL_TIME

_ROWS_MEASURED = 1000
_WIDEST = 60


def printable(text: str) -> str:
    """What customers and files wrote must not drive the terminal."""
    return text if text.isprintable() else " ".join("".join(c if c.isprintable() else " " for c in text).split())


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone(LOCAL_TIME):%d/%m/%Y %H:%M}"


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, figures: Collection[str], empty: str) -> None:
    """The first rows set the widths, so a long table starts at once. No cell is cut. `figures` align right."""
    cleaned = (list(map(printable, row)) for row in rows)
    if not (first := list(islice(cleaned, _ROWS_MEASURED))):
        click.echo(empty)
        return
    widths = (min(max(map(len, column)), _WIDEST) for column in zip(headers, *first, strict=True))
    layout = "  ".join(f"{{:{'>' if h in figures else '<'}{width}}}" for h, width in zip(headers, widths, strict=True))
    click.secho(layout.format(*headers).rstrip(), bold=True)
    _print_lines(layout.format(*row).rstrip() for row in chain(first, cleaned))


def print_json(objects: Iterable[Mapping[str, object]]) -> None:
    _print_lines(map(json.dumps, objects))


def print_csv(headers: Sequence[str], rows: Iterable[Sequence[str | Decimal]]) -> None:
    """With semicolons, decimal commas and a byte-order mark, it opens in French Excel by a double click."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(sys.stdout.buffer), delimiter=";")
    writer.writerow(headers)
    writer.writerows(map(_spreadsheet_cell, row) for row in rows)
    sys.stdout.buffer.flush()


def _spreadsheet_cell(value: str | Decimal) -> str:
    if isinstance(value, Decimal):
        return f"{value:.2f}".replace(".", ",")
    text = printable(value).strip()
    # The apostrophe keeps Excel from running a formula, and from rounding a long code or dropping its first zero.
    is_code = text.isdigit() and (len(text) > 11 or text.startswith("0"))
    return f"'{text}" if is_code or text.startswith(tuple("=+-@＝＋－＠")) else text


def _print_lines(lines: Iterable[str]) -> None:
    lines = iter(lines)
    while batch := list(islice(lines, _ROWS_MEASURED)):
        click.echo("\n".join(batch))
