"""One turn of one conversation: all that the guards, the tools and the engine share.

Session state can be forged by whoever calls ADK, so it is read once, checked, and trusted for nothing that matters:
the customer comes from the channel, and prices and proposals come from the store.
"""

import asyncio
import secrets
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from google.adk.tools import BaseTool
from google.genai import types
from pydantic import BaseModel, PositiveInt, ValidationError, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import PydanticUseDefault

from atelier_son.folder import Shop
from atelier_son.replies.report import Report
from atelier_son.settings import Settings
from atelier_son.shop.cart import Cart
from atelier_son.shop.catalogue import Product
from atelier_son.shop.consent import Answer, Consent, Proposal, read_answer
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Quote, quote
from atelier_son.shop.quota import Quota
from atelier_son.store.products import Shelf
from atelier_son.store.search import Finder

if TYPE_CHECKING:
    from atelier_son.engine.plan import Plan

MAX_MODEL_CALLS = 6


class State(BaseModel):
    """The session's state. A key that holds anything else than its type falls back to its default."""

    panier: dict[str, PositiveInt] = {}
    commande_en_attente: str | None = None
    """Points to the proposal that waits for consent."""
    client_a_confirme: bool = False
    """Whether consent was given and is about to be spent. It is there to be looked at: no guard reads it."""
    coordonnees: Contact = Contact()
    coordonnees_attendues: bool = False
    jeton: str = ""
    """Tells apart two of ADK's sessions that were given the same id."""
    tours: int = 0
    historique: list[tuple[str, str]] = []
    """The last few exchanges, as a model may see them."""
    dialogue: dict[str, Any] = {}
    """What the embedded engine remembers."""

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value)
        except ValidationError:
            raise PydanticUseDefault from None


@dataclass(frozen=True)
class Call:
    name: str
    args: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Confirm:
    """The button under a proposal was pressed."""

    proposal_id: str


Step = Call | Report
"""A tool to call, or something to say."""

Gesture = Confirm | Contact | Call
"""What a channel's button or form adds to a message, so that nothing has to be read back from text."""


@dataclass
class Usage:
    """What remote models were asked for."""

    calls: int = 0
    tokens: int = 0

    @property
    def exhausted(self) -> bool:
        return self.calls >= MAX_MODEL_CALLS


