"""The account that code gives of one thing that happened in a turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from atelier_son.shop.catalogue import Product


class Kind(Enum):
    ANSWER = auto()
    """The shop's facts were looked up."""
    DATA = auto()
    """An added tool's result, for the model to put into words. The text is read only if the model fails to."""
    PROPOSAL = auto()
    """An action is shown, and waits for consent."""
    ACTION = auto()
    """Something changed. The customer always reads the text."""
    REFUSAL = auto()
    """The shop said no, or could not. The customer always reads the text."""
    QUESTION = auto()
    """A request is unclear, and waits for the customer's answer."""
    MISTAKE = auto()
    """The model misused a tool. Only the model reads the text."""


@dataclass(frozen=True)
class Report:
    code: str
    """A name for what happened, such as "limite_depassee"."""
    text: str
    kind: Kind = Kind.ANSWER
    data: Mapping[str, Any] = field(default_factory=dict)
    """Further facts for the model, as JSON."""
    products: tuple[Product, ...] = ()
    """The products that the text speaks of, in its order."""
    choices: tuple[str, ...] = ()
    """Messages that answer the text, for channels that have buttons."""
    caption: str | None = None
    """What a channel that draws `products` as cards shows in place of the text, unless the text says more."""
    public_text: str | None = None
    """What a model reads in place of a text that holds an address or a payment link."""

    @property
    def succeeded(self) -> bool:
        return self.kind in (Kind.ANSWER, Kind.DATA, Kind.PROPOSAL, Kind.ACTION)

    @property
    def offers_products(self) -> bool:
        return self.kind in (Kind.ANSWER, Kind.QUESTION)

    @property
    def text_for_model(self) -> str:
        return self.text if self.public_text is None else self.public_text

    def as_response(self) -> dict[str, Any]:
        """The result of the tool, as the model receives it."""
        status = "ok" if self.succeeded else "erreur"
        return {"statut": status, "code": self.code, "message": self.text_for_model, **self.data}
