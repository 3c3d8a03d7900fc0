"""What each worker does between requests."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from atelier_son.aftersale.courier import deliver
from atelier_son.aftersale.privacy import purge_if_due
from atelier_son.desk import release_abandoned
from atelier_son.folder import Shop
from atelier_son.store.outbox import CHECKOUT_CALLS, MAILS

logger = logging.getLogger(__name__)

_OUTBOX_SECONDS = 1
_LAPSE_SECONDS = 30
_PURGE_SECONDS = 600
_ERRANDS_A_ROUND = 50


async def run_background(shop: Shop) -> None:
    """Until cancelled. Mail and payment take turns of their own, so that neither waits for the other's service."""
    await asyncio.gather(
        _repeat(partial(deliver, shop, MAILS, limit=_ERRANDS_A_ROUND), _OUTBOX_SECONDS),
        _repeat(partial(deliver, shop, CHECKOUT_CALLS, limit=_ERRANDS_A_ROUND), _OUTBOX_SECONDS),
        _repeat(partial(release_abandoned, shop), _LAPSE_SECONDS),
        _repeat(partial(purge_if_due, shop), _PURGE_SECONDS),
    )


async def _repeat(work: Callable[[], object], pause: float) -> None:
    while True:
        try:
            await asyncio.to_thread(work)
        except Exception:  # The database may be back by the next round.
            logger.exception("Background work failed")
        await asyncio.sleep(pause)
