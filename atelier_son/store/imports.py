"""Replacing the catalogue by that of a file.

The differences are worked out first, with no lock held, so that customers only wait while they are written.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from atelier_son.shop.catalogue import Likeness, Product
from atelier_son.shop.errors import SetupError
from atelier_son.shop.text import fold
from atelier_son.store.products import FIELDS, catalogue_versions, products
from atelier_son.store.proposals import proposals

_COLUMNS = (*FIELDS, "position", "on_sale")
_values = attrgetter(*FIELDS)
_UPDATE = products.update().where(products.c.sku == sa.bindparam("reference"))
_RECOUNT = products.update().where(products.c.stock_group == sa.bindparam("group"))
_BATCH = 5000

Fill = Callable[[Product, Mapping[str, Any]], Product]
"""Completes a listed product from its stored columns. A new one only has `restricted`."""


@dataclass(frozen=True, slots=True)
class Change:
    product: Product
    position: int
    before: dict[str, Any]
    """The former value of each column that changes."""


@dataclass
class Changes:
    version: str | None
    """The version of the catalogue that these are changes to."""
    added: list[Change] = field(default_factory=list)
    """New products, and those that come back on sale."""
    changed: list[Change] = field(default_factory=list)
    moved: list[Change] = field(default_factory=list)
    withdrawn: dict[str, str] = field(default_factory=dict)
    """Names by reference."""

    def note(self, change: Change) -> None:
        """For a product that the shop already knows."""
        if "on_sale" in change.before:
            self.added.append(change)
        elif change.before.keys() == {"position"}:
            self.moved.append(change)
        else:
            self.changed.append(change)


def names_by_reference(connection: sa.Connection) -> dict[str, str]:
    rows = connection.execute(sa.select(*products.c["sku", "name"]).where(products.c.on_sale))
    return {row.sku: row.name for row in rows}


def likenesses(connection: sa.Connection) -> dict[str, Likeness]:
    rows = connection.execute(sa.select(*products.c[("sku", *Likeness._fields)]).where(products.c.on_sale))
    return {sku: Likeness(*likeness) for sku, *likeness in rows}


def compare(connection: sa.Connection, listed: Sequence[Product], fill: Fill = lambda product, _: product) -> Changes:
    """What it takes to sell `listed` and nothing else."""
    changes = Changes(connection.scalar(sa.select(catalogue_versions)))
    positions = {product.sku: position for position, product in enumerate(listed)}
    guarded = _restricted_marks(connection)
    query = sa.select(*products.c[_COLUMNS]).execution_options(yield_per=_BATCH)
    for row in connection.execute(query):
        old = dict(zip(_COLUMNS, row, strict=True))
        position = positions.pop(old["sku"], None)
        if position is None:
            if old["on_sale"]:
                changes.withdrawn[old["sku"]] = old["name"]
            continue
        product = listed[position]
        is_same_item = old["on_sale"] and old["name"] == product.name
        product = fill(product, old | {"restricted": True} if not is_same_item and _bears(product, guarded) else old)
        if before := {name: old[name] for name, new in _row(product, position).items() if new != old[name]}:
            changes.note(Change(product, position, before))
    for position in positions.values():
        product = listed[position]
        changes.added.append(Change(fill(product, {"restricted": _bears(product, guarded)}), position, {}))
    return changes


def apply(connection: sa.Connection, changes: Changes) -> None:
    """Call it inside an exclusive transaction. Orders are untouched: they hold their own names and prices."""
    if connection.scalar(sa.select(catalogue_versions)) != changes.version:
        raise SetupError("Another import changed the catalogue meanwhile, so this one changed nothing: run it again.")
    updates: dict[tuple[str, ...], list[Change]] = {}
    for change in (*changes.added, *changes.changed, *changes.moved):
        updates.setdefault(tuple(change.before), []).append(change)
    for columns, alike in updates.items():
        _execute(connection, _UPDATE if columns else products.insert(), (_parameters(c, columns) for c in alike))
    _execute(connection, _UPDATE, ({"reference": sku, "on_sale": False} for sku in changes.withdrawn))
    _recount_groups(connection, changes)
    _void_recaps(connection, {*changes.withdrawn, *(c.product.sku for c in changes.changed if "price" in c.before)})
    if changes.withdrawn or updates.keys() - {("stock",)}:  # Search reads the stock from the database.
        connection.execute(catalogue_versions.delete())
        connection.execute(catalogue_versions.insert(), {"version": secrets.token_hex(8)})


def _row(product: Product, position: int) -> dict[str, Any]:
    return dict(zip(_COLUMNS, (*_values(product), position, True), strict=True))


def _recount_groups(connection: sa.Connection, changes: Changes) -> None:
    """A group has one count: its withdrawn items, and those that were sold since `compare`, take the file's too."""
    counts = {
        change.product.stock_group: change.product.stock
        for change in (*changes.added, *changes.changed)
        if change.product.stock_group and (not change.before or change.before.keys() & {"stock", "stock_group"})
    }
    _execute(connection, _RECOUNT, ({"group": group, "stock": stock} for group, stock in counts.items()))


def _restricted_marks(connection: sa.Connection) -> set[str]:
    """Names and barcodes, by which a restricted product is known even under another reference."""
    rows = connection.execute(sa.select(*products.c["name", "barcode"]).where(products.c.restricted))
    return {mark for row in rows for mark in (fold(row.name), row.barcode) if mark}


def _bears(product: Product, marks: set[str]) -> bool:
    return bool(marks) and (fold(product.name) in marks or product.barcode in marks)


def _parameters(change: Change, columns: tuple[str, ...]) -> dict[str, Any]:
    """A whole new row, or only what changes: the stock that an order has just lowered is not written back."""
    row = _row(change.product, change.position)
    return {"reference": row["sku"], **{column: row[column] for column in columns}} if columns else row


def _execute(connection: sa.Connection, statement: sa.Executable, rows: Iterator[dict[str, Any]]) -> None:
    while batch := list(islice(rows, _BATCH)):
        connection.execute(statement, batch)


def _void_recaps(connection: sa.Connection, skus: set[str]) -> None:
    if skus:
        waiting = connection.execute(sa.select(*proposals.c["id", "terms"]).filter_by(spent=False)).all()
        void = (
            {"proposal": proposal_id}
            for proposal_id, terms in waiting
            if any(line["sku"] in skus for line in terms.get("quote", {}).get("lines", ()))
        )
        _execute(connection, proposals.delete().filter_by(id=sa.bindparam("proposal"), spent=False), void)
