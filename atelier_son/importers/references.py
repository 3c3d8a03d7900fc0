"""A reference for every item: its own where it can be, and else one that is short and the same at each import."""

from base64 import b32encode
from collections import Counter
from collections.abc import Mapping
from hashlib import blake2b

from atelier_son.importers.cells import is_rounded, one_line
from atelier_son.importers.sheets import Remark, Sheet
from atelier_son.importers.variants import TRAITS, Item
from atelier_son.shop.text import words

_NO_LOOK_ALIKES = str.maketrans("OI", "89")


def give_references(sheet: Sheet, items: list[Item], known: Mapping[str, str]) -> list[str]:
    """The reference of each item. `known` gives the name behind each one that the shop already uses."""
    wanted = [_own(sheet, item) or _made_up(item) for item in items]
    claims = Counter(map(str.upper, wanted))
    taken = set(claims)
    given: set[str] = set()
    # Whoever holds a repeated reference today keeps it, even if rows move: it may be in a customer's cart.
    for position in sorted(range(len(items)), key=lambda at: known.get(wanted[at]) != items[at].name):
        item, reference = items[position], wanted[position]
        is_repeated = claims[reference.upper()] > 1
        if not is_repeated and (not known or (known.get(reference) == item.name and not item.options)):
            continue
        derived = f"{reference}-{_suffix(item)}"
        if reference.upper() not in given and (known.get(derived) != item.name or derived.upper() in taken):
            given.add(reference.upper())
            continue
        unique, count = derived, 1
        while unique.upper() in taken:
            unique = f"{derived}-{(count := count + 1)}"
        taken.add(unique.upper())
        wanted[position] = unique
        if is_repeated and _own(sheet, item):
            sheet.remarks.append(Remark(item.row.line, "its reference is repeated, so it got a longer one", "note"))
    return wanted


def _own(sheet: Sheet, item: Item) -> str:
    row = item.row
    # Beside a column of references, an id is a platform's row number, which could be mistaken for a quantity.
    row_id = row["id"] if "sku" not in sheet.headers or "id" not in row else f"REF-{row['id']}"
    codes = (row["sku"], row["barcode"], row_id) if "sku" in sheet.headers else (row_id, row["barcode"])
    return next((one_line(code) for code in codes if code.strip("-?/") and not is_rounded(code)), "")


def _made_up(item: Item) -> str:
    letters = "".join(filter(str.isalpha, "".join(words(item.name))))[:3].upper()
    return f"{letters or 'REF'}-{_fingerprint(item, 5)}"


def _suffix(item: Item) -> str:
    spelled = "-".join(words(" ".join(item.options.values()))).upper()
    return spelled if 0 < len(spelled) <= 16 else _fingerprint(item, 3)


def _fingerprint(item: Item, length: int) -> str:
    """Made of what names the item, and of nothing that changes, such as its price, its stock or its place."""
    traits = (item.row[meaning] for meaning in sorted(TRAITS.intersection(item.row)))
    identity = " ".join(words(" ".join([item.row["group"], item.name, *traits])))
    return b32encode(blake2b(identity.encode(), digest_size=5).digest()).decode()[:length].translate(_NO_LOOK_ALIKES)
