"""Filling a new database from the CSV files in the shop's folder, with the readers that `import` uses."""

import logging
from pathlib import Path

import sqlalchemy as sa

from atelier_son.importers.catalogue import read_catalogue
from atelier_son.importers.customers import read_customers
from atelier_son.importers.files import read_text
from atelier_son.importers.orders import load_orders, read_order_file
from atelier_son.importers.sheets import Sheet
from atelier_son.shop.clock import utc_now
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.errors import SetupError
from atelier_son.store import imports
from atelier_son.store.customers import customers

_log = logging.getLogger(__name__)
_MOST_LINES_NAMED = 10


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
    lines: dict[str, list[str]] = {}
    for remark in sorted(sheet.remarks, key=lambda remark: remark.line):
        if remark.kind == "fault":
            raise SetupError(f"{sheet.path}, line {remark.line}: {remark.reason}. Correct that row, or remove it.")
        reason = f"skipped: {remark.reason}" if remark.kind == "skipped" else remark.reason
        lines.setdefault(reason, []).append(str(remark.line))
    for reason, numbers in lines.items():
        more = ", …" if len(numbers) > _MOST_LINES_NAMED else ""
        _log.warning("%s, line %s%s: %s", sheet.path, ", ".join(numbers[:_MOST_LINES_NAMED]), more, reason)
