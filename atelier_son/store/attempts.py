"""Counters that limit how often something may be tried, shared by every worker."""

from contextlib import suppress
from datetime import datetime, timedelta

import sqlalchemy as sa

from atelier_son.store.columns import Moment, metadata
from atelier_son.store.database import Database

attempts = sa.Table(
    "attempts",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("made", sa.Integer, nullable=False),
    sa.Column("resets_at", Moment, nullable=False, index=True),
)

_over = attempts.c.resets_at <= sa.bindparam("now", type_=Moment)
_COUNT = (
    attempts.update()
    .where(attempts.c.key == sa.bindparam("counter"))
    .values(
        made=sa.case((_over, 1), else_=attempts.c.made + 1),
        resets_at=sa.case((_over, sa.bindparam("reset", type_=Moment)), else_=attempts.c.resets_at),
    )
    .returning(attempts.c.made)
)


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def allow(self, key: str, *, limit: int, per: timedelta, now: datetime) -> bool:
        """Counts one attempt, and tells whether it is within the limit. The period starts at the first attempt."""
        while True:
            # Two workers may both find no counter. The second to insert one fails, and counts again.
            with suppress(sa.exc.IntegrityError), self._database.transaction() as connection:
                made: int | None = connection.scalar(_COUNT, {"counter": key, "now": now, "reset": now + per})
                if made is None:
                    connection.execute(attempts.insert(), {"key": key, "made": 1, "resets_at": now + per})
                return (made or 1) <= limit

    def forget(self, key: str) -> None:
        self._database.change(attempts.delete().filter_by(key=key))
