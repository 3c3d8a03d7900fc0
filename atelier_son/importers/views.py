"""Tabs that show the same items as a fuller one."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from atelier_son.importers.cells import keyword
from atelier_son.importers.meanings import OFF_SWITCHES, ON_SWITCHES, STATUSES
from atelier_son.importers.sheets import Row, Sheet
from atelier_son.importers.variants import TRAITS
from atelier_son.shop.errors import SetupError
from atelier_son.shop.text import words

_IDENTITIES = ("number", "sku", "name", "id")
_OF_A_STATE = {"stock", *STATUSES, *ON_SWITCHES, *OFF_SWITCHES}
_AUDIENCE = re.compile(r"\b(homme|femme|enfant|fille|garcon|bebe|ado|adulte|junior|men|women|kid|chien|chat)s?\b")
_ROW_NUMBER = re.compile(r"\d{1,3}")


def without_views(tabs: dict[str, Sheet]) -> list[str]:
    """The names of the tabs that repeat no fuller one, in their order."""
    kept = list(tabs)
    fullest_first = sorted(tabs, key=lambda name: (-len(tabs[name].rows), -len(tabs[name].headers)))
    for fuller, name in combinations(fullest_first, 2):
        if fuller in kept and name in kept and _repeats(tabs, name, fuller):
            kept.remove(name)
    return kept


def _repeats(tabs: dict[str, Sheet], name: str, fuller: str) -> bool:
    """If two tabs of the same items disagree, there is no telling which is right."""
    sheet, other = tabs[name], tabs[fuller]
    shared = sheet.headers.keys() & other.headers.keys()
    key = next((meaning for meaning in _IDENTITIES if meaning in shared), "")
    if _are_for_others(name, fuller) and (key == "name" or all(map(_ROW_NUMBER.fullmatch, sheet.column(key)))):
        return False
    identity = [key, *(TRAITS & shared)]
    known: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in other.rows:
        known[_cells(row, identity)].append(row)
    twins = [
        (row, [twin for twin in known[_cells(row, identity)] if key != "sku" or _is_same_item(row, twin)])
        for row in sheet.rows
        if key in row
    ]
    if 2 * sum(bool(found) for _, found in twins) <= len(twins):
        return False
    facts = [meaning for meaning in sheet.headers if "price" in meaning or meaning in shared & _OF_A_STATE]
    if not all(any(_cells(row, facts) == _cells(twin, facts) for twin in found) for row, found in twins):
        raise SetupError(
            f'{sheet.path}: the tabs "{fuller}" and "{name}" disagree on the same items. Hide one of them, or give '
            "different items different references."
        )
    return True


def _cells(row: Row, meanings: list[str]) -> tuple[str, ...]:
    return tuple(row[meaning] for meaning in meanings)


def _are_for_others(name: str, other: str) -> bool:
    """The "T-shirt" under "Homme" is not the one under "Femme"."""
    own, others = (set(_AUDIENCE.findall(keyword(tab))) for tab in (name, other))
    return bool(own and others) and own.isdisjoint(others)


def _is_same_item(row: Row, twin: Row) -> bool:
    """Each tab may number its rows from 1, so a code alone does not make two rows one item."""
    own, others = _words(row["name"]), _words(twin["name"])
    if own <= others or others <= own:
        return True
    # A tab of labels, or one in English, names it otherwise.
    prices = [meaning for meaning in row if "price" in meaning]
    return bool(prices) and _cells(row, prices) == _cells(twin, prices) and not _ROW_NUMBER.fullmatch(row["sku"])


@lru_cache(maxsize=10_000)  # Many rows may share a code such as "0".
def _words(name: str) -> frozenset[str]:
    return frozenset(words(name))
