"""A file once it is read: rows whose cells are known by their meaning, and what to tell the merchant about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from atelier_son.shop.errors import SetupError

RemarkKind = Literal["fault", "skipped", "note"]


class Row(dict[str, str]):
    """The filled cells of a row, by meaning. Any other meaning reads as an empty text."""

    __slots__ = ("by_size", "is_published", "line", "places")

    def __init__(self, line: int, places: Mapping[str, int]) -> None:
        self.line = line
        self.places = places
        """The position of each meaning's column."""
        self.by_size: tuple[tuple[str, str], ...] = ()
        """The cells of the columns that are named after a size."""
        self.is_published = True

    def __missing__(self, meaning: str) -> str:
        return ""


class NamedLine(int):
    """A line of one tab or file among several: it sorts after those of the ones before, and prints with its name."""

    _APART = 10**7
    _name: str

    def __new__(cls, line: int, name: str, position: int) -> "NamedLine":
        named = super().__new__(cls, position * cls._APART + line)
        named._name = name
        return named

    def __str__(self) -> str:
        return f"{self % self._APART} ({self._name})"


class Unreadable(ValueError):
    """A cell that keeps its row from being used. The message names the value and the fix."""


@dataclass(frozen=True, slots=True)
class Remark:
    """What the merchant should know about a line. A fault is skipped too, but was not meant to be."""

    line: int
    reason: str
    kind: RemarkKind = "fault"


@dataclass
class Sheet:
    """One table, or several that were joined."""

    path: Path
    title: str = ""
    """What stands above the header, and any note on prices."""
    headers: dict[str, str] = field(default_factory=dict)
    """The header, as written, of each meaning that the file has."""
    unused: list[str] = field(default_factory=list)
    other_tabs: list[str] = field(default_factory=list)
    """The tabs of a workbook that were not read."""
    rows: list[Row] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    @classmethod
    def joined(cls, tables: list["Sheet"]) -> "Sheet":
        whole = cls(tables[0].path, " ".join(table.title for table in tables))
        for table in tables:
            whole.headers |= table.headers
            whole.unused += [header for header in table.unused if header not in whole.unused]
            whole.rows += table.rows
            whole.remarks += table.remarks
        return whole

    def column(self, *meanings: str) -> Iterator[str]:
        """The filled cells of those columns."""
        return (row[meaning] for meaning in meanings if meaning in self.headers for row in self.rows if meaning in row)

    def reinterpret(self, meaning: str, instead: str) -> None:
        """For a column whose header alone could not tell what it holds."""
        self.headers[instead] = self.headers.pop(meaning)
        for row in self.rows:
            row.pop(instead, None)
            if meaning in row:
                row[instead] = row.pop(meaning)

    def lines_by_reason(self, kind: RemarkKind) -> dict[str, list[str]]:
        lines: dict[str, list[str]] = {}
        for remark in sorted(self.remarks, key=lambda remark: remark.line):
            if remark.kind == kind:
                lines.setdefault(remark.reason, []).append(str(remark.line))
        return lines

    def unreadable(self, row: Row, meaning: str, problem: str) -> Unreadable:
        return Unreadable(f'"{row[meaning][:40]}" in "{self.headers[meaning]}" {problem}')

    def require(self, what: str, example: str, *meanings: str) -> None:
        if self.headers.keys().isdisjoint(meanings):
            found = ", ".join(filter(None, [*self.headers.values(), *self.unused][:20]))
            raise SetupError(f'{self.path} has no column for {what} (it has: {found}). Name that column "{example}".')
