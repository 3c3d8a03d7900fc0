"""A file of orders: one row for each order, or one for each of its lines."""

import re
from collections.abc import Collection, Mapping
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import sqlalchemy as sa

from atelier_son.importers import meanings
from atelier_son.importers.amounts import Amounts
from atelier_son.importers.cells import is_rounded, one_line
from atelier_son.importers.customers import read_contact, restore_postcodes
from atelier_son.importers.dates import Dates
from atelier_son.importers.placeholders import drop_placeholders
from atelier_son.importers.sheets import Remark, Row, Sheet, Unreadable
from atelier_son.importers.statuses import TICK_BOXES, read_progress
from atelier_son.importers.tabs import read_sheet
from atelier_son.shop.orders import Line, Quote, Status, to_cents
from atelier_son.store.imports import names_by_reference
from atelier_son.store.listed_orders import Bill, ListedOrder, Progress
from atelier_son.store.order_imports import OrderChanges, customer_ids, merge_orders

_OF_A_LINE = frozenset({"sku", "item", "quantity"})
_PROGRESS = ("status", "delivery_status", "payment_status", *TICK_BOXES)
_UNTAXED = "unit_price_without_tax"
_OF_A_PRICE = ("unit_price", _UNTAXED, "line_total", "total")
_LOOKS_LIKE_AN_ID = re.compile(r"\S*\d\S*")
_QUANTITY = re.compile(r"x? ?(\d{1,6})(?:[.,]0+)?")


def read_order_file(connection: sa.Connection, path: Path, currency: str) -> tuple[Sheet, list[ListedOrder]]:
    """An order with one row that cannot be read is left out whole."""
    sheet = read_sheet(path, meanings.ORDERS)
    _settle_columns(sheet)
    sheet.require("the order's number", "number", "number")
    sheet.require("the order's status or date", "status", "tracking", "date", *_PROGRESS)
    drop_placeholders(sheet)
    restore_postcodes(sheet)
    reader = _Reader(sheet, currency, names_by_reference(connection), customer_ids(connection))
    listed = []
    for rows in _rows_by_order(sheet):
        try:
            listed.append(reader.order(rows))
        except Unreadable as problem:
            sheet.remarks.append(Remark(reader.line, str(problem)))
    if reader.dates.assumed:
        sheet.remarks.append(Remark(sheet.rows[0].line, "dates are read with the day first, as in France", "note"))
    return sheet, listed


def load_orders(connection: sa.Connection, sheet: Sheet, listed: list[ListedOrder], now: datetime) -> OrderChanges:
    """Stores what was read, and adds to the sheet's remarks what the shop's own orders had against it."""
    changes = merge_orders(connection, listed, now)
    sheet.remarks += [Remark(*refusal) for refusal in changes.refused]
    sheet.remarks += [Remark(*note, "note") for note in changes.notes]
    return changes


def _settle_columns(sheet: Sheet) -> None:
    """Shopify calls an order's number its "Name", and PrestaShop its "Reference", which elsewhere is a product's."""
    headers = sheet.headers
    if "bare_name" in headers:
        is_number = "number" not in headers and all(map(_LOOKS_LIKE_AN_ID.fullmatch, sheet.column("bare_name")))
        if is_number or "name" not in headers:
            sheet.reinterpret("bare_name", "number" if is_number else "name")
    if "bare_reference" in headers:
        if "number" not in headers and not {"bare_id", "quantity"} <= headers.keys():
            sheet.reinterpret("bare_reference", "number")
        elif "sku" not in headers and "quantity" in headers:
            sheet.reinterpret("bare_reference", "sku")
    if "bare_id" in headers and "number" not in headers:
        sheet.reinterpret("bare_id", "number")


def _rows_by_order(sheet: Sheet) -> Collection[list[Row]]:
    orders: dict[str, list[Row]] = {}
    number = ""
    for row in filter(None, sheet.rows):
        if len(row) == 1 and not _LOOKS_LIKE_AN_ID.fullmatch("".join(row.values())):
            sheet.remarks.append(Remark(row.line, "a note", "skipped"))
            continue
        # A further line of an order may leave out all that the order's first row said.
        continues = row.keys() <= {*_OF_A_LINE, *_OF_A_PRICE} and not _OF_A_LINE.isdisjoint(row)
        if number := one_line(row["number"]).upper() or (number if continues else ""):
            orders.setdefault(number, []).append(row)
        else:
            sheet.remarks.append(Remark(row.line, "no order number: fill it in"))
    return orders.values()


