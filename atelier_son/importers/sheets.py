"""Finding the header in a file, and what each of its columns means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Literal

from atelier_son.importers.files import MAX_ROWS, BrokenQuote, Grid, read_grids
from atelier_son.shop.errors import SetupError
from atelier_son.shop.text import fold, words

Meanings = Mapping[str, str]
"""For each meaning, the headers that have it, best first: patterns separated by commas. See `meanings.py`."""

_MOST_TITLE_ROWS = 30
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
    headers: dict[str, str]
    """The header, as written, of each meaning that the file has."""
    unused: list[str]
    rows: list[Row] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def column(self, *meanings: str) -> Iterator[str]:
        """The filled cells of those columns."""
        return (row[meaning] for meaning in meanings if meaning in self.headers for row in self.rows if meaning in row)

    def require(self, what: str, example: str, *meanings: str) -> None:
        if self.headers.keys().isdisjoint(meanings):
            found = ", ".join(filter(None, [*self.headers.values(), *self.unused][:20]))
            raise SetupError(f'{self.path} has no column for {what} (it has: {found}). Name that column "{example}".')


def read_sheet(path: Path, meanings: Meanings) -> Sheet:
    """The file's rows under the header in which most columns are recognised, whatever stands above it."""
    headers, columns, grid = max(
        chain.from_iterable(_possible_headers(grid, meanings) for grid in read_grids(path)),
        key=lambda candidate: sum(bool(candidate[0][index].strip()) for index in candidate[1].values()),
        default=([], {}, iter(())),
    )
    if not any(headers):
        raise SetupError(f"{path} is empty: it needs a header row, then one row for each item.")
    unused = [
        header.strip() for index, header in enumerate(headers) if header.strip() and index not in columns.values()
    ]
    sheet = Sheet(path, {meaning: headers[index].strip() for meaning, index in columns.items()}, unused)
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


def _possible_headers(grid: Grid, meanings: Meanings) -> Iterator[tuple[list[str], dict[str, int], Grid]]:
    top = []
    rest: Grid = grid
    try:
        for line, cells in grid:
            if any(cells):
                top.append((line, cells))
            if len(top) == _MOST_TITLE_ROWS:
                break
    except BrokenQuote as error:  # It only matters if this separator turns out to be the right one.
        rest = _raising(error)
    for position, (_, cells) in enumerate(top):
        columns = _columns(cells, meanings) if len(cells) > 1 or position == 0 else {}
        yield cells, columns, chain(top[position + 1 :], rest)
        if len(columns) > 3:
            return


def _raising(error: Exception) -> Grid:
    raise error
    yield


def _columns(headers: list[str], meanings: Meanings) -> dict[str, int]:
    """Each meaning, in the table's order, takes the best header that no earlier one took."""
    exact = {index: header_key(header) for index, header in enumerate(headers) if len(header) < 100}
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
    return re.compile("|".join(f"({pattern.replace('(', '(?:')})" for pattern in patterns.split(", ")))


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
