from decimal import Decimal

import pytest

from atelier_son.replies.french import money
from atelier_son.store.products import products
from tests.support.scripted import ScriptedLlm, call

pytestmark = pytest.mark.every_database


@pytest.fixture
def do(shop, open_chat):
    """Has a model make the given calls, in parallel, and returns the reply."""
    model = ScriptedLlm()
    chat = open_chat(model)

    def do(*calls):
        model.will(list(calls))
        return chat.say("…et ensuite")

    do.chat = chat
    return do


def add(sku, quantity):
    return call("ajouter_au_panier", sku=sku, quantite=quantity)


def set_line(sku, quantity):
    return call("modifier_panier", sku=sku, quantite=quantity)


def test_requests_add_up_to_the_limit_and_one_past_it_is_refused_whole(do):
    do(add("ACC-01", 3))
    reply = do(add("ACC-01", 3))

    assert do.chat.cart == {"ACC-01": 3}
    assert "maximum est de 5" in reply


@pytest.mark.parametrize(
    ("sku", "quantity", "said"), [("CASQ-02", 4, "que 3"), ("CASQ-02", 9, "que 3"), ("ENC-03", 1, "rupture")]
)
def test_the_stock_is_given_when_it_is_the_tighter_limit(do, sku, quantity, said):
    assert said in do(add(sku, quantity))
    assert do.chat.cart == {}


def test_a_line_above_a_fallen_stock_can_still_be_removed(do, shop):
    do(add("CASQ-02", 3))
    shop.store.database.change(products.update().values(stock=0))
    do(set_line("CASQ-02", 0))

    assert do.chat.cart == {}


def test_a_reference_is_read_in_any_case(do):
    do(add(" casq-01 ", 1))

    assert do.chat.cart == {"CASQ-01": 1}


def test_a_refused_request_holds_back_the_recap_but_not_the_others(do):
    reply = do(add("CASQ-01", 9), add("ACC-01", 1), call("preparer_commande"))

    assert do.chat.cart == {"ACC-01": 1}
    assert do.chat.last.confirmation is None
    assert "je confirme" not in reply


def test_a_withdrawn_product_leaves_the_cart_and_the_customer_is_told(do, shop):
    do(add("CASQ-01", 1), add("ACC-01", 1))
    shop.store.database.change(products.update().filter_by(sku="ACC-01").values(on_sale=False))
    reply = do(call("voir_panier"))

    assert do.chat.cart == {"CASQ-01": 1}
    assert "plus en vente" in reply


@pytest.mark.parametrize(("price", "total"), [("59.99", "64,89 €"), ("60.00", "60 €")])
def test_delivery_is_free_from_the_threshold_itself(do, shop, price, total):
    shop.store.database.change(products.update().values(price=Decimal(price)))

    assert f"Total : {total}" in do(add("ENC-01", 1), call("voir_panier"))


def test_an_order_lowers_counted_stock_and_leaves_untracked_stock_alone(do, shop):
    shop.store.database.change(products.update().filter_by(sku="ACC-01").values(stock=None))
    do(add("CASQ-01", 2), add("ACC-01", 3), call("preparer_commande"))
    do.chat.say("Je confirme")

    assert [product.stock for product in shop.store.products.get(["CASQ-01", "ACC-01"]).values()] == [10, None]
    assert [(order.number, order.quote.total) for order in do.chat.orders] == [("CMD-1003", Decimal("207.70"))]


@pytest.mark.parametrize(("amount", "written"), [("1249.9", "1 249,90 €"), ("89.00", "89 €"), ("0.05", "0,05 €")])
def test_amounts_are_written_the_french_way(amount, written):
    assert money(Decimal(amount), "EUR") == written
