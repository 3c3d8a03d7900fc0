"""One spelling for prose and for the shop's texts, and the lists of `words.toml` as patterns."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path

from text_to_num import alpha2digit

from atelier_son.shop.text import fold, words

_NUMBER = r"\d+(?:,\d+)?"
_TOKEN = re.compile(r"[a-z]+'|[a-z0-9]+(?:(?:[-_/.]|(?<=\d),(?=\d))[a-z0-9]+)*|[€%]")
_MARKUP = re.compile(r"[*_`]{2,}|[*`]|^[ \t]*(?:\d[.)]|[-#>•]+)[ \t]", re.MULTILINE)
_UNITS = {
    "h": "heures?|hrs?",
    "min": "minutes?|mn",
    "jours": "jours?|j",
    "ans": "ans?|annees?",
    "g": "grammes?|gr",
    "kg": "kilos?|kilogrammes?",
    "m": "metres?|m2",
    "cm": "centimetres?",
    "mm": "millimetres?",
    "l": "litres?",
    "ml": "millilitres?",
    "w": "watts?",
    "degres": "degres?|deg ?c?",
    "%": "pour ?cents?|pour 100",
    "€": "euros?|eur|balles|e(?! ?[a-z-])",
}
# Applied in order, to folded text. Each comment gives a spelling that its rule rewrites.
_RESPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\bune? (?:seule? |petite? )?(?=(?:euro|centime|an|heure|jour|semaine|mois)\b(?! [a-z]))", "1 "),  # un euro
    (r"(?<![\w,.-])[1-9]\d{0,2}(?:[ .]\d{3})+(?!\d)", lambda number: re.sub(r"\D", "", number[0])),  # 1 249
    (r"\b(?:24 ?h? ?(?:/|sur) ?24|7 ?j? ?(?:/|sur) ?7)\b", "toujours"),  # 24h/24
    (r"\b(\d\d?)/(\d\d)/(20\d\d)\b", r"\1 ; \2 ; \3"),  # 02/03/2027
    (r"\bsans-", "sans "),  # sans-fil
    (r"\b(12|24|36) mois\b", lambda months: f"{int(months[1]) // 12} ans"),  # 24 mois
    (r"(?<=annee) 20\d\d\b", ""),  # bonne annee 2027
    (r"(?<=\d)\.(?=\d)", ","),  # 12.50
    (r"\b(\d\d?) ?[h:](\d\d)\b", r"\1 h \2"),  # 14:30
    (rf"(?<![\w,-])({_NUMBER})(?=[a-z]+\b(?!-)|[€%])", r"\1 "),  # 40h
    *((rf"(?<=\d) (?:{spellings})\b", f" {unit}") for unit, spellings in _UNITS.items()),  # 40 heures
    (r" h 00\b", " h"),  # 14 h 00
    (rf"(?<!\d)(?<!\d )(?:€|\beur) ?({_NUMBER})", r"\1 €"),  # €89
    (r"\b(\d+) €(?: et)? ?(\d\d)\b(?: centimes?\b|(?! (?:h|g|w|%|€|jours)|,\d))", r"\1,\2 €"),  # 12 € 50
    (r"\b(\d+)-(?=\d+ (?:jours|€|h))", r"\1 a "),  # 2-4 jours
]


@dataclass(frozen=True)
class Figure:
    value: Decimal
    before: str
    after: str

    @property
    def unit(self) -> str:
        """The word that follows, be it a unit or not."""
        return self.after.partition(" ")[0]

    @property
    def is_measure(self) -> bool:
        return self.unit == "%" or is_listed("measures", self.unit)

    def is_in(self, text: str) -> bool:
        """Whether `text` has this figure with the same unit or, if it has no unit, after the same word."""
        lead = self.before.split()[-1:] if self.before and not self.is_measure else None
        same = (other for other in figures_in(text) if other.value == self.value)
        if self.unit == "%":  # "100 % laine" backs no other use of the figure.
            return any(other.unit == "%" and _subject(other) == _subject(self) for other in same)
        return any(other.unit == self.unit or other.before.split()[-1:] == lead for other in same)


def _subject(percentage: Figure) -> str:
    is_a_discount = says("discounts", f"{percentage.before} {percentage.after}")
    return "remise" if is_a_discount else next((word for word in percentage.after.split() if len(word) > 2), "")


def plain(text: str, currency: str = "€") -> str:
    """Folded, with one spelling for each figure: "Douze euros cinquante" and "12.50€" both give "12,50 €"."""
    text = _MARKUP.sub("", text).replace("°", " deg").replace("×", " x ")
    text = re.sub(r"[^\S\n]+", " ", fold(alpha2digit(text, "fr", threshold=2)))
    text = re.sub(rf"(?<![a-z]){re.escape(fold(currency))}(?![a-z])", "€", text)
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def tokens(text: str) -> list[str]:
    """The words of a plain text. A number or a reference such as "casq-01" stays whole."""
    return _TOKEN.findall(text)


def value_of(token: str) -> Decimal | None:
    return Decimal(token.replace(",", ".")) if re.fullmatch(_NUMBER, token) else None


def numbers_in(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", ".")) for number in re.findall(_NUMBER, text)}


def figures_in(text: str) -> list[Figure]:
    parts = tokens(text)
    return [
        # In "de 2 à 4 jours", both figures are days.
        Figure(value, " ".join(parts[:index]), re.sub(r"^(?:a|et|ou|x) [\d,]+ ", "", " ".join(parts[index + 1 :])))
        for index, part in enumerate(parts)
        if (value := value_of(part)) is not None
    ]


def forms(text: str) -> set[str]:
    """Words without their marks of gender and number."""
    return {re.sub(r"(?<=\w{3})(?:he|e)?[sx]?$", "", token) for token in tokens(text)}


@lru_cache(maxsize=512)
def stems(text: str) -> frozenset[str]:
    """What a text is about, roughly enough for "livrons" to match "livraison", and "payez" "paiement"."""
    return frozenset(
        word[:4].replace("y", "i") for word in words(text) if len(word) > 3 and not is_listed("empty", word)
    )


def spoken(text: str) -> str:
    """Only words and spaces, as the lists expect. An underscore stands for words that were struck out."""
    return " ".join(re.findall(r"\w+", fold(text)))


def phrases_in(name: str, text: str) -> list[str]:
    """The phrases of the list `name` that `text` holds."""
    return [phrase[0] for phrase in listed(name).finditer(spoken(text))]


def says(name: str, text: str) -> bool:
    return bool(listed(name).search(spoken(text)))


def is_listed(name: str, text: str) -> bool:
    return bool(listed(name).fullmatch(spoken(text)))


def opens_with(name: str, text: str) -> bool:
    return bool(listed(name).match(spoken(text)))


def ends_with(name: str, text: str) -> bool:
    return bool(re.search(rf"\b{source(name)}$", spoken(text)))


def without(names: Iterable[str], text: str) -> str:
    """A spoken text, with the lists' phrases struck out, even where they overlap. What a "…" skipped stays."""
    found = list(re.finditer(r"\w+", text))
    struck: set[int] = set()
    for phrase in filter(None, (listed(name).match(text, word.start()) for name in names for word in found)):
        skipped = range(*phrase.span(phrase.lastindex)) if phrase.lastindex else ()
        struck |= set(range(*phrase.span())).difference(skipped)
    return " ".join("_" if word.start() in struck else word[0] for word in found)


@cache
def listed(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b{source(name)}\b")


@cache
def source(name: str) -> str:
    """The list as a regular expression."""
    phrases = re.split(r",(?!\d)", _lists()[name].replace("|\n", "|"))
    return f"(?:{'|'.join(_pattern(phrase.strip()) for phrase in phrases)})"


def _pattern(phrase: str) -> str:
    """The top of `words.toml` gives the notation. The only group that captures is what a "…" skips."""
    pattern = " … ".join(map(fold, phrase.split(" … ")))
    pattern = re.sub(r"'(?=[\w(])", " ", pattern).replace("'", "")
    pattern = re.sub(r"\((?!\?)", "(?:", re.sub(r"(?<!\\[dw])\*", r"\\w*", pattern))
    pattern = pattern.replace(" … ", r" ((?:\w+ ){0,8}?)")
    pattern = re.sub(r"\{([a-z_]+)\}", lambda name: source(name[1]), pattern)
    return pattern.replace("~", f"(?:{source('fillers')} ){{0,5}}") if "~" in pattern else pattern


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
