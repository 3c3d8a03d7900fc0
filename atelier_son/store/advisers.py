"""The people who may enter the back office, and their sessions."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from atelier_son.store.columns import Moment, metadata
from atelier_son.store.database import Database

SESSION_LENGTH = timedelta(hours=12)

advisers = sa.Table(
    "advisers",
    metadata,
    sa.Column("login", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("password_hash", sa.Text),  # Null for the demo's adviser, whom no password lets in.
)

adviser_sessions = sa.Table(
    "adviser_sessions",
    metadata,
    sa.Column("token_hash", sa.Text, primary_key=True),  # So that a backup opens no session.
    sa.Column("login", sa.ForeignKey(advisers.c.login, ondelete="CASCADE"), nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
)

_SIGNED_IN = (
    sa.select(advisers)
    .join(adviser_sessions)
    .where(adviser_sessions.c.token_hash == sa.bindparam("hash"), adviser_sessions.c.expires_at > sa.bindparam("now"))
)


@dataclass(frozen=True)
class Adviser:
    login: str
    name: str
    """What customers and colleagues read."""
    password_hash: str | None


def as_login(typed: str) -> str:
    """Phones add a capital and a space to what is typed."""
    return typed.strip().casefold()


class Advisers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, adviser: Adviser) -> bool:
        """False if another adviser has that login or that name."""
        try:
            self._database.change(advisers.insert().values(vars(adviser)))
        except sa.exc.IntegrityError:
            return False
        return True

    def get(self, login: str) -> Adviser | None:
        row = self._database.row(sa.select(advisers).filter_by(login=login))
        return Adviser(**row._asdict()) if row else None

    def all(self) -> list[Adviser]:
        return [Adviser(**row._asdict()) for row in self._database.rows(sa.select(advisers).order_by(advisers.c.login))]

    def set_password(self, login: str, password_hash: str) -> None:
        """Also ends the sessions that the old password opened."""
        with self._database.transaction() as connection:
            connection.execute(advisers.update().filter_by(login=login).values(password_hash=password_hash))
            connection.execute(adviser_sessions.delete().filter_by(login=login))

    def remove(self, login: str) -> None:
        """Their sessions go with them."""
        self._database.change(advisers.delete().filter_by(login=login))

    def open_session(self, adviser: Adviser, now: datetime) -> str | None:
        """The session's token, or `None` if the adviser was removed or got another password since they were read."""
        token = secrets.token_urlsafe(32)
        session = {"token_hash": _digest(token), "login": adviser.login, "expires_at": now + SESSION_LENGTH}
        with self._database.exclusive() as connection:
            if not connection.execute(sa.select(advisers).filter_by(**vars(adviser)).with_for_update()).first():
                return None
            connection.execute(adviser_sessions.delete().where(adviser_sessions.c.expires_at <= now))
            connection.execute(adviser_sessions.insert(), session)
        return token

    def signed_in(self, token: str, now: datetime) -> Adviser | None:
        row = self._database.row(_SIGNED_IN, hash=_digest(token), now=now)
        return Adviser(**row._asdict()) if row else None

    def end_session(self, token: str) -> None:
        self._database.change(adviser_sessions.delete().filter_by(token_hash=_digest(token)))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
