from datetime import UTC, datetime
from decimal import Decimal

import pytest

from atelier_son.importers.orders import load_orders, read_order_file
from atelier_son.shop.consent import Consent, Proposal
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Recap, Status, quote
from tests.importers.conftest import workbook

NOW = datetime(2027, 1, 15, 10, tzinfo=UTC)


@pytest.fixture
def load(shop, write):
    """Imports orders into the demo, and returns its remarks by line."""

    def load(content):
        with shop.store.database.exclusive() as connection:
            sheet, listed = read_order_file(connection, write(content), "EUR")
            load_orders(connection, sheet, listed, NOW)
        return {remark.line: remark.reason for remark in sheet.remarks}

    return load


@pytest.fixture
def placed(shop):
    """CMD-1003, which C-001 placed through the assistant."""
    shop.store.proposals.add(proposal := Proposal("p", "talk", "confirmer_commande", {}, {}, "", NOW, 1))
    agreed = quote([(shop.store.products.get(["CASQ-01"])["CASQ-01"], 2)], shop.config.shipping)
    recap = Recap(agreed, shop.store.customers.contact("C-001"))
    return shop.store.orders.place(recap, Consent(proposal, "je confirme", NOW), "C-001", shop.config)


def stock(shop):
    return shop.store.products.get(["CASQ-01"])["CASQ-01"].stock


@pytest.mark.every_database
def test_a_shopify_order_keeps_its_total_finds_its_customer_and_moves_no_stock(shop, load):
    load("""
        Name,Email,Financial Status,Fulfillment Status,Shipping,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Shipping Name,Shipping Street,Shipping Zip,Shipping City,Id
        #2001,DEMO@example.com,paid,fulfilled,4.90,182.80,2027-01-03 21:03:57 +0100,2,Nova,89.00,CASQ-01,Léa Roy,3 rue Haute,'01000,Bourg,581
        #2001,DEMO@example.com,,,,,2027-01-03 21:03:57 +0100,1,Câble,9.90,ACC-01,,,,,
    """)  # noqa: E501

    order = shop.store.orders.get("#2001")
    assert (order.customer_id, order.status, order.quote.total) == ("C-001", Status.SHIPPED, Decimal("182.80"))
    assert [(line.name, line.total) for line in order.quote.lines] == [
        ("Nova", 178),
        ("Câble", Decimal("9.90")),
        ("Remise", -10),
    ]
    assert order.contact == Contact("Léa Roy", "DEMO@example.com", "3 rue Haute, 01000 Bourg")
    assert (order.placed_at, stock(shop)) == (datetime(2027, 1, 3, 20, 3, 57, tzinfo=UTC), 12)


def test_boxes_that_are_ticked_or_dated_give_the_status(shop, load):
    load("Commande;Nom;Payé;Expédié;Livré\n71;Roy;oui;;\n72;Roy;oui;03/01/2027;non\n73;Roy;;;x\n74;Roy;non;;\n")

    statuses = [shop.store.orders.get(number).status for number in ("71", "72", "73", "74")]
    assert statuses == [Status.PAID, Status.SHIPPED, Status.DELIVERED, Status.PREPARING]


@pytest.mark.parametrize(
    ("column", "cells", "status"),
    [
        ("Statut paiement", "completed|Terminé|Reçu|oui|succeeded|paid|Encaissé|partially_refunded", Status.PAID),
        ("Statut paiement", "Lien envoyé|non|Non reçu|pending|partially_paid|À la livraison", Status.PREPARING),
        ("Statut paiement", "refunded|voided|Échoué", Status.CANCELLED),
        ("Expédié", "12 déc|12.12.2026|le 1er janvier|12/12|15/01/2027|oui, hier|expédié à Lyon", Status.SHIPPED),
        ("Payé", "CB le 12/01|12/01/2027 (chèque)", Status.PAID),
        ("Date d'expédition", "12/01/2027|le 12/01 par Colissimo", Status.SHIPPED),
        ("Date d'expédition", "20/01/2027|20/01/2027 par Colissimo|prévue le 12/01|", Status.PREPARING),
        ("Livré", "prévu 15/01|16/01/2027|pas encore|0000-00-00|demain|-|en cours", Status.PREPARING),
    ],
)
def test_a_column_on_one_step_speaks_of_that_step(shop, load, column, cells, status):
    for number, cell in enumerate(cells.split("|")):
        assert load(f"commande;nom;{column}\nW{number};Roy;{cell}\n") == {}
        assert (cell, shop.store.orders.get(f"W{number}").status) == (cell, status)


