"""What the API answers: all that a chat draws, and nothing of tools or state."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, PlainSerializer

from atelier_son.answer import Confirmation, Paragraph, ProductCard, Reply
from atelier_son.replies import web as replies
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.contact import Contact, country_name
from atelier_son.shop.orders import Quote
from atelier_son.store.conversations import Author, Message

Amount = Annotated[Decimal, PlainSerializer(lambda amount: f"{amount:.2f}", return_type=str)]


class View(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class ShopView(View):
    name: str
    currency: str
    countries: dict[str, str]
    """The countries served: their French names by code."""

    @classmethod
    def of(cls, config: ShopConfig) -> Self:
        countries = {code: country_name(code) for code in config.shipping.countries}
        return cls(name=config.name, currency=config.currency, countries=countries)


class Access(View):
    id: str
    token: str
    """Opens this conversation for 30 days, as `Authorization: Bearer <token>`."""


class CartLine(View):
    sku: str
    name: str
    quantity: int
    unit_price: Amount
    total: Amount


class Cart(View):
    lines: list[CartLine]
    shipping: Amount
    total: Amount

    @classmethod
    def of(cls, quote: Quote) -> Self:
        return cls.model_validate(quote)


class TextBlock(View):
    type: Literal["text", "success"] = "text"
    text: str


class ProductsBlock(View):
    type: Literal["products"] = "products"
    products: tuple[ProductCard, ...]
    asks: bool
    """They belong to a question. Answer it with one of `choices`: `add` would lose what was first asked for."""


class CartBlock(View):
    type: Literal["cart"] = "cart"
    cart: Cart


class ButtonBlock(View):
    """Asks for consent to the text before it."""

    type: Literal["button"] = "button"
    id: str
    label: str


class RecapBlock(View):
    """Asks for consent to an order."""

    type: Literal["recap"] = "recap"
    id: str
    label: str
    """What its button must read: these words are stored as the customer's consent."""
    cart: Cart
    contact: Contact
    terms_url: str


class FormBlock(View):
    type: Literal["form"] = "form"
    action: Literal["details", "track"]
    fields: tuple[str, ...]


Block = TextBlock | ProductsBlock | CartBlock | ButtonBlock | RecapBlock | FormBlock


class Answer(View):
    reply: str
    """The whole reply as plain text. Empty while an adviser has the conversation."""
    adviser: str | None
    """The person who has the conversation, and was given the message."""
    blocks: list[Block]
    """The same reply as text, cards and forms."""
    choices: tuple[str, ...]
    """Messages to offer as buttons."""
    cart: Cart | None
    awaited: str | None
    """The id of the one recap or button that can still be confirmed."""

    @classmethod
    def of(cls, reply: Reply, config: ShopConfig) -> Self:
        return cls(
            reply=reply.text,
            adviser=reply.adviser,
            blocks=list(_blocks(reply, config)),
            choices=reply.choices,
            cart=reply.cart and Cart.of(reply.cart),
            awaited=reply.awaited,
        )


class Entry(View):
    id: int
    author: Author
    text: str
    sent_at: datetime
    adviser: str | None
    answer: Answer | None
    """Set when the author is the assistant."""

    @classmethod
    def of(cls, message: Message, config: ShopConfig) -> Self:
        answered = message.author is Author.ASSISTANT
        answer = Answer.of(Reply.from_json(message.details), config) if answered else None
        return cls.model_validate({**vars(message), "adviser": message.details.get("adviser"), "answer": answer})


class Transcript(View):
    messages: list[Entry]
    adviser: str | None
    """The person who has the conversation now."""


def _blocks(reply: Reply, config: ShopConfig) -> Iterator[Block]:
    """The reply's text in order, with each paragraph that code wrote drawn from the data that it was written from."""
    rest = reply.text
    for paragraph in reply.paragraphs:
        if paragraph.text and paragraph.text in rest:
            before, _, rest = rest.partition(paragraph.text)
            yield from _text(before)
            yield from _drawn(paragraph, reply, config)
    yield from _text(rest)
    if reply.confirmation and not reply.confirmation.recap:
        yield ButtonBlock(id=reply.confirmation.id, label=replies.CONFIRM_BUTTON)


def _drawn(paragraph: Paragraph, reply: Reply, config: ShopConfig) -> list[Block]:
    text = _text(paragraph.text)
    match paragraph.code, reply:
        case "recapitulatif", Reply(confirmation=Confirmation(id_, recap)) if recap:
            cart, label = Cart.of(recap.quote), replies.ORDER_BUTTON
            return [RecapBlock(id=id_, label=label, cart=cart, contact=recap.contact, terms_url=config.terms_url)]
        case "panier", Reply(cart=quote) if quote and quote.lines:
            return [CartBlock(cart=Cart.of(quote))]
        case "commande_enregistree", _:
            return [TextBlock(type="success", text=paragraph.text)]
        case "coordonnees_requises" | "pays_non_desservi", _:
            refused = ("address",) if paragraph.code == "pays_non_desservi" else ()
            return [*text, FormBlock(action="details", fields=tuple(dict.fromkeys(reply.missing_details + refused)))]
        case "aucune_commande" | "commande_introuvable", Reply(for_guest=True):
            return [*text, FormBlock(action="track", fields=("number", "email"))]
        case _ if paragraph.products and paragraph.caption is not None:
            return [*_text(paragraph.caption), ProductsBlock(products=paragraph.products, asks=paragraph.asks)]
        case _ if paragraph.products:  # The text already quotes what matters of the descriptions.
            brief = tuple(replace(card, description="") for card in paragraph.products)
            return [*text, ProductsBlock(products=brief, asks=paragraph.asks)]
        case _:
            return text


def _text(text: str) -> list[Block]:
    return [TextBlock(text=text.strip())] if text.strip() else []
