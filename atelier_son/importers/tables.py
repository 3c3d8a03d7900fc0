"""A tab may hold several tables, one under the other, each with a header of its own."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

from atelier_son.importers.headers import Meanings, Tab, find_columns, header_key, is_lower_header, rank, stacked
from atelier_son.importers.size_grids import is_size, size_columns
from atelier_son.shop.errors import SetupError

MAX_ROWS = 500_000

_PRICES = ("price", "price_with_tax", "price_without_tax", "unit_price")
_OF_A_PRICE = re.compile(r"\s*(?:p\.?[uvx]|prix|tarif|ht|ttc)|.{0,20}price", re.IGNORECASE)
_FIGURE = re.compile(r"[-€$]?\d[\d\s.,]*[€$%]?")


def split_tables(path: Path, tab: Tab, meanings: Meanings) -> Iterator[Tab]:
    body = list(islice(tab.body, MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise SetupError(f"{path} has more than the limit of {MAX_ROWS:,} rows: export fewer.")
    rows: list[tuple[int, list[str]]] = []
    body.reverse()
    while body:
        line, cells = body.pop()
        if not _is_new_header(cells, tab, meanings):
            rows.append((line, cells))
            continue
        if body and is_lower_header(body[-1][1]):
            cells = stacked(cells, body.pop()[1])
        columns = find_columns(cells, meanings)
        above: list[tuple[int, list[str]]] = []
        while rows and sum(map(bool, rows[-1][1])) < 2:
            above.insert(0, rows.pop())
        yield tab._replace(body=iter(rows))
        title, rows = " ".join(cell for _, texts in above for cell in texts), above
        if "name" not in columns:  # As in "CAFÉS;Prix TTC", the title of a section stands over the names.
            at = tab.columns["name"]
            rows.append((line, [*[""] * at, cells[at]]))
            cells = _under_section(tab, cells, columns)
            columns = find_columns(cells, meanings)
        tab = tab._replace(title=title, headers=cells, columns=columns)
    yield tab._replace(body=iter(rows))


def _under_section(tab: Tab, cells: list[str], columns: dict[str, int]) -> list[str]:
    """The headers above hold where the section gives none, and a bare "Prix" under "Prix HT" is still without tax."""
    unsaid = {tab.columns["name"]}
    unsaid |= {at for meaning, at in tab.columns.items() if meaning in _PRICES and at == columns.get("price")}
    moved = {at for meaning, at in tab.columns.items() if columns.get(meaning, at) != at}
    pairs = enumerate(zip_longest(cells, tab.headers, fillvalue=""))
    return [above if at in unsaid or not (own or at in moved) else own for at, (own, above) in pairs]


def _is_new_header(cells: list[str], tab: Tab, meanings: Meanings) -> bool:
    if "price" not in meanings or "name" not in tab.columns or cells == tab.headers:
        return False
    if not all(map(is_size, filter(_FIGURE.fullmatch, cells))) or sum(map(bool, cells)) < 2:
        return False
    name_at = tab.columns["name"]
    repeats_name = tab.headers[name_at] in cells
    keys = map(header_key, filter(_OF_A_PRICE.match, cells))
    if not repeats_name and not any(rank(key, meanings[price]) for key in keys for price in _PRICES):
        return False
    # A product's row may say "Produit", "TTC" or "prix unitaire" too, but it has no header where its price goes.
    columns = find_columns(cells, meanings)
    known = {*columns.values(), *size_columns(cells)}
    prices = [at for meaning, at in tab.columns.items() if meaning in _PRICES and at < len(cells) and cells[at]]
    if "name" in columns:
        is_backed = columns["name"] == name_at or len(known) > 1
        has_amount = any(at not in known and re.search(r"\d", cells[at]) for at in prices)
        return is_backed and (repeats_name or bool(prices)) and not has_amount
    return bool(prices) and known.issuperset(prices) and name_at < len(cells) and name_at not in known
