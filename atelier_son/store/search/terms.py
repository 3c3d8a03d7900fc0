"""A query, read as the things that it asks for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from atelier_son.store.search.french import (
    Phrase,
    is_empty,
    is_number,
    replacements,
    respell,
    stem,
    stem_list,
    stems,
    word_list,
    word_table,
)
from atelier_son.store.search.index import KIND

_LONGEST = 4
_MOST_TERMS = 24
_ARTICLES = ("un", "une", "des", "le", "la", "les", "l'")
_BEFORE_VERB = ("pour", "y", "le", "la", "les", "l'", "me", "m'")

Thesaurus = Mapping[Phrase, tuple[Phrase, ...]]


@dataclass(frozen=True)
class Term:
    """One word or set phrase of a query."""

    text: str
    spellings: tuple[Phrase, ...]
    """The stems that name it in this catalogue: its own, a synonym's, or those of the word that was meant."""
    hints: tuple[Phrase, ...] = ()
    """What a description that fits may say instead: "étanche" for "douche"."""
    faint: tuple[Phrase, ...] = ()
    """Those of the hints that only suggest a fit: "léger" for "chaleur"."""
    field: str = ""
    """The best place where the catalogue has it, if any."""
    mended: bool = False
    """It was taken for a typo."""
    guessed: bool = False
    """It was mended, but might well be another word."""
    context: bool = False
    """It says what the product is for ("pour mon casque"), not what it is."""
    unwanted: bool = False
    trait: bool = False
    """It is a quality that other products have too ("sans fil"), even if one has it in its name."""

    @property
    def firm(self) -> "Term":
        """Without its faint hints."""
        return replace(self, hints=tuple(hint for hint in self.hints if hint not in self.faint), faint=())

    @property
    def is_vague(self) -> bool:
        """It is "cadeau" or "appareil", in a catalogue that has no such kind of product."""
        return self.field != KIND and self.spellings[0][0] in stem_list("vague")

    @property
    def is_audience(self) -> bool:
        """It is "femme", in a catalogue whose names say so."""
        return bool(self.field) and self.text in word_list("audiences")


@dataclass(frozen=True)
class Wording:
    words: Phrase
    context: bool
    unwanted: bool


def wordings(words: Sequence[str], thesaurus: Thesaurus) -> list[Wording]:
    """The words of a query that may tell products apart, set phrases kept whole."""
    return list(dict.fromkeys(_wordings(reworded(words), thesaurus)))[:_MOST_TERMS]


def reworded(words: Sequence[str]) -> list[str]:
    """`words`, with each turn of phrase put plainly: who is "trop chaud" speaks of "chaleur"."""
    return respell(words, replacements("turns"), longest=_LONGEST)


def _wordings(words: Sequence[str], thesaurus: Thesaurus) -> Iterator[Wording]:
    context = unwanted = False
    start = 0
    while start < len(words):
        word, length = words[start], phrase_length(words, start, thesaurus)
        if word in word_list("context") or word in word_list("exclusion"):
            context, unwanted = word in word_list("context"), word in word_list("exclusion")
        elif word in ("que", "qu'") and start and words[start - 1] in ("autre", "autres"):
            context, unwanted = False, True
        elif not is_empty(word):
            yield Wording(tuple(words[start : start + length]), context, unwanted)
            # After a verb, the purpose goes on: "pour accrocher une enceinte".
            precedes_noun = is_number(word) or word in word_list("before_noun")
            context, unwanted = (context if precedes_noun else _is_purpose(words, start, context=context)), False
        start += length


def _is_purpose(words: Sequence[str], index: int, *, context: bool) -> bool:
    follows_pour = context and words[index - 1] in _BEFORE_VERB
    following = "".join(words[index + 1 : index + 2])
    has_object = (stem(words[index]),) in needs() and (following in _ARTICLES or is_number(following))
    return words[index].endswith(("er", "ir", "re")) and (follows_pour or has_object)


def phrase_length(words: Sequence[str], start: int, thesaurus: Thesaurus) -> int:
    """How many words from `start` make one entry of the thesaurus, such as "sac à dos"."""
    for end in range(min(start + _LONGEST, len(words)), start + 1, -1):
        if not is_empty(words[start]) and not is_empty(words[end - 1]):
            key = key_of(words[start:end])
            if key in thesaurus or key in everyday_synonyms() or key in needs():
                return end - start
    return 1


def key_of(words: Sequence[str]) -> Phrase:
    return tuple(stem(word) for word in words if not is_empty(word))


def thesaurus_of(groups: Mapping[str, Sequence[str]]) -> Thesaurus:
    """A shop's synonyms, which hold both ways."""
    return _linked([([word, *others], []) for word, others in groups.items()])


@cache
def everyday_synonyms() -> Thesaurus:
    return _linked(list(word_table("synonyms")))


@cache
def needs() -> Thesaurus:
    return _linked(list(word_table("needs")))


@cache
def faint_needs() -> Thesaurus:
    lines = ((left, [hint for hint in right if hint[0] == "~"]) for left, right in word_table("needs"))
    return _linked([(left, faint) for left, faint in lines if faint])


@cache
def attributes() -> Thesaurus:
    return _linked([(asked, [*asked, *told]) for asked, told in word_table("attributes")])


def _linked(lines: list[tuple[list[str], list[str]]]) -> Thesaurus:
    """`a, b: c` leads from a and b to c. With no right side, each word leads to the others."""
    links: dict[Phrase, tuple[Phrase, ...]] = {}
    for left, right in lines:
        sources = [phrase for phrase in map(stems, left) if phrase]
        targets = [phrase for phrase in map(stems, right) if phrase] or sources
        for source in sources:
            links[source] = (*links.get(source, ()), *(target for target in targets if target != source))
    return links
