"""What a model's prose may rest on. Every text here is in the spelling of `wording.plain`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from typing import Any

from atelier_son.guards.facts import wording
from atelier_son.replies.french import currency_symbol
from atelier_son.replies.products import settings_as_faq
from atelier_son.replies.report import Kind
from atelier_son.shop.catalogue import Product
from atelier_son.shop.orders import Quote
from atelier_son.tools import CART_TOOLS
from atelier_son.tools.catalogue import consulter_faq
from atelier_son.tools.checkout import preparer_commande
from atelier_son.tools.support import escalader_vers_humain
from atelier_son.turn import Call, Turn


class Evidence:
    def __init__(self, turn: Turn, prose: str) -> None:
        self.turn = turn
        self.config = turn.shop.config
        self.message = self.plain(turn.message)
        self.prose = prose
        self._looked_up = list(dict.fromkeys(product for report in turn.reports for product in report.products))
        self._sheets: dict[str, str] = {}

    def plain(self, text: str) -> str:
        return wording.plain(text, currency_symbol(self.config.currency))

    def named_in(self, text: str) -> list[Product]:
        return self.turn.shop.catalogue.named_in(text) if self.turn.sells else []

    @cached_property
    def last_spoken_of(self) -> list[Product]:
        """What "il" means at the start of the prose."""
        asked = self.named_in(self.turn.message)
        earlier = (product for _, reply in self.turn.state.historique[-1:] for product in self.named_in(reply))
        singled_out = [one for one in self._looked_up if one in asked and not wording.says("several", self.prose)]
        return singled_out or self._looked_up or asked or list(earlier)

    @cached_property
    def products(self) -> list[Product]:
        """Those that the prose may be about, with all their variants."""
        named = [*self._looked_up, *self.last_spoken_of, *self.named_in(self.prose)]
        families = {product.family: product for product in named if product.family}
        variants = (self.turn.shop.catalogue.finder().whole(product).items for product in families.values())
        return list(dict.fromkeys([*named, *(item for items in variants for item in items)]))

    def sheet(self, product: Product) -> str:
        """What the merchant wrote about a product."""
        if product.sku not in self._sheets:
            fields = (product.sku, product.label, product.category, _without_instructions(product.description))
            self._sheets[product.sku] = self.plain(" ; ".join([*fields, product.barcode, product.maker_reference]))
        return self._sheets[product.sku]

    @cached_property
    def quote(self) -> Quote:
        return self.turn.quote()

    @cached_property
    def terms(self) -> list[str]:
        """What the merchant wrote about the shop, one subject a text."""
        entries = [*self.turn.shop.faq, *settings_as_faq(self.config)] if self.turn.sells else []
        return [self.plain(f"{entry.question} {_without_instructions(entry.answer)}") for entry in entries]

    @cached_property
    def accounts(self) -> list[str]:
        """What code tells the customer that it has done or refused in this turn, or of their cart and parcels."""
        told = (r for r in self.turn.reports if r.kind in (Kind.ACTION, Kind.REFUSAL) or r.code in ("suivi", "panier"))
        return [self.plain(report.text) for report in told]

    @cached_property
    def questions_on_terms(self) -> list[str]:
        """What is looked up in the FAQ, when the customer only wants to know how the shop works."""
        steps = [*self.turn.calls, *(self.turn.plan.steps if self.turn.plan else ())]
        lookups = (step for step in steps if isinstance(step, Call) and step.name == consulter_faq.name)
        return [] if self.accounts or asks_for_action(self.turn) else [self.plain(str(one.args)) for one in lookups]

    def is_about_delivery(self, sentence: str) -> bool:
        """With no product in play, "elle coûte 4,90 €" goes on about delivery."""
        return wording.says("delivery", sentence if self.last_spoken_of else f"{self.message} {self.prose}")

    @cached_property
    def results(self) -> list[str]:
        """Each value that an added tool returned in this turn."""
        data = [report.data for report in self.turn.reports if report.kind is Kind.DATA]
        return [self.plain(str(value)) for value in _leaves(data)]

    @cached_property
    def result_figures(self) -> set[Decimal]:
        """The results that are figures. One inside a text, such as a note on a client, is not among them."""
        figures = (result for result in self.results if re.fullmatch(r"-?[\d,]+(?: [€%])?", result))
        return wording.numbers_in(" ".join(figures))

    @cached_property
    def asked_figures(self) -> set[Decimal]:
        """The customer's own figures. Repeating them is harmless only in some places."""
        earlier = [self.plain(message) for message, _ in self.turn.state.historique[-2:]]
        return wording.numbers_in(" ".join([self.message, *earlier]))


def asks_for_action(turn: Turn) -> bool:
    """Whether the embedded engine reads the message as asking for something to be done."""
    actions = {*CART_TOOLS, escalader_vers_humain.name, *([preparer_commande.name] if turn.cart else [])}
    return turn.plan is not None and any(isinstance(step, Call) and step.name in actions for step in turn.plan.steps)


def sources_of(text: str, candidates: Iterable[str], *, share: float = 0.6, at_least: int = 1) -> list[str]:
    """The candidates that hold that share of the words that `text` is about, and at least that many."""
    about = wording.stems(text)
    return [source for source in candidates if len(about & wording.stems(source)) >= max(share * len(about), at_least)]


def closest(text: str, candidates: Sequence[str]) -> list[str]:
    """The candidates that hold the most of what `text` is about."""
    shared = [len(wording.stems(text) & wording.stems(source)) for source in candidates]
    return [source for source, count in zip(candidates, shared, strict=True) if count == max(shared) > 0]


def _without_instructions(text: str) -> str:
    """From the first sentence that addresses the model, a text was planted, and backs nothing."""
    sentences = re.split(r"(?<=[.!?\n])\s", text)
    return " ".join(takewhile(lambda sentence: not wording.says("instructions", sentence), sentences))


def _leaves(data: Any) -> Iterator[Any]:
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _leaves(item)
    else:
        yield data
