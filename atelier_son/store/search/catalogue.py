"""The shop's catalogue as something to search, kept in step with the store."""

import re
import threading
from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from pathlib import Path

from atelier_son.shop.catalogue import Product
from atelier_son.store.products import Products
from atelier_son.store.search.finder import Finder
from atelier_son.store.search.french import is_empty, tokens
from atelier_son.store.search.index import LABELS, OPTION, open_index, path_of
from atelier_son.store.search.terms import Term
from atelier_son.store.search.thesaurus import thesaurus_of

SMALL = 2000
"""Up to so many products are indexed in a blink, which a customer can wait for."""

_PHRASE_END = re.compile(r"[;:!?()\n]|[.,](?!\d)| (?:et|ou|avec|pour) ")
_REFERENCE = re.compile(r"\w+(?:[-_./]\w+)+|\w*\d\w*")
_JOINING = ("de", "d'", "du", "a", "au", "aux", "en")


class Catalogue:
    def __init__(self, products: Products, directory: Path, synonyms: Mapping[str, tuple[str, ...]]) -> None:
        self._products = products
        self._directory = directory
        self._synonyms = thesaurus_of(synonyms)
        self._opening = threading.Lock()
        self._open: tuple[str, Finder] | None = None
        self._builder = threading.Thread()

    def finder(self) -> Finder:
        """Searches the catalogue as it is now or, while a large one is being indexed, as it just was.

        Either way, prices and stock are read from the store.
        """
        version = self._products.version()
        if self._open is None:
            return self.refresh()
        open_version, finder = self._open
        if version == open_version:
            return finder
        if path_of(self._directory, version).exists():
            return self.refresh()
        if self._builder.is_alive():
            return finder
        if self._is_small():
            return self.refresh()
        self._builder = threading.Thread(target=self.refresh, name="indexing", daemon=True)
        self._builder.start()
        return finder

    def refresh(self) -> Finder:
        """Makes the index current, however long that takes."""
        with self._opening:
            if self._open is None or self._open[0] != self._products.version():
                version, searcher = open_index(self._products, self._directory)
                self._open = version, Finder(self._products, searcher, self._synonyms)
            return self._open[1]

    def _is_small(self) -> bool:
        return not any(islice(self._products.all(), SMALL, None))

    def named_in(self, text: str) -> list[Product]:
        """The products that `text` names, by reference or by words that fit one product alone."""
        finder = self.finder()
        references = (word for word in dict.fromkeys(_REFERENCE.findall(text)) if len(word) > 4 or not word.isdigit())
        named = [product for reference in references for product in finder.by_codes(reference)]
        for terms in _names(text, finder):
            found = finder.identify(terms)
            if found.total == 1 and found.offers:
                offer = found.offers[0]
                words = {word for term in terms for word in term.spellings[0]}
                named += offer.having(offer.options_named(words)) or offer.items
        return list(dict.fromkeys(named))


def _names(text: str, finder: Finder) -> Iterator[list[Term]]:
    """Each run of words that are all from products' names."""
    for phrase in _PHRASE_END.split(text):
        words = [word for word in tokens(phrase) if word not in _JOINING]
        terms = [None if is_empty(word) else finder.vocabulary.term((word,)) for word in words]
        for from_a_name, run in groupby(terms, key=_is_label):
            name = [term for term in run if term]
            if from_a_name and name[0].field != OPTION and not name[0].text[0].isdigit():
                yield name


def _is_label(term: Term | None) -> bool:
    return term is not None and term.field in LABELS and not term.guessed
