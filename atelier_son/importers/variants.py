"""Gathering the items of a file into families."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from atelier_son.importers.cells import one_line, prose
from atelier_son.importers.meanings import DETAILS, OPTION_NUMBERS
from atelier_son.importers.names import FORMAT, shared_start, split_name, with_shade
from atelier_son.importers.prices import Price
from atelier_son.importers.sheets import Row
from atelier_son.importers.stock import StockSaid
from atelier_son.importers.twins import read_twins
from atelier_son.shop.options import COLOUR, SHOE_SIZE, SIZE, option_name

_OPTION_COLUMNS = (COLOUR, SIZE, SHOE_SIZE, "modèle")
_NUMBERED = {f"option_{number}": f"option_{number}_name" for number in OPTION_NUMBERS}
OPTION_MEANINGS = frozenset((*_OPTION_COLUMNS, *_NUMBERED))
_MAY_TELL_APART = ("matière", "motif", "parfum", "contenance", "format", "dimensions", "millésime")
TRAITS = OPTION_MEANINGS.union(_MAY_TELL_APART)
"""The columns that may tell two items of the same name apart."""
_ON_OFFER = re.compile(r"\b(?:soldes?|promo\w*|nouveaut\w+|d[ée]stockage|outlet)\b", re.IGNORECASE)


@dataclass(slots=True)
class Item:
    """A row that can be sold, on its way to being a product."""

    row: Row
    name: str
    category: str
    price: Price
    stock: int | None
    stock_said: StockSaid
    options: dict[str, str]
    details: dict[str, str]
    group: str = ""
    """What the file itself gathers a product's variants by, if it does."""
    family: str = ""
    description: str | None = None
    """What is left of the row's, when options were read out of it."""


_Split = tuple[Item, str, dict[str, str]]
"""An item, its name without its options, and those options."""


def read_traits(row: Row, *, is_variant: bool) -> tuple[dict[str, str], dict[str, str]]:
    """The row's options, and the facts that only describe it."""
    details = {name: one_line(row[name]) for name in DETAILS if name in row}
    options: dict[str, str] = {}
    if OPTION_MEANINGS.isdisjoint(row):
        return options, details
    for name in _OPTION_COLUMNS:
        if (value := one_line(row.get(name, ""))).strip("-–/"):
            # "S, M, L" on one row is not an item that can be picked; "42,5" is.
            (details if ", " in value or value.count(",") > 1 else options)[name] = value
    for value_column, name_column in _NUMBERED.items():
        value = one_line(row[value_column]).replace("\\,", ",") if value_column in row else ""
        if value.lower() not in {"", "default title", "default"}:
            (options if is_variant else details)[option_name(one_line(row[name_column]))] = value
    return options, details


def find_families(items: list[Item]) -> None:
    """Names the family of each item that has one: as the file groups them, or else by what their names share."""
    declared: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.group:
            declared[item.group].append(item)
    alike: dict[tuple[str, str], list[_Split]] = defaultdict(list)
    loose = [item for item in items if len(declared.get(item.group, ())) < 2]
    for item, stem, options in _with_rare_colours(list(_split_all(loose))):
        item.family = ""
        alike[stem.casefold(), item.category.casefold()].append((item, stem, options))
    for members in declared.values():
        if len(members) > 1:
            _name_declared(members)
    for found in alike.values():
        if len(found) > 1:
            _join_if_different(found)
    _rename_namesakes(items, {group for group, members in declared.items() if len(members) > 1})


