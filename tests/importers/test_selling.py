"""What an import says of shared stock and dated sales holds in the cart, the recap and the order."""

from datetime import datetime

import pytest

from atelier_son.shop.orders import Status

pytestmark = pytest.mark.every_database

SHARED = """
    Type,SKU,Name,Stock,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
    variable,SAC,Sac,3,,,Couleur,
    variation,SAC-B,Sac - Bleu,parent,40,SAC,Couleur,Bleu
    variation,SAC-R,Sac - Rouge,,40,SAC,Couleur,Rouge
    variation,SAC-V,Sac - Vert,9,40,SAC,Couleur,Vert
"""
SALE = """
    sku;nom;prix;prix promo;début promo;fin promo
    THE-1;Thé vert;10;5;20/01/2027;31/01/2027
    THE-2;Thé noir;8;;;
"""


def stocks(shop):
    return [product.stock for product in shop.store.products.all()]


def set_time(shop, moment):
    shop.clock = lambda: datetime.fromisoformat(f"{moment}+01:00")


def reach_recap(chat, *lines):
    for line in lines:
        chat.say(f"Ajoutez {line}")
    return chat.say("Je veux commander")


def test_a_cart_holds_no_more_than_a_shared_count(load_products, chat):
    load_products(SHARED)
    chat.say("Ajoutez 2 SAC-B")

    assert "toutes variantes confondues" in chat.say("Ajoutez 2 SAC-R")
    chat.say("Ajoutez 1 SAC-R")
    chat.say("Ajoutez 4 SAC-V")
    assert chat.cart == {"SAC-B": 2, "SAC-R": 1, "SAC-V": 4}


def test_an_order_takes_from_the_shared_count_and_its_cancellation_gives_back(shop, load_products, chat):
    load_products(SHARED)
    reach_recap(chat, "2 SAC-B", "1 SAC-R", "1 SAC-V")
    chat.say("Je confirme")
    assert stocks(shop) == [0, 0, 8]

    shop.store.fulfilment.set_status(chat.orders[0].number, Status.CANCELLED, shop.clock())
    assert stocks(shop) == [3, 3, 9]


def test_a_shared_count_that_fell_stops_the_order_and_the_next_recap(shop, load_products, open_chat):
    load_products(SHARED)
    slow, quick = open_chat(), open_chat()
    reach_recap(slow, "1 SAC-B", "1 SAC-R")
    reach_recap(quick, "2 SAC-B")
    quick.say("Je confirme")

    assert "il n'en reste que 1" in slow.say("Je confirme")
    assert "il n'en reste que 1" in slow.say("Je veux commander")
    assert (slow.orders, stocks(shop)) == ([], [1, 1, 9])


def test_a_withdrawn_variant_does_not_keep_an_old_count(shop, load_products, chat):
    load_products(SHARED.replace("Sac,3", "Sac,1"))
    load_products(SHARED.replace("Rouge,,40", "Rouge,,0"))
    reach_recap(chat, "3 SAC-B")
    chat.say("Je confirme")
    load_products("sku,name,price\nSAC-B,Sac bleu,40\nSAC-R,Sac rouge,40\n")

    assert (len(chat.orders), stocks(shop)) == (1, [0, 0])


def test_search_follows_a_sale_with_no_new_import(shop, load_products, chat):
    load_products(SALE)
    found = []
    for moment in ("2027-01-19T23:59", "2027-01-20T00:00", "2027-02-01T00:00"):
        set_time(shop, moment)
        found.append("(THE-1) : 5 €" in chat.say("Un thé à moins de 6 € ?"))

    assert found == [False, True, False]


@pytest.mark.parametrize(
    ("shown", "confirmed", "price"),
    [("2027-01-31T23:55", "2027-02-01T00:01", 10), ("2027-01-19T23:55", "2027-01-20T00:01", 5)],
)
def test_a_recap_does_not_outlive_its_price(shop, load_products, chat, shown, confirmed, price):
    load_products(SALE)
    set_time(shop, shown)
    reach_recap(chat, "THE-1")
    set_time(shop, confirmed)
    chat.say("Je confirme")
    assert chat.orders == []

    reach_recap(chat)
    chat.say("Je confirme")
    assert [order.quote.subtotal for order in chat.orders] == [price]
