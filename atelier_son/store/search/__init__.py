"""Product search for French shoppers, on one tantivy index that serves whichever database is used."""

from atelier_son.store.search.catalogue import Catalogue
from atelier_son.store.search.finder import Finder, Results
from atelier_son.store.search.offers import Offer
from atelier_son.store.search.prices import Budget

__all__ = ["Budget", "Catalogue", "Finder", "Offer", "Results"]
