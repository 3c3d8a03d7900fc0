"""Mending slips in the wording of a request. The search mends those in products' names."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from atelier_son.engine.language.classifier import is_common, is_known, known_words
from atelier_son.engine.language.lexicon import is_wording, word_class, words_of_cues
from atelier_son.engine.language.tokens import Role, Token
from atelier_son.store.search.french import closest, sound, stem, stem_list
from atelier_son.store.search.themes import subject_words

_ELIDED = ("j", "l", "d", "qu")
_SHORTEST = 4
_LONG = 6


def mend(tokens: Sequence[Token], in_catalogue: Callable[[str], bool]) -> Iterator[Token]:
    for previous, token in pairwise([Token(""), *tokens]):
        word = token.text
        if token.role is not Role.WORD or not word.isalpha() or _is_french(word) or in_catalogue(word):
            yield token
        elif apart := _unglued(word, in_catalogue):
            yield from map(Token, apart)
        else:
            # After an article stands a noun, of which the phrases hold few: "troupe" is not "trouve".
            is_noun = previous.text in ("un", "une", "des", "du", "de", "d'", "les", *word_class("possessive"))
            yield token if is_noun and _meant(word) not in word_class("shop") else Token(_meant(word))


def _is_french(word: str) -> bool:
    return (
        bool(subject_words(word))
        or is_known(word)
        or is_known(word.removesuffix("s"))
        or is_wording(word)
        or word in words_of_cues()
        or stem(word) in stem_list("nouns")
    )


def _unglued(word: str, in_catalogue: Callable[[str], bool]) -> tuple[str, ...]:
    """ "Jaimerais" and "lenceinte" are two words each."""
    for start in _ELIDED:
        rest = word.removeprefix(start)
        if rest == word or len(rest) < _SHORTEST:
            continue
        if rest[0] in "aeiouh" and (is_common(rest) or in_catalogue(rest)):
            return f"{start}'", rest
    return ()


@lru_cache(maxsize=4096)
def _meant(word: str) -> str:
    if len(word) < _SHORTEST or _is_french(word):
        return word
    if (alike := _by_sound().get(sound(word))) and (alike[0] == word[0] or word[0] == "k"):
        return alike
    near = [other for other in _common() if other[0] == word[0] and abs(len(other) - len(word)) <= 1]
    meant = closest(word, near, within=1)
    return meant if meant and (len(word) >= _LONG or sorted(meant) == sorted(word)) else word


@cache
def _common() -> list[str]:
    """The commonest first."""
    return sorted(
        (word for word in known_words() if is_common(word) and is_wording(word)), key=lambda word: -known_words()[word]
    )


@cache
def _by_sound() -> dict[str, str]:
    return {sound(word): word for word in reversed(_common()) if len(word) >= _SHORTEST}
