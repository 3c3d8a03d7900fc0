"""Cutting a message into clauses, each of which makes one request at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from atelier_son.engine.language.lexicon import Cue, cue_words, cues_in, is_wording
from atelier_son.engine.language.tokens import Role, Token, words_of
from atelier_son.store.search.french import word_list

VERBS = ("add", "put", "take", "want", "remove", "replace", "set", "clear", "checkout", "ordering")
"""The families of cues that ask for a change."""
_DENIAL_REACH = 4
_STORY = 5
"""So many words before "je prends" are a clause of their own."""
_THINGS = (Role.PRODUCT, Role.OPTION, Role.NUMBER, Role.RANK, Role.ORDER, Role.PRICE)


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
        first_thing = next(
            (place for place, token in enumerate(self.tokens) if token.role in _THINGS), len(self.tokens)
        )
        if all(cue.start > first_thing for cue in found if cue.name == "not_that"):
            names.discard("not_that")  # "Une nappe qui ne craint pas les taches" rejects nothing.
        others = {cue.end - 1 for cue in found if cue.name == "the_other"}
        if all(cue.start in others for cue in found if cue.name == "more"):
            names -= {"more", "again"}  # "L'autre" is not "un autre".
        if self._denies(found):
            names.add("denied_verb")
        if Role.PRODUCT in names and "elsewhere" not in names:
            names.add("product_alone")
        words = (token for place, token in enumerate(self.tokens) if place not in self.idioms)
        if sum(token.role is Role.WORD and not is_wording(token.text) for token in words) > 1:
            names.add("other_words")
        return frozenset(names)

    def _denies(self, found: Sequence[Cue]) -> bool:
        harmless = {place for cue in found if cue.name == "no_denial" for place in range(cue.start, cue.end)}
        denials = [cue.start for cue in found if cue.name == "denial" and cue.start not in harmless]
        for verb in (cue for cue in found if cue.name in VERBS):
            for place in denials:
                between = self.shapes[verb.end : place] if place > verb.start else self.shapes[place + 1 : verb.start]
                if len(between) <= _DENIAL_REACH and all(word in cue_words("within_denial") for word in between):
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
        thing = next((index for index, token in enumerate(self.tokens) if token.role in _THINGS), len(shapes))
        thing = min([thing, *(cue.start for cue in self.found if cue.name == "share")])  # "Et un pour mon père".
        tail = next((index for index in range(thing, len(shapes)) if shapes[index] in cue_words("tail")), None)
        if tail and (
            self.question or not self.cues.isdisjoint({"asking", "imperative", "defect", "bought", "tempted"})
        ):
            tail = None
        words = [token.text for token in self.tokens[:tail] if token.role is Role.WORD]
        points = thing < len(shapes) or not self.cues.isdisjoint(
            {"pointing", "superlative", "one", "every", "limit", "rest", "double", "half", "same_option"}
        )
        return points and all(map(_is_verbless, words))

    @property
    def opens_with_count(self) -> bool:
        """It starts as an order does, "avec deux {produit}…", and has no common verb."""
        lead = list(takewhile(lambda token: token.role is not Role.PRODUCT, self.tokens))
        counts = any(token.role is Role.NUMBER or token.text in ("un", "une") for token in lead)
        is_plain = all(token.role is Role.NUMBER or _is_verbless(token.text) for token in lead)
        return counts and is_plain and len(lead) < len(self.tokens) and cue_words("finite").isdisjoint(self.words)

    @property
    def is_heading(self) -> bool:
        """It only names a subject, as "les retours" does in "les retours, c'est gratuit ?"."""
        if self.tokens[0].text in ("a", "au") and "instead_of" in Clause(self.tokens[:4]).cues:
            return self.cues.isdisjoint({"add", "put", "take", "want"})
        words = [token.shape for token in self.tokens]
        words = words[1:] if words[0] in ("et", "mais") and len(words) > 1 else words
        articles = {*cue_words("definite"), *cue_words("possessive")}
        if words[0] in ("pour", "concernant", "sur", "niveau", "avec"):
            words, articles = words[1:], articles | cue_words("indefinite")
        is_noun_phrase = bool(words) and words[0] in articles
        return is_noun_phrase and (
            len(words) == 2
            or words[1:] == ["service", "client"]
            or (len(words) == 4 and words[2] in cue_words("joining"))
        )

    def __add__(self, other: "Clause") -> "Clause":
        link = (
            Token(other.link, Role.PAUSE if other.link == "," else Role.WORD) if other.link else Token(",", Role.PAUSE)
        )
        return Clause((*self.tokens, link, *other.tokens), self.link, other.question or self.question)


def _is_verbless(word: str) -> bool:
    return any(word in cue_words(name) for name in ("filler", "quality", "counter")) or word in word_list("packaging")


def sentences(tokens: Sequence[Token]) -> Iterator[list[Clause]]:
    start = 0
    for index, token in enumerate([*tokens, Token(".", Role.STOP)]):
        if token.role in (Role.STOP, Role.ASK):
            if clauses := list(_clauses(tokens[start:index], question=token.role is Role.ASK)):
                yield clauses
            start = index + 1


def _clauses(tokens: Sequence[Token], *, question: bool) -> Iterator[Clause]:
    """A courtesy stays with the clause before it, and the question mark goes to the last clause."""
    pieces: list[tuple[str, list[Token]]] = []
    for link, piece in _pieces(tokens):
        resumes = (
            bool(pieces and piece)
            and pieces[-1][1][-1].text == "svp"
            and link == ","
            and piece[0].text in cue_words("definite")
        )
        if pieces and (_is_courtesy(piece) or (resumes and not any(token.role in _THINGS for token in pieces[-1][1]))):
            pieces[-1][1].extend(piece)
        elif piece:
            pieces.append((link if pieces else "", piece))
    for index, (link, piece) in enumerate(pieces, start=1):
        yield Clause(tuple(piece), link, question and index == len(pieces))


def _is_courtesy(piece: Sequence[Token]) -> bool:
    return all(token.text in cue_words("courtesy") for token in piece)


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[str, list[Token]]]:
    shapes = [token.shape for token in tokens]
    openings = {cue.start for cue in cues_in(shapes) if cue.name == "opening" and cue.start < len(shapes) - 1}
    conditions = {cue.start for cue in cues_in(shapes) if cue.name == "condition"}
    choices = {cue.start for cue in cues_in(shapes) if cue.name == "first_person_choice"}
    link, piece = "", list[Token]()
    for index, token in enumerate(tokens):
        if not piece and link and (token.text == "et" or token.text in cue_words("link")):
            link = token.text
            continue
        if not piece and link and shapes[index : index + 2] == ["ou", "plutot"] and Role.NUMBER in shapes[index:]:
            continue  # "Un, ou plutôt deux" leaves no choice.
        if token.role is Role.PAUSE or (piece and _is_link(shapes, index, piece)):
            yield link, piece
            link, piece = token.text, []
            continue
        ends_story = index in choices and len(piece) >= _STORY and piece[-1].text not in cue_words("leading")
        if (
            (index in openings and _is_complete(piece))
            or (ends_story and piece[0].text != "si")
            or (index in conditions and _has_verb_of_change(piece))
        ):
            yield link, piece
            link, piece = ",", []
        piece.append(token)
    yield link, piece


def _is_link(shapes: Sequence[str], index: int, piece: Sequence[Token]) -> bool:
    word, following = shapes[index], shapes[index + 1 : index + 3]
    if word != "et" and _is_bare_verb(piece):  # "Ajoutez-moi ensuite deux câbles" is one clause.
        return False
    if word == "et":
        shares_verb = (
            piece[0].text == "combien" and piece[-1].role is Role.PRODUCT and following[:1] in (["de"], ["d'"])
        )
        return not shares_verb and "entre" not in (token.text for token in piece[-8:])
    if word == "donc":  # "Ajoutez donc un câble" is one clause.
        return bool(following) and (
            following[0] in cue_words("finite") or any(cue.name == "imperative" for cue in cues_in(following))
        )
    if word == "plus" and following and following[0] in ("commande", "commander", "valider", "je", "on"):
        return piece[-1].role in _THINGS
    if word in ("avec", "plus"):  # "Un casque avec deux câbles" is a list; "un casque avec un micro" is not.
        counted = bool(following) and following[0] in (Role.NUMBER, *cue_words("indefinite"), *cue_words("definite"))
        counted |= word == "plus" or following[:1] in (["sa"], ["son"], ["ses"])
        is_packed = following[1:] and _is_verbless(following[1]) and Role.PRODUCT in shapes[index + 3 : index + 5]
        has_object = piece[-1].role in _THINGS or (
            len(piece) > 1 and any(token.text in ("le", "la", "les") for token in piece[-2:])
        )
        return counted and (Role.PRODUCT in following or bool(is_packed)) and has_object
    return word in cue_words("link")


def _is_bare_verb(piece: Sequence[Token]) -> bool:
    verb, *others = (token.text for token in piece[:3])
    return all(word in ("moi", "nous", "y") for word in others) and any(
        cue.name == "imperative" for cue in cues_in([verb])
    )


def _is_complete(piece: Sequence[Token]) -> bool:
    """Whether a new request may start here although no punctuation says so."""
    if (
        not piece
        or piece[-1].text in cue_words("leading")
        or piece[0].text in ("combien", "quel", "quelle", "quels", "quelles")
    ):
        return False
    return any(token.role in _THINGS or token.text in cue_words("shop") or token.text == "tout" for token in piece)


def _has_verb_of_change(piece: Sequence[Token]) -> bool:
    cues = Clause(tuple(piece)).cues
    return not cues.isdisjoint({"imperative", "choosing"}) and "knowing" not in cues
