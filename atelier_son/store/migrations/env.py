"""Alembic's entry point: `schema.migrate` passes a connection, and a developer passes `-x url=…`."""

from typing import Any, Literal

import sqlalchemy as sa
from alembic import context

from atelier_son.store.columns import metadata
from atelier_son.store.store import Store  # noqa: F401 (importing it declares every table)


def _stored_type(kind: str, item: Any, _context: object) -> str | Literal[False]:
    """A revision names plain SQL types, so that it does not change when our own types do."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, sa.TypeDecorator) else False


def _run(connection: sa.Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True, render_item=_stored_type)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    _run(given)
else:
    with sa.create_engine(context.get_x_argument(as_dictionary=True)["url"]).begin() as opened:
        _run(opened)
