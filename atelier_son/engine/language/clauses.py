"""Cutting a message into clauses, each of which makes one request at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from atelier_son.engine.language.lexicon import cue_words, cues_in
from atelier_son.engine.language.tokens import Role, Token, words_of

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
    def cues(self) -> frozenset[str]:
        return frozenset(cue.name for cue in cues_in([token.shape for token in self.tokens]))

    def has(self, *roles: Role) -> bool:
        return any(token.role in roles for token in self.tokens)

    @property
    def is_fragment(self) -> bool:
        """It points at something, and does not say what to do with it."""
        words = [token.text for token in self.tokens if token.role is Role.WORD]
        points = self.has(*_THINGS) or bool(self.cues & {"pointing", "superlative", "one", "every"})
        return points and all(word in cue_words("filler") for word in words)

    def __add__(self, other: "Clause") -> "Clause":
        link = (
            Token(other.link, Role.PAUSE if other.link == "," else Role.WORD) if other.link else Token(",", Role.PAUSE)
        )
        return Clause((*self.tokens, link, *other.tokens), self.link, other.question or self.question)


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
        if pieces and _is_courtesy(piece):
            pieces[-1][1].extend(piece)
        elif piece:
            pieces.append((link if pieces else "", piece))
    for index, (link, piece) in enumerate(pieces, start=1):
        yield Clause(tuple(piece), link, question and index == len(pieces))


def _is_courtesy(piece: Sequence[Token]) -> bool:
    return all(token.text in cue_words("courtesy") for token in piece)


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[str, list[Token]]]:
    shapes = [token.shape for token in tokens]
    openings = {cue.start for cue in cues_in(shapes) if cue.name == "opening"}
    link, piece = "", list[Token]()
    for index, token in enumerate(tokens):
        if not piece and link and (token.text == "et" or token.text in cue_words("link")):
            link = token.text
            continue
        if token.role is Role.PAUSE or (piece and _is_link(shapes, index, piece)):
            yield link, piece
            link, piece = token.text, []
            continue
        if index in openings and _is_complete(piece):
            yield link, piece
            link, piece = ",", []
        piece.append(token)
    yield link, piece


def _is_link(shapes: Sequence[str], index: int, piece: Sequence[Token]) -> bool:
    word, following = shapes[index], shapes[index + 1 : index + 3]
    if word == "et":
        return "entre" not in (token.text for token in piece[-8:])
    if word in ("avec", "plus"):  # "Un casque avec deux câbles" is a list; "un casque avec un micro" is not.
        counted = bool(following) and following[0] in (Role.NUMBER, *cue_words("indefinite"), *cue_words("definite"))
        counted |= word == "plus"
        return counted and Role.PRODUCT in following and piece[-1].role in _THINGS
    return word in cue_words("link")


def _is_complete(piece: Sequence[Token]) -> bool:
    """Whether a new request may start here although no punctuation says so."""
    if not piece or piece[-1].text in cue_words("leading") or "si" in (token.text for token in piece):
        return False
    return any(token.role in _THINGS or token.text in cue_words("shop") or token.text == "tout" for token in piece)
