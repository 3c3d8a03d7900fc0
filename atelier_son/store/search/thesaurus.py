"""What a word leads to: its synonyms, what meets it as a need, and what answers it as a question."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from atelier_son.store.search.french import Phrase, root, stems, word_table

_FAINT = "~"
_INFINITIVE = ("er", "ir")
_SHORTEST_VERB_ROOT = 5
"""A shorter one is often another word's too, as "port" is."""

Thesaurus = Mapping[Phrase, tuple[Phrase, ...]]


class Need(NamedTuple):
    """What a product that meets it may say of itself."""

    firm: tuple[Phrase, ...] = ()
    faint: tuple[Phrase, ...] = ()
    """These only suggest a fit: "léger" for "chaleur"."""

    def __bool__(self) -> bool:
        return bool(self.firm or self.faint)


@lru_cache(maxsize=4096)
def need_of(key: Phrase) -> Need:
    """A verb stands for its forms: "éclairée" is the need to "éclairer"."""
    written = _needs().get(key) or (_verbs().get(root(key[0]), []) if len(key) == 1 else [])
    faint = [hint for hint in written if hint.startswith(_FAINT)]
    return Need(_others(key, (hint for hint in written if hint not in faint)), _others(key, faint))


def is_set_phrase(key: Phrase) -> bool:
    return key in everyday_synonyms() or key in _needs()


def thesaurus_of(groups: Mapping[str, Sequence[str]]) -> Thesaurus:
    """A shop's synonyms, which hold both ways."""
    return _linked(([word, *others], []) for word, others in groups.items())


@cache
def everyday_synonyms() -> Thesaurus:
    return _linked(word_table("synonyms"))


@cache
def attributes() -> Thesaurus:
    return _linked((asked, [*asked, *told]) for asked, told in word_table("attributes"))


@cache
def _needs() -> dict[Phrase, list[str]]:
    return _by_source(word_table("needs"))


@cache
def _verbs() -> dict[str, list[str]]:
    verbs = {root(key[0]): hints for key, hints in _needs().items() if len(key) == 1 and key[0].endswith(_INFINITIVE)}
    return {verb: hints for verb, hints in verbs.items() if len(verb) >= _SHORTEST_VERB_ROOT}


def _linked(lines: Iterable[tuple[list[str], list[str]]]) -> Thesaurus:
    return {source: _others(source, targets) for source, targets in _by_source(lines).items()}


def _by_source(lines: Iterable[tuple[list[str], list[str]]]) -> dict[Phrase, list[str]]:
    """`a, b: c` leads from a and b to c. With no right side, each word leads to the others."""
    links: dict[Phrase, list[str]] = {}
    for left, right in lines:
        for source in filter(None, map(stems, left)):
            links.setdefault(source, []).extend(right or left)
    return links


def _others(source: Phrase, targets: Iterable[str]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(target for target in map(stems, targets) if target and target != source))
