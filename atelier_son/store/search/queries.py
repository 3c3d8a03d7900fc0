"""The questions that the index can be asked, and ways to combine them."""

from collections.abc import Iterable
from decimal import Decimal

from tantivy import FieldType, Occur, Query, Searcher

from atelier_son.store.search.french import Phrase, root
from atelier_son.store.search.index import DENIED, NAME, OPTION, SCHEMA, TEXT
from atelier_son.store.search.prices import Budget
from atelier_son.store.search.terms import Term

EVERY_OFFER = Query.term_query(SCHEMA, "offer", True, index_option="basic")


def exists(searcher: Searcher, query: Query) -> bool:
    return bool(searcher.search(unscored(query), 1, count=False).hits)


def count(searcher: Searcher, query: Query) -> int:
    return int(searcher.search(unscored(query), 1).count)  # type: ignore[attr-defined]


def has(field: str, value: str | int | bool) -> Query:
    return Query.term_query(SCHEMA, field, value, index_option="basic")


def between(field: str, lowest: int | None, highest: int | None) -> Query:
    return Query.range_query(SCHEMA, field, FieldType.Integer, lowest, highest)


def all_of(queries: Iterable[Query], but: Iterable[Query] = ()) -> Query:
    wanted = [(Occur.Must, query) for query in queries]
    return Query.boolean_query([*wanted, *((Occur.MustNot, query) for query in but)])


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def none_of(*queries: Query) -> Query:
    return all_of([EVERY_OFFER], queries)


def unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)


def in_field(field: str, phrases: Iterable[Phrase]) -> Query:
    """Offers with one of `phrases` in `field`. For a kind, a phrase's other words may be anywhere in the name."""
    if field in (TEXT, DENIED):
        return any_of(all_of(has(field, root(word)) for word in phrase) for phrase in phrases)
    rest = OPTION if field == OPTION else NAME
    return any_of(all_of([has(field, first), *(has(rest, word) for word in others)]) for first, *others in phrases)


def in_label(term: Term) -> Query:
    return any_of(in_field(field, term.spellings) for field in (NAME, OPTION))


def anywhere(term: Term) -> Query:
    return in_field(TEXT, (*term.spellings, *term.hints))


def denying(term: Term) -> Query:
    """Offers whose description rules `term` out, and nowhere affirms it."""
    return all_of([in_field(DENIED, term.spellings)], but=[in_field(TEXT, term.spellings)])


def within(budget: Budget) -> list[Query]:
    bounds = []
    if budget.highest is not None:
        bounds.append(between("lowest", None, _cents(budget.highest)))
    if budget.lowest is not None:
        bounds.append(between("highest", _cents(budget.lowest), None))
    return bounds


def for_age(months: int) -> Query:
    return all_of([between("youngest", None, months), between("oldest", months, None)])


def _cents(amount: Decimal) -> int:
    return int(min(amount * 100, Decimal(2**62)))
