from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from atelier_son.shop.errors import SetupError
from tests.importers.conftest import offers, remarks


def price_of(read, headers, cells, **options):
    (product,) = read(f"nom;{headers}\nThé;{cells}\n", **options).products
    return str(product.price)


@pytest.mark.parametrize(
    "typed", ["1249,9", "1 249,90 €", "1\u202f249,90", "1.249,90", "1,249.90", "1'249.90", "1249€90", "EUR 1249.9"]
)
def test_an_amount_may_be_written_in_any_usual_way(read, typed):
    assert price_of(read, "prix", typed) == "1249.90"


@pytest.mark.parametrize("typed", ["1,250", "à partir de 12", "12 €/kg", "10-12", "12,5,0", "NaN", "1e99", "9" * 30])
def test_a_price_that_is_not_certain_skips_its_row(read, typed):
    listing = read(f"nom;prix\nThé;{typed}\nCafé;4\n")

    assert [product.name for product in listing.products] == ["Café"]
    assert typed in remarks(listing)[2]


@pytest.mark.parametrize(("other", "price"), [("4,50", "1.25"), ("4.50", "1250.00")])
def test_the_other_prices_tell_thousands_from_decimals(read, other, price):
    assert str(read(f"nom;prix\nThé;1,250\nCafé;{other}\n").products[0].price) == price


@pytest.mark.parametrize(
    ("headers", "cells", "price"),
    [
        ("Prix HT;TVA", "3,50;0,055", "3.69"),
        ("P.U. H.T.;Taux de TVA", "10;20% (FR)", "12.00"),
        ("Prix (€ HT);TVA", "10;exonéré", "10.00"),
        ("Prix HT;TVA;Prix TTC", "10;20;13", "13.00"),
        ("Prix;TVA", "10;20", "10.00"),
        ("Prix;TVA", "10 € HT;20", "12.00"),
        ("Prix d'achat HT;Prix de vente TTC;Prix au kg;Prix barré", "1;2;3;4", "2.00"),
        ("Prix unitaire HT;TVA;Quantité;Montant TTC", "10;20;5;60", "12.00"),
        ("Prix HT;Prix promo;TVA", "10;5;20", "6.00"),
        ("Prix public TTC;Prix de vente TTC", "12;10", "10.00"),
        ("Prix TTC;Prix de vente", "2;6", "6.00"),
        ("Prix;Prix de vente HT;TVA", "2;6;20%", "7.20"),
        ("Prix TTC;Prix de vente HT;TVA", "2;6;20%", "7.20"),
        ("Prix de vente HT;Prix TTC", "8,30;10", "10.00"),
        ("Prix TTC;Remise;Prix final", "10;10 %;9", "9.00"),
        ("price;regular_price", "8;10", "8.00"),
        ("Prix TTC;Prix TTC remisé", "10;8", "8.00"),
        ("Prix;Prix promo", "10;0", "10.00"),
        ("Prix;Remise (%)", "10;20", "8.00"),
        ("Prix;Remise", "10;2 €", "8.00"),
        ("Prix;Promo", "10;-20 %", "8.00"),
        ("Prix;Promo", "10;7,90", "7.90"),
        ("Prix;Promo", "10;1", "10.00"),
        ("Prix;Promo", "10;20 % de remise", "8.00"),
        ("Prix;Promo", "50;-5 €", "45.00"),
        ("Prix;Promo", "0,80;0,60 €", "0.60"),
        ("Price;Sale Price;On Sale", "10;5;No", "10.00"),
        ("Prix;Prix promo;Fin de promo", "10;5;15 janvier 2027", "5.00"),
        ("Prix;Prix promo;Fin de promo", "10;5;14/01/2027", "10.00"),
        ("Prix;Prix promo;Promo jusqu'au", "10;5;14/01/2027", "10.00"),
        ("Prix;Prix promo;Date de fin", "10;5;14/01/2027", "10.00"),
        ("Prix;Prix promo;Période promo", "10;5;du 01/01/2027 au 14/01/2027", "10.00"),
        ("Prix;Prix promo;Validité", "10;5;jusqu'au 15/01/2027", "5.00"),
        ("Prix;Remise %;Réduction du (AAAA-MM-JJ);Réduction au (AAAA-MM-JJ)", "10;20;0000-00-00;2026-12-31", "10.00"),
        ("Prix;Prix barré;Fin promo", "5;10;15/01/2027", "5.00"),
        ("Prix;Prix barré;Fin promo", "5;10;14/01/2027", "10.00"),
        ("Prix;Prix promo;Fin promo", "10;5;jusqu'à épuisement", "5.00"),
        ("Prix;Prix promo;Période promo", "10;5;du 15/02/2027", "10.00"),
        ("Prix;Prix promo;Période promo", "10;5;à partir du 10/01/2027", "5.00"),
        ("Prix;Prix promo;Promo active", "10;5;non", "10.00"),
        ("Prix;Prix promo", "10;N/A", "10.00"),
    ],
)
def test_the_price_is_what_a_customer_pays_today(read, headers, cells, price):
    assert price_of(read, headers, cells) == price


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Prix;Remise;Prix final", "10;10 %;9"),
        ("Prix HT;TVA;Remise;Prix TTC", "8,33;20;10 %;9"),
        ("Prix HT;TVA;Remise;Prix TTC", "8,33;20;10 %;"),
        ("Prix barré;Prix;Remise", "10;9;-10 %"),
        ("price;original_price;discount_percent", "9;10;10"),
    ],
)
def test_a_discount_is_taken_once(read, headers, cells):
    assert price_of(read, headers, cells) == "9.00"


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Prix;Remise", "50;20"),
        ("Prix;Promo", "50;5 €"),
        ("Prix;Promo", "50;5,00"),
        ("Price;Sale price", "4;9"),
        ("Prix;Remise", "5;6 €"),
        ("Prix", "0"),
        ("Prix;Prix promo;Fin promo", "10;5;fin janvier"),
        ("Prix;Prix promo;Fin promo", "10;5;jusqu'au 31 janvier 2027, dans la limite des stocks"),
        ("Prix;Prix promo;Fin promo", ";5;31/01/2027"),
    ],
)
def test_a_doubtful_reduction_or_a_price_of_zero_is_not_sold(read, headers, cells):
    listing = read(f"nom;{headers}\nThé;{cells}\n")

    assert (listing.products, list(remarks(listing))) == ([], [2])