def test_a_box_that_is_neither_ticked_nor_empty_is_pointed_out(shop, load):
    assert '"voir Léa"' in load("commande;nom;Payé;Livré\nW1;Roy;oui;voir Léa\n")[2]
    assert shop.store.orders.get("W1").status is Status.PAID


@pytest.mark.parametrize("cell", ["-", "à venir", "N/A", "non", "1", "0", "2 colis", "48h", "prévu le 15/01/2027"])
def test_what_is_no_tracking_number_ships_nothing_and_replaces_none(shop, placed, load, cell):
    load(f"commande;colis\nCMD-1003;{cell}\nCMD-1001;{cell}\n")

    assert shop.store.orders.get("CMD-1003") == placed
    assert shop.store.orders.get("CMD-1001").tracking == "TRK-88"


@pytest.mark.parametrize("cell", ["6A 1234 5678 901", "00123456", "TRK-89", "https://suivi.example/abc"])
def test_a_first_tracking_number_ships_the_order(shop, placed, load, cell):
    assert load(f"commande;suivi\nCMD-1003;{cell}\n") == {}
    assert shop.store.orders.get("CMD-1003").status is Status.SHIPPED


@pytest.mark.parametrize("cell", ["-", "n/a", "inconnu", "—"])
@pytest.mark.parametrize("column", ["e-mail", "client", "id client", "nom", "adresse", "transporteur"])
def test_a_placeholder_replaces_nothing(shop, load, column, cell):
    before = shop.store.orders.get("CMD-1001")

    load(f"commande;statut;{column}\nCMD-1001;{before.status};{cell}\n")

    assert shop.store.orders.get("CMD-1001") == before


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("Payé", "oui"),
        ("Expédié", "oui"),
        ("statut", "Remboursement partiel"),
        ("statut", "Impayée"),
        ("Statut paiement", "paid"),
        ("Statut paiement", "échoué"),
        ("Fulfillment Status", "fulfilled"),
    ],
)
def test_news_of_one_step_takes_no_order_back(shop, placed, load, column, cell):
    load("commande;client;statut\nW1;C-001;livrée\nCMD-1003;C-001;livrée\n")

    assert load(f"commande;{column}\nW1;{cell}\nCMD-1003;{cell}\n") == {}
    assert {shop.store.orders.get(number).status for number in ("W1", "CMD-1003")} == {Status.DELIVERED}


def test_only_a_status_brings_a_cancelled_order_back(shop, load):
    load("commande;client;statut\nW1;C-001;annulée\n")

    assert "stays cancelled" in load("commande;Payé\nW1;oui\n")[2]
    assert load("commande;statut\nW1;payée\n") == {}
    assert shop.store.orders.get("W1").status is Status.PAID


@pytest.mark.parametrize(
    ("first", "then", "total"),
    [
        ({"sku": "A", "quantité": 2, "prix": 59}, {"sku": "A", "quantité": 2}, 118),
        ({"sku": "A", "quantité": 2, "prix": 59}, {"sku": "B", "quantité": 1}, 118),
        ({"sku": "A", "quantité": 2, "prix": 59}, {"sku": "A", "quantité": 3, "prix": 59}, 177),
        ({"sku": "A", "quantité": 2, "prix": 59}, {"port": 5}, 123),
        ({"sku": "A", "quantité": 2, "prix": 59}, {"total": 100}, 100),
        ({"sku": "A", "quantité": 2, "prix": 59, "total": 100}, {"sku": "A", "quantité": 2, "prix": 59}, 100),
        ({"total": 25}, {"port": 5, "total": 25}, 25),
        ({"total": 25}, {"port": 5}, 25),
        ({"total": 25}, {"sku": "A", "quantité": 2}, 25),
        ({"total": 25, "port": 5}, {"total": 25}, 25),
        ({"total": 10}, {"total": 25}, 25),
    ],
)
def test_an_update_changes_only_the_amounts_that_it_gives(shop, load, first, then, total):
    for cells in (first, then, then):
        load(f"commande;nom;statut;{';'.join(cells)}\nW1;Roy;payée;{';'.join(map(str, cells.values()))}\n")

    assert shop.store.orders.get("W1").quote.total == total


