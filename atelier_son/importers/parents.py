"""Rows that belong to another: platforms write what a product's variants share only once."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from atelier_son.importers.cells import flag, keyword, prose
from atelier_son.importers.meanings import DETAILS, OPTION_NUMBERS
from atelier_son.importers.sheets import Row, Sheet
from atelier_son.importers.variants import OPTION_MEANINGS, TRAITS


class Role(Enum):
    SINGLE = "sold on its own"
    VARIANT = "sold as a variant"
    PARENT = "a parent, which is sold through its variants"
    ELSEWHERE = "a grouped or external product"
    IMAGE = "only an image"


_SHARED = (
    *("name", "category", "subcategory", "taxonomy", "summary", "description", "image", "page", "tax_rate"),
    *(
        "tax_class",
        "tax_status",
        "currency",
        "restricted",
        *DETAILS,
        *(f"option_{number}_name" for number in OPTION_NUMBERS),
    ),
)
_WIX_PRICE = ("price", "discount_mode", "discount")
_OF_AN_ITEM = OPTION_MEANINGS | {"sku", "id", "stock"}
_KINDS = {
    **dict.fromkeys(("variable", "variable-subscription", "configurable"), Role.PARENT),
    **dict.fromkeys(("variation", "subscription variation", "variant"), Role.VARIANT),
    **dict.fromkeys(("grouped", "external"), Role.ELSEWHERE),
}


class Link(NamedTuple):
    role: Role
    group: str = ""
    """What a product's variants have in common."""
    family: str = ""
    """The name of that product, if the file gives it."""


def link_rows(sheet: Sheet) -> dict[int, Link]:
    """Completes each variant's row from its product's. Returns, by line, the rows that are not plain products."""
    links: dict[int, Link] = {}
    if "group" in sheet.headers:
        _link_by_group(sheet.rows, links)
    elif "parent" in sheet.headers or "kind" in sheet.headers:
        _link_by_parent(sheet.rows, links)
    if not links and not TRAITS.isdisjoint(sheet.headers):
        _link_to_row_above(sheet.rows, links)
    if sheet.headers.keys().isdisjoint({"category", "kind"}):
        _file_under_sections(sheet.rows)
    return links


def adopt(sheet: Sheet, parent: Row, child: Row, options: Mapping[str, str]) -> None:
    """For a platform that links its variants in a way of its own: writes the link as WooCommerce would."""
    make_parent(sheet, parent)
    child.update(kind="variation", parent=_place(parent))
    for number, (name, value) in zip(OPTION_NUMBERS, options.items(), strict=False):
        child.update({f"option_{number}_name": name, f"option_{number}": value})


def make_parent(sheet: Sheet, row: Row) -> None:
    sheet.headers.setdefault("parent", "")
    row["kind"] = "variable"


def _link_by_group(rows: list[Row], links: dict[int, Link]) -> None:
    """Shopify's handle, Wix's handleId and Google's item_group_id."""
    firsts: dict[str, Row] = {}
    for row in rows:
        if not (group := row.get("group")):
            continue
        first = firsts.setdefault(group, row)
        if row is not first and _OF_AN_ITEM.isdisjoint(row) and not any("price" in meaning for meaning in row):
            links[row.line] = Link(Role.IMAGE)
            continue
        if row is not first and _kind(row) is Role.VARIANT and _kind(first) is not Role.VARIANT:
            links[first.line] = Link(Role.PARENT)
            _inherit(row, first, _WIX_PRICE)
        else:
            _inherit(row, first, ("kind",))
        if row is not first:
            _complete(row, first)
        links[row.line] = Link(Role.VARIANT, group)


def _link_by_parent(rows: list[Row], links: dict[int, Link]) -> None:
    """WooCommerce names a variation's parent by its SKU, or as "id:42". People also use its name, or its place."""
    above = ""
    for row in rows:
        if row.get("tax_class") == "parent":
            del row["tax_class"]
        if (role := _kind(row)) is Role.PARENT:
            above = _place(row)
        elif role is Role.VARIANT:
            row.setdefault("parent", above)
        if role:
            links[row.line] = Link(role, _key(row["parent"]))
    by_key = _possible_parents(rows)
    for row in rows:
        if (key := _key(row.get("parent", ""))) in {"", "0"} or _kind(row) is Role.PARENT:
            continue
        parent = by_key.get(key)
        if parent is None or parent is row:
            links[row.line] = Link(Role.VARIANT, key)
        elif _kind(parent) is not Role.ELSEWHERE:
            links[parent.line] = Link(Role.PARENT)
            links[row.line] = Link(Role.VARIANT, str(parent.line), prose(parent["name"]))
            _share_stock(row, parent)
            _complete(row, parent)


def _possible_parents(rows: list[Row]) -> dict[str, Row]:
    """By each key that a variation may give. A SKU wins over a name or a bare id."""
    by_key: dict[str, Row] = {}
    for row in rows:
        if (role := _kind(row)) is Role.PARENT:
            by_key[_place(row)] = row
            by_key.setdefault(_key(row["name"]), row)
        if role is not Role.VARIANT and "id" in row:
            by_key[_key(f"id:{row['id']}")] = row
            by_key.setdefault(_key(row["id"]), row)
        if role is not Role.VARIANT and "sku" in row:
            by_key[_key(row["sku"])] = row
    return by_key


def _share_stock(row: Row, parent: Row) -> None:
    """A variation with no count of its own draws on its parent's. WooCommerce writes "parent" there, or nothing."""
    if keyword(row["stock"]) == "parent":
        del row["stock"]
    if "stock" not in row and "stock" in parent and flag(row["availability"]) is not False:
        row.update(stock=parent["stock"], backorders=parent["backorders"])
        row["stock_group"] = " ".join(filter(None, (parent["id"], parent["sku"], parent["name"])))


def _link_to_row_above(rows: list[Row], links: dict[int, Link]) -> None:
    """On a sheet with merged cells, and in Squarespace's export, only a product's first row has its name."""
    above = None
    for row in rows:
        if "name" in row:
            above = row
        elif above and not TRAITS.isdisjoint(row):
            _complete(row, above)
            links[row.line] = links[above.line] = Link(Role.VARIANT, str(above.line))
        if "option_1" in row and ", " not in row["option_1"] and "kind" not in row:
            links.setdefault(row.line, Link(Role.VARIANT))


def _file_under_sections(rows: list[Row]) -> None:
    """A price list has no column of categories, but a row such as "BOISSONS" above each."""
    section = ""
    for row in rows:
        if len(row) > 1:
            row["category"] = section
        elif not re.search(r"\d", title := "".join(row.values())) and (title.isupper() or "name" not in row):
            section = title.capitalize()


def _complete(row: Row, product: Row) -> None:
    _inherit(row, product, _SHARED)
    row.is_published &= product.is_published


def _inherit(row: Row, product: Row, meanings: tuple[str, ...]) -> None:
    for meaning in meanings:
        if meaning not in row and meaning in product:
            row[meaning] = product[meaning]


def _kind(row: Row) -> Role | None:
    """WooCommerce's Type may be a list: "variation, downloadable"."""
    return _KINDS.get(keyword(row.get("kind") or row.get("untitled", "")).partition(",")[0])


def _place(row: Row) -> str:
    return _key(f"line:{row.line}")


def _key(reference: str) -> str:
    return re.sub(r"\s", "", reference).lower()