@pytest.mark.parametrize("header", ["Promo", "Remise", "Remise %"])
@pytest.mark.parametrize(
    "cell",
    ["-50% sur le 2ème", "+20% gratuit", "+20%", "-20% dès 3 achetés", "10% avec le code NOEL", "-30% jusqu'au 15/12"],
)
def test_an_offer_with_a_condition_is_not_a_cut(read, header, cell):
    listing = read(f"nom;prix;{header}\nThé;10;{cell}\n")

    assert listing.products == []
    assert "says more than a rate" in remarks(listing)[2]


@pytest.mark.parametrize(
    ("headers", "cells", "starts", "ends"),
    [
        ("début promo;fin promo", "20/01/2027;31/01/2027", "2027-01-20T00:00+01", "2027-02-01T00:00+01"),
        ("Du;Au", "février 2027;févr. 2027", "2027-02-01T00:00+01", "2027-03-01T00:00+01"),
        ("Du;Au", "02/2027;12/2027", "2027-02-01T00:00+01", "2028-01-01T00:00+01"),
        ("Du;Au", "2027-02;2027", "2027-02-01T00:00+01", "2028-01-01T00:00+01"),
        ("Période promo", "mars 2027", "2027-03-01T00:00+01", "2027-04-01T00:00+02"),
        ("Du;Au", "2027-03-01 00:00:00;2027-03-28 00:00:00", "2027-03-01T00:00+01", "2027-03-29T00:00+02"),
        ("Du;Au", "2027-01-20 8:00:00;2027-01-31 23:59:59", "2027-01-20T08:00+01", "2027-02-01T00:00+01"),
        (
            "sale_price_effective_date",
            "2027-01-20T13:00-0800 / 2027-01-21T15:29:59Z",
            "2027-01-20T21:00Z",
            "2027-01-21T15:30Z",
        ),
    ],
)
def test_a_sale_runs_from_its_first_moment_to_its_last(read, headers, cells, starts, ends):
    (product,) = read(f"nom;prix;prix promo;{headers}\nThé;10;5;{cells}\n").products
    starts, ends, instant = datetime.fromisoformat(starts), datetime.fromisoformat(ends), timedelta(microseconds=1)

    assert [product.at(now).price for now in (starts - instant, starts, ends - instant, ends)] == [10, 5, 5, 10]


