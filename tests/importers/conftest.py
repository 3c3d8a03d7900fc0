from datetime import date
from textwrap import dedent

import pytest

from atelier_son.importers.catalogue import read_catalogue

TODAY = date(2027, 1, 15)


@pytest.fixture
def write(tmp_path):
    def write(content, name="export.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def read(write):
    """Reads a catalogue from its content, on 15 January 2027."""

    def read(content, currency="EUR", **options):
        return read_catalogue(write(content), currency, TODAY, **options)

    return read


def offers(listing):
    return [(product.sku, product.label, str(product.price), product.stock) for product in listing.products]


def remarks(listing):
    return {remark.line: remark.reason for remark in listing.sheet.remarks}
