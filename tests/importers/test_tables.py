"""Each tab, and each table of a tab, is read by its own header."""

from decimal import Decimal

import pytest

from tests.importers.conftest import remarks, workbook


def figures(listing):
    return [(product.name, product.price, product.stock) for product in listing.products]


def tab(text):
    return [row.split(";") for row in text.split(" / ")]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Nom;Prix;Stock / A;12;2", "Nom;Prix;En stock / B;24;7"),
        ("Nom;Prix;Stock / A;12;2", "Nom;Prix unitaire;Stock / B;24;7"),
        ("Nom;Prix;Stock / A;12;2", "Nom;Stock;Prix / B;7;24"),
        ("Nom;Prix HT;TVA;Stock / A;10;20%;2", "Nom;Prix TTC;TVA;Stock / B;24;20%;7"),
        ("Nom;Prix;Stock / A;12;2", "Nom;Prix;34;36;38 / B;24;;7;"),
        ("Tarif TTC / Nom;Prix;Stock / A;12;2", "Tarif HT / Produit;Prix;TVA;Qté / B;20;20%;7"),
    ],
)
def test_each_table_has_its_own_columns(read, first, second):
    stacked = f"{first} /  / {second}".replace(" / ", "\n")

    for content in (stacked, workbook(Thés=tab(first), Cafés=tab(second))):
        assert figures(read(content)) == [("A", 12, 2), ("B", 24, 7)]


def test_the_title_of_a_section_may_share_a_row_with_its_header(read):
    listing = read("Nom;Prix;Stock\nA;12;2\nCAFÉS;Stock;Prix TTC\nB;7;24\n")

    assert (figures(listing), listing.products[1].category) == ([("A", 12, 2), ("B", 24, 7)], "Cafés")


@pytest.mark.parametrize("row", ["Vin;12;TTC", "Vin;12€50;TTC", "Vin;;TTC", "Thé;sur devis;Prix unitaire"])
def test_a_row_that_speaks_of_its_price_is_no_header(read, row):
    assert figures(read(f"Nom;Prix;Remarque\nA;5;\n{row}\nB;24;7\n"))[-1] == ("B", 24, None)


def test_a_header_on_two_rows_may_be_repeated(read):
    header = "Nom;Prix;;Stock\n;HT;TTC;\n"

    assert figures(read(f"{header}A;10;12;2\n{header}B;20;24;7\n")) == [("A", 12, 2), ("B", 24, 7)]


def test_a_table_of_costs_is_not_sold_by_the_header_above_it(read):
    listing = read("Nom;Prix\nA;12\nNom;Prix d'achat\nB;3\n")

    assert (figures(listing), remarks(listing)) == ([("A", 12, None)], {4: 'its table has no column "prix"'})


@pytest.mark.parametrize("header", ["Produit", "Article"])
def test_a_cell_that_repeats_the_header_of_names_starts_no_table(read, header):
    listing = read(f"{header};Prix;Type\nA;12€50;{header}\nB;sur devis;{header}\nC;9 € TTC;{header}\n")

    assert figures(listing) == [("A", Decimal("12.50"), None), ("C", 9, None)]


def test_a_section_keeps_the_headers_that_it_does_not_change(read):
    listing = read("Nom;Prix HT;TVA;Stock\nA;10;20%;2\nCAFÉS;Prix;;\nB;20;20%;7\n")

    assert figures(listing) == [("A", 12, 2), ("B", 24, 7)]


@pytest.mark.parametrize(
    ("name", "text"), [("English", "SKU;Name;Price / A1;Bowl;10"), ("Old catalogue", "Nom;Prix / Pot;3")]
)
def test_a_translated_or_former_tab_adds_no_product(read, name, text):
    content = workbook(**{"Bols": tab("Réf;Nom;Prix / A1;Bol;10 / A2;Vase;12"), name: tab(text)})

    assert figures(read(content)) == [("Bol", 10, None), ("Vase", 12, None)]


def test_a_tax_rate_that_one_tab_needs_is_not_added_to_the_plain_prices_of_another(read):
    content = workbook(Thés=tab("Nom;Prix HT / A;10"), Cafés=tab("Nom;Prix / B;24"))

    assert [product.price for product in read(content, tax_percent=Decimal(20)).products] == [12, 24]


@pytest.mark.parametrize(
    "tabs",
    [
        {"Thés": "Code;Nom;Prix / 1;Sencha;5 / 2;Earl;6", "Cafés": "Code;Nom;Prix / 1;Moka;5 / 2;Java;6"},
        {"Grands": "Nom;Taille;Prix / Pull;L;20 / Pull;XL;20", "Petits": "Nom;Taille;Prix / Pull;S;20 / Pull;M;20"},
        {"Homme": "Nom;Prix / Pull;20 / Jean;60 / Cravate;30", "Femme": "Nom;Prix / Pull;20 / Jean;55 / Jupe;45"},
        {"Pains": "Nom;Prix / Miche;4", "Gâteaux sur commande": "Nom;Prix / Fraisier;25"},
        {"Vins": "Nom;Prix / Merlot;8", "Ventes flash": "Nom;Prix / Syrah;6", "Tarifs clients": "Nom;Prix / Gamay;6"},
    ],
)
def test_tabs_of_different_products_are_all_read(read, tabs):
    listing = read(workbook(**{name: tab(text) for name, text in tabs.items()}))

    assert len(listing.products) == sum(text.count(" / ") for text in tabs.values())
