"""What a channel gets back for a message."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter

from atelier_son.replies.report import Kind, Report
from atelier_son.shop.orders import Quote, Recap
from atelier_son.shop.text import shorten
from atelier_son.store.search.offers import Offer, as_offers
from atelier_son.tools.checkout import RECAP
from atelier_son.turn import Call, Turn

_LONGEST_DESCRIPTION = 140


@dataclass(frozen=True)
class ProductCard:
    sku: str | None
    """`None` while a size or a colour remains to be chosen."""
    name: str
    price: Decimal
    price_varies: bool
    """Whether some variants cost more than `price`."""
    options: dict[str, list[str]]
    description: str
    sold_out: bool
    restricted: bool
    image_url: str
    page_url: str

    @classmethod
    def of(cls, offer: Offer) -> "ProductCard":
        single, items = len(offer.items) == 1, offer.items
        return cls(
            sku=offer.first.sku if single else None,
            name=offer.name,
            price=offer.price,
            price_varies=offer.price_varies,
            options={} if single else Offer(tuple(item for item in items if not item.sold_out)).options,
            description=shorten(offer.first.description, _LONGEST_DESCRIPTION),
            sold_out=offer.sold_out,
            restricted=any(item.restricted for item in items),
            image_url=next((item.image_url for item in items if item.image_url), ""),
            page_url=offer.first.page_url,
        )


@dataclass(frozen=True)
class Paragraph:
    code: str
    """What the text is an account of, such as "recapitulatif"."""
    text: str
    products: tuple[ProductCard, ...] = ()
    caption: str | None = None
    """What is left of the text once `products` are drawn."""
    asks: bool = False
    """Whether it is a question that waits for the customer's answer."""

    @classmethod
    def of(cls, report: Report) -> "Paragraph":
        offers = as_offers(report.products) if report.offers_products else []
        cards = tuple(map(ProductCard.of, offers))
        return cls(report.code, report.text, cards, report.caption, asks=report.kind is Kind.QUESTION)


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
    choices: tuple[str, ...] = ()
    confirmation: Confirmation | None = None
    awaited: str | None = None
    """The id of the confirmation that still stands, from this turn or an earlier one."""
    missing_details: tuple[str, ...] = ()
    """The fields of a `Contact` that an order is waiting for."""
    for_guest: bool = False
    calls: tuple[Call, ...] = ()
    model_calls: int = 0
    tokens: int = 0

    @classmethod
    def of(cls, turn: Turn) -> "Reply":
        proposal = turn.proposed
        recap = RECAP.validate_python(proposal.terms) if proposal and proposal.terms else None
        return cls(
            turn.reply,
            cart=turn.quote(),
            paragraphs=tuple(map(Paragraph.of, turn.shown)),
            choices=turn.shown[-1].choices if turn.shown else (),
            confirmation=Confirmation(proposal.id, recap) if proposal else None,
            awaited=turn.state.commande_en_attente,
            missing_details=turn.contact.missing if turn.state.coordonnees_attendues else (),
            for_guest=turn.customer_id is None,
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
