"""No word of a model reaches the customer unchecked.

Code writes the account of every lookup and every action, so prose has nothing to announce, and dropping it loses no
fact. What it may still do is advise, compare and ask, with figures that the shop's data backs.
"""

import asyncio
import logging

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmResponse
from google.genai import types

from atelier_son.guards.facts.claims import makes_claim
from atelier_son.guards.facts.evidence import Evidence, sentences
from atelier_son.guards.facts.figures import has_unbacked_figure
from atelier_son.guards.failures import engine_takes_over
from atelier_son.guards.flow import judge, proceed
from atelier_son.replies.report import Kind
from atelier_son.turn import Turn

logger = logging.getLogger(__name__)

_LONGEST_PROSE = 1500


async def check_facts(callback_context: CallbackContext, llm_response: LlmResponse) -> LlmResponse | None:
    turn = Turn.current()
    if llm_response.partial:
        return LlmResponse(partial=True)  # A fragment cannot be checked. The whole answer follows.
    parts = (llm_response.content and llm_response.content.parts) or []
    if any(part.function_call for part in parts):
        # Text beside a call would go out before the tool has run.
        calls = types.Content(role="model", parts=[part for part in parts if part.function_call])
        return llm_response.model_copy(update={"content": calls})
    if turn.decided:
        return None if turn.reply else proceed(callback_context)
    prose = "".join(part.text for part in parts if part.text and not part.thought).strip()
    if prose and not llm_response.error_code and await asyncio.to_thread(is_backed, prose, turn):
        return proceed(callback_context, prose)
    logger.info("The model's answer was %s in conversation %s", "dropped" if prose else "empty", turn.conversation_id)
    if prose and any(report.kind is not Kind.MISTAKE for report in turn.reports):
        return proceed(callback_context)
    return await judge(engine_takes_over, callback_context)


def is_backed(prose: str, turn: Turn) -> bool:
    if len(prose) > _LONGEST_PROSE:
        return False
    try:
        evidence = Evidence(turn, prose)
        return not any(
            makes_claim(sentence, evidence) or has_unbacked_figure(sentence, evidence)
            for sentence in sentences(prose, evidence)
        )
    except Exception:
        logger.exception("The fact check failed in conversation %s", turn.conversation_id)
        return False
