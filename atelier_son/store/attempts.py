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
        made=sa.case((_over, 0), else_=attempts.c.made) + sa.bindparam("count"),
        resets_at=sa.case((_over, sa.bindparam("reset", type_=Moment)), else_=attempts.c.resets_at),
    )
    .returning(attempts.c.made, attempts.c.resets_at)
)


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def allow(self, key: str, *, limit: int, per: timedelta, now: datetime) -> bool:
        """Counts one attempt, and tells whether it is within the limit. The period starts at the first attempt."""
        made, _ = self.count(key, 1, per=per, now=now)
        return made <= limit

    def count(self, key: str, count: int, *, per: timedelta, now: datetime) -> tuple[int, datetime]:
        """Counts attempts. Returns how many the period has seen, and when it ends."""
        while True:
            # Two workers may both find no counter. The second to insert one fails, and counts again.
            with suppress(sa.exc.IntegrityError), self._database.transaction() as connection:
                values = {"counter": key, "count": count, "now": now, "reset": now + per}
                if row := connection.execute(_COUNT, values).first():
                    return row.made, row.resets_at
                connection.execute(attempts.insert(), {"key": key, "made": count, "resets_at": now + per})
                return count, now + per

    def forget(self, key: str) -> None:
        self._database.change(attempts.delete().filter_by(key=key))

    def forget_all(self) -> None:
        self._database.change(attempts.delete())
