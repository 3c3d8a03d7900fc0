"""A file that is imported again loses nothing, and a reference in a cart still means the same item."""

from itertools import permutations

import pytest

from tests.importers.conftest import known, offers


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
