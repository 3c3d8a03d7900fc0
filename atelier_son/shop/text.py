"""Comparing what people type."""

import re

from anyascii import anyascii

MONTH = "janvier|f[ée]vrier|mars|avril|mai|juin|juillet|ao[uû]t|septembre|octobre|novembre|d[ée]cembre"
"""A pattern for a month's name, with or without its accent."""

_WORD = re.compile(r"[a-z0-9]+")
_FOREIGN = re.compile(r"[^\x00-\x7f€]")


def fold(text: str) -> str:
    """Lower case, without accents or typographic marks: "L’Œuf à 2 €" gives "l'oeuf a 2 €". Emoji become spaces."""
    return _FOREIGN.sub(_plain, text).lower()


def words(text: str) -> list[str]:
    """The folded words and numbers of `text`."""
    return _WORD.findall(fold(text))


def says(wording: str, text: str) -> bool:
    """Whether the folded words of `text` hold a pattern, as whole words."""
    return bool(re.search(rf"\b(?:{wording})\b", " ".join(words(text))))


def shorten(text: str, length: int) -> str:
    """`text`, cut at a word when it is longer than `length`."""
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0].rstrip(" ,;:.") + "…"


def _plain(character: re.Match[str]) -> str:
    plain = anyascii(character[0])
    return " " if plain.startswith(":") else plain  # anyascii spells an emoji out as ":name:".
