"""Amounts, stock counts, references and other figures in a model's prose, each checked against what it is about."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from atelier_son.guards.facts.evidence import NUMBER, Evidence, Sentence, numbers_in, value_of
from atelier_son.replies.french import currency_symbol
from atelier_son.shop.catalogue import Product
from atelier_son.shop.text import fold

_CURRENCY = r"€|\$|euros?\b|eur\b|balles?\b|dollars?\b|francs?\b|centimes?\b"
_FIGURE = re.compile(rf"(?<![\d.,])(?P<number>{NUMBER}) ?(?P<unit>€|%|\$|[a-z]+)?")
_IDENTIFIER = re.compile(r"\b(?!\d+(?:er|re|ere|e|eme)\b)(?:[a-z]+[-_]?\d|\d+[a-z]+\d)[\w-]*")
_CLAUSE_BREAK = re.compile(r",(?!\d)|[;:()]| - | (?:mais|tandis que|alors que) ")
_AFTER_AMOUNT = re.compile(r"(?<=€) (?:[^€]*? )??(?:et|ou|contre) ")
_PRICE_TALK = re.compile(r"\b(?:cout\w*|prix|tarif|vaut|valent|total|revient|montant|ttc|payer\w*)\b")
_STOCK_TALK = re.compile(r"\b(?:stock|rest\w+|dispo\w*|exemplaires?|unites?|reserve|rayon|en avons|y en a|plus que)\b")
_LAST_ONE = re.compile(
    r"\b(?:plus qu'|en reste |reste qu')une?\b|\b(?:derniere?|une? seule?) (?:exemplaire|piece|unite)"
)
_SOLD_OUT = re.compile(r"\b(?:rupture|epuise\w*|indisponibles?|(?:plus|pas) (?:de stock|en stock|dispo\w*))\b")
_IN_STOCK = re.compile(r"\b(?:en stock|dispo(?:nibles?)?)\b")
_THRESHOLD = re.compile(r"\b(?:partir|des|dela|dessus|dessous|plus de|moins de|seuil|superieure?|inferieure?)\b")
_CEILING = re.compile(r"\b(?:moins de|sous|dessous de|budget(?: de| est de)?|jusqu'a|maximum(?: de)?)(?: les| vos)? $")
_GAP = re.compile(r"\bde (?:plus|moins)\b|\b(?:ecart|difference|econom\w+)\b")
_VAGUE_AMOUNT = re.compile(r"\b\w+aines? d'euros|\b(?:cents?|mille|millions?|demi)(?: d')? ?euros?\b")
_MEASURES = re.compile(
    r"jours?|h|heures?|ans?|annees?|mois|semaines?|min\w*|g|gr\w*|kg|kilo\w*|[mc]?m|metres?|w|watts?|%"
)
_SMALL_COUNT = 10


@dataclass(frozen=True)
class _Clause:
    text: str
    sentence: str
    named: Sequence[Product]
    """The products that it names itself."""
    subject: Sequence[Product]


def has_unbacked_figure(sentence: Sentence, evidence: Evidence) -> bool:
    text = _with_amounts_marked(sentence.text, evidence.config.currency)
    if _VAGUE_AMOUNT.search(sentence.text):
        return True
    return not all(_is_backed(clause, evidence) for clause in _clauses(text, sentence.inherited, evidence))


def _with_amounts_marked(text: str, currency: str) -> str:
    """Writes every amount as "12,50 €", whatever its currency and spelling."""
    sign = rf"(?:{_CURRENCY}|{re.escape(fold(currency_symbol(currency)))}|{currency.lower()}\b)"
    text = re.sub(r"\bun (?:seul |petit )?(?=euro|centime)", "1 ", text)
    text = re.sub(rf"(?<![\d ]) ?(?:€|\$|\beur) ?({NUMBER})", r" \1 €", text)
    text = re.sub(rf"(\d) ?{sign} ?(\d\d)\b(?! ?(?:[a-z%]|[.,]\d))", r"\1,\2 €", text)
    return re.sub(rf"(\d) ?(?:{sign}|e\b(?! \w))", r"\1 €", text)


def _clauses(text: str, inherited: Sequence[Product], evidence: Evidence) -> Iterator[_Clause]:
    """A clause that names no product is about all those named since the last amount, so a doubt fails the check."""
    pieces = [part for piece in _CLAUSE_BREAK.split(text) for part in _one_amount_each(piece)]
    names = [evidence.named_in(piece) for piece in pieces]
    recent: list[Product] = []
    last = next(filter(None, names), inherited)
    for piece, named in zip(pieces, names, strict=True):
        recent += named
        last = recent or last
        # "Le Nova (CASQ-02)": a reference on its own must be that of the product just named.
        only_reference = _IDENTIFIER.fullmatch(piece.strip().removeprefix("ref. "))
        yield _Clause(piece, text, named, last if only_reference else named or last)
        if "€" in piece or only_reference:
            last, recent = named or last, []


def _one_amount_each(piece: str) -> list[str]:
    if piece.count("€") > 1 and (joint := _AFTER_AMOUNT.search(piece)):
        return [piece[: joint.end()], *_one_amount_each(piece[joint.end() :])]
    return [piece]


def _is_backed(clause: _Clause, evidence: Evidence) -> bool:
    sources = [*evidence.sheets(clause.subject), *evidence.policies, *evidence.results]
    known = {identifier for source in sources for identifier in _IDENTIFIER.findall(source)}
    # Order, ticket and tracking numbers are in no source: they stay in code's account, beside the right order.
    if not known.issuperset(_IDENTIFIER.findall(clause.text)) or not _agrees_on_stock(clause):
        return False
    if any(product.sku.lower() in clause.text for product in clause.subject) and _mixes_products(clause):
        return False
    text = _IDENTIFIER.sub(" ", clause.text)
    stated = {_measure(figure) for source in sources for figure in _FIGURE.finditer(source)}
    return all(_backs(figure, clause, stated, evidence) for figure in _FIGURE.finditer(text))


def _backs(figure: re.Match[str], clause: _Clause, stated: set[tuple[Decimal, str]], evidence: Evidence) -> bool:
    value, unit = value_of(figure["number"]), figure["unit"] or ""
    if value in evidence.result_figures and not clause.named:
        return True
    if unit == "€":
        return _backs_amount(value, figure, clause, evidence)
    if _MEASURES.fullmatch(unit):
        return _measure(figure) in stated or (bool(evidence.results) and value in evidence.asked_figures)
    if any(value in numbers_in(fold(product.label)) for product in clause.named):
        return True
    if evidence.turn.sells and _STOCK_TALK.search(clause.text):
        return _holds_for_all(clause.subject, lambda product: product.stock == value)
    if _PRICE_TALK.search(clause.text) and "€" not in clause.text:
        return _backs_amount(value, figure, clause, evidence)
    counted = value == int(value) and value <= max(_SMALL_COUNT, evidence.config.max_quantity) and bool(unit)
    return (
        counted
        or value in {number for number, _ in stated}
        or (not evidence.turn.sells and value in evidence.asked_figures)
    )


def _backs_amount(value: Decimal, figure: re.Match[str], clause: _Clause, evidence: Evidence) -> bool:
    text, shipping = clause.text, evidence.config.shipping
    if _CEILING.search(figure.string[: figure.start()]) and value in evidence.asked_figures:
        return all(product.price <= value for product in clause.named) or " pas " in text
    if re.search(r"\b(?:total|panier)\b", text) and evidence.quote.lines and not clause.named:
        return value in (evidence.quote.total, evidence.quote.subtotal)
    if re.search(r"\b(?:livraison|port|expedition)\b", clause.sentence) and not clause.named:
        if value == (shipping.free_from if _THRESHOLD.search(text) else shipping.fee):
            return True
        if re.search(r"\b(?:livraison|port|expedition)\b", text):
            return False
    if _GAP.search(text):
        return value in {one.price - other.price for one in evidence.products for other in evidence.products}
    counts = [int(f["number"]) for f in _FIGURE.finditer(text) if f["number"].isdigit() and f["unit"] != "€"]
    times = [count for count in counts if count <= evidence.config.max_quantity]
    return _holds_for_all(clause.subject, lambda product: any(value == product.price * n for n in [1, *times]))


def _agrees_on_stock(clause: _Clause) -> bool:
    if not clause.subject or clause.sentence.endswith("?"):
        return True
    if _LAST_ONE.search(clause.text):
        return _holds_for_all(clause.subject, lambda product: product.stock == 1)
    if _SOLD_OUT.search(clause.text):
        return _holds_for_all(clause.subject, lambda product: product.sold_out)
    return not _IN_STOCK.search(clause.text) or _holds_for_all(clause.subject, lambda product: not product.sold_out)


def _mixes_products(clause: _Clause) -> bool:
    """A reference stands beside a product that is not its own, and whose own is not given."""
    referenced = {product.family or product.sku for product in clause.subject if product.sku.lower() in clause.text}
    return referenced != {product.family or product.sku for product in clause.subject}


def _holds_for_all(products: Sequence[Product], test: Callable[[Product], bool]) -> bool:
    """True of each product spoken of. Of a product with variants, it need only be true of one."""
    families = {product.family or product.sku for product in products}
    return bool(families) and families == {product.family or product.sku for product in products if test(product)}


def _measure(figure: re.Match[str]) -> tuple[Decimal, str]:
    """ "40 h" and "40 heures" are the same measure."""
    return value_of(figure["number"]), (figure["unit"] or "")[:1]
