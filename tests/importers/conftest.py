import io
from dataclasses import replace
from datetime import UTC, datetime
from textwrap import dedent

import openpyxl
import pytest

from atelier_son.importers.catalogue import read_catalogue
from atelier_son.shop.catalogue import Likeness
from atelier_son.store import imports

NOW = datetime(2027, 1, 15, 12, tzinfo=UTC)


@pytest.fixture
def write(tmp_path):
    def write(content, name="export.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def read(write):
    """Reads a catalogue from its content, at the prices of 15 January 2027."""

    def read(content, currency="EUR", **options):
        listing = read_catalogue(write(content), currency, **options)
        return replace(listing, products=[product.at(NOW) for product in listing.products])

    return read


@pytest.fixture
def load_products(shop, write):
    """Imports a catalogue into the demo."""

    def load(content):
        with shop.store.database.exclusive() as connection:
            listing = read_catalogue(write(content), "EUR", known=imports.likenesses(connection))
            imports.apply(connection, imports.compare(connection, listing.products, listing.silences.fill))

    return load


def workbook(merged=(), **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
        for cells in merged:
            tab.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def known(listing):
    """The products of an earlier import, as the shop then knows them."""
    return {p.sku: Likeness(p.name, p.options, p.category, p.price) for p in listing.products}


def offers(listing):
    return [(product.sku, product.label, str(product.price), product.stock) for product in listing.products]


def remarks(listing):
    return {remark.line: remark.reason for remark in listing.sheet.remarks}