@pytest.mark.parametrize(
    ("headers", "cells", "price"),
    [("Prix", "10", "12.00"), ("Prix TTC", "10", "10.00"), ("Prix HT;TVA", "10;5,5", "10.55")],
)
def test_a_given_tax_rate_only_fills_in_what_the_file_does_not_say(read, headers, cells, price):
    assert price_of(read, headers, cells, tax_percent=Decimal(20)) == price


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("nom;prix HT\nThé;10\n", "--tax-rate"),
        ("Tarif professionnel, prix H.T.\nnom;prix\nThé;10\n", "--tax-rate"),
        ("nom;prix HT;TVA\nThé;50;10\nCafé;21;4,20\n", '"4,20" in "TVA" may not be a tax rate'),
        ("nom;prix\nThé;10\nCafé;$4\n", "line 3 is in another currency"),
        ("nom;prix\nThé;15 000Fcfa\n", "XOF"),
        ("name;price (USD)\nTea;10\n", "USD"),
        ("nom;prix\nThé;10\nTous nos prix sont H.T.\n", "--tax-rate"),
        ("nom;prix unitaire;quantité;prix\nThé;4;3;12\n", "a price times a quantity"),
        ("nom;prix TTC;prix de vente\nThé;12;10\n", "could both be the price"),
        ("nom;prix;devise\nThé;10;CHF\n", "CHF"),
    ],
)
def test_a_file_whose_prices_would_be_guesses_is_refused(read, content, cause):
    with pytest.raises(SetupError, match=cause):
        read(content)


@pytest.mark.parametrize("header", ["Prix de vente", "Prix de vente TTC", "Prix"])
@pytest.mark.parametrize(("first", "prices"), [("6", ["6.00"]), ("2,40", ["2.40", "3.60"])])
def test_a_price_without_tax_fills_a_gap_unless_it_is_a_cost(read, header, first, prices):
    listing = read(f"nom;prix HT;TVA;{header}\nA;2;20%;{first}\nB;3;20%;\n")

    assert [str(product.price) for product in listing.products] == prices


def test_a_given_tax_rate_is_not_added_to_what_the_platform_does_not_tax(read):
    content = "Name,Tax status,Tax class,Regular price\nA,none,,10\nB,taxable,zero-rate,10\nC,taxable,,10\n"

    assert [product.price for product in read(content, tax_percent=Decimal(20)).products] == [10, 10, 12]


@pytest.mark.parametrize(("header", "reduced", "usual"), [("Tax class", "reduced-rate", ""), ("Tax rules ID", 3, 1)])
def test_one_tax_rate_for_two_classes_is_pointed_out(read, header, reduced, usual):
    content = f"Name;{header};Price;Taux de TVA\nLivre;{reduced};10;5,5\nBol;{usual};10;\n"

    assert [str(p.price) for p in read(content, tax_percent=Decimal(20)).products] == ["10.55", "12.00"]
    assert f'"{header}" differs from line 2' in remarks(read(content.replace("5,5", ""), tax_percent=Decimal(20)))[3]


def test_the_currency_is_the_shops_own(read):
    assert price_of(read, "prix", "15.000", currency="XOF") == "15000.00"
    assert price_of(read, "prix", "15 000Fcfa", currency="XOF") == "15000.00"


