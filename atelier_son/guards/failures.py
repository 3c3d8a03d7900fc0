"""A model that loops, costs too much or fails. The customer gets an answer all the same."""

import logging
from datetime import timedelta

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmRequest, LlmResponse

from atelier_son.engine.llm import follow_plan
from atelier_son.guards.flow import Verdict, judge
from atelier_son.models.remote import ModelUnavailable
from atelier_son.replies import notices, support
from atelier_son.replies.report import Kind
from atelier_son.settings import EMBEDDED
from atelier_son.tools import CART_TOOLS
from atelier_son.tools.support import escalader_vers_humain
from atelier_son.turn import MAX_MODEL_CALLS, Call, Turn

logger = logging.getLogger(__name__)


async def limit_model_calls(callback_context: CallbackContext, llm_request: LlmRequest) -> LlmResponse | None:
    """At most six calls a turn, then a ticket. Past the day's budget, the engine serves."""
    return None if llm_request.model == EMBEDDED else await judge(_over_budget, callback_context)


async def fall_back(callback_context: CallbackContext, llm_request: LlmRequest, error: Exception) -> LlmResponse | None:
    if not isinstance(error, ModelUnavailable):  # That one was reported, in plain words, where it was raised.
        logger.error("The model failed in conversation %s", Turn.current().conversation_id, exc_info=error)
    return await judge(engine_takes_over, callback_context)


def engine_takes_over(turn: Turn) -> Verdict:
    """What the engine would have done with the message, less what the model has done."""
    if not turn.sells:
        return [notices.failure()]
    if any(report.kind is Kind.DATA for report in turn.reports):
        return [notices.failure()]  # The message was for an added tool, which the engine knows nothing of.
    steps = follow_plan(turn)
    changed = {product.sku for report in turn.reports if report.kind is Kind.ACTION for product in report.products}
    planned = {step.args["sku"] for step in steps if isinstance(step, Call) and step.name in CART_TOOLS}
    if not changed <= planned:
        # The engine reads the message otherwise than the model did. Going on could do one request twice.
        return [notices.failure()]
    turn.reports = [report for report in turn.reports if report.kind is not Kind.ANSWER]
    opened_ticket = any("ticket" in report.data for report in turn.reports)

    def is_done(call: Call) -> bool:
        if call.name in CART_TOOLS:
            return call.args["sku"] in changed
        return call.name == escalader_vers_humain.name and opened_ticket

    return [step for step in steps if not (isinstance(step, Call) and is_done(step))]


def _over_budget(turn: Turn) -> Verdict:
    if turn.steps > MAX_MODEL_CALLS or turn.usage.exhausted:
        return [Call(escalader_vers_humain.name, {"motif": support.LOOP_REASON}) if turn.sells else notices.failure()]
    limit = turn.settings.daily_model_calls
    if turn.shop.store.attempts.allow("model-calls", limit=limit, per=timedelta(days=1), now=turn.now):
        return None
    logger.warning("The day's %d model calls are spent (ATELIER_SON_DAILY_MODEL_CALLS). Answering without it.", limit)
    return engine_takes_over(turn)
