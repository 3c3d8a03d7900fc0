"""A merchant's file as grids of text: a CSV file, a workbook or an XML feed."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from charset_normalizer import from_bytes

from atelier_son.shop.errors import SetupError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_BYTES = 300_000_000

Grid = Iterator[tuple[int, list[str]]]
"""Rows of cells, each with the number of the line that it starts on."""

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# French Excel opens a file of commas as one column, then saves each of its lines as one quoted cell.
_WRAPPED = re.compile(r'"[^";\n]*,""')
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_text(path: Path) -> str:
    """The content of any of a merchant's text files."""
    with _readable(path):
        # With no sample to judge, the first encoding that fits wins: codes and prices would make UTF-8 look wrong.
        text = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=10).best()
    if text is None:
        raise SetupError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it again as UTF-8.")
    return str(text)


def read_grids(path: Path) -> list[tuple[str, Grid]]:
    """Each way to read the file: a named grid for each tab of a workbook, or one for each separator of a CSV."""
    with _readable(path), path.open("rb") as file:
        signature = file.read(4)
    if signature in _WORKBOOK_SIGNATURES:
        return _workbook(path)
    text = read_text(path)
    if re.match(r"\s*<(\?xml|!--|rss|feed|rdf)", text):
        from atelier_son.importers.feeds import read_feed

        return [("", read_feed(path, text))]
    # A StringIO would take four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="").readlines()
    grids = [_delimited(path, lines, separator) for separator in ",;\t|"]
    if _WRAPPED.match(text):
        grids.append(_delimited(path, [";".join(cells).rstrip(";") for _, cells in _delimited(path, lines, ";")], ","))
    return [("", grid) for grid in grids]


class BrokenQuote(SetupError):
    """A quotation mark that swallows the lines after it."""


def _delimited(path: Path, lines: list[str], separator: str) -> Grid:
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            # Text after a closing quotation mark harms nothing, as long as the row stays on its line.
            if reader.line_num > start + 1 or lines[start].count('"') % 2:
                raise BrokenQuote(f'{path}, line {start + 1}: a quotation mark (") is not closed. Close it.') from None
            cells = next(csv.reader(lines[start : start + 1], delimiter=separator, skipinitialspace=True))
        yield start + 1, cells


def _workbook(path: Path) -> list[tuple[str, Grid]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        has_merges = True
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _check_size(path, sum(member.file_size for member in archive.infolist()))
                has_merges = "content.xml" not in archive.namelist()  # Calamine cannot tell those of an ODS file.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            names = [tab.name for tab in workbook.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
            tabs = [workbook.get_sheet_by_name(name, load_merged_cells=has_merges) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise SetupError(f"{path} is not a workbook that can be read ({error}): save it as XLSX or CSV.") from None
    return [(tab.name, _tab(tab, has_merges)) for tab in tabs if tab.start]


def _tab(tab: "CalamineSheet", has_merges: bool) -> Grid:
    rows: list[Any] = tab.to_python(skip_empty_area=False, preserve_errors=True)
    # A cell merged down a column, such as the name or the price of several sizes, holds for each of its rows.
    for (top, left), (bottom, right) in tab.merged_cell_ranges if has_merges else ():
        for cells in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else ():
            cells[left] = rows[top][left]
    for line, cells in enumerate(rows, 1):
        yield line, [cell if isinstance(cell, str) else _spelled(cell) for cell in cells]


def _spelled(cell: object) -> str:
    if not isinstance(cell, float):
        return str(getattr(cell, "value", cell))  # An error such as #REF! keeps its text, so it is not read as empty.
    text = f"{cell:.15g}"
    return f"{text}0" if _THREE_DECIMALS.fullmatch(text) else text  # As text, 4.167 could mean four thousand.


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        _check_size(path, path.stat().st_size)
        yield
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise SetupError(f"{path} holds more than the limit of {MAX_BYTES // 10**6} MB: export fewer columns or rows.")
