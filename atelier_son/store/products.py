"""The products on sale."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from atelier_son.shop.catalogue import Product
from atelier_son.store.columns import Money, metadata, text
from atelier_son.store.database import Database

products = sa.Table(
    "products",
    metadata,
    sa.Column("sku", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, nullable=False, index=True),
    sa.Column("on_sale", sa.Boolean, nullable=False, default=True),
    text("name"),
    sa.Column("price", Money, nullable=False),
    sa.Column("stock", sa.Integer),
    text("category"),
    text("description"),
    text("family"),
    sa.Column("options", sa.JSON, nullable=False),
    text("barcode"),
    text("maker_reference"),
    text("image_url"),
    text("page_url"),
    sa.Column("restricted", sa.Boolean, nullable=False),
    sa.CheckConstraint("stock >= 0", name="stock_is_not_negative"),
)

# One row, replaced whenever an import changes what the search index holds.
catalogue_versions = sa.Table("catalogue_versions", metadata, sa.Column("version", sa.Text, primary_key=True))

_ON_SALE = sa.select(*(products.c[field.name] for field in fields(Product))).where(products.c.on_sale)
_BY_SKU = _ON_SALE.where(products.c.sku.in_(sa.bindparam("skus", expanding=True)))
_VERSION = sa.select(catalogue_versions)


class Products:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, skus: Collection[str]) -> dict[str, Product]:
        """Those of `skus` that are on sale, as they are now, in the order asked."""
        found = {row.sku: _product(row) for row in self._database.rows(_BY_SKU, skus=list(skus))} if skus else {}
        return {sku: found[sku] for sku in skus if sku in found}

    def all(self) -> Iterator[Product]:
        """Everything on sale, in catalogue order."""
        with self._database.engine.connect() as connection:
            query = _ON_SALE.order_by(products.c.position).execution_options(yield_per=2000)
            yield from map(_product, connection.execute(query))

    def version(self) -> str:
        row = self._database.row(_VERSION)
        return row.version if row else "empty"


def read_products(connection: sa.Connection, skus: Collection[str]) -> dict[str, Product]:
    """As `Products.get`, inside a transaction."""
    return {row.sku: _product(row) for row in connection.execute(_BY_SKU, {"skus": list(skus)})}


def move_stock(connection: sa.Connection, sku: str, change: int) -> None:
    """Untracked stock stays untracked, since null plus anything is null."""
    connection.execute(products.update().where(products.c.sku == sku).values(stock=products.c.stock + change))


def _product(row: sa.Row[Any]) -> Product:
    values = row._asdict()
    values["options"] = tuple(map(tuple, row.options))
    return Product(**values)
