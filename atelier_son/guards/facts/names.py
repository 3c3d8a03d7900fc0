"""Finding where a clause names products, among those in play."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from atelier_son.guards.facts.evidence import Evidence
from atelier_son.guards.facts.wording import ends_with, forms, is_listed, opens_with, tokens, value_of
from atelier_son.shop.catalogue import Product
from atelier_son.shop.options import COLOURS
from atelier_son.shop.text import words
from atelier_son.store.search.offers import group_of

_PROPER_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Ý]\w+|(?<=['’])[A-ZÀ-Ý]\w+")
_SHORT_NAME = re.compile(r"\bzq[a-j]+q\b")  # A number in letters, between two marks that no French word has.
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")
_COUNT = re.compile(r"(?<![\d,])(\d+)(?: \w{3,}s d[e'])?$")
_JOINING = {"de", "d'", "a", "en"}


@dataclass(frozen=True)
class Mention:
    """Some words that name products."""

    products: tuple[Product, ...]
    """All that they fit. None, for something that the shop does not sell."""
    count: int | None = None
    """The 2 of "2 casques"."""
    aside: bool = False
    """It is not what the clause is about: "moins cher que le Nova", "la housse du Nova"."""
    feature: bool = False
    """An aside that may only be describing what the clause is about: "il a une prise jack"."""


class Names:
    """The names of the products in play, as one piece of prose uses them."""

    def __init__(self, prose: str, evidence: Evidence) -> None:
        self._evidence = evidence
        self._names = {p: forms(evidence.plain(f"{p.sku} {p.label} {p.category}")) for p in evidence.products}
        self._spellings: dict[str, str] = {}
        self._references: dict[str, Product] = {}
        self.prose = self._shortened(prose)
        """With one word for each full name or reference, whose own commas and figures would be misread."""
        self._known = set().union(*self._names.values())
        described = set(words(" ".join(map(evidence.sheet, evidence.products))))
        self._strangers = set(words(" ".join(_PROPER_NAME.findall(self.prose)))) - described
        """Proper names that no product in play has: another brand, or a model that does not exist."""

    def spelled_out(self, text: str) -> str:
        return _SHORT_NAME.sub(lambda word: self._spellings.get(word[0], word[0]), text)

    def referenced_in(self, clause: str) -> tuple[Product, ...]:
        return tuple(self._references[word] for word in tokens(clause) if word in self._references)

    def mentions(self, clause: str, earlier: Sequence[Mention], about: Sequence[Mention]) -> Iterator[Mention]:
        """`earlier` are those of the sentence so far, and `about` is what the sentence before was about."""
        parts, seen, start = tokens(clause), list(earlier), 0
        while start < len(parts):
            end = self._end_of_name(parts, start)
            before, name = parts[:start], parts[start:end]
            if products := self._meant_by(name, before):
                counted = _COUNT.search(" ".join(before))
                aside = _is_aside(before, parts[end:], follows_a_name=bool(seen))
                mention = Mention(products, int(counted[1]) if counted else None, aside)
                if self._strangers.intersection(parts[end : end + 1]):  # A known name, then "Pro".
                    mention = replace(mention, products=())
                elif not mention.aside and self._is_feature(name, before, mention, seen or about):
                    mention = replace(mention, aside=True, feature=True)
                seen.append(mention)
                yield mention
            elif self._is_something_else(parts[start], before):
                yield Mention(())
            start = max(end, start + 1)

    def is_only_names(self, clause: str) -> bool:
        return all(forms(word) <= self._known or is_listed("beside_a_name", word) for word in tokens(clause))

    def narrowed(self, mentions: Sequence[Mention], clause: str) -> tuple[Mention, ...]:
        """Keeps the variants that the clause speaks of: "en bleu", "la taille M"."""
        return tuple(replace(mention, products=self._variants(mention.products, clause)) for mention in mentions)

    def _shortened(self, prose: str) -> str:
        written = {text for p in self._names for text in (p.label, p.name) if " " in text}
        written |= {p.sku for p in self._names if len(p.sku) > 4 or not p.sku.isdigit()}
        for text in sorted(written, key=len, reverse=True):
            if text.lower() in prose.lower():
                whole = rf"(?<![\w-]){re.escape(text)}(?![\w-])"
                prose = re.sub(whole, partial(self._short_name, text), prose, flags=re.IGNORECASE)
        return prose

    def _short_name(self, text: str, spelling: re.Match[str]) -> str:
        word = f"zq{str(len(self._spellings)).translate(_DIGITS_AS_LETTERS)}q"
        self._spellings[word] = spelling[0]
        for product, name in self._names.items():
            if text in (product.label, product.name, product.sku):
                name.add(word)
            if text == product.sku:
                self._references[word] = product
        return word

    def _end_of_name(self, parts: Sequence[str], start: int) -> int:
        """Where the longest run of words that one product's name holds ends."""
        end = start
        if len(parts[start]) > 2 and not is_listed("never_a_name", parts[start]) and value_of(parts[start]) is None:
            for index in range(start, len(parts)):
                if not self._fitting(parts[start : index + 1]):
                    break
                end = end if parts[index] in _JOINING else index + 1
        return end

    def _fitting(self, name: Sequence[str]) -> list[Product]:
        wanted = forms(" ".join(name)) - _JOINING
        return [product for product, known in self._names.items() if wanted and wanted <= known]

    def _meant_by(self, name: Sequence[str], before: Sequence[str]) -> tuple[Product, ...]:
        fitting = self._fitting(name)
        if any(word in self._spellings for word in name):
            return tuple(fitting)
        options = " ".join(f"{option} {value}" for product in fitting for option, value in product.options)
        if forms(" ".join(name)) - _JOINING <= forms(self._evidence.plain(options)):
            return ()  # "Le bleu" names no other product: it narrows the one spoken of.
        introduced = not before or is_listed("before_a_name", before[-1])
        if len(name) == 1 and (is_listed("same_product", name[0]) or not introduced):
            return ()
        if len(set(map(group_of, fitting))) > 1:  # A model's name means the product, not its case.
            preferred = set(map(group_of, self._evidence.named_in(" ".join(name))))
            fitting = [product for product in fitting if group_of(product) in preferred] or fitting
        return tuple(fitting)

    def _is_feature(self, name: list[str], before: list[str], mention: Mention, subjects: Sequence[Mention]) -> bool:
        if before and _opens_clause(before):
            return False
        described = {product for subject in subjects if not subject.aside for product in subject.products}
        descriptions = (self._evidence.plain(product.description) for product in described)
        return described.isdisjoint(mention.products) and any(" ".join(name) in text for text in descriptions)

    def _is_something_else(self, word: str, before: Sequence[str]) -> bool:
        """A clause that starts with "la platine", or speaks of "le Bose", has left the products in play."""
        if not (self._evidence.turn.sells and before and is_listed("determiners", before[-1])):
            return False
        is_generic = is_listed("same_product", word) or forms(word) <= self._known
        return word in self._strangers or (_opens_clause(before) and not is_generic)

    def _variants(self, products: tuple[Product, ...], clause: str) -> tuple[Product, ...]:
        families = {product.family for product in products if product.family}
        if not families:
            return products
        clause = re.sub(r"[\d,]+ €|\bl'", "", clause)  # Or they would be read as sizes.
        colours_and_sizes = (word for word in tokens(clause) if word in COLOURS or is_listed("sizes", word))
        if not forms(" ".join(colours_and_sizes)) <= self._known:
            return ()
        relatives = [product for product in self._names if product.family in families]
        choices = {choice for product in relatives for choice in product.options}
        said = {(option, value) for option, value in choices if forms(self._evidence.plain(value)) <= forms(clause)}
        # An option that the clause leaves out stays as it was: "le bleu en M…, et en L…".
        kept = {(option, value) for one in products for option, value in one.options if option not in dict(said)}
        variants = [product for product in relatives if (said | kept).issuperset(product.options)]
        return (*(product for product in products if not product.family), *variants) if variants else ()


def _opens_clause(before: Sequence[str]) -> bool:
    """Whether a noun that follows these words, the last of which is its article, is the subject of a verb."""
    return all(is_listed("links", word) for word in before[:-1]) or ends_with("new_subject", " ".join(before))


def _is_aside(before: Sequence[str], after: Sequence[str], *, follows_a_name: bool) -> bool:
    if opens_with("about_the_last", " ".join(after)):
        return False
    lead = " ".join(before)
    is_complement = follows_a_name and ends_with("complements", lead) and not any(map(value_of, before[-4:]))
    return is_complement or ends_with("comparisons", lead) or ends_with("its_reference", lead)
