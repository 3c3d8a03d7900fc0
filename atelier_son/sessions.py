"""Which shop and customer a turn is for, when ADK's own commands or runners drive the agent."""

import secrets
from functools import lru_cache

from google.adk.agents.callback_context import CallbackContext

from atelier_son.folder import DEMO_CUSTOMER, configured_shop
from atelier_son.settings import Settings
from atelier_son.turn import State, Turn

_DEMOS_KEPT = 64


class AdkSessions:
    """On a real shop, ADK's `user_id` is the customer. Otherwise each session gets a demo of its own."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shop = lru_cache(_DEMOS_KEPT)(lambda _key: configured_shop(settings))

    def turn_for(self, context: CallbackContext) -> Turn:
        # Callers choose session ids, and reuse them. Without a nonce, a new session could inherit an old one's order.
        nonce = str(context.state.get("jeton") or secrets.token_hex(8))
        conversation_id = f"{context.user_id}/{context.session.id}/{nonce}"
        is_demo = self._settings.shop is None
        shop = self._shop(conversation_id if is_demo else None)
        customer_id = DEMO_CUSTOMER if is_demo else shop.known_customer(context.user_id)
        return Turn(shop, self._settings, conversation_id, customer_id, state=State(jeton=nonce))
