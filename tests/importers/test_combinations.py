"""PrestaShop's second file."""

from decimal import Decimal

import pytest

from atelier_son.shop.errors import SetupError
from tests.importers.conftest import offers

PRODUCTS = """
    Product ID;Active (0/1);Name *;Categories (x,y,z...);Price tax excluded;Discount percent;Reference #;Quantity
    1;1;Basket;Chaussures;100;10;BAS;9
    2;1;Vase;Maison;50;;VASE;4
    3;0;Robe;Robes;80;;ROBE;2
"""
HEADERS = [
    "Product ID*;Attribute (Name:Type:Position)*;Value (Value:Position)*;Supplier reference;Reference;"
    "Wholesale price;Impact on price;Quantity;Minimal quantity",
    "ID produit*;Attribut (Nom:Type:Position)*;Valeur (Valeur:Position)*;Référence fournisseur;Référence;"
    "Prix d'achat;Impact sur le prix;Quantité;Quantité minimale",
]
ROWS = """
1;Color:color:0, Pointure:select:1;Bleu:0, 42,5:1;F1;BAS-B;30;0;3;1
1;Color:color:0|Pointure:select:1;Noir:0|44:1;F2;BAS-N;30;10.000000;0;1
1;Color:color, Pointure:select;Vert, 40;F3;BAS;30;-5;6;1
3;Taille:select:0;S:0;F4;ROBE-S;30;0;2;1
"""


@pytest.fixture
def read_both(read, write):
    def read_both(products, combinations, tax_percent=Decimal(20)):
        return read(products, tax_percent=tax_percent, combinations=write(combinations, "combinations.csv"))

    return read_both


@pytest.mark.parametrize("headers", HEADERS)
def test_each_combination_has_its_own_stock_and_its_impact_before_tax_and_discount(read_both, headers):
    listing = read_both(PRODUCTS, headers + ROWS)

    assert offers(listing) == [
        ("BAS-B", "Basket (Bleu, 42,5)", "108.00", 3),
        ("BAS-N", "Basket (Noir, 44)", "118.80", 0),
        ("BAS", "Basket (Vert, 40)", "102.60", 6),
        ("VASE", "Vase", "60.00", 4),
    ]
    blue = listing.products[0]
    assert (blue.family, blue.category) == ("Basket", "Chaussures")
    assert blue.options == (("couleur", "Bleu"), ("pointure", "42,5"))


def test_a_combination_finds_its_product_by_reference_and_needs_none_of_its_own(read_both):
    rows = "Product reference;Attribute (Name:Type:Position);Value (Value:Position)\n"
    rows += "VASE;Taille:select:0;S:0\nVASE;Taille:select:0;L:1\n"

    _, small, large = read_both(PRODUCTS, rows).products

    assert (small.label, large.label) == ("Vase (S)", "Vase (L)")
    assert small.sku != large.sku
    assert small.shares_stock_with(large)


def test_a_faulty_combination_is_named_by_its_own_file_and_line(read_both):
    listing = read_both(PRODUCTS, f"{HEADERS[0]}{ROWS}7;Taille:select:0;S:0\n1;Taille:select:0;S:0, Bleu:1\n")

    assert {str(remark.line): remark.reason for remark in listing.sheet.remarks if remark.kind == "fault"} == {
        "6 (combinations.csv)": "its product is not in export.csv",
        "7 (combinations.csv)": "give one value for each attribute, as in M:0, Bleu:1",
    }


def test_an_impact_is_without_tax_even_beside_a_price_with_tax(read_both):
    products = PRODUCTS.replace("excluded", "included")

    with pytest.raises(SetupError, match=r"Impact on price.*--tax-rate"):
        read_both(products, HEADERS[0] + ROWS, tax_percent=None)
    assert offers(read_both(products, HEADERS[0] + ROWS))[1][2] == "100.80"


def test_an_impact_is_never_added_to_a_final_price(read_both):
    with pytest.raises(SetupError, match="may already be final"):
        read_both("Product ID;Nom;Montant HT;Prix final\n1;Basket;100;108\n", HEADERS[0] + ROWS)


@pytest.mark.parametrize("headers", HEADERS)
def test_the_combinations_alone_are_refused_with_the_command_to_run(read, headers):
    with pytest.raises(SetupError, match=r"file of combinations.*--combinations export.csv"):
        read(headers + ROWS)


def test_another_file_is_not_taken_for_combinations(read_both):
    with pytest.raises(SetupError, match="no column for the attributes"):
        read_both(PRODUCTS, PRODUCTS)


def test_ids_and_signs_that_a_spreadsheet_respelled_read_the_same(read_both):
    respelled = ROWS.replace("\n1;", "\n1.0;").replace("-5", "−5")

    assert offers(read_both(PRODUCTS, HEADERS[0] + respelled)) == offers(read_both(PRODUCTS, HEADERS[0] + ROWS))


def test_a_product_is_not_sold_whole_for_want_of_readable_combinations(read_both):
    assert offers(read_both(PRODUCTS, f"{HEADERS[0]}\n1;;S:0\n")) == [("VASE", "Vase", "60.00", 4)]
    with pytest.raises(SetupError, match="has no combination"):
        read_both(PRODUCTS, HEADERS[0])
