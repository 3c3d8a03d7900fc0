"""Cutting a message into sentences and clauses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from atelier_son.engine.language.clauses import THINGS, Clause, is_verbless
from atelier_son.engine.language.lexicon import cues_in, word_class
from atelier_son.engine.language.tokens import Role, Token

_STORY = 5
"""So many words before "je prends" are a clause of their own."""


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
            and piece[0].text in word_class("definite")
        )
        if pieces and (_is_courtesy(piece) or (resumes and not any(token.role in THINGS for token in pieces[-1][1]))):
            pieces[-1][1].extend(piece)
        elif piece:
            pieces.append((link if pieces else "", piece))
    for index, (link, piece) in enumerate(pieces, start=1):
        yield Clause(tuple(piece), link, question and index == len(pieces))


def _is_courtesy(piece: Sequence[Token]) -> bool:
    return all(token.text in word_class("courtesy") for token in piece)


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[str, list[Token]]]:
    shapes = [token.shape for token in tokens]
    starting = defaultdict[int, set[str]](set)
    for cue in cues_in(shapes):
        if cue.name != "opening" or cue.start < len(shapes) - 1:  # A last "ajouté" opens nothing.
            starting[cue.start].add(cue.name)
    link, piece = "", list[Token]()
    for index, token in enumerate(tokens):
        if not piece and link and (token.text == "et" or token.text in word_class("link")):
            link = token.text
            continue
        if not piece and link and shapes[index : index + 2] == ["ou", "plutot"] and Role.NUMBER in shapes[index:]:
            continue  # "Un, ou plutôt deux" leaves no choice.
        if token.role is Role.PAUSE or (piece and _is_link(shapes, index, piece)):
            yield link, piece
            link, piece = token.text, []
            continue
        ends_list = "condition" in starting[index] and _ends_order(tokens[:index], link, piece)
        if piece and (ends_list or _starts_request(starting[index], piece)):
            yield link, piece
            link, piece = ",", []
        piece.append(token)
    yield link, piece


def _starts_request(starting: set[str], piece: Sequence[Token]) -> bool:
    """Whether cues `starting` right after `piece` open a new request, although no punctuation says so."""
    if "condition" in starting and _has_verb_of_change(piece):
        return True
    if piece[-1].text in word_class("leading"):
        return False
    if "first_person_choice" in starting and len(piece) >= _STORY and piece[0].text != "si":
        return True
    return "opening" in starting and _is_complete(piece)


def _ends_order(so_far: Sequence[Token], link: str, piece: Sequence[Token]) -> bool:
    """Whether `piece` is the last item of an order, as in "ajoutez un pull et un bonnet"."""
    return link == "et" and bool(piece) and Clause(tuple(piece)).is_fragment and _has_verb_of_change(so_far)


def _is_link(shapes: Sequence[str], index: int, piece: Sequence[Token]) -> bool:
    word, following = shapes[index], shapes[index + 1 : index + 5]
    next_word = "".join(following[:1])
    if word == "et":  # "Combien de pulls et de gilets" and "entre le pull et le gilet" are one clause.
        shares_verb = piece[0].text == "combien" and piece[-1].role is Role.PRODUCT and next_word in ("de", "d'")
        return not shares_verb and "entre" not in (token.text for token in piece[-8:])
    if _is_bare_verb(piece):  # So is "ajoutez-moi ensuite deux câbles".
        return False
    if word == "donc":
        return next_word in word_class("finite") or _has_imperative(following[:2])
    if word == "plus" and next_word in ("commande", "commander", "valider", "je", "on"):
        return piece[-1].role in THINGS
    if word in ("avec", "plus"):
        is_counted = word == "plus" or next_word in {Role.NUMBER, "sa", "son", "ses"} | _articles()
        return is_counted and _lists_another(following, piece)
    return word in word_class("link")


def _articles() -> frozenset[str]:
    return word_class("indefinite") | word_class("definite")


def _lists_another(following: Sequence[str], piece: Sequence[Token]) -> bool:
    """ "Un casque avec deux câbles" is a list; "un casque avec un micro" is not."""
    is_packed = len(following) > 1 and is_verbless(following[1]) and Role.PRODUCT in following[2:]
    has_pronoun = len(piece) > 1 and any(token.text in ("le", "la", "les") for token in piece[-2:])
    return (Role.PRODUCT in following[:2] or is_packed) and (piece[-1].role in THINGS or has_pronoun)


def _is_bare_verb(piece: Sequence[Token]) -> bool:
    verb, *others = (token.text for token in piece[:3])
    return all(word in ("moi", "nous", "y") for word in others) and _has_imperative([verb])


def _has_imperative(words: Sequence[str]) -> bool:
    return any(cue.name == "imperative" for cue in cues_in(words))


def _is_complete(piece: Sequence[Token]) -> bool:
    if piece[0].text in ("combien", "quel", "quelle", "quels", "quelles"):
        return False
    return any(token.role in THINGS or token.text in word_class("shop") or token.text == "tout" for token in piece)


def _has_verb_of_change(piece: Sequence[Token]) -> bool:
    cues = Clause(tuple(piece)).cues
    return not cues.isdisjoint({"imperative", "choosing"}) and "knowing" not in cues
