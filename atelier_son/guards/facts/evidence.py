"""What a model's prose may rest on, and what each of its sentences is about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import Any

from text_to_num import alpha2digit

from atelier_son.replies.report import Kind
from atelier_son.shop.catalogue import Product
from atelier_son.shop.orders import Quote
from atelier_son.shop.text import fold
from atelier_son.turn import Turn

NUMBER = r"\d{1,3}(?: \d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)?"
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_MARKUP = re.compile(r"[*_`~]|^\s*(?:\d[.)]|[-#>]+)\s", re.MULTILINE)


def plain(text: str) -> str:
    """Folded, without Markdown, and with its numbers in digits: "quatre-vingt-neuf euros" gives "89 euros"."""
    return fold(alpha2digit(_MARKUP.sub("", text), "fr", threshold=2))


def value_of(number: str) -> Decimal:
    return Decimal(number.replace(" ", "").replace(",", "."))


def numbers_in(text: str) -> set[Decimal]:
    return {value_of(number) for number in re.findall(NUMBER, text)}


@dataclass(frozen=True)
class Sentence:
    text: str
    inherited: Sequence[Product]
    """What it is about if it names no product: those last spoken of."""


class Evidence:
    def __init__(self, turn: Turn, prose: str) -> None:
        self.turn = turn
        self.config = turn.shop.config
        self.looked_up = [product for report in turn.reports for product in report.products]
        self.products = [*self.named_in(plain(prose)), *self.looked_up]

    def named_in(self, text: str) -> list[Product]:
        return self.turn.shop.catalogue.named_in(text) if self.turn.sells else []

    @cached_property
    def last_spoken_of(self) -> Sequence[Product]:
        texts = [self.turn.message, *(reply for _, reply in self.turn.state.historique[-1:])]
        return self.looked_up or next(filter(None, map(self.named_in, texts)), [])

    @cached_property
    def quote(self) -> Quote:
        return self.turn.quote()

    @cached_property
    def policies(self) -> list[str]:
        """What the merchant wrote about the shop."""
        config = self.config
        texts = [f"{entry.question} {entry.answer}" for entry in self.turn.shop.faq]
        texts += [config.name, config.terms_url, config.opening_hours, config.payment_instructions]
        return [plain(text) for text in texts]

    def sheets(self, products: Sequence[Product]) -> list[str]:
        """What the merchant wrote about these products."""
        fields = attrgetter("sku", "label", "category", "description", "barcode", "maker_reference", "page_url")
        return [plain(" ; ".join(fields(product))) for product in products]

    @cached_property
    def results(self) -> list[str]:
        """Each value that an added tool returned in this turn."""
        data = [report.data for report in self.turn.reports if report.kind is Kind.DATA]
        return [plain(str(value)) for value in _leaves(data)]

    @cached_property
    def result_figures(self) -> set[Decimal]:
        """The results that are figures. One inside a text, such as a note on a client, backs no amount."""
        figures = (re.fullmatch(rf"-?({NUMBER}) ?(?:€|eur|euros?|%)?", result) for result in self.results)
        return {value_of(figure[1]) for figure in figures if figure}

    @cached_property
    def asked_figures(self) -> set[Decimal]:
        """The customer's own figures. Repeating them is harmless only in some places."""
        return numbers_in(plain(self.turn.message))


def sentences(prose: str, evidence: Evidence) -> Iterator[Sentence]:
    subject = evidence.last_spoken_of
    for text in filter(None, _SENTENCE_END.split(plain(prose))):
        yield Sentence(text, subject)
        subject = evidence.named_in(text) or subject


def _leaves(data: Any) -> Iterator[Any]:
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _leaves(item)
    else:
        yield data
