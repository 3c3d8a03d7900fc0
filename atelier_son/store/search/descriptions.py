"""Answering a question about one product from what the merchant wrote of it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import pairwise

from atelier_son.shop.catalogue import Product
from atelier_son.shop.text import shorten
from atelier_son.store.search.french import is_number, root, roots, stem_list, stems, tokens, word_table
from atelier_son.store.search.measures import in_smallest_unit
from atelier_son.store.search.offers import Offer
from atelier_son.store.search.terms import everyday_synonyms, needs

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
    asked = [word for word in stems(question) if word not in stem_list("small_talk") and root(word) not in name]
    clues = {clue for word in asked for clue in _clues(word)}
    sentences = [sentence for sentence in _SENTENCE_END.split(offer.first.description) if sentence]
    ranked = sorted(sentences, key=lambda sentence: -len(clues & roots(sentence)))
    kept = ranked[:1]
    for sentence in ranked[1:]:
        if sum(map(len, kept)) + len(sentence) < length:
            kept.append(sentence)
    text = shorten(" ".join(sentence for sentence in sentences if sentence in kept), length)
    options = " ".join(f"{option} {' '.join(values)}" for option, values in offer.options.items())
    return Excerpt(
        text, answers=not asked or bool(clues & (name | roots(f"{text} {options}"))), quotes=bool(clues & roots(text))
    )


def _clues(word: str) -> set[str]:
    related = (*needs().get((word,), ()), *everyday_synonyms().get((word,), ()))
    return {root(word), *(root(phrase[0]) for phrase in related), *_attributes().get(word, ())}


@cache
def _attributes() -> dict[str, set[str]]:
    return {
        word: roots(" ".join([*asked, *told]))
        for asked, told in word_table("attributes")
        for word in stems(" ".join(asked))
    }


def measure(product: Product, question: str) -> Decimal | None:
    """The figure that `question` compares, such as the length for "le plus long", in its smallest unit."""
    units = {clue for word in stems(question) for clue in _attributes().get(word, ())}
    pairs = pairwise(tokens(f"{product.label} {product.description}"))
    return max((in_smallest_unit(n, unit) for n, unit in pairs if is_number(n) and unit in units), default=None)
