"""The customers that the shop knows."""

import sqlalchemy as sa

from atelier_son.shop.contact import Contact
from atelier_son.store.columns import metadata, text
from atelier_son.store.database import Database

customers = sa.Table(
    "customers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    text("name"),
    text("email"),
    text("phone"),
    text("address"),
)


class Customers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def contact(self, customer_id: str) -> Contact | None:
        row = self._database.row(sa.select(customers).where(customers.c.id == customer_id))
        return Contact(row.name, row.email, row.address) if row else None
