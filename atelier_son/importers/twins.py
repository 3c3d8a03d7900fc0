"""Reading options out of descriptions, for items that have the same name: "Coloris kaki, taille L. Imperméable."."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from atelier_son.importers.names import shared_start, split_name
from atelier_son.shop.options import option_name

_BETWEEN_FACTS = re.compile(r"((?:[.,;!]|\s[-–—/|])(?:\s+|$)|\n+)")
_LABELS = (
    "coloris|couleur|teinte|taille|pointure|longueur|largeur|hauteur|diamètre|épaisseur|dimensions?|format|poids|"
    "contenance|capacité|volume|puissance|parfum|saveur|goût|senteur|motif|matière|finition|modèle|version|millésime"
)
_LABELLED = re.compile(rf"(?:([^\W\d][\w' ]{{1,20}}?) ?: ?|({_LABELS}) (?:de )?)(.+)", re.I)
_MOST_OPTIONS = 3
_LONGEST_VALUE = 4
"""In words. What differs by more is another product, not a variant."""


class Twin(NamedTuple):
    options: dict[str, str]
    description: str
    """What is left of it, which holds for the whole family."""


def read_twins(descriptions: Sequence[str]) -> list[Twin]:
    """One for each description, if they are alike but for a few short facts. Otherwise none."""
    pieces = [_BETWEEN_FACTS.split(description) for description in descriptions]
    if len(set(map(len, pieces))) > 1:
        return []
    columns = list(zip(*pieces, strict=True))
    differing = [place for place in range(0, len(columns), 2) if len(set(columns[place])) > 1]
    if not 0 < len(differing) <= _MOST_OPTIONS:
        return []
    twins = []
    for own in pieces:
        options: dict[str, str] = {}
        for place in differing:
            found, own[place] = _read_fact(own[place], shared_start(list(columns[place])))
            if not found or not options.keys().isdisjoint(found):
                return []
            options |= found
        twins.append(Twin(options, _joined(own)))
    return twins if len({frozenset(twin.options) for twin in twins}) == 1 else []


def _read_fact(fact: str, shared: str) -> tuple[dict[str, str], str]:
    """The options that `fact` states, and the rest of it. Its siblings start with the same `shared` words."""
    if labelled := _LABELLED.fullmatch(fact):
        name, value = option_name(labelled[1] or labelled[2]), labelled[3]
        return {name: value} if len(value.split()) <= _LONGEST_VALUE else {}, ""
    rest, options = split_name(f"_ {fact}", "", has_colours=True)
    rest = rest.removeprefix("_").strip()
    if options and shared.startswith(rest.removesuffix(" de")):
        return options, rest
    value = fact.removeprefix(shared).strip()
    return {option_name(""): value} if 0 < len(value.split()) <= _LONGEST_VALUE else {}, ""


def _joined(pieces: Sequence[str]) -> str:
    """The facts that are left, each with the sign that followed it."""
    text = "".join(fact + sign for fact, sign in zip(pieces[::2], [*pieces[1::2], ""], strict=True) if fact)
    text = text.strip()
    return (text[:1].upper() + text[1:]).removesuffix(",")
