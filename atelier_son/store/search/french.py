"""French words as the index compares them. The word lists are in `words/`."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import tantivy

from atelier_son.shop.text import fold

WITHOUT = "sans_"
"""Starts the one word that "sans fil" or "non étanche" becomes, so that it never matches its opposite."""

_LONGEST_DENIED = 4
"""How many words "sans" reaches over, to the end of "sans huile de palme ni"."""
_LISTS = Path(__file__).with_name("words")
# An elided word keeps its apostrophe, or "l'" and "m'" would be sizes.
_ELIDED = r"(?:[cdjlmnst]|[a-z]*qu)'(?=\s?[a-z0-9])"
# Alone, the letter of "90C" or "85A" would be read as grammar.
_CODED = r"\b(?:\dx[ls]|\d{2,}[bcdf]|(?:[7-9]|1[01])[05][ae])\b(?!')"
WORD = re.compile(rf"(?=\w)(?:{_ELIDED}|[a-z]+|{_CODED}|\d+(?:[.,]\d+)?)")
_ENDINGS = (("eaux", "eau"), ("aux", "al"), ("anche", "anc"), ("ngue", "ng"), ("euse", "eu"), ("ive", "if"))
_SOUNDS = [(re.compile(letters), heard) for letters, heard in (
    ("ph", "f"), ("sh", "ch"), ("(?<!c)h", ""), ("qu?|ck|c(?![eiyh])", "k"), ("c(?=[eiy])|z", "s"), ("y", "i"),
    ("e?au", "o"), ("[ae]i(?=[nm])", "i"), ("[ae]i", "e"), ("[ae][nm](?![aeiou])", "an"), (r"(.)\1", r"\1"),
    ("(e[rt]|[est])$", ""),
)]  # fmt: skip
_DERIVED = re.compile(r"(?:(?<=[a-z]{4})(?:ag|issur)|(?<=[a-z]{3})e?abl)$")
"""Endings that Snowball leaves on short words: "séchage" and "lavable" are forms of "sécher" and "laver"."""
_SEPARATOR = re.compile(r"[^a-z0-9]")
_SNOWBALL = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw()).filter(tantivy.Filter.stemmer("french")).build()

Phrase = tuple[str, ...]


def data_lines(path: Path) -> Iterator[str]:
    """The lines of a data file, without comments or empty lines."""
    lines = map(str.strip, path.read_text(encoding="utf-8").splitlines())
    return (line for line in lines if line and not line.startswith("#"))


def data_table(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """The two sides of each line `a, b: c, d` of a data file. A line with no colon has an empty right side."""
    for line in data_lines(path):
        left, _, right = line.partition(":")
        yield _items(left), _items(right)


def _items(side: str) -> list[str]:
    return [item.strip() for item in side.split(", ") if item.strip()]


def word_table(name: str) -> Iterator[tuple[list[str], list[str]]]:
    return data_table(_LISTS / f"{name}.txt")


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(fold(" ".join(data_lines(_LISTS / f"{name}.txt"))).split())


@cache
def stem_list(name: str) -> frozenset[str]:
    return frozenset(map(stem, word_list(name)))


def split(text: str) -> list[str]:
    """The folded words and numbers of `text`: "Jack 3,5mm" gives "jack", "3.5" and "mm"."""
    return [word.replace(",", ".") for word in WORD.findall(fold(text))]


def respell(words: Sequence[str], spellings: Mapping[Phrase, Phrase], longest: int = 3) -> list[str]:
    """`words`, with each phrase that `spellings` lists replaced, the longest first."""
    return [word for _, phrase in cut(words, spellings, longest) for word in spellings.get(phrase, phrase)]


def cut(words: Sequence[str], known: Container[Phrase], longest: int) -> Iterator[tuple[int, Phrase]]:
    """Where each piece starts, and its words: the longest phrase that is `known`, or else one word."""
    start = 0
    while start < len(words):
        phrase = tuple(words[start : start + longest])
        while len(phrase) > 1 and phrase not in known:
            phrase = phrase[:-1]
        yield start, phrase
        start += len(phrase)


@cache
def replacements(name: str) -> dict[Phrase, Phrase]:
    """From each wording on the right of a word list's line, to the one on its left."""
    return {tuple(split(other)): tuple(split(usual)) for (usual,), others in word_table(name) for other in others}


