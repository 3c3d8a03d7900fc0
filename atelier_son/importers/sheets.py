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
from atelier_son.shop.options import LETTER_SIZES, SIZE
from atelier_son.shop.text import fold, words

Meanings = Mapping[str, str]
"""For each meaning, the headers that have it, best first: patterns separated by commas. See `meanings.py`."""

_MOST_TITLE_ROWS = 30
_MOST_COLUMNS = 2000
_ASIDE = re.compile(r"\((?!min|max|seuil|alert).*?\)|\[.*?\]")
_FILLER = re.compile(
    r"\b(?:d|de|du(?!$)|des|l|la|le|of|the|(?:en |in )?(?:eur|euros?|usd|chf|gbp|cad|xof|xaf|f?cfa|mad))\b"
)
_TOTAL = re.compile(r"(?:(?P<part>sous|sub) ?|grand )?tota(?:l|ux)\b(?P<of>.*)")
_STATISTIC = re.compile(r"\s*(?:valeur (?:totale )?(?:du )?stock.*|somme|(?:prix )?moyen(?:ne)?)\W*", re.I)
_OF_ALL = {"general", "ttc", "ht", "stock", "inventaire", "valeur", "articles", "produits", "rayon", "categorie", "en"}
_SIZE_HEADER = re.compile(rf"(?:taille |t\.? ?)?({'|'.join(LETTER_SIZES)}|[1-5]\d(?:[.,]5)?|\d\d? (?:ans|mois))", re.I)
_FEWEST_SIZES = 3
_NOTE_ON_PRICES = re.compile(r"\b(?:prix|tarifs?|prices)\b\D{0,30}\b(?:h\.?t|ttc|hors t\w+|excl\w* \w+)\b", re.I)
# Spreadsheets and exports put an apostrophe before what must not be taken for a number or a formula.
_GUARDED = re.compile(r"'[-=+@\d]")


class Row(dict[str, str]):
    """The filled cells of a row, by meaning. Any other meaning reads as an empty text."""

    __slots__ = ("by_size", "line", "places")

    def __init__(self, line: int, places: Mapping[str, int]) -> None:
        self.line = line
        self.places = places
        """The position of each meaning's column."""
        self.by_size: tuple[tuple[str, str], ...] = ()
        """The cells of the columns that are named after a size."""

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
    titles: list[str] = field(default_factory=list)
    """What stands above the header, and any note on prices, in each tab that was read."""
    headers: dict[str, str] = field(default_factory=dict)
    """The header, as written, of each meaning that the file has."""
    unused: list[str] = field(default_factory=list)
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


class Tab(NamedTuple):
    """A grid, read from a row that may be its header."""

    name: str
    title: str
    headers: list[str]
    columns: dict[str, int]
    body: Grid

    def fit(self) -> int:
        return sum(bool(self.headers[at].strip()) for at in self.columns.values())


def find_tabs(path: Path, meanings: Meanings) -> list[Tab]:
    """Each tab from the header in which most columns are recognised, whatever stands above it. A text file has one."""
    readings: dict[str, list[Tab]] = {}
    for name, grid in read_grids(path):
        readings.setdefault(name, []).extend(_readings(name, grid, meanings))
    return [max(tabs, key=lambda tab: (tab.fit(), len(tab.headers) > 1)) for tabs in readings.values() if tabs]