def test_a_french_postcode_gets_back_the_zero_that_a_spreadsheet_dropped(shop, load):
    load("Commande;Statut;CP;Ville;Pays\n71;payée;6000;Nice;France\n72;payée;6000;Charleroi;Belgique\n")

    assert [shop.store.orders.get(number).contact.address for number in ("71", "72")] == [
        "06000 Nice, France",
        "6000 Charleroi, Belgique",
    ]


def test_a_workbook_may_have_a_tab_for_each_month(shop, load):
    header = ["N° commande", "Client", "Total", "Statut"]
    products = [["N°", "Nom", "Prix"], [73, "Bol", 5]]

    load(workbook(Produits=products, Mars=[header, [71, "Roy", 5, "livrée"]], Avril=[header, [72, "Roy", 5, "payée"]]))

    assert [bool(shop.store.orders.get(number)) for number in ("71", "72", "73")] == [True, True, False]


def test_a_prestashop_order_is_known_by_its_reference(shop, load):
    load("ID;Référence;Client;Total;État;Date\n5;KHWLILZLL;J. Roy;27,20 €;Paiement accepté;2027-01-03 10:00:00\n")

    order = shop.store.orders.get("KHWLILZLL")
    assert (order.customer_id, order.contact.name, order.status) == (None, "J. Roy", Status.PAID)
    assert order.quote.total == Decimal("27.20")


def test_a_total_that_varies_within_an_order_is_each_lines_own(shop, load):
    load("N° commande;Client;Date;Réf;Qté;Total\nW1;C-002;13/01/2027;ACC-01;2;19,80\n;;;ACC-02;1;12,50\n")

    order = shop.store.orders.get("W1")
    assert (order.quote.quantities, order.quote.total) == ({"ACC-01": 2, "ACC-02": 1}, Decimal("32.30"))
    assert (order.quote.lines[1].name, order.contact.name) == ("Câble USB-C", "Autre Cliente")


@pytest.mark.parametrize(
    ("status", "spellings"),
    [
        (Status.PREPARING, "En cours|wc-processing|on-hold|À expédier|non livrée|unfulfilled|En attente de paiement"),
        (Status.PREPARING, "N'a pas été livrée|Jamais expédiée|Could not be delivered|To be shipped"),
        (Status.PAID, "PAYÉE|paid|Paiement à distance accepté|partially_refunded"),
        (Status.SHIPPED, "Expediee|envoyé|Shipped|En cours de livraison|completed|Terminée|Remis au transporteur"),
        (Status.DELIVERED, "Livré|LIVREE|delivered|Retirée"),
        (Status.PREPARING, "Préparation terminée|À remettre au transporteur|En attente du transporteur|Acompte payé"),
        (Status.PREPARING, "Envoyée en préparation|Ready for delivery|En préparation (point relais)|Prête à expédier"),
        (Status.PREPARING, "Paiement non reçu|Paiement en attente de validation|Ni payée ni expédiée"),
        (Status.PAID, "Payée, à expédier|Payée non expédiée|Paiement terminé|Payée, sera expédiée demain|A été payée"),
        (Status.SHIPPED, "Expédiée, à régler|Livraison en cours|Expédiée, non livrée|Disponible en point relais"),
        (
            Status.SHIPPED,
            "Expédiée, livraison prévue le 15/01|Payée et envoyée|Colis envoyé|wc-completed|A été expédiée",
        ),
        (Status.DELIVERED, "Livrée non payée|Livré en point relais|Retiré en point relais|Livrée, facture envoyée"),
        (Status.SHIPPED, "Déjà envoyé|Envoyée à la cliente|Envoyé au point relais|Remise transporteur|Vente terminée"),
        (Status.SHIPPED, "Expédiée (arrivée prévue demain)"),
        (Status.PREPARING, "En préparation, départ demain|En préparation (prévue le 20/01)"),
        (Status.DELIVERED, "Livrée, retour demandé"),
        (Status.CANCELLED, "Annulée, à rembourser|Annulé - remboursement en cours|Remboursée suite retour"),
        (Status.CANCELLED, "Annulé|canceled|Remboursée en totalité|Remboursée|Erreur de paiement"),
    ],
)
def test_a_status_is_read_as_people_and_platforms_spell_it(shop, load, status, spellings):
    for spelling in spellings.split("|"):
        load("commande;statut\nCMD-1002;en préparation\n")
        assert load(f"commande;statut\nCMD-1002;{spelling}\n") == {}
        assert (spelling, shop.store.orders.get("CMD-1002").status) == (spelling, status)


