"""What a merchant has taken off sale stays off sale."""

import pytest

from tests.importers.conftest import offers, remarks, workbook


def names(listing):
    return [product.label for product in listing.products]


@pytest.mark.parametrize(
    ("header", "on", "off"),
    [
        ("Status", "active", "unlisted"),  # Shopify
        ("Published on online store", "TRUE", "FALSE"),
        ("Published", "1", "2"),  # WooCommerce
        ("post_status", "publish", "future"),
        ("Available for order (0 = No, 1 = Yes)", "1", "0"),  # PrestaShop
        ("Disponible à la commande (0 = Non, 1 = Oui)", "1", "0"),
        ("product_online", "1", "2"),  # Magento
        ("status", "1", "2"),
        ("status", "Enabled", "Disabled"),
        ("visibility", "Catalog, Search", "Not Visible Individually"),
        ("Product Visible?", "Y", "N"),  # BigCommerce
        ("Allow Purchases?", "Y", "N"),
        ("Square Online Item Visibility", "visible", "unavailable"),
        ("Sellable", "Y", "N"),
        ("visibility", "published", "staging"),  # A Meta feed
        ("is_active", "t", "f"),
        ("Peut être vendu", "VRAI", "FAUX"),
        ("Visible sur le site", "oui", "non"),
        ("Statut du produit", "en vente", "plus en vente"),
        ("État", "2", "pas encore publié"),
        ("À vendre", "2", "0"),
        ("En ligne", "https://x.test/cache/the", "non"),
        ("En ligne", "x", ""),
        ("En vente", "✓", ""),
        ("En vente", "✅", "❌"),
        ("Statut", "Vente privée", "Privé"),
        ("État", "Bon état, cachet de bibliothèque", "Caché"),
        ("État", "Cache pile manquant", "Bon état, retiré de la vente"),
        ("État", "Collection privée", "Archivé le 12/12"),
        ("État", "Étiquette retirée", "En brouillon"),
        ("État", "Masque rayé", "Masqué sur le site"),
        ("État", "Neuf", "Arrêt fournisseur"),
        ("État", "Occasion", "Brouillon à compléter"),
        ("Archivé", "", "oui"),
        ("Archivé", "0000-00-00", "03/12/2026"),
        ("Désactivé", "non", "désactivé"),
        ("Caché", "", "✓"),
    ],
)
def test_a_row_that_is_switched_off_is_not_sold(read, header, on, off):
    listing = read(f"nom;prix;{header}\nThé;3;{on}\nCafé;4;{off}\n")

    assert names(listing) == ["Thé"]
    assert remarks(listing) == {3: "a draft, or not published"}


@pytest.mark.parametrize(("header", "cell"), [("Visibility in catalog", "hidden"), ("Visibility", "none")])
def test_a_product_that_its_platform_still_sells_by_a_link_is_sold(read, header, cell):
    assert names(read(f"nom;prix;{header}\nThé;3;{cell}\n")) == ["Thé"]


def test_any_one_of_several_columns_takes_a_row_off_sale(read):
    listing = read("""
        nom;prix;Actif;Visible;En vente;Archivé;Brouillon;Statut;État
        Thé;3;oui;oui;oui;non;non;actif;neuf
        A;3;oui;non;oui;non;non;actif;neuf
        B;3;oui;oui;non;non;non;actif;neuf
        C;3;oui;oui;oui;non;oui;actif;neuf
        D;3;oui;oui;oui;non;non;actif;retiré
    """)

    assert names(listing) == ["Thé"]


def test_an_empty_cell_is_a_no_only_among_ticks(read):
    assert names(read("nom;prix;Publié\nThé;3;1\nCafé;4;\n")) == ["Thé", "Café"]
    assert names(read("nom;prix;Publié\nThé;3;\n")) == ["Thé"]


def test_sizes_under_a_product_follow_its_tick(read):
    listing = read("nom;taille;prix;En ligne\nPull;S;30;x\n;M;30;\nGilet;S;40;\n;M;40;\n")

    assert names(listing) == ["Pull (S)", "Pull (M)"]


def test_a_column_of_ticks_says_nothing_of_another_tab(read):
    teas, mugs = [["nom", "prix", "En ligne"], ["Thé", 3, "x"], ["Maté", 3]], [["nom", "prix"], ["Mug", 9]]

    assert names(read(workbook(Thés=teas, Mugs=mugs))) == ["Thé", "Mug"]


def test_variations_of_a_draft_are_not_sold_in_a_workbook_of_several_tabs(read):
    header = ["Type", "Name", "Published", "Price", "Size"]
    bags = [header, ["variable", "Sac", -1], ["variation", "Sac S", 1, 5, "S"], ["variation", "Sac M", 1, 5, "M"]]

    assert names(read(workbook(Sacs=bags, Mugs=[header, ["simple", "Mug", 1, 9]]))) == ["Mug"]


MAGENTO = """
    sku,store_view_code,product_type,categories,name,product_online,visibility,price,qty,is_in_stock,configurable_variations
    P-S,,simple,,Pull-S,1,Not Visible Individually,59.000000,3.0000,1,
    P-M,,simple,,Pull-M,1,Not Visible Individually,62.000000,5.0000,0,
    P-L,,simple,,Pull-L,2,Not Visible Individually,62.000000,5.0000,1,
    P,,configurable,Pulls,Pull,1,"Catalog, Search",,0,1,"sku=P-S,size=S|sku=P-M,size=M|sku=P-L,size=L"
    R-S,,simple,,Robe-S,1,Not Visible Individually,80,1,1,
    R,,configurable,Robes,Robe,2,"Catalog, Search",80,0,1,"sku=R-S,size=S"
    MUG,,simple,Maison,Mug,1,Catalog,9.9,4,1,
    MUG,en,simple,,Cup,,,12,,,
    BOL,,simple,Maison,Bol,1,Catalog,8,4,1,
    BOL,fr,simple,,,2,,,,,
    PLAT,,simple,Maison,Plat,2,Catalog,8,4,1,
    PLAT,en,simple,,Dish,,,9,,,
    VIS,,simple,,Vis,1,Not Visible Individually,1,4,1,
"""


def test_magento_sells_what_is_enabled_and_can_be_seen_alone_or_through_its_parent(read):
    listing = read(MAGENTO)

    assert offers(listing) == [("P-S", "Pull-S", "59.00", 3), ("P-M", "Pull-M", "62.00", 0), ("MUG", "Mug", "9.90", 4)]
    assert [(p.family, p.options, p.category) for p in listing.products[:2]] == [
        ("Pull", (("taille", "S"),), "Pulls"),
        ("Pull", (("taille", "M"),), "Pulls"),
    ]
    assert all(remark.kind == "skipped" for remark in listing.sheet.remarks)
