"""No customer is left with an adviser who has gone. Every worker looks, and each conversation is released once."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from atelier_son.desk import release_abandoned
from atelier_son.folder import Shop

logger = logging.getLogger(__name__)

_EVERY_SECONDS = 30


@asynccontextmanager
async def watching_take_overs(app: FastAPI) -> AsyncIterator[None]:
    watch = asyncio.create_task(_watch(app.state.assistant.shop))
    yield
    watch.cancel()


async def _watch(shop: Shop) -> None:
    while True:
        try:
            await asyncio.to_thread(release_abandoned, shop)
        except Exception:  # The database may be back by the next round.
            logger.exception("Could not release abandoned conversations")
        await asyncio.sleep(_EVERY_SECONDS)
