"""The consent gate: the only way to a tool that needs the customer's agreement."""

import asyncio
from typing import Any

from google.adk.tools import BaseTool, ToolContext

from atelier_son.guards.flow import Verdict
from atelier_son.guards.tool_calls import report_tool_error
from atelier_son.replies import consent as replies
from atelier_son.replies.report import Report
from atelier_son.shop.consent import VALIDITY, Answer, Consent, Proposal
from atelier_son.tools.boundary import Tool
from atelier_son.tools.checkout import announce
from atelier_son.turn import Call, Confirm, Turn


def read_consent(turn: Turn) -> Verdict:
    """On "je confirme", code calls the tool of the proposal that was shown. No model takes part in that turn."""
    proposal = turn.pending
    pressed = turn.gesture.proposal_id if isinstance(turn.gesture, Confirm) else None
    agrees = pressed is not None or turn.answer is Answer.CONSENT
    if pressed is not None and (proposal is None or pressed != proposal.id):
        return [_already_placed(turn) or replies.expired()]
    if proposal is None:
        turn.forget_proposal()
        return [_already_placed(turn) or replies.nothing_to_confirm(sells=turn.sells)] if agrees else None
    if proposal.spent:
        turn.record(_recall(turn, proposal))
        return [] if agrees else None
    if proposal.expired(turn.now):
        turn.void_proposal()
        return [replies.expired()] if agrees else None
    if agrees:
        turn.consent = Consent(proposal, turn.message, turn.now)
        return [Call(proposal.action, proposal.arguments)]
    if turn.answer is Answer.BARE_YES and turn.right_after_proposal:
        return [replies.words_needed(turn.shop.config)]
    if turn.answer is Answer.REFUSAL:
        turn.void_proposal()
        turn.record(replies.dropped())
    return None


async def require_consent(tool: BaseTool, args: dict[str, Any], tool_context: ToolContext) -> dict[str, Any] | None:
    """Lets a call that needs consent through only if it is the very call that the customer agreed to."""
    if not isinstance(tool, Tool) or tool.preview is None:
        return None
    turn = Turn.current()
    try:
        async with turn.one_tool_at_a_time:
            obstacle = await _obstacle(tool, args, turn)
    except Exception as error:  # ADK would let a callback's exception end the turn without a reply.
        return report_tool_error(tool, args, tool_context, error)
    return turn.record(obstacle) if obstacle else None


async def _obstacle(tool: Tool, args: dict[str, Any], turn: Turn) -> Report | None:
    """What the customer reads in place of the call, or `None` once their consent is spent on it."""
    consent = turn.consent if turn.consent and turn.consent.covers(tool.name, args) else None
    if consent and tool.spends_consent:
        return None
    # Asked again at consent: the tool's own rules may refuse by now, and what runs must be what was shown.
    preview = await tool.show(args, turn)
    if isinstance(preview, Report):
        if consent:
            await asyncio.to_thread(turn.void_proposal)
        return preview
    proposal = replies.proposal(preview, turn.shop.config)
    if consent is None or proposal.text != consent.proposal.summary:
        await asyncio.to_thread(turn.propose, Call(tool.name, args), proposal.text, {})
        return proposal
    is_first = await asyncio.to_thread(turn.shop.store.proposals.spend, consent)
    turn.forget_proposal()
    return None if is_first else replies.already_used()


def _already_placed(turn: Turn) -> Report | None:
    """To one who confirms twice, "je n'ai rien validé" would say that their order failed."""
    orders = () if turn.cart else turn.shop.store.orders.of_conversation(turn.conversation_id)
    latest = max(orders, key=lambda order: order.placed_at, default=None)
    return replies.already_placed(latest.number) if latest and turn.now - latest.placed_at < VALIDITY else None


def _recall(turn: Turn, proposal: Proposal) -> Report:
    """The action was carried out, but its turn was cut short before the customer was told."""
    if order := turn.shop.store.orders.placed_on(proposal.id):
        return announce(turn, order)
    turn.forget_proposal()
    return replies.already_used()
