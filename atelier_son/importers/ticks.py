"""Columns in which the merchant ticks what is on sale, so that an empty cell is a no."""

from atelier_son.importers.cells import is_tick
from atelier_son.importers.meanings import ON_SWITCHES
from atelier_son.importers.sheets import Row, Sheet

_LETTERS = {"x", "X"}


def spell_out_ticks(sheet: Sheet) -> None:
    for meaning in (*ON_SWITCHES, "availability", "stock"):
        cells = set(sheet.column(meaning))
        if any(map(is_tick, cells)) and cells & _LETTERS:  # Beside real ticks, an x is a cross.
            for row in sheet.rows:
                if row[meaning] in _LETTERS:
                    row[meaning] = "non"
        elif cells and all(cell in _LETTERS or is_tick(cell) for cell in cells):
            _fill_blanks([row for row in sheet.rows if len(row) > 1], meaning)


def _fill_blanks(rows: list[Row], meaning: str) -> None:
    """A row with no name takes after the one above, unless such rows have ticks of their own."""
    follows = all("name" in row for row in rows if meaning in row)
    above = "non"
    for row in rows:
        above = row.setdefault(meaning, above if follows and "name" not in row else "non")
