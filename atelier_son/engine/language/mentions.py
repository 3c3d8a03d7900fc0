"""The things that a clause speaks of, each with its quantity and options."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from atelier_son.engine.language.classifier import is_common
from atelier_son.engine.language.clauses import VERBS, Clause
from atelier_son.engine.language.lexicon import cues_in, is_wording, ranks, word_class
from atelier_son.engine.language.tagging import SMALLEST_SIZE
from atelier_son.engine.language.tokens import Role, Token, token_at
from atelier_son.store.search.french import stem, stem_list

_RELATIVE_REACH = 5


class Link(StrEnum):
    """How a mention stands to the one before. `cues.txt` lists the words for each."""

    AND = auto()
    OR = auto()
    BY = auto()
    """It replaces the one before."""
    INSTEAD_OF = auto()
    FOR = auto()
    """It says what the one before is for."""
    EXCEPT = auto()


_LINKS = frozenset(Link)


@dataclass
class Mention:
    link: Link = Link.AND
    name: list[str] = field(default_factory=list)
    """Words that the catalogue has in its names."""
    qualifiers: list[str] = field(default_factory=list)
    """Other words of the same noun phrase."""
    options: list[str] = field(default_factory=list)
    reference: str = ""
    quantity: int | None = None
    rank: int | None = None
    definite: bool = False
    """It has "le" or "ce", and so is probably something already spoken of."""
    closed: bool = False
    """Its noun phrase is over, or it had none: in "j'en prends deux dans la foulée", no "foulée" is asked for."""
    predicate: bool = False
    """It follows "avec" or "son", and so is not what the clause is about."""

    @property
    def is_named(self) -> bool:
        return bool(self.name or self.qualifiers or self.reference or self.rank)

    @property
    def is_empty(self) -> bool:
        return not (self.is_named or self.options or self.quantity is not None)

    def recounts(self, other: "Mention") -> bool:
        """Whether it only gives a number for `other`."""
        is_same = bool(self.name) and list(map(stem, self.name)) == list(map(stem, other.name))
        return bool(self.quantity) and not self.options and (is_same or not self.is_named)


def mentions_in(clause: Clause) -> list[Mention]:
    """At least one: a clause that names nothing speaks of what was last spoken of."""
    tokens = clause.tokens
    if concluded := _with_stated_total(clause):
        return concluded
    links = {cue.start: cue for cue in clause.found if cue.name in _LINKS}
    mentions, in_phrase, skip = [Mention()], False, 0
    for index, token in enumerate(tokens):
        if index < skip or (index in clause.idioms and token.role is Role.WORD and not is_wording(token.text)):
            continue
        if index in links and _is_tied(mentions[-1], Link(links[index].name), token_at(tokens, index + 1)):
            mentions.append(Mention(Link(links[index].name)))
            in_phrase, skip = False, links[index].end
            continue
        if _starts_another(mentions[-1], tokens, index):
            mentions.append(_started(mentions[-1], clause, index))
        was_in_phrase, in_phrase = in_phrase, _take(mentions[-1], tokens, index, in_phrase=in_phrase)
        mentions[-1].closed |= was_in_phrase and not in_phrase and not mentions[-1].is_empty
    first, *others = [mentions[0], *(mention for mention in mentions[1:] if not mention.is_empty)]
    main = next((mention for mention in others if mention.link is Link.AND), None) if first.is_empty else None
    return [main, *(mention for mention in others if mention is not main)] if main else [first, *others]


def _with_stated_total(clause: Clause) -> list[Mention]:
    """The mentions of "une housse par casque, donc deux", whose last number is the quantity. Else none."""
    total = next((cue for cue in clause.found if cue.name == "hence"), None)
    if total is None or not total.start:
        return []
    first, *others = mentions_in(Clause(clause.tokens[: total.start]))
    last = mentions_in(Clause(clause.tokens[total.start + 1 :]))[0]
    return [replace(first, quantity=last.quantity), *others] if last.recounts(first) else []


def _is_tied(last: Mention, link: Link, following: Token) -> bool:
    """In "va pour le bleu", "pour" ties nothing to anything."""
    return link is not Link.FOR or not last.is_empty or following.text in word_class("possessive")


def _is_in_relative(last: Mention, tokens: Sequence[Token], index: int) -> bool:
    """In "l'adresse de celui qui a acheté le casque", the product only tells which address."""
    before = [token.shape for token in tokens[max(index - _RELATIVE_REACH, 0) : index]]
    has_relative = "qui" in before[:-2] and not {",", "et"} & set(before[before.index("qui") :])
    return has_relative and tokens[index].role is Role.PRODUCT and (last.definite or not last.is_empty)


def _is_feature(tokens: Sequence[Token], index: int) -> bool:
    """ "Un casque avec une prise jack" asks for no jack."""
    with_, article, noun = (token_at(tokens, index - back) for back in (3, 2, 1))
    return with_.text == "avec" and article.text in word_class("indefinite") and not is_wording(noun.text)


def _starts_another(last: Mention, tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    is_aside = last.link is Link.FOR or (last.link is Link.INSTEAD_OF and not last.is_empty)
    if is_aside and (token.role is Role.PAUSE or any(cue.name in VERBS for cue in cues_in([token.text]))):
        return True
    if token.role is Role.PRODUCT:
        return _is_in_relative(last, tokens, index) or _names_another(last, tokens, index)
    if token.role is Role.NUMBER or token.text in ("un", "une"):
        return _counts_another(last, tokens, index)
    return token.text == "et" and last.is_named and token_at(tokens, index + 1).role is not Role.OPTION


def _names_another(last: Mention, tokens: Sequence[Token], index: int) -> bool:
    earlier, previous = token_at(tokens, index - 2), token_at(tokens, index - 1)
    if last.name or last.reference:
        if tokens[index].reference:
            return bool(last.reference)
        is_inside_name = previous.text in word_class("plain") and earlier.role is Role.PRODUCT
        return not (is_inside_name or previous.text in word_class("joining") or previous.role is Role.OPTION)
    if last.rank:  # "Le deuxième casque" and "le deuxième des casques" are one mention.
        return (earlier if previous.text == "des" else previous).role is not Role.RANK
    return bool(last.qualifiers) and previous.text in word_class("definite") | word_class("possessive") | {"un", "une"}


def _counts_another(last: Mention, tokens: Sequence[Token], index: int) -> bool:
    following = token_at(tokens, index + 1)
    if following.role is Role.PRODUCT:
        if last.name or last.reference:
            return token_at(tokens, index - 1).text != "x"
        if last.qualifiers:
            return True
    counts_option = Role.OPTION in (following.role, token_at(tokens, index + 2).role)
    return counts_option and bool(last.options) and last.quantity is not None


def _started(last: Mention, clause: Clause, index: int) -> Mention:
    """The mention that starts at `index`, with what the two words before say of it."""
    before = [token.text for token in clause.tokens[max(index - 2, 0) : index]]
    is_product = clause.tokens[index].role is Role.PRODUCT
    if "prefere" in clause.words and not {"que", "qu'", "a", "au", "aux"}.isdisjoint(before):
        link = Link.INSTEAD_OF
    elif _is_in_relative(last, clause.tokens, index) or _is_feature(clause.tokens, index):
        link = Link.FOR
    elif "sans" in before or (last.link is Link.EXCEPT and "except" in clause.cues):
        link = Link.EXCEPT
    else:
        link = Link.FOR if is_product and not {"du", "de", "des"}.isdisjoint(before) else Link.AND
    quantity = 1 if is_product and before[-1] in ("un", "une") else None
    return Mention(link, quantity=quantity, definite=not word_class("definite").isdisjoint(before))


def _take(mention: Mention, tokens: Sequence[Token], index: int, *, in_phrase: bool) -> bool:
    """Adds one token to `mention`, and says whether the next word may still be part of its noun phrase."""
    token, previous, following = tokens[index], token_at(tokens, index - 1), token_at(tokens, index + 1)
    match token.role:
        case Role.PRODUCT if token.reference:
            mention.reference = token.text
        case Role.PRODUCT:
            mention.name += token.text.split()
            mention.predicate |= _is_predicate(tokens, index)
        case Role.OPTION:
            mention.options += token.text.split()
            return bool(mention.name)
        case Role.RANK:
            mention.rank = ranks().get(token.text)
        case Role.NUMBER | Role.ORDER:
            return _take_number(mention, token.text, previous, following)
        case Role.WORD:
            is_pronoun = token.text == "en" and (
                previous.text in ("j'", "m'", "vous", "on") or any(cues_in([previous.text]))
            )
            mention.closed |= is_pronoun and mention.is_empty
            return _take_word(mention, token.text, following, in_phrase=in_phrase)
        case _:
            return False
    return True


def _is_predicate(tokens: Sequence[Token], index: int) -> bool:
    """Whether the product at `index` is only said of another: "avec un câble", "son étui", "c'est pour le Nova"."""
    before = {token_at(tokens, index - 2).text, token_at(tokens, index - 1).text}
    if before & {"votre", "vos"}:
        return False
    has_subject = tokens[0].text in ("c'", "ca", "il", "elle", "ils", "elles")
    return bool(before & {"avec", "son", "sa", "ses"} or (has_subject and before & {"pour", "sur", "dans"}))


def _take_number(mention: Mention, number: str, previous: Token, following: Token) -> bool:
    counts = following.text in word_class("counter") and previous.text not in ("de", "en")
    counts &= not mention.is_named or previous.role is Role.PAUSE
    if stem(following.text) in stem_list("units") and following.role is Role.WORD and not counts:
        return False
    is_size = previous.text in ("en", "du") and (
        mention.quantity is not None or (mention.definite and float(number) >= SMALLEST_SIZE)
    )
    if (is_size and following.text not in word_class("counter")) or not number.isdigit():
        mention.options.append(number)
    elif previous.text in ("le", "la", "l'", "numero") and following.role is not Role.PRODUCT:
        mention.rank = int(number)
    elif previous.text not in ("mes", "ses", "nos", "leurs", "des", "entre") and (
        mention.quantity is None or previous.text in ("a", ",")
    ):
        mention.quantity = int(number)
    return True


def _take_word(mention: Mention, word: str, following: Token, *, in_phrase: bool) -> bool:
    mention.closed |= word in word_class("closing")
    if word in ("un", "une"):
        mention.definite &= bool(mention.name or mention.options or mention.rank) or not following.text
        if (
            mention.quantity is None
            and following.text not in word_class("not_counted")
            and not _counts_other(mention, following)
        ):
            mention.quantity = 1
        return True
    if word in word_class("definite") or word in word_class("possessive"):
        mention.definite |= not mention.name and not mention.options
        # Before a common word, "le" is a pronoun: "je vais le tester".
        return not is_common(following.text) or stem(following.text) in stem_list("nouns")
    if word in word_class("indefinite"):
        return True
    if word in word_class("joining") or stem(word) in stem_list("packaging") or word in word_class("counter"):
        return in_phrase
    if is_wording(word):
        return in_phrase and word in word_class("within_phrase")
    if in_phrase and not mention.closed:
        mention.qualifiers.append(word)
    return in_phrase


def _counts_other(mention: Mention, following: Token) -> bool:
    """As "un" does in "mettez-le dans un sac"."""
    return mention.closed and following.role is Role.WORD and bool(following.text) and not is_wording(following.text)
