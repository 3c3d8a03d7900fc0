"""Keeping the thread of a conversation, whoever served the turn."""

from atelier_son.engine.memory import Memory
from atelier_son.engine.plan import Plan
from atelier_son.replies.report import Kind
from atelier_son.store.search.offers import as_offers
from atelier_son.turn import Turn


def remember(turn: Turn, plan: Plan | None) -> None:
    """Saves what the next turn needs. `plan` is `None` when a guard or a remote model served this one."""
    memory = plan.memory if plan and plan.memory else _observed(turn)
    turn.state.dialogue = memory.model_dump(mode="json", exclude_defaults=True)


def _observed(turn: Turn) -> Memory:
    """The memory, brought up to date from what the tools reported."""
    memory = Memory.load(turn.state.dialogue)
    if not turn.calls and not turn.usage.calls:
        return memory
    # A remote model may have asked questions of its own, so the engine's no longer stand.
    memory = Memory(**memory.model_dump(include={"focus", "shown", "past", "changed", "size", "size_is_own"}))
    for report in turn.reports:
        memory.look_at(as_offers(report.products))
        if report.kind is Kind.ACTION and report.products:
            memory.changed = report.products[0].sku
    return memory
