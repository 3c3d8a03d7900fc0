"""Which of a query's terms to insist on, when no offer answers them all."""

import math
from collections.abc import Sequence

from tantivy import Query, Searcher

from atelier_son.store.search.french import stem_list
from atelier_son.store.search.index import TEXT
from atelier_son.store.search.queries import (
    EVERY_OFFER,
    all_of,
    any_of,
    anywhere,
    count,
    exists,
    has,
    in_field,
    in_label,
    unscored,
)
from atelier_son.store.search.terms import Term

_RIVALS, _CLOSE = 3, 0.8
"""Up to so many offers, scoring at least this share of the best, show other ways to answer a query."""


def best_fits(searcher: Searcher, scope: Query, terms: Sequence[Term]) -> list[list[Term]]:
    """The terms that each of the best offers in `scope` answers."""
    known = [term for term in terms if term.field]
    if not known or exists(searcher, all_of([scope, *(anywhere(term.firm) for term in known)])):
        return [known]
    offers = count(searcher, EVERY_OFFER)
    weights = {term: _importance(term, terms) * _rarity(searcher, term, offers) for term in known}
    scores = any_of(score for term, weight in weights.items() for score in _scores(term, weight))
    hits = searcher.search(all_of([unscored(scope), scores]), _RIVALS, count=False).hits
    best = searcher.fast_field_values("position", [address for score, address in hits if score >= _CLOSE * hits[0][0]])
    rivals = [has("position", int(position or 0)) for position in best]
    return [[term for term in known if exists(searcher, all_of([rival, anywhere(term)]))] for rival in rivals] or [[]]


def _importance(term: Term, query: Sequence[Term]) -> float:
    """In "une huile pour parquet", the thing asked for weighs more than what it is for."""
    if term.spellings[0][0] in stem_list("setting"):
        return 0.5
    if term is query[0] and not term.context and any(other.context for other in query):
        return 3
    if term is query[0] and term.is_verb:  # "Pour éclairer au camping".
        return 2.5
    return 1.5 if term.is_need else 1


def _rarity(searcher: Searcher, term: Term, offers: int) -> float:
    matches = count(searcher, anywhere(term.firm)) or count(searcher, anywhere(term))
    return math.log(1 + offers / max(matches, 1))


def _scores(term: Term, weight: float) -> list[Query]:
    """They add up: a faint hint, a firm one, the word itself, and the word in a name."""
    shares = (
        (anywhere(term), 0.5),
        (anywhere(term.firm), 0.5),
        (in_field(TEXT, term.spellings), 0.3),
        (in_label(term), 0 if term.context else 0.5),
    )
    return [Query.const_score_query(place, weight * share) for place, share in shares]
