"""What a file says nothing of, and that a product therefore keeps from the last import."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from atelier_son.importers.cells import sentences
from atelier_son.importers.meanings import DETAILS
from atelier_son.importers.sheets import Sheet
from atelier_son.importers.stock import StockSaid
from atelier_son.importers.variants import Item
from atelier_son.shop.catalogue import DESCRIPTIVE, Product

_FACT_START = re.compile(r"(?<=[.!?:;,…]) (?=[A-ZÀ-Ý][\w' ]{1,30} : )")


class _Table(NamedTuple):
    columns: frozenset[str]
    empty_texts: frozenset[str]
    has_prose: bool


class Silences:
    def __init__(self, tables: list[Sheet], items: list[Item], products: list[Product]) -> None:
        self._by_sku: dict[str, tuple[_Table, StockSaid]] = {}
        table_of = {row.line: at for at, table in enumerate(tables) for row in table.rows}
        members: list[list[tuple[Item, Product]]] = [[] for _ in tables]
        for item, product in zip(items, products, strict=True):
            members[table_of[item.row.line]].append((item, product))
        for sheet, own in zip(tables, members, strict=True):
            empty = frozenset(text for text in DESCRIPTIVE if not any(getattr(product, text) for _, product in own))
            has_prose = any("description" in item.row or "summary" in item.row for item, _ in own)
            table = _Table(frozenset(sheet.headers), empty, has_prose)
            self._by_sku |= {product.sku: (table, item.stock_said) for item, product in own}

    @property
    def on_stock(self) -> bool:
        return any(said == "nothing" for _, said in self._by_sku.values())

    def fill(self, product: Product, stored: Mapping[str, Any]) -> Product:
        """`product`, completed from what the shop knows under its reference."""
        table, stock_said = self._by_sku[product.sku]
        kept: dict[str, Any] = {}
        if "restricted" not in table.columns and stored["restricted"]:
            kept["restricted"] = True
        # What had run out and is said to be in stock is back, in an unknown number.
        count = stored.get("stock")
        if (stock_said == "nothing" and count is not None) or (stock_said == "in stock" and count):
            kept |= {"stock": count, "stock_group": stored["stock_group"]}
        if product.name == stored.get("name"):  # What described it under another name would mislead.
            kept |= _texts(product, stored, table) | _variant(product, stored, table)
        return replace(product, **kept) if kept else product


def _texts(product: Product, stored: Mapping[str, Any], table: _Table) -> dict[str, str]:
    texts = {text: stored[text] for text in table.empty_texts if stored[text]}
    if not table.has_prose and stored["description"] != product.description:
        texts["description"] = _with_facts(stored["description"], product.description, table)
    return texts


def _with_facts(description: str, facts: str, table: _Table) -> str:
    """The file's "Marque : Acme." replaces the former brand, and nothing else."""
    if not facts and "description" in table.empty_texts:
        return description
    parts = {part.partition(" : ")[0]: part for part in _FACT_START.split(facts)}
    former = ((part.partition(" : ")[0], part) for part in _FACT_START.split(description))
    kept = [parts.pop(label, "" if label.lower() in table.columns & DETAILS.keys() else part) for label, part in former]
    return sentences([*kept, *parts.values()])


def _variant(product: Product, stored: Mapping[str, Any], table: _Table) -> dict[str, Any]:
    """The options that the file has no column for, and the family that they, or its category, put it in."""
    if "option_1" in table.columns or not (stored["options"] or stored["family"]):
        return {}
    own = dict(product.options)
    former = {
        name: own.get(name, value)
        for name, value in stored["options"]
        if name in own or (name not in table.columns and value not in own.values())
    }
    if former.keys() <= own.keys() and not ("category" in table.empty_texts and stored["category"]):
        return {}
    return {"options": tuple((former | own).items()), "family": stored["family"] or product.family}
