"""Which offers of one index fit a query. Nothing here reads the store, so an answer holds as long as the index."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial

from tantivy import Order, Query, Searcher

from atelier_son.store.search.ages import Age, read_age
from atelier_son.store.search.french import WITHOUT, stem_list, stems, tokens
from atelier_son.store.search.index import AISLES, HEAD, KIND, NAME, OPTION, TEXT, title_key
from atelier_son.store.search.prices import Budget, read_budget
from atelier_son.store.search.queries import (
    EVERY_OFFER,
    all_of,
    any_of,
    anywhere,
    between,
    denying,
    exists,
    for_age,
    has,
    in_field,
    in_label,
    none_of,
    within,
)
from atelier_son.store.search.ranking import best_fits
from atelier_son.store.search.terms import Term
from atelier_son.store.search.thesaurus import everyday_synonyms
from atelier_son.store.search.vocabulary import Vocabulary

SHOWN = 6
_SIFTED = 200
"""The index knows an offer's lowest and highest price. So many offers are read when a variant's own price matters."""
_REMEMBERED = 512
_ACCESSORY = has("accessory", True)
_BABIES = ("bebe", "bebes", "nourrisson", "nourrissons")
_NOT_FOR_BABIES = between("youngest", 36, None)
_PRICE_VARIES = has("price_varies", True)
_HAS_AGES = between("youngest", 0, None)
_SORTS = {
    "": ("position", Order.Asc),
    "prix_croissant": ("lowest", Order.Asc),
    "prix_decroissant": ("highest", Order.Desc),
}

Groups = tuple[str, ...]
"""Offers, by their keys in the index. An empty tuple stands for the whole catalogue."""


@dataclass(frozen=True)
class Hits:
    skus: tuple[str, ...] = ()
    """The items of the best offers."""
    total: int = 0
    met: tuple[Term, ...] = ()
    missing: tuple[str, ...] = ()
    instead: bool = False
    budget: Budget = field(default_factory=Budget)
    around: tuple[str, ...] = ()
    """If it may be that nothing fits the budget, the items of the offers just below and just above it."""
    whole_shop: bool = False
    """The query rules nothing out."""


class Matcher:
    def __init__(self, searcher: Searcher, vocabulary: Vocabulary) -> None:
        self._searcher = searcher
        self._vocabulary = vocabulary
        self._exists = partial(exists, searcher)
        # The engine tries a query before it calls the tool with it, and shoppers ask alike.
        self.search = lru_cache(_REMEMBERED)(self._search)
        self.identify = lru_cache(_REMEMBERED)(self._identify)
        self.having = lru_cache(_REMEMBERED)(self._having)
        self.has_all = lru_cache(_REMEMBERED)(self._has_all)

    @cached_property
    def aisles(self) -> tuple[str, ...]:
        """The catalogue's main categories."""
        ((_, address),) = self._searcher.search(has("group", AISLES), 1).hits
        return tuple(self._searcher.doc(address).get_all(AISLES))

    @cached_property
    def states_ages(self) -> bool:
        return self._exists(_HAS_AGES)

    def _search(self, text: str, budget: Budget, among: Groups, seen: Groups) -> Hits:
        stated, words = read_budget(tokens(text.replace("€", " euros ")))
        budget = budget.completed_by(stated)
        terms = self._vocabulary.terms(words)
        # A choice among products may go to the cart, so it is read strictly.
        terms = [term.firm for term in terms] if among else self._widened(terms)
        kind = _kind_of(terms)
        scope = all_of([self._scope(kind, terms), _one_of(among)], but=[has("group", group) for group in seen])
        if (age := read_age(words)) and self.states_ages:
            if suited := self._suited(scope, age):
                scope = suited
                terms = [term for term in terms if not _tells_age(term, age.number)]
            elif not self._exists(all_of([scope, in_field(OPTION, [(age.number,)])])):
                return Hits(missing=(f"{age.number} {age.unit}",))
        details = [term for term in terms if term is not kind and not term.unwanted]
        fits = best_fits(self._searcher, scope, details)
        met = [term for term in details if any(term in fit for fit in fits)]
        missing = [term for term in details if term not in met and not term.is_vague]
        if not kind and not met and (owned := [term.text for term in details if term.field == KIND]):
            return self.search(" ".join(owned), budget, among, seen)
        if not kind and missing and (not met or _asks_for_another_thing(details[0], met)):
            return Hits(missing=tuple(term.text for term in details))
        query = self._tightened(any_of(all_of([scope, *map(anywhere, fit)]) for fit in fits), kind, met)
        named = [in_label(term) for term in met if term.field != TEXT and not term.context]
        limit = _SIFTED if self._hangs_on_variants(query, met, budget) else SHOWN
        hits = self._fetch(all_of([query, *within(budget)]), limit, budget, preferred=named)
        return replace(
            hits,
            around=self._around(query, budget, limit) if limit > SHOWN or not hits.total else (),
            met=tuple(met),
            missing=tuple(term.text for term in missing),
            instead=not kind and bool(details) and (_is_not_sold(details[0]) or details[0].guessed),
            whole_shop=not (met or budget or age or among or seen) and len(terms) == len(details),
        )

    def _identify(self, terms: tuple[Term, ...], among: Groups, prefer: Groups) -> Hits:
        scope = _one_of(among)
        query, missing = scope, []
        for rank, term in enumerate(terms):
            is_kind = rank == 0 and not term.context and term.field == KIND
            places = [in_field(KIND, term.spellings)] if is_kind else [in_label(term), anywhere(term.firm)]
            tighter = (all_of([query], [place]) if term.unwanted else all_of([query, place]) for place in places)
            if found := next(filter(self._exists, tighter), None):
                query = found
            else:
                missing.append(term.text)
        if query is scope:
            return Hits(missing=tuple(missing))
        whole_name = has("title", title_key(word for term in terms for word in term.spellings[0]))
        query = self._narrowed(query, [whole_name])
        if terms[0].field != KIND:  # A model's name means the product, not its case.
            query = self._narrowed(query, [none_of(_ACCESSORY)])
        query = self._narrowed(query, [_one_of(prefer), in_field(HEAD, terms[0].spellings)])
        hits = self._fetch(query, max(SHOWN, len(among)), Budget())
        return replace(hits, missing=tuple(missing), instead=_is_not_sold(terms[0]))

    def _having(self, place: str, value: str) -> Hits:
        return self._fetch(has(place, value), SHOWN, Budget())

    def _has_all(self, place: str, terms: tuple[Term, ...]) -> bool:
        return self._exists(all_of(in_field(place, term.spellings) for term in terms))

    def _scope(self, kind: Term | None, terms: Sequence[Term]) -> Query:
        """The kind of product asked for, without what the query rules out or says that the shopper already has."""
        scope = in_field(KIND, kind.spellings) if kind else EVERY_OFFER
        ruled_out = [_trait(term) for term in terms if term.unwanted]
        owned = [in_field(HEAD, term.spellings) for term in terms if term.context and term.field == KIND and not kind]
        opposite = self._vocabulary.opposite
        ruled_out += [anywhere(opposite(term)) for term in terms if term.text.startswith(WITHOUT) and not term.field]
        ruled_out += [denying(term) for term in terms if term is not kind and not term.unwanted]
        # A "poupée bébé" is a doll's name, and a "poupée pour bébé" is not.
        babies = (term for term in terms if term.text in _BABIES and not term.unwanted)
        ruled_out += [all_of([_NOT_FOR_BABIES], but=[] if term.context else [in_label(term)]) for term in babies]
        free = [anywhere(opposite(term)) for term in terms if term.unwanted]
        return self._narrowed(scope, [*free, *map(none_of, ruled_out), *map(none_of, owned)])

    def _widened(self, terms: list[Term]) -> list[Term]:
        """`terms`, with a wider kind if only that serves the purpose: "du fil pour layette" may be sold as cotton."""
        kind = _kind_of(terms)
        purposes = [anywhere(term.firm) for term in terms if term.context and term.field]
        if not kind or not purposes or self._exists(all_of([in_field(KIND, kind.spellings), any_of(purposes)])):
            return terms
        others = [term for term in terms if term is not kind]
        if kind.spellings[0][0] in stem_list("vague"):  # "Un soin contre les rides" is whatever is against them.
            return others
        if self._exists(all_of([in_field(KIND, kind.hints), any_of(purposes)])):
            return [replace(kind, spellings=(*kind.spellings, *kind.hints)), *others]
        return terms

    def _suited(self, scope: Query, age: Age) -> Query | None:
        """The offers that say they are for `age`, or else have it in their name, or else do not rule it out."""
        named = all_of([scope, in_field(NAME, [stems(f"{age.number} {age.unit}")])])
        silent = all_of([scope], but=[between("oldest", 0, None), between("youngest", age.months + 1, None)])
        return next(filter(self._exists, (all_of([scope, for_age(age.months)]), named, silent)), None)

    def _tightened(self, query: Query, kind: Term | None, met: Sequence[Term]) -> Query:
        """`query`, read as strictly as leaves something."""
        if kind:  # "Thé vert" is not a black tea whose description mentions green tea.
            query = self._narrowed(query, [in_label(term) for term in met if _is_colour(term) or term.is_audience])
        elif met and all(term.context and term.field == NAME for term in met):  # What is "pour" it is not itself.
            query = self._narrowed(query, [_ACCESSORY])
        query = self._narrowed(query, [_literally(term) for term in met if term.field != TEXT and term.hints])
        return self._narrowed(query, [anywhere(term.firm) for term in met if term.faint])

    def _narrowed(self, query: Query, conditions: Sequence[Query]) -> Query:
        """`query` with each of the conditions that leaves something."""
        for condition in conditions:
            if self._exists(tighter := all_of([query, condition])):
                query = tighter
        return query

    def _hangs_on_variants(self, query: Query, met: Sequence[Term], budget: Budget) -> bool:
        """Whether an offer's lowest and highest prices are too little to tell how it meets the budget."""
        options = any_of(in_field(OPTION, term.spellings) for term in met)
        concerned = EVERY_OFFER if budget.lowest and budget.highest else options
        return bool(budget) and self._exists(all_of([query, _PRICE_VARIES, concerned]))

    def _around(self, query: Query, budget: Budget, limit: int) -> tuple[str, ...]:
        below = [Budget(highest=budget.lowest, order="prix_decroissant")] if budget.lowest is not None else []
        above = [Budget(budget.highest, order="prix_croissant")] if budget.highest is not None else []
        found = (self._fetch(all_of([query, *within(side)]), limit, side) for side in (*below, *above))
        return tuple(sku for hits in found for sku in hits.skus)

    def _fetch(self, query: Query, limit: int, budget: Budget, preferred: Sequence[Query] = ()) -> Hits:
        key, order = _SORTS[budget.order]
        found = self._searcher.search(query, limit, order_by_field=key, order=order)
        hits = found.hits
        if preferred and not budget.order:
            hits = self._searcher.search(all_of([query, *preferred]), limit, False, key, order=order).hits + hits
        stored = dict.fromkeys(self._searcher.doc(address)["skus"][0] for _, address in hits)
        skus = tuple(sku for joined in list(stored)[:limit] for sku in joined.decode().split("\0"))
        return Hits(skus, found.count, budget=budget)  # type: ignore[attr-defined]


