"""Bringing a database up to date when it is opened."""

from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from atelier_son.shop.errors import SetupError
from atelier_son.store.columns import metadata
from atelier_son.store.database import Database

REVISION = "0001"
"""The latest Alembic revision. Knowing it here spares every start the import of Alembic."""

_versions = sa.Table("alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True))


def prepare(database: Database, fill: Callable[[sa.Connection], None]) -> None:
    """Creates and fills a new database, or migrates an older one. Either happens whole or not at all."""
    try:
        with database.engine.connect() as connection:
            if _revision(connection) == REVISION:
                return
        with database.exclusive() as connection:
            if _revision(connection) is None:
                for tables in (metadata, _versions.metadata):
                    tables.create_all(connection, checkfirst=False)
                connection.execute(_versions.insert().values(version_num=REVISION))
                fill(connection)
            else:
                migrate(connection)
    except sa.exc.DatabaseError as error:
        cause = str(error.orig).strip().splitlines()[0]
        where = database.engine.url.render_as_string(hide_password=True)
        raise SetupError(f"Cannot use the database {where} ({cause}): check ATELIER_SON_DATABASE_URL.") from error


def migrate(connection: sa.Connection) -> None:
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    try:
        command.upgrade(settings, "head")
    except util.CommandError as error:
        raise SetupError("The database was written by a later release: upgrade atelier-son.") from error


def _revision(connection: sa.Connection) -> str | None:
    return connection.scalar(sa.select(_versions)) if sa.inspect(connection).has_table(_versions.name) else None
