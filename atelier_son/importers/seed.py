"""Filling a new database from the CSV files in the shop's folder."""

import csv
import io
from datetime import UTC, datetime
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from uuid import uuid4

import sqlalchemy as sa
from charset_normalizer import from_bytes

from atelier_son.shop.config import ShopConfig
from atelier_son.shop.contact import Contact
from atelier_son.shop.errors import SetupError
from atelier_son.shop.orders import Line, Order, Quote, Status
from atelier_son.store.customers import customers
from atelier_son.store.orders import insert_orders
from atelier_son.store.products import catalogue_versions, products


def read_text(path: Path) -> str:
    match = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None:
        raise SetupError(f"{path} is not text: save it as UTF-8.")
    return str(match)


def fill_from_folder(connection: sa.Connection, folder: Path, config: ShopConfig) -> None:
    names = {}
    for position, row in enumerate(_rows(folder / "catalogue.csv")):
        names[row["sku"]] = row["name"]
        stock = int(row["stock"]) if row.get("stock") else None
        restricted = row.get("restricted", "").lower() in {"true", "oui", "1", "yes"}
        values = {"position": position, "price": Decimal(row["price"]), "stock": stock, "restricted": restricted}
        connection.execute(products.insert(), {**row, **values, "options": []})
    connection.execute(catalogue_versions.insert(), {"version": uuid4().hex})
    contacts = {}
    for row in _rows(folder / "customers.csv"):
        contacts[row["id"]] = Contact(row["name"], row["email"], row["address"])
        connection.execute(customers.insert(), row)
    for number, group in groupby(_rows(folder / "orders.csv"), lambda row: row["number"]):
        rows = list(group)
        row = rows[0]
        lines = tuple(Line(r["sku"], names[r["sku"]], int(r["quantity"]), Decimal(r["unit_price"])) for r in rows)
        placed = datetime.fromisoformat(row["date"]).replace(hour=12, tzinfo=UTC)
        parties = number, row["customer"], contacts.get(row["customer"], Contact())
        order = Order(*parties, Quote(lines, Decimal(0)), placed, Status(row["status"]), row["carrier"], row["tracking"])
        insert_orders(connection, [order])


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(read_text(path)))) if path.exists() else []