class _Reader:
    def __init__(self, sheet: Sheet, currency: str, names: Mapping[str, str], ids: Collection[str]) -> None:
        self._sheet, self._names, self._customer_ids = sheet, names, ids
        self._amounts = Amounts(sheet, [*_OF_A_PRICE, "shipping"], currency)
        self.dates = Dates(sheet.column("date"))
        self._step_dates = Dates(sheet.column("date", *TICK_BOXES))
        self.line = 0
        """The line being read."""

    def order(self, rows: list[Row]) -> ListedOrder:
        whole = Row(rows[0].line, rows[0].places)
        for row in reversed(rows):
            whole.update(row)
        self.line = whole.line
        for meaning in ("customer_id", "customer", "email"):
            if len(rows) > 1 and len({row[meaning].casefold() for row in rows if meaning in row}) > 1:
                raise Unreadable(f"the rows of {whole['number']} name different customers: give each order its number")
        for meaning in ("number", "tracking"):
            if is_rounded(whole[meaning]):
                raise Unreadable(f'a spreadsheet rounded "{whole[meaning]}": format that column as text and retype it')
        customer_id = self._customer_id(whole)
        placed_at = self.dates.read(whole["date"]) if "date" in whole else None
        progress = self._progress(rows, whole)
        return ListedOrder(
            whole.line,
            one_line(whole["number"]),
            customer_id,
            read_contact(whole),
            self._bill(rows, whole),
            placed_at,
            progress,
            carrier=one_line(whole["carrier"]),
            tracking=one_line(whole["tracking"]),
        )

    def _progress(self, rows: list[Row], whole: Row) -> Progress:
        """An order is only as far as its slowest line. A line that is cancelled holds nothing back."""
        versions = {}
        for row in rows:
            version = Row(row.line, row.places)
            version.update({meaning: row[meaning] or whole[meaning] for meaning in _PROGRESS if meaning in whole})
            versions[tuple(version.values())] = version
        said = [read_progress(version, self._step_dates, self._note) for version in versions.values()]
        slowest = min(said, key=lambda progress: list(Status).index(progress.step))
        if any(progress.step is not slowest.step for progress in said):
            if len({(row["sku"], row["item"]) for row in rows}) == 1:  # A history, which may run either way.
                raise Unreadable(f"the rows of {whole['number']} give different statuses: keep the current one")
            self._note(f"its lines have different statuses, so the order takes the least advanced: {slowest.step}")
        return slowest

    def _note(self, reason: str) -> None:
        self._sheet.remarks.append(Remark(self.line, reason, "note"))

    def _customer_id(self, row: Row) -> str:
        """A column named "Client" holds an id, an e-mail or a name, which then takes its place in the row."""
        customer = row["customer"]
        if customer in self._customer_ids or ("@" not in customer and _LOOKS_LIKE_AN_ID.fullmatch(customer)):
            row.setdefault("customer_id", customer)
        elif customer:
            row.setdefault("email" if "@" in customer else "name", customer)
        return "" if row["customer_id"] == "0" else row["customer_id"]  # WooCommerce's guest.

    def _bill(self, rows: list[Row], whole: Row) -> Bill:
        is_itemised = "sku" in whole or ("item" in whole and "quantity" in whole)
        shipping = self._amount(whole, "shipping")
        items = [row for row in rows if "sku" in row or "item" in row]
        totals = [self._amount(row, "total") for row in rows if "total" in row]
        lines = tuple(self._line(row, "line_total") for row in items)
        # "Total" is each line's own when it varies within the order, or matches every line.
        if len(totals) == len(items) > 1 and (len(set(totals)) > 1 or totals == [line.total for line in lines]):
            bill = Bill(tuple(self._line(row, "total") for row in items), is_itemised, shipping=shipping)
        else:
            pairs = zip(lines, items, strict=True)
            unpriced = frozenset(line.sku for line, row in pairs if "unit_price" not in row and "line_total" not in row)
            bill = Bill(lines, is_itemised, unpriced, shipping, next(iter(totals), None))
        untaxed = any(map(self._lacks_tax, bill.lines, items))
        if untaxed and bill.total in (None, Quote(lines, shipping or Decimal(0)).total):
            self.line = whole.line
            self._note(f'"{self._sheet.headers[_UNTAXED]}" is without tax, and no total adds it: give "total TTC"')
        return bill

    def _lacks_tax(self, line: Line, row: Row) -> bool:
        return "unit_price" not in row and line.unit_price == self._amount(row, _UNTAXED)

    def _line(self, row: Row, total_column: str) -> Line:
        self.line = row.line
        typed = _QUANTITY.fullmatch(row.get("quantity", "1"))
        if not typed or not (quantity := int(typed[1])):
            raise Unreadable(f'"{row["quantity"][:40]}" is not a quantity: write a whole number from 1')
        price = self._amount(row, "unit_price")
        if price is None:
            total = self._amount(row, total_column)
            price = (self._amount(row, _UNTAXED) or Decimal(0)) if total is None else to_cents(total / quantity)
        sku, name = one_line(row["sku"]), one_line(row["item"])
        return Line(sku or name, name or self._names.get(sku, sku), quantity, price)

    def _amount(self, row: Row, meaning: str) -> Decimal | None:
        if meaning == "shipping" and not re.search(r"\d", row[meaning]):  # "Offerts", or the name of a carrier.
            return None
        amount = self._amounts.read(row, meaning)
        return None if amount is None else to_cents(amount)