def spellings() -> dict[Phrase, Phrase]:
    """Other ways to write one word: "tee-shirt" for "tshirt", "kilos" for "kg"."""
    return replacements("spellings")


@cache
def _respelled() -> frozenset[str]:
    return frozenset(phrase[0] for phrase in spellings())


def tokens(text: str) -> list[str]:
    """The words of `text` in their usual spelling, each "sans" joined to what it denies."""
    words = split(text)
    if not _respelled().isdisjoint(words):
        words = respell(words, spellings())
    return join_denials(words) if "sans" in words or "non" in words else words


def join_denials(words: Iterable[str], is_trait: Callable[[str], bool] = lambda _: True) -> list[str]:
    """In a message, "non" denies the next word only if that `is_trait`: "non merci" is no product's."""
    joined: list[str] = []
    for word in words:
        previous = joined[-1] if joined else ""
        goes_on = previous == "ni" and any(other.startswith(WITHOUT) for other in joined[-_LONGEST_DENIED:])
        denied = previous == "sans" or goes_on or (previous == "non" and is_trait(WITHOUT + word))
        if denied and word.isalpha() and not is_empty(word):
            joined[-1] = WITHOUT + word
        else:
            joined.append(word)
    return joined


def is_empty(word: str) -> bool:
    """Whether `word` is grammar, which tells no product from another."""
    return word in word_list("grammar")


def is_colour(word: str) -> bool:
    return stem(word) in stem_list("colours")


def is_number(word: str) -> bool:
    return word.replace(".", "", 1).isdecimal()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """`word` without its plural or feminine. No more is cut, since a cart line may rest on it."""
    if len(word) <= 3 or word[0].isdigit() or not word[-1].isalpha():
        return word[1] if len(word) == 2 and word[0] == "0" else word  # The size "04 ans" is "4 ans".
    word = word if word.endswith("ss") else word.removesuffix("s")
    for ending, plain in _ENDINGS:
        if word.endswith(ending) and len(word) > len(ending):
            return word.removesuffix(ending) + plain
    while len(word) > 3 and word[-1] in "esx" and not word.endswith("ss"):
        word = word[:-1]
    return word[:-1] if len(word) > 5 and word[-1] == word[-2] else word


@lru_cache(maxsize=256)
def stems(text: str) -> Phrase:
    """The stems of the words of `text` that mean something."""
    return tuple(stem(word) for word in tokens(text) if not is_empty(word))


@lru_cache(maxsize=50_000)
def root(stemmed: str) -> str:
    """What "hydrater" and "hydratante" share: loose enough for descriptions, too loose for names."""
    if stemmed.endswith("ait"):  # Snowball would take "allaite", once stemmed, for a tense of "aller".
        return stemmed
    found = _SNOWBALL.analyze(stemmed)[0]
    return found if stemmed in stem_list("nouns") else _DERIVED.sub("", found).replace("oy", "oi")


def roots(text: str) -> set[str]:
    """The roots of the words of `text` that mean something."""
    return set(map(root, map(stem, set(tokens(text)) - word_list("grammar"))))


def sound(word: str) -> str:
    """A rough pronunciation, which "cask" shares with "casque"."""
    for letters, heard in _SOUNDS:
        word = letters.sub(heard, word)
    return word


def code(text: str) -> str:
    """A reference or a barcode, however it is spaced: "casq 01" and "CASQ-01" are one."""
    return _SEPARATOR.sub("", fold(text))


def closest(word: str, candidates: Sequence[str], *, within: int) -> str | None:
    """The first of the candidates that are the fewest slips away from `word`."""
    from rapidfuzz.distance import OSA  # Slow to import, and most messages have no typo.

    best = min(candidates, key=lambda other: OSA.distance(word, other), default=None)
    return best if best and OSA.distance(word, best) <= within else None
