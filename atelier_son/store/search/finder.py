"""Searching one version of the catalogue. The index says which products fit; the store, what they are now."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from tantivy import Searcher

from atelier_son.shop.catalogue import Product
from atelier_son.store.products import Products, Shelf
from atelier_son.store.search.french import code, is_empty, is_number, stem, stem_list, tokens
from atelier_son.store.search.index import NAME, OPTION, TEXT, group_key
from atelier_son.store.search.matching import SHOWN, Groups, Hits, Matcher
from atelier_son.store.search.offers import Offer, as_offers
from atelier_son.store.search.prices import Budget
from atelier_son.store.search.terms import Term
from atelier_son.store.search.thesaurus import Thesaurus
from atelier_son.store.search.vocabulary import Vocabulary

_MOST_CODES = 12
_MOST_ITEMS = 500


@dataclass(frozen=True)
class Results:
    offers: tuple[Offer, ...] = ()
    total: int = 0
    """How many fit, those not in `offers` included."""
    missing: tuple[str, ...] = ()
    """Words of the query that these offers do not answer."""
    instead: bool = False
    """The query names a thing that is not sold: these offers only speak of it."""
    nearest: Offer | None = None
    """When the budget alone leaves nothing, the offer that is closest to it."""
    aisles: tuple[str, ...] = ()
    """When the query rules nothing out, the shop's main categories."""


class Finder:
    def __init__(self, products: Products, searcher: Searcher, synonyms: Thesaurus) -> None:
        self._products: Products | Shelf = products
        self.vocabulary = Vocabulary(searcher, synonyms)
        self._matcher = Matcher(searcher, self.vocabulary)

    def reading(self, shelf: Shelf) -> "Finder":
        """The same search, with the products that it finds taken from `shelf`."""
        finder = copy(self)
        finder._products = shelf
        return finder

    @property
    def states_ages(self) -> bool:
        """Whether any description says what age its product is for."""
        return self._matcher.states_ages

    def search(
        self, text: str, budget: Budget | None = None, among: Sequence[Offer] = (), seen: Sequence[Offer] = ()
    ) -> Results:
        """What fits a query in a shopper's words, best first, then in catalogue order, leaving out those `seen`."""
        if coded := as_offers(self._listed(text) or self._referenced(self._references_in(text))):
            return Results(tuple(coded[:SHOWN]), len(coded))
        hits = self._matcher.search(text, budget or Budget(), _groups(among), _groups(seen))
        found = self._variants(hits.skus, hits.met)
        offers = _within(hits.budget, found)
        if not offers:
            near = [*found, *self._variants(hits.around, hits.met)]
            return Results(nearest=_nearest(hits.budget, near)) if near else Results(missing=hits.missing)
        total = hits.total - len(found) + len(offers)
        aisles = self._matcher.aisles if hits.whole_shop else ()
        return Results(tuple(offers[:SHOWN]), total, hits.missing, hits.instead, aisles=aisles)

    def identify(self, terms: Sequence[Term], among: Sequence[Offer] = (), prefer: Sequence[Offer] = ()) -> Results:
        """The offers that `terms` designate, with all their variants: a name beats a description."""
        hits = self._matcher.identify(tuple(terms), _groups(among), _groups(prefer))
        return Results(self._offers(hits), hits.total, hits.missing, hits.instead)

    def is_name(self, terms: Sequence[Term]) -> bool:
        """Whether one product's name has all of `terms`."""
        return self._matcher.has_all(NAME, tuple(terms))

    def is_option(self, terms: Sequence[Term]) -> bool:
        """Whether one product's options have all of `terms`."""
        return self._matcher.has_all(OPTION, tuple(terms))

    def describes(self, terms: Sequence[Term]) -> bool:
        """Whether one product has all of `terms`, in its name or its description."""
        return self._matcher.has_all(TEXT, tuple(terms))

    def by_codes(self, text: str) -> list[Product]:
        """The products whose reference or barcode is `text`, or one of its words."""
        return self._listed(text) or self._referenced(_pieces(text))

    def whole(self, product: Product) -> Offer:
        """The offer that `product` belongs to, with all its variants."""
        alone = Offer((product,))
        offers = self._offers(self._matcher.having("group", group_key(alone))) if product.family else ()
        return offers[0] if offers else alone

    def _listed(self, text: str) -> list[Product]:
        """The products of a list of references that are spelled to the letter, as tools are given them."""
        listed = text.split(", ")[:_MOST_ITEMS]
        exact = self._products.get(listed) if any(map(self.vocabulary.is_code, listed)) else {}
        return list(exact.values()) if len(exact) == len(listed) else []

    def _references_in(self, query: str) -> list[str]:
        """In "du miel de sapin", "miel" is a word, even if it is a reference too."""
        codes = (piece for piece in _pieces(query) if self.vocabulary.is_code(piece))
        unlike_words = (piece for piece in codes if not all(map(self._is_word, tokens(piece))))
        return [piece for piece in unlike_words if not self.vocabulary.is_feature(piece, query)]

    def _is_word(self, word: str) -> bool:
        return word.isalpha() and (is_empty(word) or stem(word) in stem_list("nouns") or self.vocabulary.knows(word))

    def _referenced(self, pieces: Sequence[str]) -> list[Product]:
        known = [found for found in dict.fromkeys(map(code, pieces)) if found and self.vocabulary.is_code(found)]
        return [product for found in known for product in self._coded(found, pieces)]

    def _coded(self, wanted: str, typed: Sequence[str]) -> list[Product]:
        items = self._products.get(self._matcher.having("code", wanted).skus).values()
        return (
            [item for item in items if item.sku in typed and code(item.sku) == wanted]
            or [item for item in items if code(item.sku) == wanted]
            or [item for item in items if wanted in (code(item.barcode), code(item.maker_reference))]
        )

    def _offers(self, hits: Hits) -> tuple[Offer, ...]:
        return tuple(as_offers(self._products.get(hits.skus).values()))

    def _variants(self, skus: Sequence[str], terms: Sequence[Term]) -> list[Offer]:
        """Each offer's variants that have the options asked for, if any has."""
        asked = {word for term in terms for phrase in term.spellings for word in phrase}
        offers = as_offers(self._products.get(skus).values()) if skus else []
        return [Offer(offer.having(offer.options_named(asked)) or offer.items) for offer in offers]


def _pieces(text: str) -> list[str]:
    """What may be a reference: the whole text, or a word that is no small number."""
    words = text.replace(",", " ").split()[:_MOST_CODES]
    return [text, *(word for word in words if not is_number(word) or len(word) > 4)]


def _groups(offers: Sequence[Offer]) -> Groups:
    return tuple(map(group_key, offers))


def _within(budget: Budget, offers: Sequence[Offer]) -> list[Offer]:
    """The variants that the budget allows, in its order."""
    allowed = (tuple(item for item in offer.items if budget.allows(item.price)) for offer in offers)
    kept = [Offer(items) for items in allowed if items]
    if budget.order == "prix_decroissant":
        return sorted(kept, key=lambda offer: -max(item.price for item in offer.items))
    return sorted(kept, key=lambda offer: offer.price) if budget.order else kept


def _nearest(budget: Budget, offers: Sequence[Offer]) -> Offer:
    """The variants of one offer whose price is the closest to the budget."""
    prices = ((offer, item.price) for offer in offers for item in offer.items)
    offer, price = min(prices, key=lambda priced: budget.gap(priced[1]))
    return Offer(tuple(item for item in offer.items if item.price == price))
