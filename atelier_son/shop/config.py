"""What a merchant decides about their shop: the content of `shop.toml`."""

from decimal import Decimal
from typing import Annotated

from babel.numbers import is_currency
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from atelier_son.shop.text import words

Amount = Annotated[Decimal, Field(ge=0, decimal_places=2)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Link = Annotated[str, StringConstraints(pattern=r"^(https?://\S+)?$")]
Country = Annotated[str, StringConstraints(pattern=r"^[A-Za-z]{2}$", to_upper=True)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Shipping(Section):
    fee: Amount = Decimal(0)
    free_from: Amount | None = None
    countries: tuple[Country, ...] = Field(default=("FR",), min_length=1)

    def cost(self, subtotal: Decimal) -> Decimal:
        return Decimal(0) if self.free_from is not None and subtotal >= self.free_from else self.fee


class HumanTopic(Section):
    """A subject that only a person may answer, known by examples of what customers ask."""

    name: Text
    examples: tuple[Text, ...] = Field(min_length=1)


class ShopConfig(Section):
    name: Text
    currency: str = "EUR"
    max_quantity: int = Field(default=5, ge=1)
    confirmation_phrases: tuple[Text, ...] = Field(default=("je confirme",), min_length=1)
    shipping: Shipping = Shipping()
    terms_url: Link = ""
    payment_instructions: str = ""
    opening_hours: str = ""
    advice_notice: str = ""
    synonyms: dict[Text, tuple[Text, ...]] = {}
    human_topics: tuple[HumanTopic, ...] = ()

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        if not is_currency(code.upper()):
            raise ValueError('should be a currency code such as "EUR"')
        return code.upper()

    @field_validator("confirmation_phrases")
    @classmethod
    def _made_of_words(cls, phrases: tuple[str, ...]) -> tuple[str, ...]:
        if not all(map(words, phrases)):
            raise ValueError('should be words, such as "je confirme"')
        return phrases
