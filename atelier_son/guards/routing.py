"""Messages that code serves without a remote model."""

from atelier_son.engine.llm import follow_plan, plan_of
from atelier_son.guards.added_tools import may_be_for_added_tool
from atelier_son.guards.flow import Verdict
from atelier_son.replies import cart as replies
from atelier_son.turn import Call, Turn


def drop_withdrawn(turn: Turn) -> None:
    """An import may have withdrawn a product since it was put in the cart."""
    on_sale = {product.sku: quantity for product, quantity in turn.cart_items()}
    if gone := len(turn.cart) - len(on_sale):
        turn.set_cart(on_sale)
        turn.record(replies.withdrawn(gone))


def follow_buttons(turn: Turn) -> Verdict:
    """A channel's button stands for one call."""
    return [turn.gesture] if isinstance(turn.gesture, Call) else None


def take_fast_path(turn: Turn) -> Verdict:
    """The engine serves what is for a person, whichever model is set, and what it is sure of."""
    if not turn.sells:
        return None
    plan = plan_of(turn)
    fast = turn.settings.fast_path and plan.sure and not may_be_for_added_tool(turn)
    return follow_plan(turn) if plan.for_person or fast else None
