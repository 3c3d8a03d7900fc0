"""PrestaShop's file of combinations: the sizes and colours of the products that another file lists."""

import re
from pathlib import Path

from atelier_son.importers.cells import keyword
from atelier_son.importers.headers import header_key, rank
from atelier_son.importers.meanings import COMBINATIONS
from atelier_son.importers.parents import adopt, make_parent
from atelier_son.importers.sheets import NamedLine, Remark, Row, Sheet
from atelier_son.importers.tabs import read_sheet
from atelier_son.shop.errors import SetupError

_AFTER_EVERY_TAB = 10_000
_OF_ONE_ITEM = {"id", "sku", "barcode", "stock"}
# "Taille:select:0, Couleur:color:1" and "42,5:0, Bleu:1": a comma may also be part of a value.
_AFTER_POSITION = re.compile(r":\s*\d+\s*(?:[,;|/]|$)")
_TYPE = re.compile(r":\s*(?:select|radio|color)$", re.IGNORECASE)


def refuse_lone_combinations(sheet: Sheet) -> None:
    if "name" not in sheet.headers and any(rank(header_key(h), COMBINATIONS["attributes"]) for h in sheet.unused):
        raise SetupError(
            f"{sheet.path} is PrestaShop's file of combinations, which has no names or prices. "
            f"Give it with the products: atelier-son import PRODUCTS.csv --combinations {sheet.path.name}"
        )


def add_combinations(sheet: Sheet, path: Path) -> None:
    """Adds a row for each combination, under its product's."""
    combinations = read_sheet(path, COMBINATIONS)
    combinations.require("the product's id", "Product ID", "id", "product_sku")
    combinations.require("the attributes", "Attribute (Name:Type:Position)", "attributes")
    combinations.require("the attributes' values", "Value (Value:Position)", "values")
    if not combinations.rows:
        raise SetupError(f"{path} has no combination: export it again, or leave --combinations out.")
    _check_prices(sheet, combinations)
    by_id, by_sku = ({keyword(row[key]): row for row in sheet.rows if key in row} for key in ("id", "sku"))
    variants: dict[int, list[Row]] = {}
    for row in combinations.rows:
        product = by_id.get(keyword(row["id"])) or by_sku.get(keyword(row["product_sku"]))
        names, values = [_TYPE.sub("", name) for name in _listed(row["attributes"])], _listed(row["values"])
        if product is None:
            combinations.remarks.append(Remark(row.line, f"its product is not in {sheet.path.name}"))
        elif not names or len(names) != len(values):
            make_parent(sheet, product)  # Even so, it is not sold without a size.
            combinations.remarks.append(Remark(row.line, "give one value for each attribute, as in M:0, Bleu:1"))
        else:
            variant = Row(_line(row.line, path), product.places)
            variant.update({meaning: cell for meaning, cell in product.items() if meaning not in _OF_ONE_ITEM})
            variant.update({meaning: cell for meaning, cell in row.items() if meaning != "id"})
            adopt(sheet, product, variant, dict(zip(names, values, strict=True)))
            variants.setdefault(product.line, []).append(variant)
    sheet.rows = [each for row in sheet.rows for each in (row, *variants.get(row.line, ()))]
    sheet.remarks += [Remark(_line(each.line, path), each.reason, each.kind) for each in combinations.remarks]
    sheet.headers = combinations.headers | sheet.headers
    sheet.unused += combinations.unused


def _check_prices(sheet: Sheet, combinations: Sheet) -> None:
    """The back office's list gives a final price, which already holds a discount and one combination's impact."""
    prices = sheet.headers.keys() & {"price", "price_with_tax", "price_without_tax"}
    has_impacts = any(re.search("[1-9]", cell) for cell in combinations.column("surcharge_without_tax"))
    if has_impacts and prices not in ({"price_with_tax"}, {"price_without_tax"}):
        raise SetupError(
            f"{combinations.path} adds to prices, and those of {sheet.path.name} may already be final. Keep one "
            'column of base prices there, named "Price tax excluded" or "Price tax included".'
        )


def _listed(cell: str) -> list[str]:
    parts = _AFTER_POSITION.split(cell) if _AFTER_POSITION.search(cell) else cell.split(",")
    return [part.strip() for part in parts if part.strip()]


def _line(line: int, path: Path) -> NamedLine:
    return NamedLine(line, path.name, _AFTER_EVERY_TAB)