@pytest.mark.parametrize(
    "spelling",
    """
    Non remboursée|Non annulée|Demande d'annulation|Annulation refusée|Remboursement demandé|À annuler|Refund pending
    Partiellement annulée|Cancellation requested|Non distribué|Pas encore retirée|Non terminée|Livrée : non|Not sent
    Facture envoyée|Devis envoyé|Sera livré demain|Livré (prévu 15/01)|Expédié demain|Livrée ?|Envoyée au fournisseur
    Annulation en cours|Livraison annulée|Échec de livraison|Retour expédié
    """.strip()
    .replace("\n    ", "|")
    .split("|"),
)
def test_a_step_that_is_denied_or_only_asked_for_changes_no_order(shop, placed, load, spelling):
    assert "not a known status" in load(f"commande;statut\nCMD-1003;{spelling}\n")[2]
    assert (shop.store.orders.get("CMD-1003").status, stock(shop)) == (placed.status, 10)


@pytest.mark.parametrize(
    "typed",
    ["2027-02-13", "13/02/2027", "13.02.27", "02/13/2027", "2027/02/13", "samedi 13 février 2027 à 9h30", "46431"],
)
def test_a_date_is_read_as_people_and_platforms_spell_it(shop, load, typed):
    load(f"commande;client;date\nW1;C-001;{typed}\n")

    assert str(shop.store.orders.get("W1").placed_at.date()) == "2027-02-13"


def test_dates_that_could_go_either_way_are_french_and_the_summary_says_so(shop, load):
    assert "day first" in load("commande;client;date\nW1;C-001;01/02/2027\n")[2]
    assert shop.store.orders.get("W1").placed_at.month == 2


@pytest.mark.every_database
def test_an_update_keeps_what_the_file_leaves_out(shop, load):
    before = shop.store.orders.get("CMD-1001")

    load("commande;statut;suivi\ncmd-1001;livrée;\nCMD-1002;;6A123\n")

    after = shop.store.orders.get("CMD-1001")
    assert (after.status, after.tracking, after.quote, after.customer_id) == ("livrée", "TRK-88", before.quote, "C-001")
    assert shop.store.orders.get("CMD-1002").status is Status.SHIPPED


def test_an_order_with_a_row_that_cannot_be_read_is_left_out_whole(shop, load):
    said = load("""
        number,customer,sku,quantity,unit_price,status
        W1,C-001,ACC-01,1,9.90,payée
        W1,C-001,ACC-02,deux,12.50,payée
        W2,C-001,ACC-01,1,9.90,perdue
        W3,C-001,ACC-01,1,9.90,payée
        W3,C-002,ACC-01,1,9.90,payée
        W4,,,,,payée
    """)

    assert set(said) == {3, 4, 5, 7}
    assert [shop.store.orders.get(f"W{number}") for number in range(1, 5)] == [None] * 4


def test_an_id_that_goes_with_another_email_links_the_order_to_no_one(shop, load):
    load("number,customer id,email,status\nW1,C-001,lea@example.org,payée\nW2,77,max@example.org,payée\n")

    assert shop.store.orders.get("W1").customer_id is None
    assert shop.store.orders.get("W1").contact == Contact(email="lea@example.org")
    assert shop.store.orders.get("W2").customer_id == "77"
    assert shop.store.customers.contact("77").email == "max@example.org"


