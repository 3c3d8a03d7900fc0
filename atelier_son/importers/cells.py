"""Words, links and yes-or-no answers, as people and platforms write them in a cell."""

import re
from functools import lru_cache

from atelier_son.shop.text import fold

_YES = {"1", "t", "true", "vrai", "oui", "o", "yes", "y", "x", "ok", "on"}
_NO = {"0", "-1", "f", "false", "faux", "non", "n", "no", "off"}
_TICK, _CROSS = re.compile("[✓✔✅☑🗸√]\ufe0f?"), re.compile("[✗✘✕✖❌❎🚫⛔☐]\ufe0f?")
_MONTH = "janv|fev|mars|avr|mai|jui|aou|sep|oct|nov|dec"
_DATE = re.compile(rf"(?:le )?(?=.*[1-9])(?:\d+[/-]\d|\d+\.\d+\.\d|(?:\d+(?:er)?[ -])?(?:{_MONTH}))")
_BLOCKS = "p|div|br|hr|li|ul|ol|h[1-6]|tr|table|section|blockquote|dt|dd"
_INLINE = "a|b|i|u|em|strong|span|font|sup|sub|small|img|meta|script|style|iframe"
_HTML = re.compile(rf"</?(?:{_BLOCKS}|{_INLINE})(?:\s[^<>]*)?/?>|<!--|&#?\w+;", re.IGNORECASE)
_BLOCK_START = re.compile(rf"(?=</?(?:{_BLOCKS})\b)", re.IGNORECASE)
_CELL_START = re.compile(r"(?=<t[dh]\b)", re.IGNORECASE)
_BREAK = "\u2029"
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_LINK = re.compile(r"https?://(?:(?![,;|]https?://)[^\s\"<>])+", re.IGNORECASE)
_ROUNDED_CODE = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")


@lru_cache(maxsize=1024)
def keyword(cell: str) -> str:
    """A short cell, spelled so that it can be looked up: "In_Stock" gives "in stock"."""
    return " ".join(fold(cell[:100]).replace("_", " ").split()).removesuffix(".0")


@lru_cache(maxsize=1024)
def flag(cell: str) -> bool | None:
    """Yes, no, or `None` for anything else."""
    if is_tick(cell) or _CROSS.fullmatch(cell):
        return is_tick(cell)
    word = keyword(cell)
    return True if word in _YES else False if word in _NO else None


def is_tick(cell: str) -> bool:
    return bool(_TICK.fullmatch(cell))


def is_marked(cell: str) -> bool:
    """With a yes, or with the date on which it happened."""
    return bool(flag(cell) or _DATE.match(keyword(cell)))


def one_line(cell: str) -> str:
    return " ".join((cell if cell.isprintable() else _INVISIBLE.sub("", cell)).split())


def prose(cell: str) -> str:
    """One line of text. In HTML, each paragraph or item of a list becomes a sentence."""
    cell = cell.replace("\\n", " ")  # WooCommerce writes line breaks out.
    return _without_html(cell) if ("<" in cell or "&" in cell) and _HTML.search(cell) else one_line(cell)


def sentences(parts: list[str]) -> str:
    *firsts, last = [part for part in parts if part] or [""]
    return " ".join([*(part if part[-1] in ".!?:;,…" else f"{part}." for part in firsts), last])


def link(cell: str) -> str:
    """The first web address in the cell. A path on the merchant's computer is of no use to a customer."""
    found = _LINK.search(cell)
    return found[0].rstrip(",;|") if found else ""


def is_rounded(code: str) -> bool:
    """Whether a spreadsheet took a long code for a number and lost its end, as in 3,25039E+12."""
    return "+" in code and bool(_ROUNDED_CODE.fullmatch(code))


@lru_cache(maxsize=64)  # Variants repeat their product's description.
def _without_html(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(_CELL_START.sub(" ", _BLOCK_START.sub(_BREAK, html)))
    tree.strip_tags(["script", "style", "iframe", "noscript"])
    return sentences([one_line(block) for block in tree.text().split(_BREAK)])
