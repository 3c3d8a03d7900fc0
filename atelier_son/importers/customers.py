"""Customers, and the name and address that a row gives."""

import re
from collections import Counter
from pathlib import Path

from atelier_son.importers import meanings
from atelier_son.importers.cells import keyword, one_line
from atelier_son.importers.sheets import Remark, Row, Sheet
from atelier_son.importers.tabs import read_sheet
from atelier_son.shop.contact import Contact


def read_customers(path: Path) -> tuple[Sheet, list[dict[str, str]]]:
    """Rows for the `customers` table."""
    sheet = read_sheet(path, meanings.CUSTOMERS)
    sheet.require("the customer's id", "id", "id")
    restore_postcodes(sheet)
    firsts: dict[str, Row] = {}
    for row in sheet.rows:
        if "id" not in row:
            sheet.remarks.append(Remark(row.line, "no id: give each customer one"))
        elif (first := firsts.setdefault(row["id"], row)) != row:
            sheet.remarks.append(Remark(row.line, f"the same id as line {first.line}: give each customer their own"))
        elif len(row) == 1 and not re.fullmatch(r"\w\S*", row["id"]):
            sheet.remarks.append(Remark(firsts.pop(row["id"]).line, "a note", "skipped"))
    return sheet, [{"id": key, "phone": row["phone"], **vars(read_contact(row))} for key, row in firsts.items()]


def restore_postcodes(sheet: Sheet) -> None:
    """A spreadsheet turns 06000 into 6000. With no country given, that is in France if most other postcodes are."""
    lengths = Counter(map(len, sheet.column("postcode")))
    usual_country = "fr" if lengths[5] > lengths[4] else ""
    for row in sheet.rows if lengths[4] else ():
        if row["postcode"].isdigit() and keyword(row["country"] or usual_country) in {"fr", "france"}:
            row["postcode"] = row["postcode"].zfill(5)


def read_contact(row: Row) -> Contact:
    # Next to "Prénom", the column "Nom" is the last name.
    parts = (row["first_name"], row["last_name"] or row["name"])
    name = row["name"] if "name" in row and row["first_name"] in row["name"].split() else " ".join(parts)
    more = "" if row["street_2"] in row["street"] else row["street_2"]
    town = f"{row['postcode']} {row['city']}".strip()
    address = ", ".join(filter(None, (row["street"].replace("\n", ", "), more, town)))
    if address and "country" in row:
        address = f"{address}, {row['country'].upper() if len(row['country']) == 2 else row['country']}"
    return Contact(one_line(name), one_line(row["email"]), one_line(address))
