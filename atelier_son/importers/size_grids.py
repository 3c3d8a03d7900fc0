"""A boutique's sheet with one row for each garment, and its stock in one column for each size."""

import re
from collections.abc import Iterator

from atelier_son.importers.sheets import Row, Sheet
from atelier_son.shop.options import LETTER_SIZES, SIZE

_SIZE_HEADER = re.compile(rf"(?:taille |t\.? ?)?({'|'.join(LETTER_SIZES)}|[1-5]\d(?:[.,]5)?|\d\d? (?:ans|mois))", re.I)
_FEWEST_SIZES = 3
_NOT_MADE = re.compile(r"[-–—/]*")


def size_columns(headers: list[str]) -> dict[int, str]:
    """The size that each such column is named after, by its position."""
    sizes = {at: size[1] for at, header in enumerate(headers) if (size := _SIZE_HEADER.fullmatch(header.strip()))}
    return sizes if len({size.lower() for size in sizes.values()}) >= _FEWEST_SIZES else {}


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
