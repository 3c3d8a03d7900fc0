"""A message as plain words, numbers, references and punctuation, however it was typed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from text_to_num import text2num

from atelier_son.engine.language.lexicon import MASK, chat_spellings, counted, cues_in, is_wording, ranks, word_class
from atelier_son.shop.text import fold
from atelier_son.store.search.french import WORD, is_empty, is_number, join_denials, respell, spellings
from atelier_son.store.search.prices import amounts_in
from atelier_son.store.search.vocabulary import Vocabulary

_PIECE = re.compile(rf"{MASK}|{WORD.pattern}|[.!?;,:\n€%+]|(?<!\S)-(?!\S)|[()]")
_INFINITIVE = r"(?:(?:l[ae]s?|[mst]e|en|y|lui|bien|vous|ne pas) |[lms]')?\w+(?:er|ir|[adtuv]i?re)(?<!tire)\b"
_REWRITES = (
    (re.compile(r"[\w.+-]+@[\w.-]+|https?://\S+|(?:\+\d\d ?|\b0)[1-9](?:[ .-]?\d\d){4}\b"), " "),  # Contact details.
    (re.compile(r'(\b(?:tradui|corrig|signifi|veut dire|dit-on|on dit)[^<"]{,30})(?:<<.*?>>|".*?")'), r"\1"),  # Quoted.
    (re.compile(rf"\bpuis-je\b|\bpuis je(?= {_INFINITIVE})"), "peux je"),
    (re.compile(rf"\bde quoi(?= {_INFINITIVE})"), "quelque chose pour"),
    (re.compile(r"(?<=cordialement)[\s,]+(?:[\w.-]+ ?){1,3}\s*$"), ""),  # A signature.
    (re.compile(r"^g (?=\d)"), "j'ai "),
    (re.compile(r"(?<=\d\d) (?:sur|par) (?=\d\d)"), " x "),
    (re.compile(r"(?<=\w{3}) point(?= (?:je |j'|merci\b)|$)"), "."),  # Dictated, as the next two are.
    (re.compile(r"(?<=[a-z]) virgule\b"), ","),
    (re.compile(r"\bpoint d' ?interrogation\b"), "?"),
    (re.compile(r"\b\d\d?/[01]\d(?:/\d{2,4})?\b"), " date "),
    (re.compile(r"([a-wyz])\1{2,}\b"), r"\1"),  # "Merciii".
    (re.compile(r"(?:^|(?<=\w ))-(?=\d)"), "moins "),
    (re.compile(r"(?<=\d) (?=000\b|\d{3} ?(?:€|euro))"), ""),  # Thousands.
    (re.compile(r"(?<!\S)- ?(?=chere?s?\b)"), "moins "),
    (re.compile(r"(?<=\d\d) ?e\b"), " euros"),
    (re.compile(r"\bj'?(?=[bcdfgklmnpqrtv][a-z]*[aeiouy]|s[aeiou])"), "je "),  # "Jprends": no word starts so.
)
_BARE = re.compile(r"^\W*(?:\w{1,2}')?|\W+$")
_TRACKING = re.compile(r"\w{0,3}\d{10,}\w{0,3}")
_CUP = re.compile(r"\b(\d{2,3}) ?(?:bonnet )?([b-f])\b(?!')")
_CAPITALISED = re.compile(r"(?<=[\w,'’«] |.['’])[A-ZÉÈÊÎÔ][a-zà-ÿ]{2,}")
_YEAR = re.compile(r"19\d\d|20[0-3]\d")
_REFERENCE = "@"
_SIGNS = {"€": "euros", "%": "pourcent", "+": "plus", "!": ".", ";": ".", "\n": "."} | dict.fromkeys(":-()", ",")
_ORDER_DIGITS = 4


class Role(StrEnum):
    """What a token is. The classifier sees a role in place of the words, so what it learns holds in any shop."""

    WORD = ""
    PAUSE = ","
    STOP = "."
    ASK = "?"
    PRODUCT = "{produit}"
    OPTION = "{option}"
    NUMBER = "{nombre}"
    PRICE = "{prix}"
    ORDER = "{commande}"
    RANK = "{rang}"


_ROLES = frozenset(Role)
_PUNCTUATION = (Role.PAUSE, Role.STOP, Role.ASK)


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    role: Role = Role.WORD
    reference: bool = False
    """`text` is a product's reference or barcode."""

    @property
    def shape(self) -> str:
        return self.role.value or self.text


_NOTHING = Token("")


def read(message: str, vocabulary: Vocabulary | None = None) -> list[Token]:
    """The tokens of `message`. With a shop's `vocabulary`, its references stay whole and its words stay as they are."""
    text = fold(message).replace("`", "'")
    if vocabulary:
        text = text.replace("{", " ")  # Masks are for the phrases, not for customers.
        text = _CUP.sub(lambda cup: size if vocabulary.knows(size := cup[1] + cup[2]) else cup[0], text)
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    words = list(_pieces(text, vocabulary))
    chat = chat_spellings()
    if vocabulary and (
        sold := {word for word in words if (word,) in chat and len(word) > 2 and vocabulary.sells(word)}
    ):
        chat = {typed: usual for typed, usual in chat.items() if typed[0] not in sold}  # "Balles" may be balls.
    words = respell(respell(words, chat, longest=6), spellings())
    words = join_denials(_in_figures(_with_apostrophes(words)), vocabulary.knows if vocabulary else lambda _: False)
    amounts = amounts_in(words)
    return [_token(words, index, index in amounts) for index in range(len(words))]


