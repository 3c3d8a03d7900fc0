from decimal import Decimal

import pytest

from atelier_son.importers import files
from atelier_son.shop.errors import SetupError
from tests.importers.conftest import offers, remarks, workbook

CLEAN = [("007", "Thé à l’œillet", "3.20", 40), ("B2", "Crème", "1249.90", None)]
FRENCH = "Référence;Désignation;Prix (€);Stock\n007;Thé à l’œillet;3,20;40\nB2;Crème;1 249,90 €;\n"


@pytest.mark.parametrize(
    "content",
    [
        "sku,name,price,stock\n007,Thé à l’œillet,3.20,40\nB2,Crème,1249.90,\n",
        'SKU, Name, Price, Stock\n007, "Thé à l’œillet", "3,20", 40\nB2, Crème, "1,249.90"\n',
        FRENCH,
        '"sku,""name"",price,stock";;\n007,Thé à l’œillet,3.20,40;;\n"B2,Crème,""1249,90"",";;\n',
        FRENCH.encode("cp1252"),
        FRENCH.encode("utf-8-sig"),
        FRENCH.replace(";", "\t").encode("utf-16"),
        FRENCH.replace("\n", "\r").encode(),
        FRENCH.replace("\n", ";\r\n;;;\r\n").encode(),
        f"sep=;\nTarif, hiver 2027;;\n\n{FRENCH}",
        f"{FRENCH}Total;;1 253,10;40\n{FRENCH.splitlines()[0]}\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    listing = read(content)

    assert offers(listing) == CLEAN
    assert all(remark.kind != "fault" for remark in listing.sheet.remarks)


def test_a_workbook_is_read_from_the_tab_that_holds_products_and_names_the_others(read):
    rows = [[], [None, "Tarif"], [None, "EAN", "Article", "Prix HT", "TVA", "Stock"]]
    rows += [[None, 3250390000001, "Thé", 4.167, 0.2, 12], [None, 3250390000002, "Café", "#REF!", 0.2, 1]]

    listing = read(workbook(Notes=[["À relire"]], Produits=rows))

    assert offers(listing) == [("3250390000001", "Thé", "5.00", 12)]
    assert "#REF!" in remarks(listing)[5]
    assert listing.sheet.other_tabs == ["Notes"]


HEADER = ["Réf", "Produit", "Prix", "Stock"]
SENCHA, MOKA = ["T1", "Sencha", 7, 3], ["C1", "Moka", 8, 4]


def test_each_tab_of_products_is_a_category_and_ledgers_are_left_out(read):
    sales = [["Client", *HEADER, "Catégorie"], ["Léa", "X1", "Bol", 6, 1, "Bols"]]
    coffees = [["Produit", "Prix TTC", "Réf"], ["Moka", 8, "C1"], ["Java", "cher", "C2"]]

    listing = read(workbook(Caisse=sales, Thés=[HEADER, SENCHA], Cafés=coffees, Achats=[HEADER, ["S1", "Sac", 1, 9]]))

    assert [(p.sku, p.price, p.category) for p in listing.products] == [("T1", 7, "Thés"), ("C1", 8, "Cafés")]
    assert [str(line) for line in remarks(listing)] == ["3 (Cafés)"]
    assert listing.sheet.other_tabs == ["Caisse", "Achats"]


def test_a_tab_that_repeats_a_fuller_one_is_left_out(read):
    listing = read(workbook(Thés=[HEADER, SENCHA], Tout=[HEADER, SENCHA, MOKA]))

    assert ([product.sku for product in listing.products], listing.sheet.other_tabs) == (["T1", "C1"], ["Thés"])


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ([HEADER, ["T1", "Sencha", 9, 3]], "disagree"),
        ([[*HEADER, "Prix promo"], [*SENCHA, 5]], "disagree"),
        ([["Tarif HT"], HEADER, ["B1", "Bol", 5, 1]], "only some tabs or tables are without tax"),
    ],
)
def test_tabs_that_leave_a_price_open_are_refused(read, other, cause):
    with pytest.raises(SetupError, match=cause):
        read(workbook(Tout=[HEADER, SENCHA, MOKA], Autre=other))


