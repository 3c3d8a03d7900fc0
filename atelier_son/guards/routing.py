"""Messages that code serves without a remote model."""

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmRequest, LlmResponse

from atelier_son.engine.llm import follow_plan, plan_of
from atelier_son.guards.added_tools import may_be_for_added_tool
from atelier_son.guards.flow import Verdict, judge
from atelier_son.replies import cart as replies
from atelier_son.settings import EMBEDDED
from atelier_son.turn import Call, Turn


def follow_buttons(turn: Turn) -> Verdict:
    """Takes withdrawn products out of the cart, then makes the call that a channel's button stands for."""
    on_sale = {product.sku: quantity for product, quantity in turn.cart_items()}
    if gone := len(turn.cart) - len(on_sale):
        turn.set_cart(on_sale)
        turn.record(replies.withdrawn(gone))
    return [turn.gesture] if isinstance(turn.gesture, Call) else None


async def take_fast_path(callback_context: CallbackContext, llm_request: LlmRequest) -> LlmResponse | None:
    """The engine serves what is for a person, whichever model is set, and what it is sure of."""
    turn = Turn.current()
    in_front_of_remote = turn.steps == 1 and turn.sells and llm_request.model != EMBEDDED
    return await judge(_sure_plan, callback_context) if in_front_of_remote else None


def _sure_plan(turn: Turn) -> Verdict:
    plan = plan_of(turn)
    fast = turn.settings.fast_path and plan.sure and not may_be_for_added_tool(turn)
    return follow_plan(turn) if plan.for_person or fast else None
