"""The chat's buttons and forms."""

import pytest
from fastapi.testclient import TestClient

from atelier_son.aftersale.lookup import MISSES_AN_HOUR
from atelier_son.assistant import Assistant
from atelier_son.server.app import create_app
from atelier_son.store.orders import orders
from atelier_son.store.products import products
from atelier_son.tools.boundary import tool
from tests.support.scripted import ScriptedLlm, call
from tests.support.serving import SECRET
from tests.support.visitor import Visitor, block

BUTTON = "Je confirme ma commande avec obligation de paiement"
LYON = {"street": "3 rue des Lilas", "postcode": "69003", "city": "Lyon", "country": "FR"}


def new_orders(shop):
    return shop.store.database.rows(orders.select().where(orders.c.proposal_id.is_not(None)))


@pytest.mark.every_database
def test_the_consent_that_is_stored_is_the_buttons_words(client, shop):
    visitor = Visitor(client)
    recap = visitor.reach_recap()
    assert (recap["label"], recap["cart"]["total"]) == (BUTTON, "89.00")

    answer = visitor.do("confirm", id=recap["id"])

    assert [order.consent_words for order in new_orders(shop)] == [BUTTON]
    assert answer["awaited"] is None


def test_a_button_confirms_only_its_own_recap(client, shop):
    visitor, other = Visitor(client), Visitor(client, "C-002")
    old, new, foreign = visitor.reach_recap(), visitor.reach_recap("ENC-01"), other.reach_recap()

    for recap in (old, foreign):
        answer = visitor.do("confirm", id=recap["id"])
        assert "plus valable" in answer["reply"]
        assert answer["awaited"] == new["id"]
    assert new_orders(shop) == []


def test_a_button_pressed_twice_orders_once(client, shop):
    visitor = Visitor(client)
    recap = visitor.reach_recap()

    visitor.do("confirm", id=recap["id"])
    visitor.do("confirm", id=recap["id"])

    assert len(new_orders(shop)) == 1


def test_the_button_of_an_added_tool_speaks_of_no_payment(shop):
    booked = []

    @tool(consent=lambda jour: f"Rendez-vous {jour}.")
    def reserver(jour: str) -> dict:
        """Réserve un rendez-vous."""
        booked.append(jour)
        return {"jour": jour}

    assistant = Assistant(
        shop, tools=[reserver], shop_tools=False, model=ScriptedLlm().will(call("reserver", jour="lundi"))
    )
    with TestClient(create_app(assistant, SECRET)) as client:
        visitor = Visitor(client)
        button = block(visitor.say("Un rendez-vous lundi"), "button")
        visitor.do("confirm", id=button["id"])

        assert booked == ["lundi"]
        assert button["label"] == visitor.read()["messages"][2]["text"] == "Je confirme"


def test_buttons_obey_the_limits_of_the_cart(client):
    visitor = Visitor(client)
    visitor.do("add", sku="CASQ-02")

    assert visitor.do("quantity", sku="CASQ-02", quantity=4)["cart"]["lines"][0]["quantity"] == 1
    assert visitor.do("quantity", sku="CASQ-02", quantity=3)["cart"]["total"] == "147.00"
    assert visitor.do("quantity", sku="CASQ-02", quantity=0)["cart"]["lines"] == []
    assert visitor.post(action={"type": "add", "sku": "NONE"}).status_code == 422


def test_cards_under_a_question_answer_it_and_keep_the_quantity(client):
    visitor = Visitor(client)
    question = visitor.say("Ajoutez trois câbles")
    cards = block(question, "products")
    assert cards["asks"]
    assert [card["name"] for card in cards["products"]] == question["choices"]

    [line] = visitor.say(question["choices"][1])["cart"]["lines"]

    assert (line["sku"], line["quantity"]) == ("ACC-02", 3)


def test_a_guest_is_given_a_form_and_then_the_recap(client):
    guest = Visitor(client, None)
    guest.do("add", sku="CASQ-01")
    assert block(guest.do("checkout"), "form")["fields"] == ["name", "email", "address"]

    recap = block(guest.do("details", name=" Léa\nDurand ", email="lea@example.com", address=LYON), "recap")

    address = "3 rue des Lilas, 69003 Lyon, France"
    assert recap["contact"] == {"name": "Léa Durand", "email": "lea@example.com", "address": address}


