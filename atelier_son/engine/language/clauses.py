"""A clause makes one request at most."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from atelier_son.engine.language.lexicon import Cue, cues_in, is_wording, word_class
from atelier_son.engine.language.tokens import Role, Token, words_of
from atelier_son.store.search.french import word_list

VERBS = ("add", "put", "take", "want", "remove", "replace", "set", "clear", "checkout", "ordering")
"""The families of cues that ask for a change."""
_DENIAL_REACH = 4
THINGS = (Role.PRODUCT, Role.OPTION, Role.NUMBER, Role.RANK, Role.ORDER, Role.PRICE)


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    link: str = ""
    """The word or comma that ties it to the clause before. Empty at the start of a sentence."""
    question: bool = False

    @cached_property
    def shapes(self) -> list[str]:
        return [token.shape for token in self.tokens] + ["?"] * self.question

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.tokens)

    @cached_property
    def found(self) -> tuple[Cue, ...]:
        return cues_in(self.shapes)

    @cached_property
    def idioms(self) -> set[int]:
        """The places of the words that belong to a cue, as "affaire" does in "fera l'affaire"."""
        return {place for cue in self.found if cue.name != "elsewhere" for place in range(cue.start, cue.end)}

    @cached_property
    def cues(self) -> frozenset[str]:
        """Its families of cues and its masks, with three more that no list of wordings could give."""
        found = self.found
        names = {cue.name for cue in found} | {shape for shape in self.shapes if shape[0] in "{?"}
        first_thing = next((place for place, token in enumerate(self.tokens) if token.role in THINGS), len(self.tokens))
        if all(cue.start > first_thing for cue in found if cue.name == "not_that"):
            names.discard("not_that")  # "Une nappe qui ne craint pas les taches" rejects nothing.
        others = {cue.end - 1 for cue in found if cue.name == "the_other"}
        if all(cue.start in others for cue in found if cue.name == "more"):
            names -= {"more", "again"}  # "L'autre" is not "un autre".
        if all(self._is_adverb(cue.end - 1) for cue in found if cue.name == "everything"):
            names.discard("everything")
        if self._denies(found):
            names.add("denied_verb")
        if Role.PRODUCT in names and "elsewhere" not in names:
            names.add("product_alone")
        words = (token for place, token in enumerate(self.tokens) if place not in self.idioms)
        if sum(token.role is Role.WORD and not is_wording(token.text) for token in words) > 1:
            names.add("other_words")
        return frozenset(names)

    def _is_adverb(self, place: int) -> bool:
        """Whether a "tout" counts nothing, as in "tout de suite", "plus du tout" and "ce sera tout"."""
        is_set_phrase = any(cue.name == "closing" and cue.start < place < cue.end for cue in self.found)
        before, after = self.shapes[place - 1 : place], self.shapes[place + 1 : place + 4]
        is_time = after[:2] == ["de", "suite"] or after[:2] == ["a", "l'"]
        return self.shapes[place] == "tout" and (is_set_phrase or is_time or before == ["du"])

    def _denies(self, found: Sequence[Cue]) -> bool:
        harmless = {place for cue in found if cue.name == "no_denial" for place in range(cue.start, cue.end)}
        denials = [cue.start for cue in found if cue.name == "denial" and cue.start not in harmless]
        for verb in (cue for cue in found if cue.name in VERBS):
            for place in denials:
                between = self.shapes[verb.end : place] if place > verb.start else self.shapes[place + 1 : verb.start]
                if len(between) <= _DENIAL_REACH and all(word in word_class("within_denial") for word in between):
                    return True
        return False

    def has(self, *roles: Role) -> bool:
        return any(token.role in roles for token in self.tokens)

    @cached_property
    def is_fragment(self) -> bool:
        """It points at something, perhaps says what for, and does not say what to do with it."""
        shapes = [token.shape for token in self.tokens]
        if shapes[:2] == ["une", "seconde"] and shapes[2:] in ([], ["svp"]):
            return False
        thing = next((index for index, token in enumerate(self.tokens) if token.role in THINGS), len(shapes))
        thing = min([thing, *(cue.start for cue in self.found if cue.name == "share")])  # "Et un pour mon père".
        tail = next((index for index in range(thing, len(shapes)) if shapes[index] in word_class("tail")), None)
        if tail and (
            self.question or not self.cues.isdisjoint({"asking", "imperative", "defect", "bought", "tempted"})
        ):
            tail = None
        words = [token.text for token in self.tokens[:tail] if token.role is Role.WORD]
        points = thing < len(shapes) or not self.cues.isdisjoint(
            {"pointing", "superlative", "one", "every", "limit", "rest", "double", "half", "same_option"}
        )
        return points and all(map(is_verbless, words))

    @property
    def opens_with_count(self) -> bool:
        """It starts as an order does, "avec deux {produit}…", and has no common verb."""
        lead = list(takewhile(lambda token: token.role is not Role.PRODUCT, self.tokens))
        counts = any(token.role is Role.NUMBER or token.text in ("un", "une") for token in lead)
        is_plain = all(token.role is Role.NUMBER or is_verbless(token.text) for token in lead)
        return counts and is_plain and len(lead) < len(self.tokens) and word_class("finite").isdisjoint(self.words)

    @property
    def is_heading(self) -> bool:
        """It only names a subject, as "les retours" does in "les retours, c'est gratuit ?"."""
        if self.tokens[0].text in ("a", "au") and "instead_of" in Clause(self.tokens[:4]).cues:
            return self.cues.isdisjoint({"add", "put", "take", "want"})
        words = [token.shape for token in self.tokens]
        words = words[1:] if words[0] in ("et", "mais") and len(words) > 1 else words
        articles = {*word_class("definite"), *word_class("possessive")}
        if words[0] in ("pour", "concernant", "sur", "niveau", "avec"):
            words, articles = words[1:], articles | word_class("indefinite")
        is_noun_phrase = bool(words) and words[0] in articles
        return is_noun_phrase and (
            len(words) == 2
            or words[1:] == ["service", "client"]
            or (len(words) == 4 and words[2] in word_class("joining"))
        )

    def __add__(self, other: "Clause") -> "Clause":
        link = (
            Token(other.link, Role.PAUSE if other.link == "," else Role.WORD) if other.link else Token(",", Role.PAUSE)
        )
        return Clause((*self.tokens, link, *other.tokens), self.link, other.question or self.question)


def is_verbless(word: str) -> bool:
    return any(word in word_class(name) for name in ("filler", "quality", "counter")) or word in word_list("packaging")
