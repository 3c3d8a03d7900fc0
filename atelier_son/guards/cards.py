"""Card numbers, and anything else that must not be stored as it was sent."""

import re

from google.adk.agents.callback_context import CallbackContext
from google.adk.agents.invocation_context import InvocationContext
from google.adk.plugins import BasePlugin
from google.genai import types

from atelier_son.guards.flow import Verdict
from atelier_son.replies import notices
from atelier_son.shop.cards import holds_card
from atelier_son.shop.contact import Contact
from atelier_son.turn import Turn

LONGEST_MESSAGE = 4000

_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def screened(text: str) -> str:
    """The message as it may be kept. One with a card goes whole, since its expiry date and code are in it too."""
    if len(text) > LONGEST_MESSAGE:
        return notices.MASKED_LONG
    text = _UNSTORABLE.sub(" ", text).strip()
    return notices.MASKED_CARD if holds_card(text) else text or notices.EMPTY_MESSAGE


def screened_text_of(message: types.Content | None) -> str:
    """Text only: a file or a function's result in a customer's message would reach a model unread."""
    return screened("\n".join(part.text for part in (message and message.parts) or [] if part.text))


def screen_message(context: CallbackContext) -> str:
    """What the customer says in this turn."""
    if any(event.invocation_id == context.invocation_id and event.author != "user" for event in context.session.events):
        # A caller can make ADK resume a finished turn, with that turn's message. An old "je confirme" is no consent.
        return notices.EMPTY_MESSAGE
    text = screened_text_of(context.user_content)
    if context.user_content and text in (notices.MASKED_CARD, notices.MASKED_LONG):
        context.user_content.parts = [types.Part(text=text)]  # Without the plugin, ADK would still trace the card.
    return text


class MaskCards(BasePlugin):
    """Only a plugin sees a message before ADK stores, logs and traces it."""

    def __init__(self) -> None:
        super().__init__(name="mask_cards")

    async def on_user_message_callback(
        self, *, invocation_context: InvocationContext, user_message: types.Content
    ) -> types.Content:
        return types.Content(role="user", parts=[types.Part(text=screened_text_of(user_message))])


def block_cards(turn: Turn) -> Verdict:
    """Nothing in a masked message is acted on, nor in a form that a card was typed into."""
    if isinstance(turn.gesture, Contact) and any(map(holds_card, vars(turn.gesture).values())):
        return [notices.card_blocked()]
    match turn.message:
        case notices.MASKED_CARD:
            return [notices.card_blocked()]
        case notices.MASKED_LONG:
            return [notices.too_long(LONGEST_MESSAGE)]
        case notices.EMPTY_MESSAGE:
            return [notices.nothing_to_read()]
        case _:
            return None
