"""Finding the header in a file, and what each of its columns means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from atelier_son.importers.files import MAX_ROWS, BrokenQuote, Grid, read_grids
from atelier_son.shop.errors import SetupError
from atelier_son.shop.text import fold, words

Meanings = Mapping[str, str]
"""For each meaning, the headers that have it, best first: patterns separated by commas. See `meanings.py`."""

_MOST_TITLE_ROWS = 30
_MOST_COLUMNS = 2000
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_FILLER = re.compile(r"\b(?:d|de|du|des|l|la|le|of|the|(?:en |in )?(?:eur|euros?|usd|chf|gbp|cad|xof|xaf|f?cfa|mad))\b")
_TOTALS = re.compile(r"(?:sous.|sub.?|grand )?tota(?:l|ux)(?: general| ttc| ht)?\W*")
# Spreadsheets and exports put an apostrophe before what must not be taken for a number or a formula.
_GUARDED = re.compile(r"'[-=+@\d]")


class Row(dict[str, str]):
    """The filled cells of a row, by meaning. Any other meaning reads as an empty text."""

    __slots__ = ("line",)
    line: int

    def __missing__(self, meaning: str) -> str:
        return ""


class Unreadable(ValueError):
    """A cell that keeps its row from being used. The message names the value and the fix."""


@dataclass(frozen=True, slots=True)
class Remark:
    """What the merchant should know about a line. A fault is skipped too, but was not meant to be."""

    line: int
    reason: str
    kind: Literal["fault", "skipped", "note"] = "fault"


@dataclass
class Sheet:
    path: Path
    title: str
    """What stands above the header."""
    headers: dict[str, str]
    """The header, as written, of each meaning that the file has."""
    unused: list[str]
    other_tabs: list[str] = field(default_factory=list)
    """The tabs of a workbook that were not read."""
    rows: list[Row] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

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

    def require(self, what: str, example: str, *meanings: str) -> None:
        if self.headers.keys().isdisjoint(meanings):
            found = ", ".join(filter(None, [*self.headers.values(), *self.unused][:20]))
            raise SetupError(f'{self.path} has no column for {what} (it has: {found}). Name that column "{example}".')


def read_sheet(path: Path, meanings: Meanings) -> Sheet:
    """The file's rows under the header in which most columns are recognised, whatever stands above it."""
    found = [max(_readings(name, grid, meanings), key=_Reading.fit, default=None) for name, grid in read_grids(path)]
    best = max(filter(None, found), key=_Reading.fit, default=None)
    if best is None:
        raise SetupError(f"{path} is empty: it needs a header row, then one row for each item.")
    name, title, headers, columns, grid = best
    unused = [header.strip() for at, header in enumerate(headers) if header.strip() and at not in columns.values()]
    sheet = Sheet(path, title, {meaning: headers[at].strip() for meaning, at in columns.items()}, unused)
    sheet.other_tabs = [other.tab for other in found if other and other.tab != name]
    _refuse_rival_prices(sheet, meanings)
    body = list(islice(grid, MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise SetupError(f"{path} has more than the limit of {MAX_ROWS:,} rows: export fewer.")
    usual_width = next(iter(Counter(len(cells) for _, cells in body).most_common(1)), (0,))[0]
    body.reverse()  # Rows are let go one by one, so a large file is never in memory twice.
    while body:
        line, cells = body.pop()
        if len(cells) > len(headers) and _is_shifted(cells, len(headers), usual_width):
            reason = "more cells than the header has: put quotation marks around a value that holds the separator"
            sheet.remarks.append(Remark(line, reason))
        elif cells != headers and (row := _row(line, cells, columns)):
            if _TOTALS.fullmatch(next(filter(str.strip, cells)).strip().lower().replace("é", "e")):
                sheet.remarks.append(Remark(line, "a total", "skipped"))
            else:
                sheet.rows.append(row)
    return sheet


def header_key(header: str) -> str:
    """A header without its case, accents, punctuation, articles or currency: "Prix de vente (€)" is "prix vente"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})|(?<=[A-Za-z])(?=\d)", " ", header.removeprefix("g:"))
    plain = re.sub(r"\ben [€$]|(?<=\b[a-z])\.(?=[a-z]\b)", "", fold(spaced.replace("°", " ").replace("%", " percent ")))
    return " ".join(_FILLER.sub("", " ".join(words(plain))).split())


class _Reading(NamedTuple):
    """A row that may be the header."""

    tab: str
    title: str
    headers: list[str]
    columns: dict[str, int]
    body: Grid

    def fit(self) -> int:
        return sum(bool(self.headers[at].strip()) for at in self.columns.values())


def _readings(tab: str, grid: Grid, meanings: Meanings) -> Iterator[_Reading]:
    top: list[tuple[int, list[str]]] = []
    try:
        top.extend(islice((row for row in grid if any(row[1])), _MOST_TITLE_ROWS))
    except BrokenQuote as error:  # It only matters if this separator turns out to be the right one.
        grid = _raising(error)
    for position, (_, cells) in enumerate(top):
        body = top[position + 1 :]
        if body and sum(map(bool, cells)) > 1 and _is_lower_header(body[0][1]):
            cells = _stacked(cells, body.pop(0)[1])
        columns = _columns(cells, meanings) if len(cells) > 1 or position == 0 else {}
        title = " ".join(cell for _, above in top[:position] for cell in above)
        yield _Reading(tab, title, cells, columns, chain(body, grid))
        if len(columns) > 4:
            return


def _is_lower_header(cells: list[str]) -> bool:
    """A second row of headers, as when "Prix" stands over "HT" and "TTC"."""
    text = "".join(cells)
    return not re.search(r"\d", text) and any(header_key(cell) in {"ht", "ttc"} for cell in cells)


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    headers, spanning = [], ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        spanning = top or spanning
        headers.append(f"{spanning} {bottom}" if header_key(bottom) in {"ht", "ttc"} else top or bottom)
    return headers


def _raising(error: Exception) -> Grid:
    raise error
    yield


def _columns(headers: list[str], meanings: Meanings) -> dict[str, int]:
    """Each meaning, in the table's order, takes the best header that no earlier one took."""
    exact = {index: header_key(header) for index, header in enumerate(headers[:_MOST_COLUMNS]) if len(header) < 100}
    loose = {index: header_key(_ASIDE.sub("", headers[index])) for index in exact if _ASIDE.search(headers[index])}
    columns: dict[str, int] = {}
    for meaning, patterns in meanings.items():
        # What a price's header says in brackets ("achat", "au kg", "centimes") may make it another price.
        keys = chain(exact.items(), () if "price" in meaning else loose.items())
        matches = ((_pattern(patterns).fullmatch(key), index) for index, key in keys if index not in columns.values())
        with suppress(ValueError):
            columns[meaning] = min((match.lastindex, index) for match, index in matches if match)[1]
    return columns


@cache
def _pattern(patterns: str) -> re.Pattern[str]:
    """One group for each pattern, so that `lastindex` is the rank of the one that matched."""
    uncaptured = re.sub(r"\((?!\?)", "(?:", patterns)
    return re.compile("|".join(f"({pattern})" for pattern in uncaptured.split(", ")))


def _refuse_rival_prices(sheet: Sheet, meanings: Meanings) -> None:
    for meaning, header in sheet.headers.items():
        if meaning.startswith("price"):
            chosen, *others = (_pattern(meanings[meaning]).fullmatch(header_key(h)) for h in (header, *sheet.unused))
            for rival, match in zip(sheet.unused, others, strict=True):
                if chosen and match and match.lastindex == chosen.lastindex:
                    raise SetupError(f'{sheet.path}: "{header}" and "{rival}" could both be the price. Remove one.')


def _is_shifted(cells: list[str], width: int, usual_width: int) -> bool:
    """Whether a separator inside a value, such as a decimal comma, pushed the cells after it to the right."""
    split_amount = any(left.isdigit() and re.match(r"\d\d?\b", right) for left, right in pairwise(cells))
    return any(map(str.strip, cells[width:])) or (split_amount and len(cells) != usual_width)


def _row(line: int, cells: list[str], columns: dict[str, int]) -> Row:
    row = Row()
    row.line = line
    for meaning, index in columns.items():
        if index < len(cells) and (text := cells[index].strip()):
            if text[0] == "'" and _GUARDED.match(text):
                text = text[1:]
            row[meaning] = text if text.isascii() else unicodedata.normalize("NFC", text)
    return row
