"""What a remote model is sent: its instruction, a few earlier exchanges as code noted them, and this turn.

The session's own events are never sent. They may hold a blocked card, a forged tool result, an address or a payment
link, and they grow without end.
"""

import asyncio
import re

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmRequest, LlmResponse
from google.genai import types

from atelier_son.replies import instruction
from atelier_son.settings import EMBEDDED
from atelier_son.shop.text import shorten
from atelier_son.turn import Turn

_EXCHANGES = 6
_LONGEST_MESSAGE = 400
_LONGEST_REPLY = 900
# ADK tells every model, in English, that it is this agent of a shop, even one that sells nothing.
_ADK_INTRODUCTION = re.compile(r"\s*You are an agent\. Your internal name is .*")


def note(turn: Turn, reply: str) -> None:
    turn.state.historique = _bounded([*turn.state.historique, (turn.message, reply)])


async def bound_history(callback_context: CallbackContext, llm_request: LlmRequest) -> None:
    """Within a turn a request only grows: Claude refuses its own thoughts back if anything before them changed."""
    if llm_request.model == EMBEDDED:
        return
    turn = Turn.current()
    if turn.transcript:
        turn.transcript.append(llm_request.contents[-1])  # The results of the calls that the model just made.
    else:
        for message, reply in _bounded(turn.state.historique):
            turn.transcript += [_content("user", message), _content("model", reply)]
        turn.transcript.append(_content("user", turn.message))
        cart = await asyncio.to_thread(turn.cart_items)
        turn.briefing = instruction.briefing(turn.shop.config.name if turn.sells else None, turn.now, cart)
    llm_request.contents = list(turn.transcript)
    llm_request.config.system_instruction = _ADK_INTRODUCTION.sub("", str(llm_request.config.system_instruction or ""))
    llm_request.append_instructions([turn.briefing])


def keep_model_step(callback_context: CallbackContext, llm_response: LlmResponse) -> None:
    """Providers want their own calls back as they wrote them, with the thoughts and text that no customer reads."""
    turn = Turn.current()
    if turn.transcript and llm_response.content and not llm_response.partial:
        turn.transcript.append(llm_response.content.model_copy(deep=True))


def _bounded(exchanges: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Also applied to what the state holds, which may be forged. Providers refuse a blank message."""
    return [
        (shorten(message, _LONGEST_MESSAGE), shorten(reply, _LONGEST_REPLY))
        for message, reply in exchanges[-_EXCHANGES:]
        if message.strip() and reply.strip()
    ]


def _content(role: str, text: str) -> types.Content:
    return types.Content(role=role, parts=[types.Part(text=text)])
