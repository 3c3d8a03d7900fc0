"""An order takes the customer's consent to one recap, shown in an earlier turn."""

import asyncio
from datetime import timedelta
from decimal import Decimal

import pytest

from atelier_son.assistant import Assistant
from atelier_son.store.customers import customers
from atelier_son.turn import Confirm
from tests.guarantees.shops import new_orders, set_product
from tests.support.scripted import call

ADD_TWO = call("ajouter_au_panier", sku="CASQ-01", quantite=2)
RECAP = call("preparer_commande")
CONFIRM = call("confirmer_commande")


def show_recap(chat, model):
    model.will(ADD_TWO, RECAP)
    assert "178 €" in chat.say("Deux casques Nova, et je veux commander")


@pytest.fixture
def recapped(remote, model):
    show_recap(remote, model)
    return remote


def test_consent_orders_the_recap_and_asks_no_model(recapped, model):
    model.will([call("ajouter_au_panier", sku="ENC-02", quantite=4), RECAP, CONFIRM])

    reply = recapped.say("Oui, je confirme ma commande, merci !")

    assert [(order.quote.quantities, order.quote.total) for order in recapped.orders] == [({"CASQ-01": 2}, 178)]
    assert recapped.orders[0].number in reply
    assert (recapped.last.model_calls, recapped.cart) == (0, {})


@pytest.mark.parametrize("message", ["je confirme pas", "je confirme ?", "oui", "je confirme mon adresse", "bonjour"])
def test_a_model_cannot_confirm_for_the_customer(recapped, model, message):
    model.will(CONFIRM, [RECAP, CONFIRM], "Votre commande est confirmée.")

    assert "confirmée" not in recapped.say(message)
    assert recapped.orders == []


def test_the_model_is_told_that_consent_is_missing(recapped, model):
    model.will(CONFIRM)

    assert "écrivez seulement « je confirme »" in recapped.say("Combien pèse-t-il ?")


def test_consent_in_the_message_that_asks_for_the_recap_is_worth_nothing(remote, model):
    model.will([ADD_TWO, RECAP, CONFIRM])

    assert "récapitulatif" in remote.say("Deux casques Nova, je commande et je confirme")
    assert remote.orders == []


def test_consent_before_the_recap_is_worth_nothing_afterwards(remote, model):
    remote.say("Je confirme")
    show_recap(remote, model)
    model.will(CONFIRM)
    remote.say("Merci")

    assert remote.orders == []


@pytest.mark.parametrize(
    "between",
    ["Combien coûte la livraison ?", "oui", "ok", "4242 4242 4242 4242", "je confirme ?", "je confirme plus tard", ""],
)
@pytest.mark.parametrize("engine_only", [True, False])
def test_a_question_a_bare_yes_or_a_blocked_message_leaves_the_recap_good(open_chat, model, between, engine_only):
    chat = open_chat(None if engine_only else model)
    show_recap(chat, model)

    chat.say(between)
    assert chat.orders == []
    chat.say("Je confirme")

    assert len(chat.orders) == 1


@pytest.mark.parametrize("refusal", ["non", "Je ne confirme pas", "Finalement non, c'est trop cher", "laissez tomber"])
def test_a_refusal_voids_the_recap(recapped, refusal):
    recapped.say(refusal)
    recapped.say("Je confirme")

    assert recapped.orders == []


def test_a_change_of_cart_voids_the_recap_even_when_it_is_undone(recapped, model):
    model.will(*(call("modifier_panier", sku="CASQ-01", quantite=quantity) for quantity in (3, 2)))
    recapped.say("Je confirme, mais mettez-en 3")
    recapped.say("Je confirme")

    assert recapped.orders == []


@pytest.mark.parametrize(("minutes", "count"), [(29, 1), (30, 0)])
def test_a_recap_is_good_for_thirty_minutes(recapped, shop, minutes, count):
    later = shop.clock() + timedelta(minutes=minutes)
    shop.clock = lambda: later

    recapped.say("Je confirme")

    assert len(recapped.orders) == count


