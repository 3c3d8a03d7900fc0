"""Figures, references and stock levels in a model's prose, each checked against what it is about."""

import re
from dataclasses import replace
from decimal import Decimal

from atelier_son.guards.facts.amounts import compares_truly, is_price, is_true_amount
from atelier_son.guards.facts.evidence import Evidence, closest, sources_of
from atelier_son.guards.facts.reading import Clause, Sentence
from atelier_son.guards.facts.wording import (
    Figure,
    ends_with,
    figures_in,
    is_listed,
    numbers_in,
    opens_with,
    says,
    spoken,
    tokens,
    value_of,
)
from atelier_son.shop.catalogue import Product
from atelier_son.store.search.offers import group_of

_MONEY_WITHOUT_FIGURE = re.compile(r"(?<!\d )€|\$")
_CODE_IN_CAPITALS = re.compile(r"\b[A-Z]{2,}(?:[-_][A-Z]+)+\b|\b[A-Z]{5,}\b")
_MODEL_NAME = re.compile(r"[a-z]+\d\d?")  # A customer's "ps5" or "s23", unlike any order or parcel number.
_A_FEW, _A_DOZEN = 4, 12


def has_unbacked_figure(sentence: Sentence, evidence: Evidence) -> bool:
    return (
        bool(_MONEY_WITHOUT_FIGURE.search(sentence.text))
        or says("vague", sentence.text)
        or _has_unknown_code(sentence, evidence)
        or not all(_is_backed(clause, evidence) for clause in sentence.clauses)
    )


def _has_unknown_code(sentence: Sentence, evidence: Evidence) -> bool:
    """Such as "BIENVENUE", which a customer would try as a discount code."""
    codes = [code for code in _CODE_IN_CAPITALS.findall(sentence.written) if not is_listed("well_known", code)]
    texts = [*map(evidence.sheet, evidence.products), *evidence.terms, *evidence.results, evidence.config.name]
    return any(spoken(code) not in spoken(" ".join(texts)) for code in codes)


def _is_backed(clause: Clause, evidence: Evidence) -> bool:
    figures = figures_in(clause.text)
    return (
        _references_fit(clause, evidence)
        and _availability_fits(clause, evidence)
        and compares_truly(clause)
        and all(_is_true(figure, _paired(figure, figures, clause), evidence) for figure in figures)
    )


def _paired(figure: Figure, figures: list[Figure], clause: Clause) -> Clause:
    """In "le Nova coûte 89 € et le Studio 49 €", as many names as figures of one unit go in pairs."""
    alike = [other for other in figures if other.unit == figure.unit]
    names = [mention for mention in clause.mentions if not mention.feature]
    return replace(clause, about=(names[alike.index(figure)],)) if len(alike) == len(names) > 1 else clause


def _references_fit(clause: Clause, evidence: Evidence) -> bool:
    """Order, ticket and tracking numbers are in no source: they stay in code's account, beside the right order."""
    sources = [*map(evidence.sheet, [*clause.products, *clause.named]), *evidence.terms, *evidence.results]
    known = {word for source in sources for word in tokens(source)}
    known |= {word for word in tokens(evidence.message) if _MODEL_NAME.fullmatch(word) or not evidence.turn.sells}
    codes = (word for word in tokens(clause.text) if any(map(str.isdigit, word)) and value_of(word) is None)
    if opens_with("refusals", clause.text):  # "Je ne trouve pas CMD-1000."
        codes = (code for code in codes if not numbers_in(code) <= evidence.asked_figures)
    if not all(code in known or is_listed("well_known", code) for code in codes):
        return False
    return not clause.referenced or clause.holds_for_a_variant(lambda product: product in clause.referenced)


def _availability_fits(clause: Clause, evidence: Evidence) -> bool:
    text = clause.text
    if not evidence.turn.sells or says("not_about_stock", text) or (evidence.results and not clause.products):
        return True
    if says("last_one", text):
        return clause.holds(lambda product: product.stock == 1)
    if says("sold_out", text):
        return all(product.sold_out for product in clause.products)
    if not says("in_stock", text):
        return True
    if says("every_variant", text):
        return clause.holds(lambda product: not product.sold_out)
    # Each size or colour that the clause lists must be there, in some variant.
    values = {value for product in clause.products for _, value in product.options}
    available = {value for product in clause.products if not product.sold_out for _, value in product.options}
    lacking = any(set(tokens(evidence.plain(value))) <= set(tokens(text)) for value in values - available)
    return not lacking and clause.holds_for_a_variant(lambda product: not product.sold_out)


