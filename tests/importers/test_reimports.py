"""A file that is imported again loses nothing, and a reference in a cart still means the same item."""

from itertools import permutations

import pytest

from tests.importers.conftest import known, offers, workbook


def imported(read, content, earlier):
    return read(content, known=known(earlier))


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("nom;catégorie;prix", ["Classique;Thés;5", "Classique;Cafés;6", "Moka;Cafés;7"]),
        ("nom;prix", ["Blonde;3,50", "Blonde;6", "Blonde;12"]),
        ("réf;nom;prix", ["A;Pull;40", "A;Gilet;50", "A;Bonnet;9"]),
        ("réf;nom;taille;prix", ["A;Pull;S;40", "A;Pull;M;41", "A;Gilet;M;50"]),
    ],
)
def test_references_do_not_depend_on_the_order_of_rows(read, header, rows):
    first = read("\n".join([header, *rows]))

    for shuffled in permutations(rows):
        assert sorted(offers(imported(read, "\n".join([header, *shuffled]), first))) == sorted(offers(first))


@pytest.mark.parametrize("added", ["A;Bob;5", "A;Pull bleu;5"])
def test_a_new_row_takes_no_reference_from_an_old_one(read, added):
    first = read("réf;nom;prix\nA;Pull;40\nA;Gilet;50\n")

    assert offers(imported(read, f"réf;nom;prix\n{added}\nA;Gilet;50\nA;Pull;40\n", first))[:0:-1] == offers(first)


def test_a_new_namesake_takes_no_reference_from_an_old_row(read):
    first = read("nom;catégorie;prix\nClassique;Thés;5\n")

    again = imported(read, "nom;catégorie;prix\nClassique;Cafés;6\nClassique;Thés;5\n", first)

    assert offers(again)[1:] == offers(first)


@pytest.mark.every_database
def test_a_size_added_above_the_others_takes_none_of_their_references(shop, load_products):
    load_products("réf;nom;taille;prix\nP;Pull;S;40\nP;Pull;M;40\n")
    load_products("réf;nom;taille;prix\nP;Pull;XS;40\nP;Pull;S;42\nP;Pull;M;42\n")

    labels = {product.sku: product.label for product in shop.store.products.all()}
    assert labels == {"P-XS": "Pull (XS)", "P": "Pull (S)", "P-M": "Pull (M)"}


def test_a_handle_keeps_its_references_through_a_change_of_name(read):
    export = "Handle,Title,Option1 Value,Variant Price\npull,Pull,S,40\npull,,M,40\n"

    before, after = read(export), read(export.replace(",Pull,", ",Chandail,"))

    assert [product.sku for product in after.products] == [product.sku for product in before.products]


def test_a_file_of_prices_alone_leaves_the_words_of_products_that_keep_their_name(shop, load_products):
    load_products("sku,name,price,category,description\nA,Sencha,5,Thés,Vert\nB,Moka,6,Cafés,Corsé\n")
    load_products("sku,name,price\nA,Sencha,7\nB,Théière,30\n")

    assert [(p.price, p.category, p.description) for p in shop.store.products.all()] == [
        (7, "Thés", "Vert"),
        (30, "", ""),
    ]


RESTRICTED = "Ref;Nom;Prix;Sur ordonnance\n1;Doliprane;2;non\n2;Codoliprane;4;oui\n"


@pytest.mark.parametrize(
    "files",
    [
        [RESTRICTED, "Ref;Nom;Prix\n1;Codoliprane;4\n2;Doliprane;2\n"],
        ["Ref;Nom;Prix\n9;Codoliprane;4\n", RESTRICTED, "Ref;Nom;Prix\n9;Codoliprane;4\n"],
        [
            RESTRICTED,
            workbook(
                Libre=[["Ref", "Nom", "Prix", "Sur ordonnance"], [1, "Doliprane", 2, "non"]],
                Comptoir=[["Ref", "Nom", "Prix"], [2, "Codoliprane", 4]],
            ),
        ],
    ],
)
def test_only_a_column_that_says_so_lifts_a_restriction(shop, load_products, files):
    for content in files:
        load_products(content)

    assert [p.restricted for p in shop.store.products.all() if p.name == "Codoliprane"] == [True]


def test_a_restriction_does_not_spread_to_a_namesake_that_is_known_to_be_free(shop, load_products):
    load_products("Ref;Nom;Prix;Sur ordonnance\n1;Sirop;2;non\n2;Sirop;4;oui\n")
    load_products("Ref;Nom;Prix\n1;Sirop;3\n2;Sirop;5\n")

    assert [product.restricted for product in shop.store.products.all()] == [False, True]


@pytest.mark.parametrize(
    ("content", "stocks"),
    [
        (
            "Handle,Title,Variant SKU,Variant Inventory Tracker,Variant Price\na,Vase,A,shopify,2\nb,Bol,B,shopify,4\n",
            [3, 0],
        ),
        ("Ref;Nom;Prix;Statut\nA;Vase;2;actif\nB;Bol;4;actif\nC;Plat;4;épuisé\n", [3, 0, 0]),
        ("Ref;Nom;Prix;Disponible\nA;Vase;2;oui\nB;Bol;4;oui\nC;Plat;4;non\n", [3, None, 0]),
        ("Ref;Nom;Prix;Stock\nA;Vase;2;\nB;Bol;4;1\n", [None, 1]),
        (
            workbook(
                Vases=[["Ref", "Nom", "Prix"], ["A", "Vase", 2], ["B", "Bol", 4]],
                Plats=[["Ref", "Nom", "Prix", "Stock"], ["C", "Plat", 4, 9]],
            ),
            [3, 0, 9],
        ),
    ],
)
def test_a_count_stays_until_a_row_says_otherwise(shop, load_products, content, stocks):
    load_products("Ref;Nom;Prix;Stock\nA;Vase;2;3\nB;Bol;4;0\nC;Plat;4;2\n")
    load_products(content)

    assert [product.stock for product in shop.store.products.all()] == stocks


def test_a_fact_joins_the_stored_description_and_replaces_only_its_former_value(shop, load_products):
    load_products("Ref;Nom;Prix;Description;Marque;Origine\nA;Vase;2;Grand vase;Acme;Alsace\nB;Bol;2;Petit bol;;\n")
    for _ in range(2):
        load_products("Ref;Nom;Prix;Marque\nA;Vase;3;Terra\nB;Bol;3;Acme\n")

    assert [product.description for product in shop.store.products.all()] == [
        "Grand vase. Marque : Terra. Origine : Alsace.",
        "Petit bol. Marque : Acme.",
    ]


@pytest.mark.parametrize("name", ["Pull", "Pull bleu"])
def test_a_file_of_prices_alone_leaves_sizes_and_families(shop, load_products, name):
    load_products(f"Ref;Nom;Prix;Taille\nA;{name};2;S\nB;{name};2;M\nC;Pull rouge;2;M\n")
    before = [(p.family, p.options) for p in shop.store.products.all()]
    load_products(f"Ref;Nom;Prix\nA;{name};3\nB;{name};3\nC;Pull rouge;3\n")

    assert [(p.family, p.options) for p in shop.store.products.all()] == before
