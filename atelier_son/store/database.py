"""Connections and transactions, on SQLite or PostgreSQL."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sa

from atelier_son.shop.errors import SetupError

_LOCK_WAIT_SECONDS = 30
_POSTGRESQL_LOCK = 0x41544C52


class Database:
    def __init__(self, url: str) -> None:
        try:
            address = sa.make_url(url)
            self.is_sqlite = address.get_backend_name() == "sqlite"
            if self.is_sqlite:
                self.engine, self._unsynced = _sqlite(address, "FULL"), _sqlite(address, "NORMAL")
            else:
                self.engine = self._unsynced = _engine(address, pool_pre_ping=True)
        except (sa.exc.ArgumentError, ValueError):
            raise SetupError("ATELIER_SON_DATABASE_URL should look like postgresql://user:password@host/db.") from None
        except ModuleNotFoundError as error:
            raise SetupError(f'The database needs {error.name}: install it, as with ".[postgresql]".') from None
        # SQLite has one writer at a time, and makes the others sleep. Threads queue faster on a lock.
        self._writer: AbstractContextManager[Any] = threading.Lock() if self.is_sqlite else nullcontext()

    @classmethod
    def in_file(cls, path: Path) -> "Database":
        return cls(sa.URL.create("sqlite", database=str(path)).render_as_string())

    def rows(self, query: sa.Executable, **parameters: Any) -> Sequence[sa.Row[Any]]:
        with self.engine.connect() as connection:
            return connection.execute(query, parameters).all()

    def row(self, query: sa.Executable, **parameters: Any) -> sa.Row[Any] | None:
        return next(iter(self.rows(query, **parameters)), None)

    def change(self, statement: sa.Executable, **parameters: Any) -> int:
        """Runs one statement in a transaction of its own, and returns how many rows it touched."""
        with self.transaction() as connection:
            return connection.execute(statement, parameters).rowcount

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[sa.Connection]:
        """Commits when the block ends, and rolls back if it raises. Transactions do not nest.

        Unless it is `durable`, SQLite does not wait for the disk: a power cut may undo the commit, and harms no other.
        """
        with self._writer, (self.engine if durable else self._unsynced).begin() as connection:
            yield connection

    @contextmanager
    def exclusive(self) -> Iterator[sa.Connection]:
        """A transaction that no other exclusive one overlaps, in any process: for writes that depend on a read."""
        with self.transaction() as connection:
            lock = "BEGIN IMMEDIATE" if self.is_sqlite else f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})"
            connection.exec_driver_sql(lock)
            yield connection

    def scrub(self) -> None:
        """On SQLite, deleted rows stay readable in the file's free pages, and in its log."""
        if self.is_sqlite:
            with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
                connection.exec_driver_sql("VACUUM")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._unsynced.dispose()
        self.engine.dispose()


def _engine(address: sa.URL, **options: Any) -> sa.Engine:
    # Without hide_parameters, a failed query would write the customer's words to the log.
    return sa.create_engine(address, hide_parameters=True, pool_size=10, **options)


def _sqlite(address: sa.URL, synchronous: Literal["FULL", "NORMAL"]) -> sa.Engine:
    engine = _engine(address, connect_args={"timeout": _LOCK_WAIT_SECONDS})
    pragmas = f"PRAGMA journal_mode = WAL; PRAGMA synchronous = {synchronous}; PRAGMA foreign_keys = ON;"
    sa.event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    return engine
