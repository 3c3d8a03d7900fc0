"""The shop's time."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

LOCAL_TIME = ZoneInfo("Europe/Paris")
"""The zone of times that are shown, and of those that a file gives with none."""


def utc_now() -> datetime:
    return datetime.now(UTC)