@pytest.mark.parametrize(
    ("headers", "cells", "stock"),
    [
        ("Stock", "", None),
        ("Stock", "0", 0),
        ("Stock", "-3", 0),
        ("Stock", "1 200", 1200),
        ("Stock", "12,0", 12),
        ("Stock magasin", "12 pièces", 12),
        ("Stock", "illimité", None),
        ("Stock", "Rupture de stock", 0),
        ("Stock mini;Qté en stock", "2;9", 9),
        ("Quantité", "500 g", None),
        ("Quantité (g)", "500", None),
        ("Quantité;Unité", "500;ml", None),
        ("Stock initial;Vendus;Stock final", "10;7;3", 3),
        ("Stock (max);Stock vendu;Quantité restante", "50;7;3", 3),
        ("Stock", "3 (dont 1 réservé)", 3),
        ("Stock", "0 - retour en mars", 0),
        ("Stock", "bientôt disponible", 0),
        ("Stock;Statut", "1;vendu", 0),
        ("Stock;Statut", "2;réassort prévu", 2),
        ("Vendu", "oui", 0),
        ("Vendu", "non", None),
        ("Quantité;Vendu", "1;oui", 0),
        ("Quantité;Vendu", "1;1", 0),
        ("Stock;Vendu", "5;1", 5),
        ("Stock;Vendu", "1;3", 1),
        ("Stock;Vendu", "2;❌", 2),
        ("Stock;Vendu;Rupture", "3;non;oui", 0),
        ("Stock;Rupture", "3;1", 0),
        ("Stock;Rupture", "3;Pas de rupture", 3),
        ("Stock;Rupture", "3;aucune", 3),
        ("Stock;Rupture", "3;plus de stock", 0),
        ("Stock;Date de vente", "5;12/12/2026", 5),
        ("Stock;Date de vente", "1;12/12/2026", 0),
        ("Stock;Statut", "5;Vendu en ligne", 5),
        ("Stock;Statut", "5;Vendu", 0),
        ("Stock;Statut", "1;Vendu en ligne", 0),
        ("Statut", "Vendu par carton", None),
        ("Quantity;Out of stock", "3;1", 3),
        ("Vendu", "✓", 0),
        ("Vendu", "au kilo", None),
        ("Vendu le", "12/12/2026", 0),
        ("Vendu le", "12 décembre", 0),
        ("Réservé", "x", 0),
        ("Statut", "Vendu le 12/12", 0),
        ("Statut", "Vendu !", 0),
        ("Statut", "Réservé (Mme Durand)", 0),
        ("État", "Vendu en l'état", None),
        ("Disponible", "❌", 0),
        ("Disponible", "✅", None),
        ("Stock", "0,750", 0),
        ("Stock", "0.755", 0),
        ("Stock", "2,500 kg", 2),
        ("Stock (kg)", "12,350", 12),
        ("Stock", "12.000", 12),
        ("Stock", "1.200,00", 1200),
        ("Gérer le stock;Stock", "non;0", None),
        ("En stock", "12", 12),
        ("En stock", "1", None),
        ("Disponible", "non", 0),
        ("Stock;Disponibilité", ";Épuisé", 0),
    ],
)
def test_stock_that_is_not_counted_is_not_zero(read, headers, cells, stock):
    assert read(f"nom;prix;{headers}\nThé;3;{cells}\n").products[0].stock == stock


@pytest.mark.parametrize(("price", "stocks"), [("3,50", [2]), ("3.50", [2500]), ("3", [])])
def test_the_prices_tell_whether_a_count_has_decimals(read, price, stocks):
    assert [product.stock for product in read(f"nom;prix;stock\nThé;{price};2,500\n").products] == stocks


