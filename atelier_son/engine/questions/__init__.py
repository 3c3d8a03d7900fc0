"""Serving questions on products and on the shop's terms. Nothing here changes the cart."""

from atelier_son.engine.questions.details import about, tells
from atelier_son.engine.questions.faq import has_terms_for, is_in_terms
from atelier_son.engine.questions.routing import serve, terms
from atelier_son.engine.questions.searching import search

__all__ = ["about", "has_terms_for", "is_in_terms", "search", "serve", "tells", "terms"]
