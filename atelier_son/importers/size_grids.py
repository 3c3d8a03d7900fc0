"""A boutique's sheet with one row for each garment, and its stock in one column for each size."""

import re
from collections.abc import Iterator

from atelier_son.importers.sheets import Row, Sheet
from atelier_son.shop.options import SIZE

_NOT_MADE = re.compile(r"[-–—/]*")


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
