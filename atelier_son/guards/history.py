"""What a remote model is sent: its instruction, a few earlier exchanges as code noted them, and this turn.

The session's own events are never sent. They may hold a blocked card, a forged tool result, an address or a payment
link, and they grow without end.
"""

import asyncio

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmRequest
from google.genai import types

from atelier_son.replies import instruction
from atelier_son.settings import EMBEDDED
from atelier_son.shop.text import shorten
from atelier_son.turn import Turn

_EXCHANGES = 6
_LONGEST_MESSAGE = 400
_LONGEST_REPLY = 900


def note(turn: Turn, reply: str) -> None:
    exchange = (shorten(turn.message, _LONGEST_MESSAGE), shorten(reply, _LONGEST_REPLY))
    turn.state.historique = [*turn.state.historique, exchange][-_EXCHANGES:]


async def bound_history(callback_context: CallbackContext, llm_request: LlmRequest) -> None:
    if llm_request.model == EMBEDDED:
        return
    turn = Turn.current()
    earlier = [
        _content(role, text)
        for exchange in turn.state.historique[-_EXCHANGES:]
        for role, text in zip(("user", "model"), exchange, strict=True)
    ]
    # Each step that the model has taken in this turn left two contents: its calls, and their results.
    steps = llm_request.contents[-2 * (turn.steps - 1) :] if turn.steps > 1 else []
    llm_request.contents = [*earlier, _content("user", turn.message), *steps]
    role = [instruction.for_shop(turn.shop.config.name)] if turn.sells else []
    cart = await asyncio.to_thread(turn.cart_items)
    llm_request.append_instructions([*role, instruction.for_turn(turn.now, cart)])


def _content(role: str, text: str) -> types.Content:
    return types.Content(role=role, parts=[types.Part(text=text)])
