"""A model that loops, costs too much or fails. The customer gets an answer all the same."""

import logging

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmRequest, LlmResponse

from atelier_son.engine.llm import follow_plan, plan_of
from atelier_son.guards.added_tools import added_tools
from atelier_son.guards.flow import Verdict, judge
from atelier_son.models.budget import spend_call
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
    if not turn.sells or not _engine_can_finish(turn):
        return [notices.failure()]  # It follows the account of whatever did work.
    if plan_of(turn).sure:  # The engine's own lookups answer the whole message.
        turn.reports = [report for report in turn.reports if report.kind is not Kind.ANSWER]
    changed = _changed_products(turn)
    opened_ticket = any("ticket" in report.data for report in turn.reports)

    def is_done(call: Call) -> bool:
        if call.name in CART_TOOLS:
            return call.args["sku"] in changed
        return call.name == escalader_vers_humain.name and opened_ticket

    return [step for step in follow_plan(turn) if not (isinstance(step, Call) and is_done(step))]


def _engine_can_finish(turn: Turn) -> bool:
    plan = plan_of(turn)
    added = {tool.name for tool in added_tools(turn)}
    if added and (plan.off_topic or any(call.name in added for call in turn.calls)):
        return False  # The engine knows nothing of those.
    calls = [step for step in plan.steps if isinstance(step, Call)]
    if not calls:
        # "Je n'ai pas compris" cannot follow what the model found or did.
        return not (turn.calls and any(report.succeeded for report in turn.reports))
    # If the engine reads the message otherwise than the model did, going on could do one request twice.
    return _changed_products(turn) <= {call.args["sku"] for call in calls if call.name in CART_TOOLS}


def _changed_products(turn: Turn) -> set[str]:
    return {product.sku for report in turn.reports if report.kind is Kind.ACTION for product in report.products}


def _over_budget(turn: Turn) -> Verdict:
    if turn.steps > MAX_MODEL_CALLS or turn.usage.exhausted:
        return [Call(escalader_vers_humain.name, {"motif": support.LOOP_REASON}) if turn.sells else notices.failure()]
    return None if spend_call(turn) else engine_takes_over(turn)
