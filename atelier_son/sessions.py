"""Which shop and customer a turn is for: the two ways in which ADK's sessions lead to a `Turn`."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from google.adk.agents.callback_context import CallbackContext
from google.adk.events import Event
from google.adk.sessions import BaseSessionService, InMemorySessionService, Session

from atelier_son.folder import DEMO_CUSTOMER, configured_shop
from atelier_son.settings import Settings
from atelier_son.turn import State, Turn

_DEMOS_KEPT = 64


class AdkSessions:
    """For ADK's own commands and runners.

    On a real shop, ADK's `user_id` is the customer. Otherwise each session gets a demo of its own.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shop = lru_cache(_DEMOS_KEPT)(lambda _key: configured_shop(settings))
        if settings.shop:
            self._shop(None)  # A wrong folder or database is reported now, not in the middle of a turn.

    def turn_for(self, context: CallbackContext) -> Turn:
        # Callers choose session ids, and reuse them. Without a nonce, a new session could inherit an old one's order.
        nonce = str(context.state.get("jeton") or secrets.token_hex(8))
        conversation_id = f"{context.user_id}/{context.session.id}/{nonce}"
        is_demo = self._settings.shop is None
        shop = self._shop(conversation_id if is_demo else None)
        customer_id = DEMO_CUSTOMER if is_demo else shop.known_customer(context.user_id)
        return Turn(shop, self._settings, conversation_id, customer_id, state=State(jeton=nonce))


class OneTurnSessions(InMemorySessionService):
    """For the `Assistant`, which stores conversations itself and lends ADK a session for the length of one turn.

    A turn thus costs the same however long the conversation. Nothing else sees the session, so it is never copied.
    """

    def __init__(self) -> None:
        super().__init__()
        self._lent: dict[str, tuple[Session, Turn]] = {}

    @contextmanager
    def lend(self, turn: Turn, state: dict[str, Any]) -> Iterator[Session]:
        session = Session(id=secrets.token_hex(8), app_name="atelier_son", user_id="client", state=state)
        self._lent[session.id] = session, turn
        try:
            yield session
        finally:
            del self._lent[session.id]

    def turn_for(self, context: CallbackContext) -> Turn:
        return self._lent[context.session.id][1]

    async def get_session(self, *, session_id: str, **_: Any) -> Session:
        return self._lent[session_id][0]

    async def append_event(self, session: Session, event: Event) -> Event:
        return await BaseSessionService.append_event(self, session, event)
