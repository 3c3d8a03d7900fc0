"""A query, read as the things that it asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from atelier_son.store.search.french import (
    Phrase,
    is_empty,
    is_number,
    replacements,
    respell,
    stem,
    stem_list,
    word_list,
)
from atelier_son.store.search.index import KIND
from atelier_son.store.search.thesaurus import Thesaurus, is_set_phrase, need_of

_LONGEST = 4
_DISAGREES = "deplait"
"""What `turns.txt` makes of a dislike that follows its object: "la laine me gratte"."""
_INFINITIVE = ("er", "ir", "re")
_MOST_TERMS = 24
_ARTICLES = ("un", "une", "des", "le", "la", "les", "l'")
_BEFORE_VERB = ("pour", "y", "le", "la", "les", "l'", "me", "m'")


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
        if not self.faint:
            return self
        return replace(self, hints=tuple(hint for hint in self.hints if hint not in self.faint), faint=())

    @property
    def is_need(self) -> bool:
        return bool(need_of(self.spellings[0]))

    @property
    def is_verb(self) -> bool:
        return self.text.endswith(_INFINITIVE) and self.spellings[0][0] not in stem_list("nouns")

    @property
    def is_measure(self) -> bool:
        return is_number(self.text) or self.text in word_list("units")

    @property
    def is_colour(self) -> bool:
        return self.spellings[0][0] in stem_list("colours")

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
    plain: list[str] = []
    for word in respell(words, replacements("turns"), longest=_LONGEST):
        if word != _DISAGREES:
            plain.append(word)
        elif named := [place for place, before in enumerate(plain) if not is_empty(before)]:
            plain.insert(named[-1], "sauf")
    return plain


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
    has_object = bool(need_of((stem(words[index]),))) and (following in _ARTICLES or is_number(following))
    return words[index].endswith(_INFINITIVE) and (follows_pour or has_object)


def phrase_length(words: Sequence[str], start: int, thesaurus: Thesaurus) -> int:
    """How many words from `start` make one entry of the thesaurus, such as "sac à dos"."""
    for end in range(min(start + _LONGEST, len(words)), start + 1, -1):
        if not is_empty(words[start]) and not is_empty(words[end - 1]):
            key = key_of(words[start:end])
            if key in thesaurus or is_set_phrase(key):
                return end - start
    return 1


def key_of(words: Sequence[str]) -> Phrase:
    return tuple(stem(word) for word in words if not is_empty(word))
