"""What an import tells the merchant."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import click

from atelier_son.cli.tables import printable

if TYPE_CHECKING:
    from atelier_son.importers.sheets import RemarkKind, Sheet

_TITLES: dict["RemarkKind", str] = {"skipped": "Skipped", "fault": "Skipped, to correct", "note": "To check"}

_FEW = 10

dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
verbose_option = click.option("--verbose", "-v", is_flag=True, help="List every change, and how columns were read.")


class Summary:
    def __init__(self, sheet: "Sheet", *, verbose: bool) -> None:
        self._sheet = sheet
        self._most = None if verbose else _FEW
        self.skipped = sum(remark.kind != "note" for remark in sheet.remarks)

    def print_columns(self) -> None:
        if self._most is None:
            self.print_list("Columns read", (f"{h}: {meaning}" for meaning, h in self._sheet.headers.items() if h))
        if tabs := self._sheet.other_tabs:
            click.echo(printable(f"Tabs not read: {self._some(tabs)}"))
        if unused := self._sheet.unused:
            click.echo(printable(f"Columns not used: {self._some(unused)}"))

    def print_list(self, title: str, lines: Iterable[str], count: int = 0) -> None:
        if shown := list(islice(lines, self._most)):
            click.secho(f"{title}:", bold=True)
            click.echo("\n".join(f"  {printable(line)}" for line in shown))
            if count > len(shown):
                click.echo(f"  and {count - len(shown)} more (--verbose lists them)")

    def print_remarks(self) -> None:
        for kind, title in _TITLES.items():
            lines = self._sheet.lines_by_reason(kind)
            told = (f"line{'s' * (len(at) > 1)} {self._some(at)}: {reason}" for reason, at in lines.items())
            self.print_list(title, told, len(lines))

    def print_outcome(self, counts: str, *, dry_run: bool) -> None:
        outcome = f"{counts}, {self.skipped} skipped."
        click.secho(f"Dry run, nothing was changed: {outcome}" if dry_run else f"Imported: {outcome}", bold=True)

    def _some(self, names: list[str]) -> str:
        shown = names[: self._most]
        return ", ".join(shown) + (f" and {len(names) - len(shown)} more" if len(names) > len(shown) else "")
