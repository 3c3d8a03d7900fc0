"""Magento's export, in which a product's row lists its variants, and each store view may add a row of its own."""

from atelier_son.importers.parents import adopt
from atelier_son.importers.publication import is_switched_off
from atelier_son.importers.sheets import Remark, Row, Sheet


def link_magento_rows(sheet: Sheet) -> None:
    if sheet.headers.keys().isdisjoint({"store_view", "variations"}):
        return
    by_sku = {row["sku"]: row for row in sheet.rows if "sku" in row and "store_view" not in row}
    _drop_store_views(sheet, by_sku)
    for parent in sheet.rows:
        # "sku=TS-S,size=S,color=Bleu|sku=TS-M,size=M,color=Bleu"
        for variation in filter(None, parent["variations"].split("|")):
            options = {name.strip(): value for name, _, value in (pair.partition("=") for pair in variation.split(","))}
            if child := by_sku.get(options.pop("sku", "")):
                child.pop("visibility", None)  # "Not Visible Individually": it is seen wherever its parent is.
                adopt(sheet, parent, child, options)


def _drop_store_views(sheet: Sheet, by_sku: dict[str, Row]) -> None:
    """The file does not say which view is the shop's, so an item that one of them disables is not sold."""
    items = []
    for row in sheet.rows:
        if "store_view" in row and (item := by_sku.get(row["sku"])):
            item.is_published &= not is_switched_off(row)
            sheet.remarks.append(Remark(row.line, "a store view's own values", "skipped"))
        else:
            items.append(row)
    sheet.rows = items