@dataclass
class Turn:
    shop: Shop
    settings: Settings
    conversation_id: str
    customer_id: str | None
    """`None` for a guest."""
    gesture: Gesture | None = None
    message: str = ""
    state: State = field(default_factory=State)
    tools: Mapping[str, BaseTool] = field(default_factory=dict)
    needs_events: bool = True
    """ADK's own commands read the reply and the state from events. The `Assistant` takes them from the turn."""
    quota: Quota | None = None
    """Set by a channel that anyone can reach."""

    consent: Consent | None = None
    """Set by the consent guard alone."""
    proposed: Proposal | None = None
    """The proposal that this turn's reply shows."""
    calls: list[Call] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    """What happened so far, in order."""
    steps: int = 0
    """How many times ADK has asked what to do next."""
    decided: bool = False
    """No model has anything to add: once the calls under way are answered, the reply goes out."""
    plan: "Plan | None" = None
    """What the embedded engine makes of the message, once it has been asked."""
    follows_plan: bool = False
    agenda: list[Step] = field(default_factory=list)
    """What code has decided to do and has not yet done."""
    briefing: str = ""
    """What a remote model is told of this turn. It is written once."""
    transcript: list[types.Content] = field(default_factory=list)
    """What a remote model was sent and has answered in this turn."""
    usage: Usage = field(default_factory=Usage)
    reply: str = ""
    shown: list[Report] = field(default_factory=list)
    """The reports that the reply holds."""
    one_tool_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    @staticmethod
    def current() -> "Turn":
        return _current.get()

    def begin(self, message: str, state: Mapping[str, Any]) -> None:
        self.message = message
        self.state = State.model_validate({**state, "jeton": self.state.jeton})
        self.state.tours += 1
        _current.set(self)

    def decide(self, steps: Iterable[Step]) -> None:
        self.agenda += steps
        self.decided = True

    def next_calls(self) -> list[Call]:
        """Takes the agenda's calls, after saying what comes before them. With no call left, says all the rest."""
        while self.agenda and isinstance(first := self.agenda[0], Report):
            self.record(first)
            del self.agenda[0]
        calls = [step for step in self.agenda if isinstance(step, Call)]
        self.agenda = [step for step in self.agenda if isinstance(step, Report)]
        return calls

    def record(self, report: Report) -> dict[str, Any]:
        """Keeps a report for the reply, and returns it as a tool's result."""
        self.reports.append(report)
        return report.as_response()

    @property
    def sells(self) -> bool:
        """False for an assistant that has only a developer's own tools."""
        return "confirmer_commande" in self.tools

    @property
    def stored_order(self) -> bool:
        return any(report.code == "commande_enregistree" for report in self.reports)

    @cached_property
    def now(self) -> datetime:
        return self.shop.clock()

    @cached_property
    def products(self) -> Shelf:
        return Shelf(self.shop.store.products)

    @cached_property
    def finder(self) -> Finder:
        """Searches the catalogue as it stands in this turn."""
        return self.shop.catalogue.finder().reading(self.products)

    @property
    def cart(self) -> Cart:
        return self.state.panier

    def set_cart(self, cart: Cart) -> None:
        if cart != self.cart:
            self.void_proposal()
            self.state.panier = dict(cart)

    def cart_items(self) -> list[tuple[Product, int]]:
        """The cart's products as the store has them in this turn, without those that were withdrawn."""
        return [(product, self.cart[sku]) for sku, product in self.products.get(self.cart).items()]

    def quote(self) -> Quote:
        return quote(self.cart_items(), self.shop.config.shipping)

    @cached_property
    def on_record(self) -> Contact:
        """What the shop knows of the customer."""
        known = self.shop.store.customers.contact(self.customer_id) if self.customer_id else None
        return known or Contact()

    @property
    def contact(self) -> Contact:
        """The details on record, completed by what the customer gave in this conversation."""
        return self.on_record.completed_by(self.state.coordonnees)

    @cached_property
    def pending(self) -> Proposal | None:
        """The proposal that an earlier turn showed, if it still stands."""
        proposal_id = self.state.commande_en_attente
        return self.shop.store.proposals.get(proposal_id, self.conversation_id) if proposal_id else None

    @cached_property
    def right_after_proposal(self) -> bool:
        return self.pending is not None and self.pending.shown_in_turn == self.state.tours - 1

    @cached_property
    def answer(self) -> Answer:
        """What the customer's own words say to a proposal."""
        phrases = self.shop.config.confirmation_phrases
        return read_answer(self.message, phrases, right_after_proposal=self.right_after_proposal)

    def propose(self, call: Call, summary: str, terms: dict[str, Any]) -> None:
        """Stores what the customer is about to be asked, in place of any earlier proposal, and ends the turn."""
        self.proposed = Proposal(
            secrets.token_urlsafe(16),
            self.conversation_id,
            call.name,
            dict(call.args),
            terms,
            summary,
            self.now,
            self.state.tours,
        )
        self.shop.store.proposals.add(self.proposed)
        self.pending = self.consent = None
        self.state.commande_en_attente = self.proposed.id
        self.decided = True

    def void_proposal(self) -> None:
        if self.state.commande_en_attente:
            self.shop.store.proposals.void(self.conversation_id)
        self.forget_proposal()

    def forget_proposal(self) -> None:
        self.state.commande_en_attente = self.pending = self.proposed = self.consent = None


_current: ContextVar[Turn] = ContextVar("turn")
