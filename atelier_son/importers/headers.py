"""Finding the header in a file, and what each of its columns means."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from atelier_son.importers.files import BrokenQuote, Grid, read_grids
from atelier_son.shop.text import fold, words

Meanings = Mapping[str, str]
"""For each meaning, the headers that have it, best first: patterns separated by commas. See `meanings.py`."""

_MOST_TITLE_ROWS = 30
_MOST_COLUMNS = 2000
_LONGEST_HEADER = 100
_SURELY_A_HEADER = 5
"""With so many known columns, no later row is tried."""

_INSIDE_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})|(?<=[A-Za-z])(?=\d)")
_CURRENCY_OR_DOT = re.compile(r"\ben [€$]|(?<=\b[a-z])\.(?=[a-z]\b)")  # "Prix en €", "H.T."
_FILLER = re.compile(
    r"\b(?:d|de|du(?!$)|des|l|la|le|of|the|(?:en |in )?(?:eur|euros?|usd|chf|gbp|cad|xof|xaf|f?cfa|mad))\b"
)
_ASIDE = re.compile(r"\((?!min|max|seuil|alert|pr[ée]vu|estim|souhait).*?\)|\[.*?\]")


class Tab(NamedTuple):
    """A grid, read from a row that may be its header."""

    name: str
    title: str
    """What stands above the header."""
    headers: list[str]
    columns: dict[str, int]
    """The position of each meaning's column."""
    body: Grid

    def fit(self) -> int:
        return sum(bool(self.headers[at].strip()) for at in self.columns.values())


def find_tabs(path: Path, meanings: Meanings) -> list[Tab]:
    """Each tab from the header in which most columns are recognised, whatever stands above it. A text file has one."""
    readings: dict[str, list[Tab]] = {}
    for name, grid in read_grids(path):
        readings.setdefault(name, []).extend(_readings(name, grid, meanings))
    return [max(tabs, key=lambda tab: (tab.fit(), len(tab.headers) > 1)) for tabs in readings.values() if tabs]


def find_columns(headers: list[str], meanings: Meanings) -> dict[str, int]:
    """Each meaning, in the table's order, takes the best header that no earlier one took."""
    short = [(at, header) for at, header in enumerate(headers[:_MOST_COLUMNS]) if len(header) < _LONGEST_HEADER]
    whole = [(at, header_key(header)) for at, header in short]
    without_aside = [(at, header_key(_ASIDE.sub("", header))) for at, header in short if _ASIDE.search(header)]
    columns: dict[str, int] = {}
    for meaning, patterns in meanings.items():
        # What a price's header says in brackets ("achat", "au kg", "centimes") may make it another price.
        keys = whole if "price" in meaning else whole + without_aside
        fitting = [(ranked, at) for at, key in keys if (ranked := rank(key, patterns)) and at not in columns.values()]
        if fitting:
            _, columns[meaning] = min(fitting)
    return columns


def header_key(header: str) -> str:
    """A header without its case, accents, punctuation, articles or currency: "Prix de vente (€)" is "prix vente"."""
    spaced = _INSIDE_CAMEL_CASE.sub(" ", header.removeprefix("g:")).replace("°", " ").replace("%", " percent ")
    plain = _CURRENCY_OR_DOT.sub("", fold(spaced))
    return " ".join(_FILLER.sub("", " ".join(words(plain))).split()) or plain.strip()


def rank(key: str, patterns: str) -> int | None:
    """Which of a meaning's patterns a header's key fits, 1 being the best."""
    match = _one_group_each(patterns).fullmatch(key)
    return match.lastindex if match else None


@cache
def _one_group_each(patterns: str) -> re.Pattern[str]:
    uncaptured = re.sub(r"\((?!\?)", "(?:", patterns)
    return re.compile("|".join(f"({pattern})" for pattern in uncaptured.split(", ")))


def _readings(tab: str, grid: Grid, meanings: Meanings) -> Iterator[Tab]:
    """The grid as it would be if each of its first rows were the header."""
    top: list[tuple[int, list[str]]] = []
    try:
        top.extend(islice((row for row in grid if any(row[1])), _MOST_TITLE_ROWS))
    except BrokenQuote as error:  # It only matters if this separator turns out to be the right one.
        grid = _raising(error)
    for position, (_, cells) in enumerate(top):
        body = top[position + 1 :]
        if body and sum(map(bool, cells)) > 1 and is_lower_header(body[0][1]):
            cells = stacked(cells, body.pop(0)[1])
        columns = find_columns(cells, meanings) if len(cells) > 1 or position == 0 else {}
        title = " ".join(cell for _, above in top[:position] for cell in above)
        yield Tab(tab, title, cells, columns, chain(body, grid))
        if len(columns) >= _SURELY_A_HEADER or _has_prices(columns, body):
            return


def _has_prices(columns: dict[str, int], body: list[tuple[int, list[str]]]) -> bool:
    """Then a fuller header further down is another table's."""
    places = [at for meaning, at in columns.items() if meaning.startswith("price")]
    prices = (cells[at] for _, cells in body[:2] for at in places if at < len(cells))
    return "name" in columns and any(price[:1].isdigit() for price in prices)


def _raising(error: Exception) -> Grid:
    """A grid that fails when it is read."""
    raise error
    yield


def is_lower_header(cells: list[str]) -> bool:
    """A second row of headers, as when "Prix" stands over "HT" and "TTC"."""
    return not re.search(r"\d", "".join(cells)) and any(map(_is_tax_label, cells))


def stacked(upper: list[str], lower: list[str]) -> list[str]:
    headers, spanning = [], ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        spanning = top or spanning
        headers.append(f"{spanning} {bottom}" if _is_tax_label(bottom) else top or bottom)
    return headers


def _is_tax_label(cell: str) -> bool:
    return header_key(cell) in {"ht", "ttc"}
