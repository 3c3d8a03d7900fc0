"""What the engine decides to do with a message."""

from dataclasses import dataclass

from atelier_son.engine.memory import Memory
from atelier_son.replies.report import Report
from atelier_son.turn import Call


@dataclass(frozen=True)
class Plan:
    steps: tuple[Call | Report, ...]
    """Tools to call and things to say, in the order of the customer's requests."""
    sure: bool = True
    """No remote model would do better, so the fast path may take the turn."""
    for_person: bool = False
    """The message is about a restricted product or one of the shop's human topics: no remote model may have it."""
    off_topic: bool = False
    """Some of the message is nothing that the shop's own tools serve. An added tool might."""
    refuses_proposal: bool = False
    """The customer turns down the recap that waits, which voids it."""
    memory: Memory | None = None
    """What to remember if this plan runs."""