def proper_names(message: str) -> frozenset[str]:
    """The words that have a capital in the middle of a sentence."""
    return frozenset(map(fold, _CAPITALISED.findall(message)))


def token_at(tokens: Sequence[Token], index: int) -> Token:
    """Past either end, an empty word."""
    return tokens[index] if 0 <= index < len(tokens) else _NOTHING


def words_of(tokens: Sequence[Token]) -> list[str]:
    return [word for token in tokens if token.role not in _PUNCTUATION for word in token.text.split()]


def _pieces(text: str, vocabulary: Vocabulary | None) -> Iterator[str]:
    """Words and signs. A reference stays whole, even when a space was typed in it."""
    chunks = re.findall(r"\n|[^\s,]+(?:,\d[^\s,]*)*|,", text)
    bare = [_BARE.sub("", chunk) for chunk in chunks]
    index = 0
    while index < len(chunks):
        length = _reference_length(bare, index, vocabulary.is_code) if vocabulary else 0
        if length == 1 and vocabulary and vocabulary.is_feature(bare[index], " ".join(bare[max(index - 2, 0) : index])):
            length = 0
        if length:
            yield _REFERENCE + "".join(bare[index : index + length])
        elif vocabulary and _is_unknown_reference(bare[index], vocabulary):
            yield bare[index]
            length = 1
        elif _TRACKING.fullmatch(bare[index]):
            # After "ajoutez", it is a barcode that the shop does not know. Anywhere else it asks for nothing.
            is_object = any(cue.name in ("add", "put", "take") for cue in cues_in(bare[max(index - 2, 0) : index]))
            chunks[index] = chunks[index].replace(bare[index], "un inconnu" if is_object else "")
        rest = chunks[index + length - 1].rpartition(bare[index + length - 1])[2] if length else chunks[index]
        for piece in _PIECE.findall(rest):
            yield _SIGNS.get(piece) or (piece.replace(",", ".") if len(piece) > 1 else piece)
        index += length or 1


def _is_unknown_reference(word: str, vocabulary: Vocabulary) -> bool:
    """The 99 of "CASQ-99" is no quantity. "SPF-50" is a word of the catalogue and its number."""
    prefix, _, figure = word.partition("-")
    if not (prefix.isalpha() and len(prefix) > 2 and figure.isdigit() and 1 < len(figure) < _ORDER_DIGITS):
        return False
    term = vocabulary.term((prefix,))
    return (term.mended or not term.field) and not is_wording(prefix)


def _reference_length(bare: Sequence[str], index: int, is_reference: Callable[[str], bool]) -> int:
    word, following = bare[index], "".join(bare[index + 1 : index + 2])
    previous = bare[index - 1] if index else ""
    if word.isalpha() and following.isdigit() and len(word) > 1 and not is_empty(word):
        return 2 * is_reference(word + following)
    announced = previous in word_class("reference")
    if word.isdigit():
        plausible = announced or (len(word) >= _ORDER_DIGITS and previous not in word_class("order"))
    else:
        plausible = announced or not word.isalpha()
    return int(bool(word) and plausible and is_reference(word))


def _with_apostrophes(words: Sequence[str]) -> list[str]:
    """Mends "l enceinte", but leaves the size in "en l aussi"."""
    mended = list(words)
    for index, word in enumerate(words[:-1]):
        after_label = index > 0 and (words[index - 1] in word_class("before_option") or is_number(words[index - 1]))
        elides = words[index + 1][0] in "aeiouyh" and words[index + 1] not in word_class("after_size")
        if word in ("l", "m", "s", "d", "n", "t") and elides and not after_label:
            mended[index] = word + "'"
    return mended


def _in_figures(words: Sequence[str]) -> Iterator[str]:
    """Numbers in words become figures. "Un" stays: it is an article too."""
    for is_numeral, group in groupby(respell(words, counted(), longest=4), key=word_class("numeral").__contains__):
        run = list(group)
        try:
            yield from [str(text2num(" ".join(run), "fr"))] if is_numeral else run
        except ValueError:
            yield from (str(text2num(word, "fr")) for word in run)


def _token(words: Sequence[str], index: int, is_amount: bool) -> Token:
    word, previous = words[index], words[index - 1] if index else ""
    if word.startswith(_REFERENCE):
        return Token(word.removeprefix(_REFERENCE), Role.PRODUCT, reference=True)
    if word in _ROLES:
        return Token(word, Role(word))
    if word in ranks() and previous in word_class("definite"):
        return Token(word, Role.RANK)
    if not is_number(word):
        return Token(word)
    if is_amount or (previous == "a" and ("." in word or words[index - 2] in word_class("priced"))):
        return Token(word, Role.PRICE)
    return Token(word, Role.ORDER if word.isdigit() and _is_order_number(words, index) else Role.NUMBER)


def _is_order_number(words: Sequence[str], index: int) -> bool:
    number, previous = words[index], words[index - 1] if index else ""
    if "".join(words[index + 1 : index + 2]) in ("ans", "fois", "km", "g", "ml", "w", "mah"):
        return False
    if previous in word_class("order"):
        return len(number) >= _ORDER_DIGITS - 1
    if _YEAR.fullmatch(number) and previous and previous not in word_class("before_order"):
        return previous not in ("en", "annee", "depuis") and not word_class("order").isdisjoint(words)
    return len(number) >= _ORDER_DIGITS
