"""Counting a visitor's orders and tickets against their quota. With no quota, nothing is counted."""

from datetime import timedelta
from typing import Literal

from atelier_son.folder import Shop
from atelier_son.shop.quota import Quota

Counted = Literal["orders", "tickets"]

_DAY = timedelta(days=1)


def take(shop: Shop, quota: Quota | None, what: Counted) -> bool:
    """Counts one before it is made, or many at once would all be within the quota. False when none is left."""
    if quota is None:
        return True
    return shop.store.attempts.allow(f"{what}-of:{quota.visitor}", limit=quota.a_day, per=_DAY, now=shop.clock())


def give_back(shop: Shop, quota: Quota | None, what: Counted) -> None:
    """For one that was not made after all."""
    if quota is not None:
        shop.store.attempts.count(f"{what}-of:{quota.visitor}", -1, per=_DAY, now=shop.clock())
