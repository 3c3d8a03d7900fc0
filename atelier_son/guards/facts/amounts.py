"""Sums of money in a model's prose. What an amount is said to be decides what it must equal."""

from dataclasses import replace
from decimal import Decimal

from atelier_son.guards.facts.evidence import Evidence, closest, sources_of
from atelier_son.guards.facts.names import Mention
from atelier_son.guards.facts.reading import Clause
from atelier_son.guards.facts.wording import Figure, ends_with, figures_in, opens_with, says


def is_true_amount(amount: Figure, clause: Clause, evidence: Evidence) -> bool:
    """The first reading that fits decides. An amount that is said to be nothing else is a price."""
    text, quote = clause.text, evidence.quote
    if evidence.is_about_delivery(clause.sentence) and _is_delivery_figure(amount, clause, evidence):
        return True
    if says("with_delivery", clause.sentence) and clause.products and not quote.lines:  # "53,90 € avec le port"
        return clause.holds(lambda one: amount.value == one.price + evidence.config.shipping.cost(one.price))
    if says("delivery", text) and not says("sums", text):
        return False
    if amount.value in evidence.asked_figures and ends_with("ceilings", amount.before):  # "Pour un budget de 50 €"
        return _respects_budget(amount.value, clause)
    if ends_with("under", amount.before) and clause.products:  # "À moins de 100 €"
        return clause.holds(lambda product: product.price < amount.value)
    if says("cart", text) and quote.lines and not clause.named:
        return amount.value == (quote.subtotal if says("before_delivery", text) else quote.total)
    if _adds_up_the_prose(amount, clause, evidence):
        return True
    if says("gaps", text):
        return _is_gap(amount.value, clause, evidence)
    if not clause.named and amount.value in _amounts_in(sources_of(text, evidence.terms, at_least=2)):
        return True  # The FAQ gives it on that subject.
    features = [mention for mention in clause.mentions if mention.feature and mention not in clause.about]
    return is_price(amount, replace(clause, about=(*clause.about, *features)))


def is_price(amount: Figure, clause: Clause) -> bool:
    """The price of each thing spoken of, the sum of their prices, or an end of their range."""
    prices = [set(_prices(mention)) for mention in clause.about]
    if not all(prices):
        return False
    if says("ranges", clause.text) and len(every := set().union(*prices)) > 1:
        return amount.value == (max(every) if says("range_ends", amount.before) else min(every))
    if any(len(own) > 1 for own in prices):
        return says("sums", clause.text) and amount.value == sum(product.price for product in clause.products)
    if says("each", amount.after):  # "2 casques à 89 € l'unité"
        return {amount.value} == set().union(*prices)
    implied_count = 2 if len(prices) == 1 and opens_with("pair", amount.after) else 1  # "178 € les deux"
    costs = [mention.products[0].price * (mention.count or implied_count) for mention in clause.about]
    return amount.value == sum(costs) if says("sums", clause.sentence) else {amount.value} == set(costs)


def compares_truly(clause: Clause) -> bool:
    """A comparison such as "moins cher que" states no amount, and is a fact about prices all the same."""
    others = [mention for mention in clause.mentions if mention.aside and not mention.feature]
    if not others or not (says("cheaper", clause.text) or says("dearer", clause.text)):
        return True
    low, high = (clause.about, others) if says("cheaper", clause.text) else (others, clause.about)
    return all(a.products and b.products and min(_prices(a)) < max(_prices(b)) for a in low for b in high)


def _adds_up_the_prose(amount: Figure, clause: Clause, evidence: Evidence) -> bool:
    """It is the sum of the amounts given before it, each of which is checked."""
    if clause.named or not says("sums", clause.sentence):
        return False
    before = [figure.value for figure in figures_in(evidence.plain(evidence.prose)) if figure.unit == "€"][:-1]
    return len(before) > 1 and amount.value == sum(before)


def _is_delivery_figure(amount: Figure, clause: Clause, evidence: Evidence) -> bool:
    """The amount from which delivery is free, what is missing to reach it, or a fee."""
    shipping = evidence.config.shipping
    if ends_with("thresholds", amount.before):
        return amount.value == shipping.free_from
    if says("shortfall", clause.text) and shipping.free_from is not None:
        baskets = [evidence.quote.subtotal] if evidence.quote.lines else [one.price for one in clause.products]
        return {shipping.free_from - amount.value} == set(baskets)
    if amount.value == shipping.free_from and not clause.named:
        return not ends_with("cost_talk", clause.sentence.partition(f"{amount.value:.0f}")[0])
    if any(one.products and not one.aside for one in clause.mentions) and not says("delivery", amount.after):
        return False
    is_free = bool(evidence.quote.lines) and not evidence.quote.shipping
    if (
        is_free
        and amount.value == shipping.fee
        and shipping.free_from not in _amounts_in([evidence.plain(evidence.prose)])
    ):
        return False  # Without its threshold, the fee would be read as this cart's.
    # "La livraison express" has a price of its own, when the FAQ gives one.
    stated = _amounts_in(closest(" ".join([clause.text, *evidence.questions_on_terms]), evidence.terms))
    return amount.value in (stated if stated and shipping.fee not in stated else {shipping.fee})


def _respects_budget(budget: Decimal, clause: Clause) -> bool:
    """The customer's own figure may be repeated, but nothing dearer may be said to fit it."""
    if says("over_budget", clause.text) or (opens_with("recalls_budget", clause.text) and not clause.named):
        return True
    return all(_prices(mention) and min(_prices(mention)) <= budget for mention in clause.about)


def _is_gap(gap: Decimal, clause: Clause, evidence: Evidence) -> bool:
    """A product is "40 € de moins" when another in play costs 40 € more."""
    compared = [product for mention in clause.mentions if mention.aside for product in mention.products]
    others = {product.price for product in compared or evidence.products}
    signs = [1] if says("less", clause.text) else [-1] if says("more", clause.text) else [1, -1]
    return any(product.price + sign * gap in others for product in clause.products for sign in signs)


def _prices(mention: Mention) -> list[Decimal]:
    return [product.price for product in mention.products]


def _amounts_in(texts: list[str]) -> set[Decimal]:
    return {figure.value for text in texts for figure in figures_in(text) if figure.unit == "€"}