def read_tab(path: Path, tab: Tab, meanings: Meanings) -> Sheet:
    _, title, headers, columns, grid = tab
    sizes = _size_columns(headers) if SIZE in meanings and SIZE not in columns else {}
    used = {*columns.values(), *sizes}
    unused = [header.strip() for at, header in enumerate(headers) if header.strip() and at not in used]
    sheet = Sheet(path, [title], {meaning: headers[at].strip() for meaning, at in columns.items()}, unused)
    _refuse_rival_prices(sheet, meanings)
    body = list(islice(grid, MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise SetupError(f"{path} has more than the limit of {MAX_ROWS:,} rows: export fewer.")
    widths = Counter(len(cells) for _, cells in body)
    usual_width = max((len(headers), *widths), key=widths.__getitem__)
    sections = {tab.name}
    body.reverse()  # Rows are let go one by one, so a large file is never in memory twice.
    while body:
        line, cells = body.pop()
        if len(cells) > len(headers) and _is_shifted(cells, len(headers), usual_width):
            reason = "more cells than the header has: put quotation marks around a value that holds the separator"
            sheet.remarks.append(Remark(line, reason))
            continue
        row = _row(line, cells, columns)
        if len(row) < 2 and (note := _NOTE_ON_PRICES.search(" ".join(cells))) and cells != headers:
            sheet.titles[0] += f" {note[0]}"
        if row and cells != headers:
            if _is_total(next(filter(str.strip, cells)), sections):
                sheet.remarks.append(Remark(line, "a total", "skipped"))
                continue
            sections.add(next(iter(row.values())) if len(row) == 1 else row.get("category", ""))
            if sizes:
                row.by_size = tuple((size, "".join(cells[at : at + 1]).strip()) for at, size in sizes.items())
            sheet.rows.append(row)
    return sheet


def header_key(header: str) -> str:
    """A header without its case, accents, punctuation, articles or currency: "Prix de vente (€)" is "prix vente"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})|(?<=[A-Za-z])(?=\d)", " ", header.removeprefix("g:"))
    plain = re.sub(r"\ben [€$]|(?<=\b[a-z])\.(?=[a-z]\b)", "", fold(spaced.replace("°", " ").replace("%", " percent ")))
    return " ".join(_FILLER.sub("", " ".join(words(plain))).split()) or plain.strip()


def _readings(tab: str, grid: Grid, meanings: Meanings) -> Iterator[Tab]:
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
        yield Tab(tab, title, cells, columns, chain(body, grid))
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


def _size_columns(headers: list[str]) -> dict[int, str]:
    sizes = {at: size[1] for at, header in enumerate(headers) if (size := _SIZE_HEADER.fullmatch(header.strip()))}
    return sizes if len({size.lower() for size in sizes.values()}) >= _FEWEST_SIZES else {}


def _is_total(cell: str, sections: set[str]) -> bool:
    """ "Total savons" closes the section of that name, but "Total Repair" is a shampoo."""
    if _STATISTIC.fullmatch(cell):
        return True
    if "tota" not in cell.lower() or not (total := _TOTAL.fullmatch(header_key(cell[:100]))):
        return False
    of = set(total["of"].split()) - _OF_ALL
    return bool(total["part"]) or not of or any(of == set(header_key(section).split()) for section in sections)


def _refuse_rival_prices(sheet: Sheet, meanings: Meanings) -> None:
    rivals = [*sheet.unused, *(header for meaning, header in sheet.headers.items() if meaning.startswith("former"))]
    for meaning, header in sheet.headers.items():
        if meaning.startswith("price"):
            chosen, *others = (_pattern(meanings[meaning]).fullmatch(header_key(h)) for h in (header, *rivals))
            for rival, match in zip(rivals, others, strict=True):
                if chosen and match and match.lastindex == chosen.lastindex:
                    raise SetupError(f'{sheet.path}: "{header}" and "{rival}" could both be the price. Remove one.')


def _is_shifted(cells: list[str], width: int, usual_width: int) -> bool:
    """Whether a separator inside a value, such as a decimal comma, pushed the cells after it to the right."""
    split_amount = any(left.isdigit() and re.match(r"\d\d?\b", right) for left, right in pairwise(cells))
    return any(map(str.strip, cells[width:])) or (split_amount and len(cells) != usual_width)


def _row(line: int, cells: list[str], columns: dict[str, int]) -> Row:
    row = Row(line, columns)
    for meaning, index in columns.items():
        if index < len(cells) and (text := cells[index].strip()):
            if text[0] == "'" and _GUARDED.match(text):
                text = text[1:]
            row[meaning] = text if text.isascii() else unicodedata.normalize("NFC", text)
    return row