@pytest.mark.parametrize("details", [{}, {"name": "  "}, {"email": "lea"}, {"email": "a@b.fr, c@d.fr"}])
def test_details_that_cannot_be_used_are_refused(client, details):
    assert Visitor(client, None).post(action={"type": "details", **details}).status_code == 422


def test_a_new_address_voids_the_recap_and_reaches_the_order(client, shop):
    visitor = Visitor(client)
    old = visitor.reach_recap()
    new = block(
        visitor.do("details", address=LYON | {"postcode": "1000", "city": "Bruxelles", "country": "be"}), "recap"
    )

    visitor.do("confirm", id=old["id"])
    assert new_orders(shop) == []
    visitor.do("confirm", id=new["id"])

    [order] = shop.store.orders.matching("CMD-1003")
    assert (order.contact.name, order.contact.address) == ("Client Démo", "3 rue des Lilas, 1000 Bruxelles, Belgique")


def test_a_country_that_the_shop_does_not_serve_is_refused(client):
    visitor = Visitor(client)
    visitor.reach_recap()

    abroad = visitor.post(action={"type": "details", "address": LYON | {"country": "CH"}})
    overseas = visitor.do("details", address=LYON | {"postcode": "97400", "city": "Saint-Denis"})

    assert abroad.status_code == 422
    assert "Nous ne livrons pas" in abroad.json()["detail"]
    assert overseas["awaited"] is None
    assert block(overseas, "form")["fields"] == ["address"]


def test_a_guest_tracks_an_order_with_its_number_and_email_together(client):
    guest = Visitor(client, None)
    guest.do("add", sku="CASQ-01")
    guest.do("checkout")
    assert block(guest.say("Où en est la commande CMD-1001 ?"), "form")["action"] == "track"

    assert "expédiée" not in guest.do("track", number="1001", email="autre@example.com")["reply"]
    assert "expédiée" in guest.do("track", number="1001", email="Demo@example.com")["reply"]


def test_guessing_at_an_order_is_limited_across_conversations(client):
    for attempt in range(10):
        Visitor(client, None).do("track", number="CMD-1001", email=f"guess{attempt}@example.com")

    assert "trop d'essais" in Visitor(client, None).do("track", number="CMD-1001", email="demo@example.com")["reply"]


def test_guessing_at_the_numbers_of_an_email_is_limited_across_conversations(client):
    for number in range(2000, 2000 + MISSES_AN_HOUR):
        Visitor(client, None).do("track", number=number, email="demo@example.com")

    assert "trop d'essais" in Visitor(client, None).do("track", number="1001", email="demo@example.com")["reply"]
    assert "expédiée" in Visitor(client).do("track", number="1001", email="demo@example.com")["reply"]


def test_tracking_an_order_again_and_again_is_not_guessing(client):
    guest = Visitor(client, None)

    for _ in range(MISSES_AN_HOUR + 1):
        assert "expédiée" in guest.do("track", number="1001", email="demo@example.com")["reply"]


def test_a_guest_need_not_repeat_the_email_that_they_have_just_given(client):
    guest = Visitor(client, None)
    guest.say("Où est mon colis ? Mon e-mail est demo@example.com")

    assert "expédiée" in guest.say("Où en est la commande CMD-1001 ?")["reply"]


@pytest.mark.parametrize(
    ("postcode", "country", "outcome"),
    [
        ("69 003", "FR", "3 rue Haute, 69003 Ville, France"),
        ("B-1000", "BE", "3 rue Haute, B-1000 Ville, Belgique"),
        ("6903", "FR", "code postal ne correspond pas"),
        ("Lyon", "FR", "code postal ne correspond pas"),
        ("69003", "BE", "code postal ne correspond pas"),
        ("97 400", "FR", "Nous ne livrons pas"),
    ],
)
def test_a_forms_postcode_must_suit_its_country(client, postcode, country, outcome):
    visitor = Visitor(client)
    visitor.do("add", sku="CASQ-01")
    address = {"street": "3 rue Haute", "postcode": postcode, "city": "Ville", "country": country}

    assert outcome in visitor.post(action={"type": "details", "address": address}).text


def test_a_product_whose_name_looks_like_a_card_can_be_added(client, shop):
    shop.store.database.change(products.update().filter_by(sku="ACC-01").values(name="Filtre 2200 3200 4300 5400"))

    assert Visitor(client).do("add", sku="ACC-01")["cart"]["lines"][0]["sku"] == "ACC-01"