def _is_true(figure: Figure, clause: Clause, evidence: Evidence) -> bool:
    if _is_an_echo(figure, clause, evidence) or (not clause.named and _comes_from_a_tool(figure, clause, evidence)):
        return True
    if figure.unit == "€":
        return is_true_amount(figure, clause, evidence)
    if figure.is_measure:
        is_the_customers = figure.unit != "%" and ends_with("customers_own", figure.before)  # "Pour un salon de 20 m²"
        return is_the_customers or _is_written(figure, clause, evidence)
    if not _is_a_stock_level(figure) and _is_written(figure, clause, evidence):
        return True
    return _is_true_count(figure, clause, evidence)


def _is_true_count(figure: Figure, clause: Clause, evidence: Evidence) -> bool:
    """A bare number counts products, the limit, the stock or a quantity, in that order. Failing those it is a price."""
    text, limit = clause.text, evidence.config.max_quantity
    if is_listed("countable", figure.unit) or ends_with("these", figure.before):  # "2 modèles", "ces 3 casques"
        return figure.value <= max(len(evidence.products), _A_FEW)
    counted = tuple(mention for mention in clause.mentions if mention.count == figure.value)
    subjects = counted or clause.about
    if any(len(set(map(group_of, mention.products))) == figure.value > 1 for mention in subjects):
        return True  # "Nous avons 2 casques" counts products, not stock.
    if says("limit_talk", text) and not _is_a_stock_level(figure):
        return figure.value == limit
    is_a_quantity = "?" in text or says("offers", text) or (bool(counted) and "€" in text)  # "En voulez-vous 2 ?"
    about_stock = says("stock_talk", clause.sentence) or (says("stock_talk", evidence.message) and not is_a_quantity)
    if about_stock and not says("price_talk", text):
        return replace(clause, about=subjects).holds(lambda product: product.stock == figure.value)
    if counted or is_a_quantity:
        return figure.value <= limit or is_price(figure, clause)
    is_a_plain_count = figure.value <= _A_DOZEN and is_listed("plurals", figure.unit)  # "En 3 étapes"
    return (is_a_plain_count and not says("price_talk", text)) or is_price(figure, clause)


def _is_an_echo(figure: Figure, clause: Clause, evidence: Evidence) -> bool:
    """The customer's own figure, where repeating it asserts nothing: "il ne coûte pas 50 €", "votre iPhone 15"."""
    is_harmless = ends_with("before_an_echo", figure.before) or opens_with("refusals", clause.text)
    return is_harmless and figure.value in evidence.asked_figures


def _is_a_stock_level(figure: Figure) -> bool:
    return ends_with("stock_talk", figure.before) or opens_with("in_stock", figure.after)


def _comes_from_a_tool(figure: Figure, clause: Clause, evidence: Evidence) -> bool:
    """A developer's own tool gave the figure, or was asked about it."""
    if figure.value in evidence.result_figures:
        return True
    if figure.unit == "€":
        return figure.value in numbers_in(" ".join(sources_of(clause.text, evidence.results)))
    if any(abs(number - figure.value) <= Decimal("0.5") for number in numbers_in(" ".join(evidence.results))):
        return True  # Rounded: "18 degrés" for 17,5.
    is_a_time = says("calendar", clause.sentence) and figure.unit not in ("degres", "%")
    return (bool(evidence.results) or not evidence.turn.sells) and (is_a_time or figure.value in evidence.asked_figures)


def _is_written(figure: Figure, clause: Clause, evidence: Evidence) -> bool:
    """The merchant wrote this figure beside the same word: "40 h", "Bluetooth 5.3"."""

    def describes(product: Product) -> bool:
        is_its_size = any(value_of(value) == figure.value for _, value in product.options)
        return figure.is_in(evidence.sheet(product)) or (is_its_size and ends_with("before_a_size", figure.before))

    subjects = [re.sub(r"[\d,]+ \w+", "", text) for text in (clause.text, clause.sentence)]
    if not says("own_subject", clause.text):  # "Comptez 4 jours" is about what was asked.
        subjects += evidence.questions_on_terms
    return (
        any(figure.is_in(evidence.plain(product.label)) for product in clause.named)
        or clause.holds_for_a_variant(describes)
        or (not clause.named and figure.is_measure and any(map(describes, clause.products)))
        or any(figure.is_in(terms) for subject in subjects for terms in closest(subject, evidence.terms))
    )