def _rename_namesakes(items: list[Item], declared: set[str]) -> None:
    """The shop knows a family by its name, so the men's "T-shirt Essentiel" and the women's need one each."""
    by_name: dict[str, dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item in items:
        if item.family:
            by_name[item.family][item.group if item.group in declared else item.category.casefold()].append(item)
    for name, families in by_name.items():
        if len(families) > 1:
            for members, mark in zip(families.values(), _marks(list(families.values())), strict=True):
                for item in members:
                    item.family = f"{name} {mark}".strip()


def _marks(families: list[list[Item]]) -> list[str]:
    """What tells namesakes apart. Nothing does when they complete each other, as with one product for each colour."""
    categories = [re.findall(r"[^\s>/|;,]+", members[0].category) for members in families]
    shared = set(categories[0]).intersection(*categories)
    marks = [" ".join(word for word in category if word not in shared) for category in categories]
    if any(_ON_OFFER.search(mark) for mark in marks) and _are_distinct([""] * len(marks), families):
        return [""] * len(marks)  # Only some sizes or colours are in the sales.
    return marks if _are_distinct(marks, families) else [f"(modèle {rank + 1})" for rank in range(len(families))]


def _are_distinct(marks: list[str], families: list[list[Item]]) -> bool:
    choices = [
        (mark, options)
        for mark, members in zip(marks, families, strict=True)
        for options in {frozenset(item.options.items()) for item in members}
    ]
    return len(set(choices)) == len(choices)


def _split_all(items: list[Item]) -> Iterator[_Split]:
    """Beside "Cabas Colette (noir)", the "cognac" of "Cabas Colette (cognac)" is a colour."""
    split = [(item, *split_name(item.name, item.category, item.options.items())) for item in items]
    coloured = {stem for _, stem, options in split if COLOUR in options}
    kinds = {stem.partition(" ")[0] for stem in coloured}
    for item, stem, options in split:
        if COLOUR not in options and stem.partition(" ")[0] in kinds:
            again = split_name(item.name, item.category, item.options.items(), has_colours=True)
            stem, options = again if again[0] in coloured else (stem, options)
        yield item, stem, options


def _with_rare_colours(split: list[_Split]) -> Iterator[_Split]:
    """Beside "Satin blanc", the "lin" of "Satin lin" is a colour too, if the two have the same description."""
    shortest: dict[str, str] = {}
    for item, stem, options in split:
        if COLOUR in options and (description := item.row["description"]):
            shortest[description] = min(stem, shortest.get(description, stem), key=len)
    for item, stem, options in split:
        family = shortest.get(item.row["description"], stem)
        may_add_colour = stem.startswith(f"{family} ") and COLOUR not in item.options
        if may_add_colour and (colour := with_shade(item.name, options.get(COLOUR, ""), stem.removeprefix(family))):
            yield item, family, {COLOUR: colour} | {name: value for name, value in options.items() if name != COLOUR}
        else:
            yield item, stem, options


def _name_declared(members: list[Item]) -> None:
    family = members[0].family or (members[0].name if len({item.name for item in members}) == 1 else "")
    if not family or not all(item.options for item in members):
        split = [split_name(item.name, item.category, item.options.items()) for item in members]
        stems = [stem for stem, _ in split]
        shared = shared_start(stems)
        family = family or shared or stems[0]
        for item, (stem, options) in zip(members, split, strict=True):
            own = " ".join(stem.split()[len(shared.split()) :]).strip(" ,/:|()–—-")
            item.options = options or ({"modèle": own} if own else {})
    for item in members:
        item.family = family
    _promote_details(members)


def _join_if_different(found: list[_Split]) -> None:
    """Rows that only repeat a name are not variants: something has to tell them apart."""
    if len({frozenset(options.items()) for _, _, options in found}) < len(found):
        found = _with_described_options(found)
    found = [(item, stem, options) for item, stem, options in found if options or item.details]
    members = [item for item, _, _ in found]
    if len({frozenset(options.items()) for _, _, options in found}) > 1 or _varying_details(members):
        # A format that they all have is part of the product's name: "Mug 30 cl".
        is_one_format = len({options.get(FORMAT) for _, _, options in found}) == 1
        for item, _, options in found:
            item.family = f"{found[0][1]} {options.pop(FORMAT, '') if is_one_format else ''}".strip()
            item.options = options
        _promote_details(members)


def _with_described_options(found: list[_Split]) -> list[_Split]:
    twins = read_twins([prose(item.row["description"]) for item, _, _ in found])
    if not twins or _varying_details([item for item, _, _ in found]):
        return found
    for (item, _, _), twin in zip(found, twins, strict=True):
        item.description = twin.description
    return [(item, stem, twin.options | options) for (item, stem, options), twin in zip(found, twins, strict=True)]


def _promote_details(members: list[Item]) -> None:
    if len({frozenset(item.options.items()) for item in members}) < len(members):
        for name in _varying_details(members):
            for item in members:
                if name in item.details:
                    item.options[name] = item.details.pop(name)


def _varying_details(members: list[Item]) -> list[str]:
    return [name for name in _MAY_TELL_APART if len({item.details.get(name) for item in members}) > 1]
