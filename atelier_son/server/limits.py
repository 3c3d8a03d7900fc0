"""Limits on rate, shared by every worker without a write for every request."""

import asyncio
import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from fastapi import HTTPException

from atelier_son.folder import Shop
from atelier_son.replies import web as replies

_PERIOD = timedelta(minutes=1)
_SHARES = 20


@dataclass
class _Share:
    """The part of a period's allowance that this worker has drawn."""

    until: datetime
    left: int = 0
    was_last: bool = False
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)


class RateLimit:
    """The count is in the store. A worker draws on it a twentieth at a time, and loses nothing else if it dies."""

    def __init__(self, shop: Shop, name: str, per_minute: int) -> None:
        self._shop, self._name, self._limit = shop, name, per_minute
        self._size = max(1, per_minute // _SHARES)
        self._shares: dict[str, _Share] = {}
        self._tidied_at = shop.clock()

    async def admit(self, who: str) -> None:
        """Counts one request, or refuses it with a 429."""
        now = self._shop.clock()
        self._tidy(now)
        share = self._shares.get(who) or self._shares.setdefault(who, _Share(until=now))
        async with share.drawing:
            if share.until <= now or not (share.left or share.was_last):
                await self._draw(share, who, now)
            if not share.left:
                wait = math.ceil((share.until - now).total_seconds())
                raise HTTPException(429, replies.TOO_FAST, {"Retry-After": str(wait)})
            share.left -= 1

    async def _draw(self, share: _Share, who: str, now: datetime) -> None:
        count = self._shop.store.attempts.count
        drawn, share.until = await asyncio.to_thread(count, f"{self._name}:{who}", self._size, per=_PERIOD, now=now)
        share.left = max(0, self._size - max(0, drawn - self._limit))
        share.was_last = drawn >= self._limit

    def _tidy(self, now: datetime) -> None:
        if now - self._tidied_at > _PERIOD:
            self._shares = {who: share for who, share in self._shares.items() if share.until > now}
            self._tidied_at = now