@pytest.mark.parametrize(("yes", "no"), [("x", ""), ("✓", ""), ("✓", "x"), ("✔️", "✗")])
def test_what_is_not_ticked_as_available_is_sold_out(read, yes, no):
    listing = read(f"nom;prix;disponible\nVase;40;{yes}\nTable;60;{no}\n")

    assert [product.stock for product in listing.products] == [None, 0]


def test_an_opening_stock_is_not_taken_for_what_is_left(read):
    with pytest.raises(SetupError, match="stock restant"):
        read("nom;prix;stock initial;sorties\nThé;3;10;7\n")


def test_a_column_for_each_size_makes_an_item_of_each_count(read):
    listing = read("Réf;Modèle;Prix;S;M;L;XL;Stock\nP;Pull;40;1;0;2;-;3\nB;Bonnet;9;;;;;5\nG;Gilet;30;;;;;\n")

    assert offers(listing) == [
        ("P-S", "Pull (S)", "40.00", 1),
        ("P-M", "Pull (M)", "40.00", 0),
        ("P-L", "Pull (L)", "40.00", 2),
        ("B", "Bonnet", "9.00", 5),
        ("G", "Gilet", "30.00", 0),
    ]


@pytest.mark.parametrize(
    "sizes",
    [
        "3M;6M;12M;2 ans;3 ans;4A",
        "S;M;L;XL/XXL;Unique",
        "36;37;38;39/40;41-42",
        "Naissance;0-3 mois;3/6 mois;1 an",
        "54;56;58;60",
    ],
)
def test_every_column_of_a_grid_is_a_size(read, sizes):
    listing = read(f"nom;prix;{sizes}\nPull;40{';2' * len(sizes.split(';'))}\n")

    assert [(p.options, p.stock) for p in listing.products] == [((("taille", size),), 2) for size in sizes.split(";")]


@pytest.mark.parametrize(
    ("cell", "restricted"),
    [
        ("true", True),
        ("Oui", True),
        ("Liste I", True),
        ("✅", True),
        ("", False),
        ("FAUX", False),
        ("sans ordonnance", False),
    ],
)
def test_anything_but_a_plain_no_restricts(read, cell, restricted):
    assert read(f"nom;prix;sur ordonnance\nSirop;3;{cell}\n").products[0].restricted is restricted


@pytest.mark.parametrize(
    ("cell", "price"), [("0,9", "10.09"), ("0,9 %", "10.09"), ("0,009", "10.09"), ("0,2", "12.00")]
)
def test_a_rate_below_one_is_a_fraction_unless_it_is_a_known_percentage(read, cell, price):
    assert str(read(f"nom;prix HT;taux TVA\nJournal;10,00;{cell}\n").products[0].price) == price


@pytest.mark.parametrize("cell", ["55", "0,55", "200 %"])
def test_a_rate_that_no_country_has_is_refused(read, cell):
    with pytest.raises(SetupError, match="may not be a tax rate"):
        read(f"nom;prix HT;taux TVA\nJournal;10,00;{cell}\n")


def test_a_column_that_counts_one_sale_among_several_counts_them_everywhere(read):
    listing = read("nom;prix;stock;vendu\nBol;3;5;1\nVase;9;1;1\n")

    assert [product.stock for product in listing.products] == [5, 1]


@pytest.mark.parametrize("cell", ["-10% soldes", "Black Friday -10%", "Réduction 10%", "-10 % (Noël)", "promo de 10%"])
def test_a_rate_may_come_with_the_name_of_its_sale(read, cell):
    assert price_of(read, "prix;promo", f"10;{cell}") == "9.00"


@pytest.mark.parametrize("cell", ["-", "néant"])
def test_a_discount_of_nothing_leaves_the_price(read, cell):
    assert price_of(read, "prix;remise %", f"10;{cell}") == "10.00"


@pytest.mark.parametrize("dates", ["immédiat;", "en cours;à définir", ";fin de stock", ";jusqu'à nouvel ordre"])
def test_words_may_leave_a_sale_open(read, dates):
    assert price_of(read, "prix;prix promo;début promo;fin promo", f"10;9;{dates}") == "9.00"