def _kind_of(terms: Sequence[Term]) -> Term | None:
    return next((term for term in terms if term.field == KIND and not term.context and not term.unwanted), None)


def _one_of(groups: Groups) -> Query:
    return any_of(has("group", group) for group in groups) if groups else EVERY_OFFER


def _is_not_sold(term: Term) -> bool:
    return term.field in ("", TEXT) and not term.context and term.spellings[0][0] in stem_list("nouns")


def _asks_for_another_thing(first: Term, met: Sequence[Term]) -> bool:
    """Who asks for "une sonnette pour vélo" or "une tapenade noire" has no use for other bicycle or black things."""
    if not first.field and not first.context and all(term.is_colour or term.is_measure for term in met):
        return True
    return _is_not_sold(first) and all(term.context and term.field == KIND for term in met)


def _tells_age(term: Term, number: str) -> bool:
    """Whether `term` says no more than the age does. As a size, the number still picks a variant."""
    is_age = term.text in (number, "mois") or term.spellings[0][0] in stem_list("children")
    return is_age and term.field != OPTION


def _trait(term: Term) -> Query:
    """A description may name other kinds and colours than the product's own. Any other word of it holds."""
    return in_label(term) if term.field in (KIND, OPTION) or _is_colour(term) else anywhere(term)


def _literally(term: Term) -> Query:
    return in_field(TEXT, (*term.spellings, *everyday_synonyms().get(term.spellings[0], ())))


def _is_colour(term: Term) -> bool:
    return term.field != TEXT and term.is_colour
