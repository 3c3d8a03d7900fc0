"""What the API accepts: text, or one of the chat's own buttons and forms. Never ADK state or events.

The server writes the words that stand for an action, so a transcript cannot say one thing while another was done.
"""

import re
from typing import Annotated, Literal, NamedTuple, Self

from fastapi import HTTPException
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from atelier_son.folder import Shop
from atelier_son.guards.cards import LONGEST_MESSAGE
from atelier_son.replies import checkout as checkout_replies
from atelier_son.replies import web as replies
from atelier_son.shop.addressing import find_email
from atelier_son.shop.cards import holds_card
from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import Country
from atelier_son.shop.contact import Contact, country_name, is_postcode_of
from atelier_son.tools.cart import ajouter_au_panier, modifier_panier, voir_panier
from atelier_son.tools.checkout import confirmer_commande, preparer_commande
from atelier_son.tools.support import statut_livraison
from atelier_son.turn import Call, Confirm, Gesture


def _one_line(text: str) -> str:
    line = " ".join("".join(sign for sign in text if sign.isprintable() or sign.isspace()).split())
    if not line:
        raise ValueError("should not be empty")
    return line


def _card_in(*fields: str) -> str | None:
    """The text of a form that holds a card number, in one field or across several."""
    return next(filter(holds_card, (*fields, " ".join(fields))), None)


def _named(product: Product) -> str:
    """A cartridge "pour 2620/2630/3720/3730" would have its button's words masked as a card."""
    return replies.THIS_PRODUCT if holds_card(product.label) else product.label


Line = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
Key = Annotated[str, Field(max_length=300, pattern=r"^[^\x00]+$")]


class Said(NamedTuple):
    text: str
    gesture: Gesture | None = None


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True)


class ConfirmAction(Body):
    """The button of a recap. It confirms that recap, or nothing."""

    type: Literal["confirm"]
    id: Key
    """From the recap's block."""

    def said(self, shop: Shop, conversation_id: str) -> Said:
        proposal = shop.store.proposals.get(self.id, conversation_id)
        orders = proposal is None or proposal.action == confirmer_commande.name
        return Said(replies.ORDER_BUTTON if orders else replies.CONFIRM_BUTTON, Confirm(self.id))


class AddAction(Body):
    """Adds one unit to the cart."""

    type: Literal["add"]
    sku: Key

    def said(self, shop: Shop, conversation_id: str) -> Said:
        product = shop.store.products.get([self.sku]).get(self.sku)
        if product is None:
            raise HTTPException(422, replies.NOT_ON_SALE)
        return Said(replies.add(_named(product)), Call(ajouter_au_panier.name, {"sku": self.sku, "quantite": 1}))


class QuantityAction(Body):
    """Sets a line of the cart."""

    type: Literal["quantity"]
    sku: Key
    quantity: int = Field(ge=0, le=1_000_000)
    """0 removes the line."""

    def said(self, shop: Shop, conversation_id: str) -> Said:
        product = shop.store.products.get([self.sku]).get(self.sku)
        if product is None:  # The turn will take it out of the cart, and say so.
            return Said(replies.SHOW_CART, Call(voir_panier.name))
        call = Call(modifier_panier.name, {"sku": self.sku, "quantite": self.quantity})
        return Said(replies.set_quantity(_named(product), self.quantity), call)


class CheckoutAction(Body):
    """Asks for a recap."""

    type: Literal["checkout"]

    def said(self, shop: Shop, conversation_id: str) -> Said:
        return Said(replies.CHECKOUT, Call(preparer_commande.name))


class Address(Body):
    street: Line
    postcode: Line
    city: Line
    country: Country
    """A two-letter code."""

    @model_validator(mode="after")
    def _figures_in_one_piece(self) -> Self:
        self.postcode = re.sub(r"(?<=\d) (?=\d)", "", self.postcode)
        return self

    def __str__(self) -> str:
        return f"{self.street}, {self.postcode} {self.city}, {country_name(self.country)}"


class DetailsAction(Body):
    """Gives or changes who the order goes to, and leads to a new recap. What is left out stays as it is."""

    type: Literal["details"]
    name: Line | None = None
    email: Line | None = None
    address: Address | None = None

    def said(self, shop: Shop, conversation_id: str) -> Said:
        contact = Contact(self.name or "", self.email or "", str(self.address or ""))
        if card := _card_in(contact.name, contact.email, *(vars(self.address).values() if self.address else ())):
            return Said(card)  # As a message, it is masked and answered with the warning.
        if contact == Contact() or contact.email != (find_email(contact.email) or ""):
            raise HTTPException(422, replies.INVALID)
        if self.address and self.address.country not in shop.config.shipping.countries:
            raise HTTPException(422, checkout_replies.country_not_served(shop.config).text)
        if self.address and not is_postcode_of(self.address.country, self.address.postcode):
            raise HTTPException(422, replies.BAD_POSTCODE)
        return Said(replies.DETAILS, contact)


class TrackAction(Body):
    """A guest's proof of an order: its number and its e-mail."""

    type: Literal["track"]
    number: Line
    email: Line

    def said(self, shop: Shop, conversation_id: str) -> Said:
        if card := _card_in(self.number, self.email):
            return Said(card)
        call = Call(statut_livraison.name, {"numero_commande": self.number})
        return Said(replies.track(self.number, self.email), call)


Action = ConfirmAction | AddAction | QuantityAction | CheckoutAction | DetailsAction | TrackAction


class Opening(Body):
    identity: str | None = None
    """A JWT from the shop's site: HS256 with ATELIER_SON_SECRET, with `sub` and `exp`. Left out for a guest."""


class NewMessage(Body):
    """Either `text` or `action`."""

    text: str | None = Field(default=None, max_length=LONGEST_MESSAGE)
    action: Annotated[Action, Field(discriminator="type")] | None = None
    message_id: str | None = Field(default=None, max_length=200)
    """Chosen by the sender. The same one again gets the same answer, and does nothing."""

    @model_validator(mode="after")
    def _text_or_action(self) -> Self:
        if (self.text is None) == (self.action is None):
            raise ValueError("should hold either text or action")
        return self
