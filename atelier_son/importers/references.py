"""A reference for every item: its own where it can be, and else one that is short and the same at each import."""

import re
from base64 import b32encode
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import NamedTuple

from atelier_son.importers.cells import is_rounded, one_line
from atelier_son.importers.sheets import Remark, Sheet
from atelier_son.importers.variants import TRAITS, Item
from atelier_son.shop.catalogue import Likeness
from atelier_son.shop.text import words

_NO_LOOK_ALIKES = str.maketrans("OI", "89")


class _Claim(NamedTuple):
    """An item that wants the `plain` reference, and may have to take the `longer` one."""

    position: int
    item: Item
    plain: str
    longer: str


def give_references(sheet: Sheet, items: list[Item], known: Mapping[str, Likeness]) -> list[str]:
    """The reference of each item. `known` gives the item behind each one that the shop already uses."""
    wanted = [_own(sheet, item) or _made_up(item) for item in items]
    claimants: dict[str, list[int]] = defaultdict(list)
    for position, reference in enumerate(wanted):
        claimants[reference.upper()].append(position)
    taken = set(claimants)
    once_repeated = {reference[:at] for reference in known for at in _dashes(reference)}
    for positions in claimants.values():
        if len(positions) == 1 and wanted[positions[0]] not in once_repeated:
            continue
        suffixes = _suffixes([items[at] for at in positions])
        claims = [
            _Claim(at, items[at], wanted[at], f"{wanted[at]}-{suffix}")
            for at, suffix in zip(positions, suffixes, strict=True)
        ]
        keeper = _keeper(claims, known, taken)
        copies: Counter[str] = Counter()
        for claim in claims:
            if claim is not keeper:
                wanted[claim.position] = _free(claim.longer, copies, taken)
                if len(claims) > 1 and _own(sheet, claim.item):
                    note = "its reference is repeated, so it got a longer one"
                    sheet.remarks.append(Remark(claim.item.row.line, note, "note"))
    return wanted


def _keeper(claims: list[_Claim], known: Mapping[str, Likeness], taken: set[str]) -> _Claim | None:
    """Which item gets the reference itself. Each keeps the one that it has, even if rows move: it may be in a cart."""
    twins = Counter(claim.longer for claim in claims)

    def keeps_longer(claim: _Claim) -> bool:
        stored = known.get(_numbered(claim.longer, twins[claim.longer]))
        return stored is not None and stored.name == claim.item.name and claim.longer.upper() not in taken

    others = (claim for claim in claims if not keeps_longer(claim))
    return min(others, key=lambda claim: _differences(claim.item, known.get(claim.plain)), default=None)


def _differences(item: Item, stored: Likeness | None) -> list[bool]:
    """Whether each field differs, the name first, so that the likest item sorts first."""
    own = Likeness(item.name, tuple(item.options.items()), item.category, item.price.amount)
    return [stored is None or value != stored[at] for at, value in enumerate(own)]


def _free(reference: str, copies: Counter[str], taken: set[str]) -> str:
    while True:
        copies[reference] += 1
        if (numbered := _numbered(reference, copies[reference])).upper() not in taken:
            taken.add(numbered.upper())
            return numbered


def _numbered(reference: str, copy: int) -> str:
    return f"{reference}-{copy}" if copy > 1 else reference


def _dashes(reference: str) -> Iterator[int]:
    return (dash.start() for dash in re.finditer("-", reference))


def _own(sheet: Sheet, item: Item) -> str:
    row = item.row
    # Beside a column of references, an id is a platform's row number, which could be mistaken for a quantity.
    row_id = row["id"] if "sku" not in sheet.headers or "id" not in row else f"REF-{row['id']}"
    codes = (row["sku"], row["barcode"], row_id) if "sku" in sheet.headers else (row_id, row["barcode"])
    return next((one_line(code) for code in codes if code.strip("-?/") and not is_rounded(code)), "")


def _made_up(item: Item) -> str:
    letters = "".join(filter(str.isalpha, "".join(words(_title(item)))))[:3].upper()
    return f"{letters or 'REF'}-{_fingerprint(item, 5)}"


def _suffixes(items: list[Item]) -> list[str]:
    """What tells apart items that want one reference. Their order is the last resort: rows get sorted."""
    spelled = ("-".join(words(" ".join(item.options.values()))).upper() for item in items)
    suffixes = [
        options if 0 < len(options) <= 16 else _fingerprint(item, 3, item.name, item.category)
        for item, options in zip(items, spelled, strict=True)
    ]
    uses = Counter(suffixes)
    return [
        suffix if uses[suffix] == 1 else _fingerprint(item, 3, item.name, item.category, str(item.price.amount))
        for item, suffix in zip(items, suffixes, strict=True)
    ]


def _title(item: Item) -> str:
    """A platform's handle outlives a change of name."""
    return item.row["group"] or item.name


def _fingerprint(item: Item, length: int, *more: str) -> str:
    """Made of what names the item, and of nothing that changes, such as its stock or its place."""
    traits = (item.row[meaning] for meaning in sorted(TRAITS.intersection(item.row)))
    identity = " ".join(words(" ".join([_title(item), *traits, *more])))
    return b32encode(blake2b(identity.encode(), digest_size=5).digest()).decode()[:length].translate(_NO_LOOK_ALIKES)