@pytest.mark.parametrize("change", [{"price": Decimal(99)}, {"price": Decimal(79)}, {"stock": 1}, {"on_sale": False}])
def test_a_change_of_price_or_stock_voids_the_recap(recapped, shop, change):
    set_product(shop, "CASQ-01", **change)

    assert "rien n'est commandé" in recapped.say("Je confirme").lower()
    assert recapped.orders == []


def test_a_change_of_address_in_the_shops_records_voids_the_recap(recapped, shop):
    shop.store.database.change(customers.update().values(address="3 rue Neuve, 59000 Lille"))
    recapped.say("Je confirme")

    assert recapped.orders == []


def test_a_new_address_gets_a_new_recap_and_reaches_no_model(recapped, model):
    assert "Lille" in recapped.say("Je confirme, mais livrez au 3 rue Neuve, 59000 Lille")
    assert recapped.orders == []
    recapped.say("Quel temps fait-il ?")
    recapped.say("Je confirme")

    assert "Lille" in recapped.orders[0].contact.address
    assert "Lille" not in str(model.requests)


def test_consent_is_spent_once(recapped, model):
    recapped.say("Je confirme")
    model.will(ADD_TWO)
    recapped.say("Encore deux")
    recapped.say("Je confirme")

    assert len(recapped.orders) == 1


@pytest.mark.every_database
def test_simultaneous_consents_store_one_order(recapped, shop):
    async def both():
        return await asyncio.gather(*(Assistant(shop).say(recapped.id, "Je confirme") for _ in range(2)))

    asyncio.run(both())

    assert len(recapped.orders) == 1
    assert shop.store.products.get(["CASQ-01"])["CASQ-01"].stock == 10


def test_simultaneous_consents_on_adks_runner_store_one_order(open_adk, model, shop):
    chat = open_adk()
    show_recap(chat, model)

    async def both():
        return await asyncio.gather(chat.send("Je confirme"), chat.send("Je confirme"))

    chat.run(both())

    assert len(new_orders(shop)) == 1


@pytest.mark.parametrize("next_message", ["Je confirme", "Vous êtes là ?"])
def test_an_order_whose_turn_was_cut_is_announced_next_and_not_stored_again(recapped, shop, monkeypatch, next_message):
    def cut(*_):
        raise ConnectionError

    with monkeypatch.context() as patch, pytest.raises(ConnectionError):
        patch.setattr(shop.store.conversations, "save", cut)
        recapped.say("Je confirme")

    reply = recapped.say(next_message)

    [order] = recapped.orders
    assert order.number in reply
    assert recapped.cart == {}


def test_a_change_made_beside_a_recap_leaves_no_recap_that_differs_from_the_cart(remote, model):
    model.will([ADD_TWO, RECAP, call("ajouter_au_panier", sku="ENC-02", quantite=1)])

    assert "obligation de paiement" not in remote.say("Deux casques Nova, et je commande")
    remote.say("Je confirme")

    assert remote.orders == []


def test_of_two_recaps_in_one_turn_only_the_one_that_stands_is_shown(remote, model):
    model.will([ADD_TWO, RECAP, call("modifier_panier", sku="CASQ-01", quantite=1), RECAP])

    reply = remote.say("Un casque Nova, et je commande")
    remote.say("Je confirme")

    assert reply.count("Total") == 1
    assert "Total : 89 €" in reply
    assert remote.orders[0].quote.total == 89


def test_the_button_of_an_earlier_recap_orders_nothing(recapped, model):
    earlier = recapped.last.confirmation.id
    model.will(RECAP)
    recapped.say("Remontrez-moi le récapitulatif")
    recapped.say("Je confirme", gesture=Confirm(earlier))

    assert model.answers == []
    assert recapped.orders == []


@pytest.fixture
def yes_shop(folder):
    settings = folder / "shop.toml"
    settings.write_text(settings.read_text(encoding="utf-8").replace('["je confirme"]', '["oui"]'), encoding="utf-8")


def test_a_listed_yes_orders_only_as_the_direct_answer_to_the_recap(yes_shop, chat, model):
    show_recap(chat, model)
    chat.say("Combien coûte la livraison ?")

    assert "revoir le récapitulatif" in chat.say("oui")
    assert chat.orders == []
    assert "178 €" in chat.say("Je veux revoir le récapitulatif")
    chat.say("oui")
    assert len(chat.orders) == 1
