"""Searching one version of the catalogue. The index says which products fit; the store, what they are now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tantivy import DocAddress, FieldType, Order, Query, Searcher

from atelier_son.shop.catalogue import Product
from atelier_son.store.products import Products
from atelier_son.store.search.french import WITHOUT, code, is_number, stem_list, tokens
from atelier_son.store.search.index import HEAD, KIND, NAME, SCHEMA, TEXT, group_key, title_key
from atelier_son.store.search.offers import Offer, as_offers
from atelier_son.store.search.prices import Budget, read_budget
from atelier_son.store.search.terms import Term, Thesaurus, everyday_synonyms, needs
from atelier_son.store.search.vocabulary import Vocabulary, all_of, any_of, anywhere, has, in_field, in_label

SHOWN = 6
_OFFERS = Query.range_query(SCHEMA, "position", FieldType.Integer, 0, None)
_ACCESSORY = has("accessory", True)
_RIVALS, _CLOSE = 3, 0.8
"""Up to so many offers, scoring at least this share of the best, show other ways to answer a query."""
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


class Finder:
    def __init__(self, products: Products, searcher: Searcher, synonyms: Thesaurus) -> None:
        self._products = products
        self._searcher = searcher
        self.vocabulary = Vocabulary(searcher, synonyms)

    def search(self, text: str, budget: Budget | None = None, among: Sequence[Offer] = ()) -> Results:
        """What fits a query in a shopper's words, best first, then in catalogue order."""
        if coded := as_offers(self.by_codes(text)):
            return Results(tuple(coded[:SHOWN]), len(coded))
        stated, words = read_budget(tokens(text.replace("€", " euros ")))
        budget = budget.completed_by(stated) if budget else stated
        terms = self.vocabulary.terms(words)
        wanted = [term for term in terms if not term.unwanted]
        kind = next((term for term in wanted if term.field == KIND and not term.context), None)
        scope = all_of([self._scope(kind, terms), _one_of(among)])
        details = [term for term in wanted if term is not kind]
        fits = self._best_fits(scope, details)
        met = [term for term in details if any(term in fit for fit in fits)]
        if not met and not kind and any(term.field == KIND for term in wanted):
            return self.search(" ".join(term.text for term in wanted if term.field == KIND), budget, among)
        if wanted and not kind and not met:
            return Results(missing=tuple(term.text for term in wanted))
        query = any_of(all_of([scope, *map(anywhere, fit)]) for fit in fits)
        named = [in_label(term) for term in met if term.field != TEXT and not term.context]
        if kind and named:  # "Thé vert" is not a black tea whose description mentions green tea.
            query = self._narrowed(query, [in_label(term) for term in met if _is_trait(term)])
        # A word that some name has is taken literally, if that leaves anything.
        query = self._narrowed(query, [_literally(term) for term in met if term.field != TEXT and term.hints])
        offers, total = self._fetch(all_of([query, *_within(budget)]), SHOWN, budget, preferred=named)
        if not offers:
            nearest, _ = self._fetch(query, 1, Budget(order="prix_croissant" if budget.highest else "prix_decroissant"))
            return Results(nearest=next(iter(nearest), None))
        offers = [shown for offer in offers if (shown := _fitting(offer, met, budget))]
        missing = tuple(term.text for term in details if term not in met)
        return Results(tuple(offers), total, missing, instead=bool(wanted) and _is_not_sold(wanted[0]) and not kind)

    def identify(self, terms: Sequence[Term], among: Sequence[Offer] = (), prefer: Sequence[Offer] = ()) -> Results:
        """The offers that `terms` designate, with all their variants: a name beats a description."""
        scope = _one_of(among)
        query, missing = scope, []
        for rank, term in enumerate(terms):
            places = [in_label(term), anywhere(term)]
            if rank == 0 and not term.context:
                places = [in_field(KIND, term.spellings)] if term.field == KIND else places
            tighter = (all_of([query], [place]) if term.unwanted else all_of([query, place]) for place in places)
            if found := next(filter(self._exists, tighter), None):
                query = found
            else:
                missing.append(term.text)
        if query is scope:
            return Results(missing=tuple(missing))
        whole_name = has("title", title_key(word for term in terms for word in term.spellings[0]))
        query = self._narrowed(query, [whole_name])
        if terms[0].field != KIND:  # "Le Nova" is the headset, not its case.
            query = self._narrowed(query, [all_of([_OFFERS], [_ACCESSORY])])
        query = self._narrowed(query, [_one_of(prefer), in_field(HEAD, terms[0].spellings)])
        offers, total = self._fetch(query, max(SHOWN, len(among)), Budget())
        return Results(tuple(offers), total, tuple(missing), instead=_is_not_sold(terms[0]))

    def is_name(self, terms: Sequence[Term]) -> bool:
        """Whether one product's name has all of `terms`."""
        return self._exists(all_of(in_field(NAME, term.spellings) for term in terms))

    def describes(self, terms: Sequence[Term]) -> bool:
        """Whether one product has all of `terms`, in its name or its description."""
        return self._exists(all_of(in_field(TEXT, term.spellings) for term in terms))

    def by_codes(self, text: str) -> list[Product]:
        """The products whose reference or barcode is `text`, or one of its words."""
        listed = text.split(", ")[:_MOST_ITEMS]
        if len(exact := self._products.get(listed)) == len(listed):
            return list(exact.values())
        pieces = [text, *text.replace(",", " ").split()[:_MOST_CODES]]
        codes = [code(piece) for piece in pieces if piece == text or not is_number(piece) or len(piece) > 4]
        known = [found for found in dict.fromkeys(codes) if found and self.vocabulary.is_code(found)]
        return [product for found in known for product in self._coded(found, pieces)]

    def whole(self, product: Product) -> Offer:
        """The offer that `product` belongs to, with all its variants."""
        offers = self._fetch(has("group", group_key(Offer((product,)))), 1, Budget())[0] if product.family else []
        return offers[0] if offers else Offer((product,))

    def _coded(self, wanted: str, typed: Sequence[str]) -> list[Product]:
        items = [item for offer in self._fetch(has("code", wanted), SHOWN, Budget())[0] for item in offer.items]
        return (
            [item for item in items if item.sku in typed and code(item.sku) == wanted]
            or [item for item in items if code(item.sku) == wanted]
            or [item for item in items if wanted in (code(item.barcode), code(item.maker_reference))]
        )

    def _scope(self, kind: Term | None, terms: Sequence[Term]) -> Query:
        """The kind of product asked for, without what the query rules out or says that the shopper already has."""
        scope = in_field(KIND, kind.spellings) if kind else _OFFERS
        ruled_out = [in_label(term) if term.field != TEXT else anywhere(term) for term in terms if term.unwanted]
        owned = [in_field(HEAD, term.spellings) for term in terms if term.context and term.field == KIND and not kind]
        for term in terms:
            if term.text.startswith(WITHOUT) and not term.field:
                ruled_out.append(anywhere(self.vocabulary.term((term.text.removeprefix(WITHOUT),))))
        return self._narrowed(scope, [all_of([_OFFERS], [unwanted]) for unwanted in (*ruled_out, *owned)])

    def _best_fits(self, scope: Query, terms: Sequence[Term]) -> list[list[Term]]:
        """The terms that each of the best offers in `scope` answers. Rare words and words of a name weigh more."""
        known = [term for term in terms if term.field]
        if not known or self._exists(all_of([scope, *map(anywhere, known)])):
            return [known]
        scores = any_of(score for term in known for score in self._scores(term))
        hits = self._searcher.search(all_of([_unscored(scope), scores]), _RIVALS, count=False).hits
        best = [has("position", self._position(address)) for score, address in hits if score >= _CLOSE * hits[0][0]]
        return [[term for term in known if self._exists(all_of([offer, anywhere(term)]))] for offer in best] or [[]]

    def _scores(self, term: Term) -> list[Query]:
        matches = self._searcher.search(anywhere(term), 1).count  # type: ignore[attr-defined]
        weight = 1 + math.log(self._searcher.num_docs / max(matches, 1))
        weight *= 1.5 if term.spellings[0] in needs() else 1
        places = (
            (anywhere(term), 1.0),
            (in_field(TEXT, term.spellings), 0.3),
            (in_label(term), 0.5 * (not term.context)),
        )
        return [Query.const_score_query(place, weight * share) for place, share in places]

    def _narrowed(self, query: Query, conditions: Sequence[Query]) -> Query:
        """`query` with each of the conditions that leaves something."""
        for condition in conditions:
            if self._exists(tighter := all_of([query, condition])):
                query = tighter
        return query

    def _fetch(
        self, query: Query, limit: int, budget: Budget, preferred: Sequence[Query] = ()
    ) -> tuple[list[Offer], int]:
        field, order = {"prix_croissant": ("lowest", Order.Asc), "prix_decroissant": ("highest", Order.Desc)}.get(
            budget.order, ("position", Order.Asc)
        )
        found = self._searcher.search(query, limit, order_by_field=field, order=order)
        hits = found.hits
        if preferred and not budget.order:
            hits = self._searcher.search(all_of([query, *preferred]), limit, False, field, order=order).hits + hits
        stored = dict.fromkeys(self._searcher.doc(address)["skus"][0] for _, address in hits)
        skus = [sku for joined in list(stored)[:limit] for sku in joined.decode().split("\0")]
        return as_offers(self._products.get(skus).values()), found.count  # type: ignore[attr-defined]

    def _position(self, address: DocAddress) -> int:
        return int(self._searcher.fast_field_values("position", [address])[0] or 0)

    def _exists(self, query: Query) -> bool:
        return bool(self._searcher.search(_unscored(query), 1, count=False).hits)


