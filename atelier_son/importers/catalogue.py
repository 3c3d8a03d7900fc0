"""A catalogue file, from any platform, as the products to sell."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from atelier_son.importers import meanings
from atelier_son.importers.cells import is_rounded, keyword, link, one_line, prose, sentences
from atelier_son.importers.combinations import add_combinations, refuse_lone_combinations
from atelier_son.importers.magento import link_magento_rows
from atelier_son.importers.parents import Link, Role, link_rows
from atelier_son.importers.prices import Prices
from atelier_son.importers.publication import mark_unpublished
from atelier_son.importers.references import give_references
from atelier_son.importers.sheets import Remark, Row, Sheet, Unreadable
from atelier_son.importers.silences import Silences
from atelier_son.importers.size_grids import split_by_size
from atelier_son.importers.stock import Stock, is_restricted
from atelier_son.importers.tabs import holds_products, read_tables
from atelier_son.importers.ticks import spell_out_ticks
from atelier_son.importers.variants import Item, find_families, read_traits
from atelier_son.shop.catalogue import Likeness, Product
from atelier_son.shop.errors import SetupError
from atelier_son.shop.text import shorten

_LONGEST_NAME, _LONGEST_DESCRIPTION = 300, 5000
_UNLINKED = Link(Role.SINGLE)
_NO_CATEGORY = re.compile(r"\d+|uncategorized|non classe|(?:simple|variable|variation|variant|product)\b.*")


@dataclass(frozen=True)
class Listing:
    """What a file offers for sale."""

    sheet: Sheet
    products: list[Product]
    silences: Silences
    tax_added: bool


class _Reader(NamedTuple):
    """Each table has columns of its own, and so its own way to give prices and stock."""

    table: Sheet
    prices: Prices
    stock: Stock


def read_catalogue(
    path: Path,
    currency: str,
    *,
    tax_percent: Decimal | None = None,
    combinations: Path | None = None,
    known: Mapping[str, Likeness] | None = None,
    track: Callable[[list[Row]], Iterable[Row]] = iter,
) -> Listing:
    """`known` holds the shop's products by reference, and `track` may show the progress made."""
    tables, other_tabs = read_tables(path, meanings.PRODUCTS, holds_products)
    tables = _priced(tables)
    if combinations and len(tables) > 1:
        raise SetupError(f"{path} has several tabs or tables of products. With --combinations, keep only one.")
    for table in tables:
        _make_one_row_an_item(table, combinations)
    sheet = replace(Sheet.joined(tables), other_tabs=other_tabs)
    readers = []
    for table in tables:
        table.remarks = sheet.remarks
        readers.append(_Reader(table, Prices(table, sheet, currency, tax_percent), Stock(table)))
    items = list(_without_repeats(sheet, _items(sheet, readers, track)))
    find_families(items)
    products = list(map(_product, give_references(sheet, items, known or {}), items))
    silences = Silences(tables, items, products)
    sheet.rows.clear()
    return Listing(sheet, products, silences, any(reader.prices.taxes.added for reader in readers))


def _priced(tables: list[Sheet]) -> list[Sheet]:
    """Under the products, a table with no prices may list suppliers or things to order."""
    priced, others = list[Sheet](), list[Sheet]()
    for table in tables:
        (priced if any("price" in meaning for meaning in table.headers) else others).append(table)
    if priced:
        reason = 'its table has no column "prix"'
        priced[0].remarks += [Remark(row.line, reason) for table in others for row in table.rows]
    return priced or tables


def _make_one_row_an_item(table: Sheet, combinations: Path | None) -> None:
    refuse_lone_combinations(table)
    table.require("the product's name", "name", "name")
    spell_out_ticks(table)
    split_by_size(table)
    link_magento_rows(table)
    if combinations:
        add_combinations(table, combinations)
    mark_unpublished(table)


def _items(sheet: Sheet, readers: list[_Reader], track: Callable[[list[Row]], Iterable[Row]]) -> Iterator[Item]:
    links = link_rows(sheet)
    reader_of_each_row = (reader for reader in readers for _ in reader.table.rows)
    for row, (_, prices, stock) in zip(track(sheet.rows), reader_of_each_row, strict=True):
        role, group, family = links.get(row.line, _UNLINKED)
        try:
            if role not in (Role.SINGLE, Role.VARIANT):
                sheet.remarks.append(Remark(row.line, role.value, "skipped"))
            elif not row.is_published:
                sheet.remarks.append(Remark(row.line, "a draft, or not published", "skipped"))
            elif (price := prices.read(row)) is None:
                # With nothing else on its row, a text is the title of a section or a note.
                sheet.remarks.append(Remark(row.line, "no price", "fault" if len(row) > 1 else "skipped"))
            elif price.amount <= 0:
                sheet.remarks.append(Remark(row.line, "a price of zero or less", "skipped"))
            elif not (name := shorten(prose(row["name"]), _LONGEST_NAME)):
                sheet.remarks.append(Remark(row.line, "no name"))
            else:
                traits = read_traits(row, is_variant=role is Role.VARIANT)
                category = _category(row["category"], row["kind"], row["taxonomy"], row["subcategory"])
                yield Item(row, name, category, price, *stock.read(row), *traits, group, family)
        except Unreadable as problem:
            sheet.remarks.append(Remark(row.line, str(problem)))


def _without_repeats(sheet: Sheet, items: Iterable[Item]) -> Iterator[Item]:
    firsts: dict[str, Row] = {}
    for item in items:
        first = firsts.setdefault(item.row.get("sku") or item.name, item.row)
        if first is not item.row and first == item.row and not item.group:
            sheet.remarks.append(Remark(item.row.line, f"the same as line {first.line}", "skipped"))
        else:
            yield item


@lru_cache(maxsize=4096)
def _category(category: str, kind: str, taxonomy: str, subcategory: str) -> str:
    main = next((cell for cell in (category, kind, taxonomy) if cell and not _NO_CATEGORY.fullmatch(keyword(cell))), "")
    return prose(" > ".join(filter(None, (main, subcategory)))).replace("\\,", ",")


def _product(sku: str, item: Item) -> Product:
    row = item.row
    return Product(
        sku,
        item.name,
        item.price.amount,
        item.stock,
        item.category,
        _description(item),
        item.family,
        tuple(item.options.items()),
        barcode=one_line(row["barcode"]) if "barcode" in row and not is_rounded(row["barcode"]) else "",
        maker_reference=one_line(row.get("maker_reference", "")),
        image_url=link(row.get("variant_image", "")) or link(row.get("image", "")),
        page_url=link(row.get("page", "")),
        restricted="restricted" in row and is_restricted(row),
        stock_group="" if item.stock is None else row.get("stock_group", ""),
        sale_price=item.price.sale,
        sale_starts=item.price.sale_starts,
        sale_ends=item.price.sale_ends,
    )


def _description(item: Item) -> str:
    summary, body = prose(item.row.get("summary", "")), item.description
    if body is None:
        body = prose(item.row["description"])
    text = shorten(body if summary in body else sentences([summary, body]), _LONGEST_DESCRIPTION)
    if not item.details:
        return text
    return sentences([text, *(f"{name.capitalize()} : {value.rstrip('.')}." for name, value in item.details.items())])
