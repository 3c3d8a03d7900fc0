"""One message being served: the plan so far, and the cart and the memory as they will be once it has run."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import MOST_ITEMS, Memory, Wish, skus_of
from atelier_son.engine.plan import Plan
from atelier_son.replies import consent
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import ShopConfig
from atelier_son.store.search import Finder, Offer
from atelier_son.store.search.offers import as_offers
from atelier_son.turn import Call, Turn

SURE = 0.75
"""The confidence from which a remote model would seldom do better."""


@dataclass(frozen=True)
class Match:
    offers: tuple[Offer, ...] = ()
    more: int = 0
    """How many others fit as well."""
    missing: tuple[str, ...] = ()
    """What was asked for, and these offers do not have."""
    guessed: bool = False
    """They are the likeliest meaning, but the customer did not name them."""

    @property
    def items(self) -> list[Product]:
        return [item for offer in self.offers for item in offer.items]

    @property
    def item(self) -> Product | None:
        """The one item meant, if nothing is in doubt."""
        certain = len(self.items) == 1 and not (self.more or self.missing or self.guessed)
        return self.items[0] if certain else None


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
    asked_about: list[str] = field(default_factory=list)
    """The products that the message's questions were about, one after the other."""
    answered: list[Wish] = field(default_factory=list)
    """The wishes that the message answers. "Le bleu et le rouge" answers one of them twice."""
    spared: set[str] = field(default_factory=set)
    """The lines that it asks to keep."""
    option: str = ""
    """A size or colour that holds for this message alone, as "de la même couleur" does."""
    focus_before: list[str] = field(init=False)
    """The product last spoken of when the message came."""

    def __post_init__(self) -> None:
        self.focus_before = self.memory.focus

    @classmethod
    def of(cls, turn: Turn) -> "Scene":
        return cls(turn, turn.finder, Memory.load(turn.state.dialogue), dict(turn.cart))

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
    def just_changed(self) -> bool:
        """The product last spoken of is the line that last changed, so a correction is about it."""
        return self.memory.changed in self.cart and self.memory.changed in self.memory.focus

    @property
    def found_nothing(self) -> bool:
        """The last message was about a product that the shop does not have, so a pronoun means none of the cart's."""
        return self.memory.unsold_in == self.now - 1 and not self.memory.focus

    @property
    def refused(self) -> Wish | None:
        """The change that went past a limit, as long as the talk stays on its product."""
        refused, focus = self.memory.refused, self.memory.focus
        return refused if refused and focus and len(self.offers([*refused.candidates, *focus])) == 1 else None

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

    def hand_over(self, reason: str) -> None:
        if not self.has_called("escalader_vers_humain"):
            self.act("escalader_vers_humain", motif=reason)

    def note_focus(self) -> None:
        """Adds the product in focus to the trail. Those of one message are a list, like that of a search."""
        memory = self.memory
        memory.trail = list(dict.fromkeys([*memory.trail, *memory.focus]))[-MOST_ITEMS:]
        self.asked_about += memory.focus
        if len(listed := self.offers(self.asked_about)) > 1:
            memory.shown = skus_of(listed)

    @property
    def listed(self) -> list[Offer]:
        """What an ordinal counts in: the last list, unless the talk has since gone through other products."""
        trail = self.offers(self.memory.trail)
        has_moved_on = len(trail) > 1 and set(self.memory.shown).isdisjoint(self.memory.trail)
        return trail if has_moved_on else self.offers(self.memory.shown)

    def rely_on(self, request: Request) -> None:
        """The plan is no surer than the reading of any request that it serves."""
        self.sure &= request.confidence >= SURE

    def products(self, skus: Collection[str]) -> list[Product]:
        """Those of `skus` that are on sale."""
        return list(self.turn.products.get(skus).values())

    def offers(self, skus: Collection[str]) -> list[Offer]:
        return as_offers(self.products(skus))

    def match(self, skus: Collection[str]) -> Match:
        return Match(tuple(self.offers(skus)))

    def plan(self) -> Plan:
        if self.otherwise and not self.steps and not self.turn.reports:
            self.say(self.otherwise)
        return Plan(tuple(self.steps), self.sure, self.for_person, self.off_topic, self.refuses_proposal, self.memory)
