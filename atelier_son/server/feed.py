"""Waking the open chats that have something new to read, whichever worker wrote it."""

import asyncio
import logging
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from atelier_son.store.conversations import Conversations

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.25


class Feed:
    """One query a tick serves all the chats that wait on this worker, and none is made while none waits."""

    def __init__(self, conversations: Conversations) -> None:
        self._conversations = conversations
        self._waiting: dict[asyncio.Event, tuple[str, int]] = {}
        self._closed = False

    async def wait(self, conversation_id: str, *, after: int, seconds: float) -> None:
        """Returns when the conversation has a message later than `after`, or when the time is up."""
        news = asyncio.Event()
        self._waiting[news] = conversation_id, after
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), seconds)
        finally:
            del self._waiting[news]

    def close(self) -> None:
        """Ends every wait, so that open chats do not hold up a restart."""
        self._closed = True

    async def watch(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if waiting := dict(self._waiting):
                last = await self._last_ids({conversation_id for conversation_id, _ in waiting.values()})
                for news, (conversation_id, after) in waiting.items():
                    if self._closed or last.get(conversation_id, 0) > after:
                        news.set()

    async def _last_ids(self, conversation_ids: set[str]) -> dict[str, int]:
        try:
            return await asyncio.to_thread(self._conversations.last_message_ids, conversation_ids)
        except SQLAlchemyError:
            logger.exception("Open chats could not be checked for new messages")
            return {}