def test_an_order_of_the_assistant_takes_a_status_and_keeps_its_lines(shop, placed, load):
    load("number,customer,sku,quantity,unit_price,status,tracking\nCMD-1003,C-001,CASQ-01,9,1.00,expédiée,6A1\n")

    order = shop.store.orders.get("CMD-1003")
    assert (order.status, order.tracking, order.quote) == (Status.SHIPPED, "6A1", placed.quote)
    assert "does not go back" in load("number,status\nCMD-1003,en préparation\n")[2]


@pytest.mark.parametrize(
    ("column", "cell"),
    [("customer", "C-002"), ("email", "lea@example.org"), ("client", "Léa Roy"), ("sku", "X"), ("date", "2026-06-01")],
)
def test_an_order_of_the_assistant_is_not_taken_over_by_another_with_its_number(shop, placed, load, column, cell):
    assert "another order" in load(f"number,{column},status\nCMD-1003,{cell},annulée\n")[2]
    assert shop.store.orders.get("CMD-1003") == placed


def test_a_later_date_may_be_that_of_the_shipment(shop, placed, load):
    assert load("number,date,status\nCMD-1003,2027-01-25,expédiée\n") == {}
    assert shop.store.orders.get("CMD-1003").placed_at == placed.placed_at


def test_cancelling_an_order_of_the_assistant_returns_its_stock_once(shop, placed, load):
    for _ in range(2):
        load("number,status\nCMD-1003,annulée\n")

    assert stock(shop) == 12


@pytest.mark.parametrize(
    ("column", "cell"), [("Date d'expédition (prévue)", "12/01/2027"), ("Payé", "relancé le 12/01")]
)
def test_the_date_of_something_else_is_not_that_of_the_step(shop, load, column, cell):
    load(f"commande;nom;statut;{column}\nW1;Roy;en cours;{cell}\n")

    assert shop.store.orders.get("W1").status is Status.PREPARING


@pytest.mark.parametrize(
    ("cells", "status"),
    [(("livrée", "payée"), Status.PAID), (("payée", "livrée"), Status.PAID), (("annulée", "livrée"), Status.DELIVERED)],
)
def test_an_order_is_as_far_as_its_slowest_line(shop, load, cells, status):
    said = load("commande;sku;prix;statut\nW1;A;5;{}\nW1;B;5;{}\n".format(*cells))

    assert "different statuses" in said[2]
    assert shop.store.orders.get("W1").status is status


def test_a_history_of_statuses_changes_no_order(shop, placed, load):
    assert "different statuses" in load("commande;statut\nCMD-1003;annulée\nCMD-1003;payée\n")[2]
    assert shop.store.orders.get("CMD-1003") == placed
    assert load("commande;statut\nCMD-1003;expédiée\nCMD-1003;shipped\n") == {}


@pytest.mark.parametrize(
    ("column", "cells", "total", "is_noted"),
    [
        ("remarque", ("", ""), 25, True),
        ("total", ("20", "5"), 25, True),
        ("total", ("25", "25"), 25, True),
        ("total TTC", ("30", "30"), 30, False),
        ("total TTC", ("24", "6"), 30, False),
        ("total ligne TTC", ("24", "6"), 30, False),
        ("prix unitaire TTC", ("12", "6"), 30, False),
    ],
)
def test_a_price_without_tax_does_not_pass_for_what_was_paid(shop, load, column, cells, total, is_noted):
    rows = "W1;payée;A;2;10;{}\nW1;payée;B;1;5;{}\n".format(*cells)

    said = load(f"commande;statut;sku;quantité;prix unitaire HT;{column}\n{rows}")

    assert (shop.store.orders.get("W1").quote.total, "without tax" in said.get(2, "")) == (total, is_noted)


def test_a_price_without_tax_does_not_replace_the_one_with_tax(shop, load):
    load("commande;statut;sku;prix\nW1;payée;A;12\n")
    load("commande;statut;sku;prix HT\nW1;livrée;A;10\n")

    assert shop.store.orders.get("W1").quote.total == 12
