"""What the engine keeps from one turn to the next. It lives in session state, so it is checked and bounded on load."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from atelier_son.engine.language.intents import Intent
from atelier_son.store.search import Offer

MOST_ITEMS = 240
LONGEST_TEXT = 200
MOST_WISHES = 4
MOST_ORDERS = 5
_MOST_PAST = 24

Skus = Annotated[list[str], Field(max_length=MOST_ITEMS)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Action = Literal["add", "set", "take", "remove"]
"""To "take" is to add, unless the cart already has the product: then it may mean either."""


class Wish(BaseModel, frozen=True):
    """A change of the cart, which may still lack its product."""

    action: Action
    quantity: int | None = Field(default=None, ge=0)
    replaces: str | None = None
    leaves: NonNegativeInt = 0
    """How many of the replaced line stay."""
    candidates: Skus = []
    asked_in: int = 0
    """The turn that asked which of the candidates is meant."""


class Memory(BaseModel):
    focus: Skus = []
    """The product last spoken of: one item, or those of its variants that are still in question."""
    shown: Skus = []
    """The last list, in its order."""
    trail: Skus = []
    """The products asked about one by one since the cart last changed, which "les deux" may mean."""
    past: Skus = []
    """The last products singled out, however long ago."""
    wishes: list[Wish] = Field(default=[], max_length=MOST_WISHES)
    """Changes that wait for the customer's answer."""
    refused: Wish | None = None
    """The last change, if it went past a limit: a smaller number may follow."""
    more_or_total: Wish | None = None
    """A quantity that may come on top of the cart's, or replace it: the customer was asked."""
    changed: str | None = None
    """The cart line that last changed."""
    before: dict[str, NonNegativeInt] = Field(default={}, max_length=MOST_ITEMS)
    """What the lines that the last message changed held until then, for "annulez"."""
    quantity: int | None = Field(default=None, ge=0)
    """A quantity that was only asked about, for a later "ajoutez-les"."""

    size: Text = ""
    """The size that the customer says they wear."""
    size_is_own: bool = False
    """It is the customer's own, and not that of someone they shop for."""

    intent: Intent | None = None
    """Of the last request, which "et le bleu ?" repeats."""
    question: Text = ""
    kind: Text = ""
    """The kind of product last looked for."""
    unsold_in: int = -1
    """The last turn that looked for a product and found none."""
    subject: Text = ""
    """Of the last question on the shop's terms."""
    orders: list[Text] = Field(default=[], max_length=MOST_ORDERS)
    adviser_offered_in: int = -1
    misses: int = 0
    """Messages in a row that were not understood."""

    @classmethod
    def load(cls, state: Mapping[str, Any]) -> "Memory":
        try:
            return cls.model_validate(state)
        except ValidationError:
            return cls()

    def look_at(self, offers: Sequence[Offer]) -> None:
        """One product becomes the one spoken of; several become the list."""
        if offers and set(self.focus or self.shown).isdisjoint(skus_of(offers)):
            self.quantity = None
        if len(offers) == 1:
            self.focus = skus_of(offers)
            self.past = [*(sku for sku in self.past if sku not in self.focus), *self.focus][-_MOST_PAST:]
        elif offers:
            self.focus, self.shown, self.trail = [], skus_of(offers), []


def skus_of(offers: Sequence[Offer]) -> list[str]:
    return [item.sku for offer in offers for item in offer.items[: MOST_ITEMS // len(offers)]]
