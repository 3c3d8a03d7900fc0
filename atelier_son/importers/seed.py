"""Filling a new database from the CSV files in the shop's folder, with the readers that `import` uses."""

import logging
from pathlib import Path

import sqlalchemy as sa

from atelier_son.importers.catalogue import read_catalogue
from atelier_son.importers.customers import read_customers
from atelier_son.importers.files import read_text
from atelier_son.importers.orders import load_orders, read_order_file
from atelier_son.importers.sheets import RemarkKind, Sheet
from atelier_son.shop.clock import utc_now
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.errors import SetupError
from atelier_son.store import imports
from atelier_son.store.customers import customers

_log = logging.getLogger(__name__)
_MOST_LINES_NAMED = 10
_LOGGED: dict[RemarkKind, str] = {"skipped": "skipped: ", "note": ""}


def fill_from_folder(connection: sa.Connection, folder: Path, config: ShopConfig) -> None:
    if _has_content(path := folder / "catalogue.csv"):
        listing = read_catalogue(path, config.currency)
        _account_for(listing.sheet)
        imports.apply(connection, imports.compare(connection, listing.products))
    if _has_content(path := folder / "customers.csv"):
        sheet, rows = read_customers(path)
        _account_for(sheet)
        if rows:
            connection.execute(customers.insert(), rows)
    if _has_content(path := folder / "orders.csv"):
        sheet, listed = read_order_file(connection, path, config.currency)
        load_orders(connection, sheet, listed, utc_now())
        _account_for(sheet)


def _has_content(path: Path) -> bool:
    return path.exists() and (path.stat().st_size > 100 or bool(read_text(path).strip()))


def _account_for(sheet: Sheet) -> None:
    """No one reads a summary here, so a faulty row stops the shop from opening, and any other remark is logged."""
    for reason, lines in sheet.lines_by_reason("fault").items():
        raise SetupError(f"{sheet.path}, line {lines[0]}: {reason}. Correct that row, or remove it.")
    for kind, lead in _LOGGED.items():
        for reason, lines in sheet.lines_by_reason(kind).items():
            named = ", ".join(lines[:_MOST_LINES_NAMED]) + (", …" if len(lines) > _MOST_LINES_NAMED else "")
            _log.warning("%s, line %s: %s%s", sheet.path, named, lead, reason)
