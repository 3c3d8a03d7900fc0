"""What a channel gets back for a message."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter

from atelier_son.shop.orders import Quote, Recap
from atelier_son.tools.checkout import RECAP
from atelier_son.turn import Call, Turn


@dataclass(frozen=True)
class ProductCard:
    sku: str
    name: str
    family: str
    price: Decimal
    sold_out: bool
    restricted: bool
    image_url: str
    page_url: str


@dataclass(frozen=True)
class Paragraph:
    code: str
    """What the text is an account of, such as "recapitulatif"."""
    text: str


@dataclass(frozen=True)
class Confirmation:
    """What the reply asks the customer to agree to."""

    id: str
    recap: Recap | None
    """Set when that is an order."""


@dataclass(frozen=True)
class Reply:
    text: str
    """Empty when an adviser has the conversation."""
    adviser: str | None = None
    cart: Quote | None = None
    paragraphs: tuple[Paragraph, ...] = ()
    """The parts of `text` that code wrote, for channels that draw some of them as cards."""
    products: tuple[ProductCard, ...] = ()
    choices: tuple[str, ...] = ()
    confirmation: Confirmation | None = None
    calls: tuple[Call, ...] = ()
    model_calls: int = 0
    tokens: int = 0

    @classmethod
    def of(cls, turn: Turn) -> "Reply":
        offered = [report for report in turn.shown if report.offers_products]
        products = {product.sku: product for report in offered for product in report.products}
        proposal = turn.proposed
        recap = RECAP.validate_python(proposal.terms) if proposal and proposal.terms else None
        return cls(
            turn.reply,
            cart=turn.quote(),
            paragraphs=tuple(Paragraph(report.code, report.text) for report in turn.shown),
            products=tuple(
                ProductCard(p.sku, p.label, p.family, p.price, p.sold_out, p.restricted, p.image_url, p.page_url)
                for p in products.values()
            ),
            choices=turn.shown[-1].choices if turn.shown else (),
            confirmation=Confirmation(proposal.id, recap) if proposal else None,
            calls=tuple(turn.calls),
            model_calls=turn.usage.calls,
            tokens=turn.usage.tokens,
        )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Reply":
        return _REPLY.validate_python(data)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = _REPLY.dump_python(self, mode="json")
        return data


_REPLY = TypeAdapter(Reply)
