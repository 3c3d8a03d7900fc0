"""The products on sale."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import fields
from datetime import datetime

import sqlalchemy as sa

from atelier_son.shop.catalogue import Product
from atelier_son.shop.clock import utc_now
from atelier_son.store.columns import Moment, Money, Pairs, metadata, text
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
    sa.Column("options", Pairs, nullable=False),
    text("barcode"),
    text("maker_reference"),
    text("image_url"),
    text("page_url"),
    sa.Column("restricted", sa.Boolean, nullable=False),
    sa.Column("stock_group", sa.Text, nullable=False, default="", index=True),
    sa.Column("sale_price", Money),
    sa.Column("sale_starts", Moment, index=True),
    sa.Column("sale_ends", Moment, index=True),
    sa.CheckConstraint("stock >= 0", name="stock_is_not_negative"),
)

# One row, replaced whenever an import changes what the search index holds.
catalogue_versions = sa.Table("catalogue_versions", metadata, sa.Column("version", sa.Text, primary_key=True))

FIELDS = tuple(field.name for field in fields(Product))
_ON_SALE = sa.select(*products.c[FIELDS]).where(products.c.on_sale)
_BY_SKU = _ON_SALE.where(products.c.sku.in_(sa.bindparam("skus", expanding=True)))
_VERSION = sa.select(
    catalogue_versions,
    *(
        sa.select(sa.func.max(moment)).where(moment <= sa.bindparam("now")).scalar_subquery()
        for moment in products.c["sale_starts", "sale_ends"]
    ),
)


class Products:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.clock: Callable[[], datetime] = utc_now

    def get(self, skus: Collection[str]) -> dict[str, Product]:
        """Those of `skus` that are on sale, as they are now, in the order asked."""
        if not skus:
            return {}
        with self._database.engine.connect() as connection:
            return read_products(connection, skus, self.clock())

    def all(self) -> Iterator[Product]:
        """Everything on sale, in catalogue order."""
        now = self.clock()
        with self._database.engine.connect() as connection:
            query = _ON_SALE.order_by(products.c.position).execution_options(yield_per=2000)
            yield from (Product(*row).at(now) for row in connection.execute(query))

    def version(self) -> str:
        """Changes with what the search index holds: at an import, and when a sale starts or ends."""
        row = self._database.row(_VERSION, now=self.clock())
        return " ".join(map(str, filter(None, row))) if row else "empty"


class Shelf:
    """Products as they were when first asked for, so that one turn reads each of them once."""

    def __init__(self, products: Products) -> None:
        self._products = products
        self._read: dict[str, Product | None] = {}

    def get(self, skus: Collection[str]) -> dict[str, Product]:
        """As `Products.get`."""
        if unread := [sku for sku in skus if sku not in self._read]:
            self._read |= dict.fromkeys(unread) | self._products.get(unread)
        return {sku: product for sku in skus if (product := self._read[sku])}


def read_products(connection: sa.Connection, skus: Collection[str], now: datetime) -> dict[str, Product]:
    """As `Products.get`, inside a transaction."""
    found = {row.sku: Product(*row).at(now) for row in connection.execute(_BY_SKU, {"skus": list(skus)}).all()}
    return {sku: found[sku] for sku in skus if sku in found}


def move_stock(connection: sa.Connection, sku: str, change: int) -> None:
    """Moves a product's count, and that of its group. Untracked stock stays so, since null plus anything is null."""
    group = connection.scalar(sa.select(products.c.stock_group).filter_by(sku=sku))
    counted_with_it = products.c.stock_group == group if group else products.c.sku == sku
    connection.execute(products.update().where(counted_with_it).values(stock=products.c.stock + change))
