"""Cutting prose into sentences and clauses, and working out which products each is about, and in what mood.

A true price on the wrong product is a lie. So where a clause could be about several products it is about them all,
and where it names something unknown it is about none: either way, a doubt fails the check.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from atelier_son.guards.facts.evidence import Evidence, sources_of
from atelier_son.guards.facts.names import Mention, Names
from atelier_son.guards.facts.wording import ends_with, is_listed, listed, opens_with, says, source, spoken, tokens
from atelier_son.shop.catalogue import Product
from atelier_son.store.search.offers import group_of

_SENTENCE_END = re.compile(r"(?<=[.!?…])(?<![Rr]éf\.)(?<!^\d\.)\s+|\n+", re.MULTILINE)
_CONJUNCTION = r"(?<=€) (?:et|ou) (?=\D)| (?:mais|tandis que|alors que|contre|soit|car|donc) "
_CLAUSE_BREAK = re.compile(rf"(,(?!\d)|(?<!\d),|[;:()]| -+ |{_CONJUNCTION})")
_PAUSE = re.compile(r",(?!\d)|[;:()]|\.(?=[a-z])| -+ ")

Mentions = tuple[Mention, ...]


class Mood(Enum):
    STATEMENT = auto()
    OFFER = auto()  # Or a question, or a supposition.
    REFUSAL = auto()


@dataclass(frozen=True)
class Clause:
    text: str
    sentence: str
    mentions: Mentions
    about: Mentions
    """Its own main mentions, or else those that it goes on speaking of."""
    referenced: tuple[Product, ...]
    """Those whose reference it gives."""

    @property
    def named(self) -> list[Product]:
        return [product for mention in self.mentions for product in mention.products]

    @property
    def products(self) -> list[Product]:
        return [product for mention in self.about for product in mention.products]

    def holds(self, test: Callable[[Product], bool]) -> bool:
        """Whether `test` is true of all that the clause is about."""
        return all(mention.products for mention in self.about) and all(map(test, self.products))

    def holds_for_a_variant(self, test: Callable[[Product], bool]) -> bool:
        passing = {group_of(product) for product in self.products if test(product)}
        return self.holds(lambda product: group_of(product) in passing)


@dataclass(frozen=True)
class Sentence:
    original: str
    written: str
    """With a short word for each product's full name or reference."""
    text: str
    """The same, in the spelling of `wording.plain`."""
    clauses: tuple[Clause, ...]

    @property
    def products(self) -> list[Product]:
        return list(dict.fromkeys(product for clause in self.clauses for product in clause.products))

    @property
    def names_a_product(self) -> bool:
        return any(clause.named for clause in self.clauses)


def read(prose: str, evidence: Evidence) -> Iterator[Sentence]:
    names = Names(prose, evidence)
    about: Mentions = (Mention(tuple(evidence.last_spoken_of)),)
    for written in filter(str.strip, _SENTENCE_END.split(names.prose)):
        text = evidence.plain(written)
        clauses = tuple(_clauses(text, about, names))
        # "Étanche : la pluie ne lui fait rien" is a feature of the product, and does not move on to the rain.
        is_a_feature = sources_of(text.partition(":")[0], map(evidence.sheet, about[0].products), share=1)
        about = clauses[-1].about if clauses and (clauses[-1].products or not is_a_feature) else about
        yield Sentence(names.spelled_out(written), written, text, clauses)


def _clauses(sentence: str, about: Mentions, names: Names) -> Iterator[Clause]:
    """`about` is what the sentence before was about. It holds until a clause names something else."""
    pieces = ["", *_CLAUSE_BREAK.split(sentence)]
    breaks, texts = pieces[::2], pieces[1::2]
    found: list[Mentions] = []
    for text in texts:
        found.append(tuple(names.mentions(text, list(chain(*found)), about)))
    mains = [tuple(mention for mention in mentions if not mention.aside) for mentions in found]
    if opens_with("figure_first", sentence):  # "À 49 €, le casque est…"
        about = next(filter(None, mains[:2]), about)
    just_named: Mentions = ()
    awaiting_verb: Mentions = ()
    previous = texts[0]
    for opening, text, mentions, main in zip(breaks, texts, found, mains, strict=True):
        if opening == "(" and just_named:  # What is in brackets belongs to the name before: "le pull (PUL-02)".
            yield Clause(text, sentence, mentions, names.narrowed(just_named, text), names.referenced_in(text))
        elif tokens(text):
            if not main and opens_with("about_the_last", text):
                about = tuple(dict.fromkeys([*about, *just_named]))
            text = previous = previous if ends_with("likewise", text) else text  # "…, et le pull aussi."
            about = names.narrowed((*awaiting_verb, *main) if main else about, text)
            yield Clause(text, sentence, mentions, about, names.referenced_in(text))
            just_named = mentions[-1:]
            # "Le pull, comme le gilet, coûte…" is about both.
            awaiting_verb = about if main and names.is_only_names(text) else ()


def moods(sentence: str) -> Iterator[tuple[str, Mood]]:
    """Each clause and its mood: "je peux vous aider, et j'ai ajouté le casque" is an offer, then a statement."""
    pieces = [listed("clause_starts").split(text) for piece in _PAUSE.split(sentence) if (text := spoken(piece))]
    clauses = [re.sub(rf"^(?:{source('links')} )+", "", text.strip()) for piece in pieces for text in piece]
    # A question mark only reaches back to the last pause: "c'est commandé, autre chose ?"
    question = len(clauses) - len(pieces[-1]) if pieces and re.search(r"\?\W*$", sentence) else None
    conditions = [is_listed("conditions", text) for text in clauses]
    mood = Mood.STATEMENT
    for index, text in enumerate(clauses):
        conditional = (index > 0 and conditions[index - 1]) or (index == len(clauses) - 2 and conditions[-1])
        if opens_with("refusals", text) and not says("twists", text):
            mood = Mood.REFUSAL
        elif opens_with("offers", text) or index == question or conditional:
            mood = Mood.OFFER
        elif not opens_with("next_item", text):
            mood = Mood.STATEMENT
        yield text, mood