def test_totals_are_not_products_but_a_product_may_be_called_total(read):
    rows = "SOINS\nTotal Repair;5\nTotal soins;5\nSous-total hiver;5\nValeur du stock;5\nTOTAL STOCK HT;5\n"

    assert [product.name for product in read(f"nom;prix\n{rows}").products] == ["Total Repair"]


@pytest.mark.parametrize(
    "content",
    [
        "nom;taille;prix\nBougie;Petit;8\n;Moyen;10\n;Grand;12\nMoyenne;;10\n",
        "nom;taille;prix\nBougie;Petite;8\n;Moyenne;10\n;Grande;12\n;Prix moyen;10\n",
        "format;nom;prix\nMini;Bougie;8\nMoyenne;Bougie;10\nGéante;Bougie;12\n",
    ],
)
def test_a_medium_size_is_not_an_average(read, content):
    assert [product.price for product in read(content).products] == [8, 10, 12]


def test_a_merged_cell_holds_for_each_of_its_rows(read):
    rows = [["Réf", "Nom", "Taille", "Prix"], ["S", "Pull", "S", 59], ["M", None, "M", None]]

    listing = read(workbook(merged=["B2:B3", "D2:D3"], Produits=rows, Vide=[]))

    assert offers(listing) == [("S", "Pull (S)", "59.00", None), ("M", "Pull (M)", "59.00", None)]


def test_text_that_is_valid_utf8_is_never_taken_for_another_encoding(write):
    assert files.read_text(write("Thé;1249€90;Ø150;m²")) == "Thé;1249€90;Ø150;m²"


def test_a_price_list_may_have_two_rows_of_headers_and_sections(read):
    listing = read("Réf;Produit;Prix;\n;;HT;TTC\nBOISSONS\nA;Thé;10;12\n;LÉGUMES\nB;Chou;1;1,10\n")

    assert [(p.name, str(p.price), p.category) for p in listing.products] == [
        ("Thé", "12.00", "Boissons"),
        ("Chou", "1.10", "Légumes"),
    ]


def test_a_remark_gives_the_line_on_which_its_row_starts(read):
    listing = read('name,price,description\nThé,3,"un\ndeux"\n\nCafé,cher,"trois\nquatre"\n')

    assert list(remarks(listing)) == [5]


def test_a_decimal_comma_that_splits_a_price_skips_the_row(read):
    listing = read("name,price,stock\nThé,3,20,40\nCafé,4,50,\nSel,1.00,3\nRiz,2.00,3\nBlé,2.00,3\n")

    assert [product.name for product in listing.products] == ["Sel", "Riz", "Blé"]
    assert set(remarks(listing)) == {2, 3}


def test_a_stray_quotation_mark_inside_a_row_loses_nothing(read):
    listing = read('name;price\n"Nova" casque;89\nÉcran 27";199\n')

    assert [(p.name, p.price) for p in listing.products] == [("Nova casque", 89), ('Écran 27"', Decimal(199))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('name,price\nThé,3\n"Café,4\nSel,1\n', "line 3: a quotation mark"),
        ("", "is empty"),
        ("Thé;3,20\nCafé;4\n", "no column for the product's name"),
        ("nom;prix d'achat\nThé;3\n", "no column for the price"),
        ("nom;prix (centimes)\nThé;320\n", "no column for the price"),
        ("nom;tarif 2026;tarif 2027\nThé;3;4\n", "could both be the price"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d\x00", "is not text"),
        ("<rss><item>\n<title>A & B</title></item></rss>", "line 2: the XML is broken"),
        ('<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY a "b">]><rss>&a;</rss>', "XML entities"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(SetupError, match=cause):
        read(content)


@pytest.mark.parametrize("limit", ["files.MAX_BYTES", "tables.MAX_ROWS"])
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(f"atelier_son.importers.{limit}", 1)

    with pytest.raises(SetupError, match="limit"):
        read(FRENCH)
