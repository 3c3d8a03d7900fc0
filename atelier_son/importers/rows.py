"""Reading the rows under a header, less what only a reader's eye needs: totals, notes and repeated headers."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from pathlib import Path

from atelier_son.importers.headers import Meanings, Tab, header_key, rank
from atelier_son.importers.sheets import Remark, Row, Sheet
from atelier_son.importers.size_grids import size_columns
from atelier_son.shop.errors import SetupError
from atelier_son.shop.options import SIZE

_SHIFTED = "more cells than the header has: put quotation marks around a value that holds the separator"
_TOTAL = re.compile(r"(?:(?P<part>sous|sub) ?|grand )?tota(?:l|ux)\b(?P<of>.*)")
_STATISTIC = re.compile(r"\s*(?:valeur (?:totale )?(?:du )?stock.*|somme|prix moyen|moyenne)\W*", re.I)
_OTHER_SIZE = re.compile(r"(?:très )?(?:petite|grande|grosse|mini|maxi)", re.I)
_OF_ALL = {"general", "ttc", "ht", "stock", "inventaire", "valeur", "articles", "produits", "rayon", "categorie", "en"}
_NOTE_ON_PRICES = re.compile(r"\b(?:prix|tarifs?|prices)\b\D{0,30}\b(?:h\.?t|ttc|hors t\w+|excl\w* \w+)\b", re.I)
# Spreadsheets and exports put an apostrophe before what must not be taken for a number or a formula.
_GUARDED = re.compile(r"'[-=+@\d]")


def read_table(path: Path, tab: Tab, meanings: Meanings) -> Sheet:
    sizes = size_columns(tab.headers) if SIZE in meanings and SIZE not in tab.columns else {}
    used = {*tab.columns.values(), *sizes}
    headers = {meaning: tab.headers[at].strip() for meaning, at in tab.columns.items()}
    unused = [header.strip() for at, header in enumerate(tab.headers) if header.strip() and at not in used]
    sheet = Sheet(path, tab.title, headers, unused)
    _refuse_rival_prices(sheet, meanings)
    _add_rows(sheet, tab, sizes)
    return sheet


def _refuse_rival_prices(sheet: Sheet, meanings: Meanings) -> None:
    rivals = [*sheet.unused, *(header for meaning, header in sheet.headers.items() if meaning.startswith("former"))]
    for meaning, header in sheet.headers.items():
        if meaning.startswith("price") and (chosen := rank(header_key(header), meanings[meaning])):
            for rival in rivals:
                if rank(header_key(rival), meanings[meaning]) == chosen:
                    raise SetupError(f'{sheet.path}: "{header}" and "{rival}" could both be the price. Remove one.')


def _add_rows(sheet: Sheet, tab: Tab, sizes: dict[int, str]) -> None:
    body = list(tab.body)
    width, widths = len(tab.headers), Counter(len(cells) for _, cells in body)
    usual_width = max((width, *widths), key=widths.__getitem__)
    sections = {tab.name}
    body.reverse()  # Rows are let go one by one, so a large file is never in memory twice.
    while body:
        line, cells = body.pop()
        if cells == tab.headers:
            continue
        if len(cells) > width and _is_shifted(cells, width, usual_width):
            sheet.remarks.append(Remark(line, _SHIFTED))
            continue
        row = _row(line, cells, tab.columns)
        if len(row) < 2 and (note := _NOTE_ON_PRICES.search(" ".join(cells))):
            sheet.title += f" {note[0]}"
        if row and _sums_up(row, next(filter(str.strip, cells)), sheet.rows, sections):
            sheet.remarks.append(Remark(line, "a total", "skipped"))
        elif row:
            sections.add(next(iter(row.values())) if len(row) == 1 else row.get("category", ""))
            if sizes:
                row.by_size = tuple((size, cells[at].strip() if at < len(cells) else "") for at, size in sizes.items())
            sheet.rows.append(row)


def _row(line: int, cells: list[str], columns: dict[str, int]) -> Row:
    row = Row(line, columns)
    for meaning, at in columns.items():
        if at < len(cells) and (text := cells[at].strip()):
            if text[0] == "'" and _GUARDED.match(text):
                text = text[1:]
            row[meaning] = text if text.isascii() else unicodedata.normalize("NFC", text)
    return row


def _is_shifted(cells: list[str], width: int, usual_width: int) -> bool:
    """Whether a separator inside a value, such as a decimal comma, pushed the cells after it to the right."""
    split_amount = any(left.isdigit() and re.match(r"\d\d?\b", right) for left, right in pairwise(cells))
    return any(map(str.strip, cells[width:])) or (split_amount and len(cells) != usual_width)


def _sums_up(row: Row, label: str, above: list[Row], sections: set[str]) -> bool:
    """Beside a name or under "Petite", "Moyenne" is a size."""
    if _STATISTIC.fullmatch(label):
        follows_a_size = "moyenne" in label.lower() and above and any(map(_OTHER_SIZE.fullmatch, above[-1].values()))
        return row["name"] in {"", label.strip()} and not follows_a_size
    return _is_total(label, sections)


def _is_total(cell: str, sections: set[str]) -> bool:
    """A "Total savons" closes the section of that name, but "Total Repair" is a shampoo."""
    if "tota" not in cell.lower() or not (total := _TOTAL.fullmatch(header_key(cell[:100]))):
        return False
    of = set(total["of"].split()) - _OF_ALL
    return bool(total["part"]) or not of or any(of == set(header_key(section).split()) for section in sections)
