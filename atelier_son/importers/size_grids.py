"""A boutique's sheet with one row for each garment, and its stock in one column for each size."""

import re
from collections.abc import Iterator
from functools import lru_cache

from atelier_son.importers.sheets import Row, Sheet
from atelier_son.shop.options import LETTER_SIZES, SIZE

_LETTERS = "|".join(LETTER_SIZES)
_ONE_SIZE = rf"(?:{_LETTERS}|[1-5]\d(?:[.,]5| ?½)?|\d\d?(?: ?[-/à] ?\d\d?)? ?(?:ans?|mois|[am]))"
_SIZE = rf"{_ONE_SIZE}(?: ?[-/à] ?{_ONE_SIZE})?|unique|t\.u\.?|one size|naissance|t\d"
_SIZE_HEADER = re.compile(rf"(?:taille |pointure |t\.? ?)??({_SIZE})", re.I)
_MEASURE = re.compile(r"(?:taille |t\.? ?)?(\d{1,3}(?: ?cm|[a-h])?)", re.I)
"""A size among others, such as 60 after 58. On their own, 10, 50 and 100 may be prices by quantity."""
_FEWEST_SIZES = 3
_NOT_MADE = re.compile(r"[-–—/]*")


@lru_cache(maxsize=1024)
def is_size(header: str) -> bool:
    return bool(_SIZE_HEADER.fullmatch(header.strip()))


def size_columns(headers: list[str]) -> dict[int, str]:
    """The size that each such column is named after, by its position."""
    if len({header.strip().lower() for header in headers if is_size(header)}) < _FEWEST_SIZES:
        return {}
    sizes = (_SIZE_HEADER.fullmatch(header) or _MEASURE.fullmatch(header) for header in map(str.strip, headers))
    return {at: size[1] for at, size in enumerate(sizes) if size}


def split_by_size(sheet: Sheet) -> None:
    """Makes a row of each size that has a count. A column of stock beside them is their total."""
    if any(row.by_size for row in sheet.rows):
        sheet.headers |= {SIZE: "", "stock": sheet.headers.get("stock", "")}
        sheet.rows = [sized for row in sheet.rows for sized in (_sizes(row) if row.by_size else (row,))]


def _sizes(row: Row) -> Iterator[Row]:
    made = [(size, count) for size, count in row.by_size if not _NOT_MADE.fullmatch(count)]
    if not made:
        if len(row) > 1:  # Anything shorter is the title of a section.
            row.setdefault("stock", "0")
        yield row
    for size, count in made:
        sized = Row(row.line, row.places)
        sized.update({**row, SIZE: size, "stock": count})
        for meaning in ("sku", "id"):
            if meaning in row:
                sized[meaning] = f"{row[meaning]}-{size}"
        yield sized