def _one_of(offers: Sequence[Offer]) -> Query:
    """Any offer, when none is given."""
    return any_of(has("group", group_key(offer)) for offer in offers) if offers else _OFFERS


def _unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)


def _is_not_sold(term: Term) -> bool:
    return term.field in ("", TEXT) and not term.context and term.spellings[0][0] in stem_list("nouns")


def _literally(term: Term) -> Query:
    return in_field(TEXT, (*term.spellings, *everyday_synonyms().get(term.spellings[0], ())))


def _is_trait(term: Term) -> bool:
    return term.field != TEXT and term.spellings[0][0] in stem_list("colours")


def _within(budget: Budget) -> list[Query]:
    bounds = []
    if budget.highest is not None:
        bounds.append(Query.range_query(SCHEMA, "lowest", FieldType.Integer, None, _cents(budget.highest)))
    if budget.lowest is not None:
        bounds.append(Query.range_query(SCHEMA, "highest", FieldType.Integer, _cents(budget.lowest), None))
    return bounds


def _cents(amount: Decimal) -> int:
    return int(min(amount * 100, Decimal(2**62)))


def _fitting(offer: Offer, terms: Sequence[Term], budget: Budget) -> Offer | None:
    """The variants that have the options asked for, if any has, and that the budget allows."""
    asked = {word for term in terms for phrase in term.spellings for word in phrase}
    items = offer.having(offer.options_named(asked)) or offer.items
    affordable = tuple(item for item in items if budget.allows(item.price))
    return replace(offer, items=affordable) if affordable else None
