"""Answering a question about one product from what the merchant wrote of it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from atelier_son.shop.catalogue import Product
from atelier_son.shop.text import shorten
from atelier_son.store.search.french import (
    WITHOUT,
    Phrase,
    is_empty,
    is_number,
    root,
    roots,
    stem,
    stems,
    tokens,
    word_list,
)
from atelier_son.store.search.measures import in_smallest_unit
from atelier_son.store.search.offers import Offer
from atelier_son.store.search.thesaurus import attributes, everyday_synonyms, need_of

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")


@dataclass(frozen=True)
class Excerpt:
    text: str
    answers: bool
    """The product's name or description speaks of what was asked, or nothing precise was."""
    quotes: bool
    """Its description does."""


def excerpt(offer: Offer, question: str, length: int = 500) -> Excerpt:
    """The description or, when it is longer than `length`, the sentences closest to `question`."""
    if not question and len(description := offer.first.description) < length:
        return Excerpt(" ".join(description.split()), answers=True, quotes=False)
    name = roots(f"{offer.first.family or offer.first.name} {offer.first.category}")
    telling = (word for word in tokens(question) if not is_empty(word) and word not in word_list("small_talk"))
    asked = [word for word in map(stem, telling) if root(word) not in name]
    clues = {clue for word in asked for clue in _clues(word)}

    def bearing(text: str) -> int:
        found = roots(text)
        return sum(found.issuperset(clue) for clue in clues)

    sentences = [sentence for sentence in _SENTENCE_END.split(offer.first.description) if sentence]
    ranked = sorted(sentences, key=bearing, reverse=True)
    kept = ranked[:1]
    for sentence in ranked[1:]:
        if sum(map(len, kept)) + len(sentence) < length:
            kept.append(sentence)
    text = shorten(" ".join(sentence for sentence in sentences if sentence in kept), length)
    options = " ".join(f"{option} {' '.join(values)}" for option, values in offer.options.items())
    quotes = bool(bearing(text))
    return Excerpt(text, answers=quotes or not asked or bool(bearing(f"{offer.name} {options}")), quotes=quotes)


def _clues(word: str) -> set[Phrase]:
    """The roots by which a description may speak of `word`."""
    key = (word,)
    related = (*need_of(key).firm, *everyday_synonyms().get(key, ()), *attributes().get(key, ()))
    return {tuple(map(root, phrase)) for phrase in (key, (WITHOUT + word,), *related)}


def measure(product: Product, question: str) -> Decimal | None:
    """The figure that `question` compares, such as the length for "le plus long", in its smallest unit."""
    units = {clue[0] for word in stems(question) for clue in attributes().get((word,), ())}
    pairs = pairwise(tokens(f"{product.label} {product.description}"))
    return max((in_smallest_unit(n, unit) for n, unit in pairs if is_number(n) and stem(unit) in units), default=None)
