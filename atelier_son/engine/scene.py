"""One message being served: the plan so far, and the cart and the memory as they will be once it has run."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from atelier_son.engine.memory import Memory, Wish
from atelier_son.engine.plan import Plan
from atelier_son.replies import consent
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import ShopConfig
from atelier_son.store.search import Finder, Offer
from atelier_son.store.search.offers import as_offers
from atelier_son.turn import Call, Turn


@dataclass
class Scene:
    turn: Turn
    finder: Finder
    memory: Memory
    cart: dict[str, int]
    steps: list[Call | Report] = field(default_factory=list)
    sure: bool = True
    for_person: bool = False
    off_topic: bool = False
    refuses_proposal: bool = False
    otherwise: Report | None = None
    """What to say if nothing else is done."""
    priced: dict[Product, int] = field(default_factory=dict)
    """The quantities whose price the message asks."""
    answered: list[Wish] = field(default_factory=list)
    """The wishes that the message answers. "Le bleu et le rouge" answers one of them twice."""
    spared: set[str] = field(default_factory=set)
    """The lines that it asks to keep."""

    @classmethod
    def of(cls, turn: Turn) -> "Scene":
        return cls(turn, turn.shop.catalogue.finder(), Memory.load(turn.state.dialogue), dict(turn.cart))

    @property
    def config(self) -> ShopConfig:
        return self.turn.shop.config

    @property
    def now(self) -> int:
        """The number of this turn."""
        return self.turn.state.tours

    @property
    def had_recap(self) -> bool:
        """A recap was waiting when the message came, even if the consent guard has since dropped it."""
        return self.turn.pending is not None or consent.dropped() in self.turn.reports

    @property
    def unclear(self) -> bool:
        """Some request of this message could not be carried out."""
        return any(isinstance(step, Report) and step.kind in (Kind.QUESTION, Kind.REFUSAL) for step in self.steps)

    def look_up(self, tool: str, **arguments: Any) -> None:
        """Calls a tool that changes nothing, once however often the message asks."""
        call = Call(tool, {name: value for name, value in arguments.items() if value or name == "requete"})
        if call not in self.steps:
            self.steps.append(call)

    def act(self, tool: str, **arguments: Any) -> None:
        self.steps.append(Call(tool, arguments))

    def say(self, report: Report) -> None:
        if report not in self.steps:
            self.steps.append(report)

    def has_called(self, tool: str) -> bool:
        return any(isinstance(step, Call) and step.name == tool for step in self.steps)

    def offer_adviser(self) -> None:
        self.memory.adviser_offered_in = self.now

    def offers(self, skus: Collection[str]) -> list[Offer]:
        return as_offers(self.turn.shop.store.products.get(skus).values())

    def plan(self) -> Plan:
        if self.otherwise and not self.steps and not self.turn.reports:
            self.say(self.otherwise)
        return Plan(tuple(self.steps), self.sure, self.for_person, self.off_topic, self.refuses_proposal, self.memory)
