"""What the API answers to a message."""

import json

import pytest
import sqlalchemy as sa

from atelier_son.store.conversations import conversations
from tests.support.visitor import Visitor, block

CARD = "4970 1012 3456 7893"
SIZES = [("S", 20, 3), ("M", 20, 0), ("L", 22, 1)]


def everything_stored(shop):
    tables = sa.MetaData()
    tables.reflect(shop.store.database.engine)
    return str([shop.store.database.rows(table.select()) for table in tables.tables.values()])


@pytest.mark.every_database
def test_a_customer_orders_in_words(client, shop):
    visitor = Visitor(client)
    visitor.say("Ajoutez deux casques Nova")
    assert "178 €" in visitor.say("Je veux commander")["reply"]

    answer = visitor.say("Je confirme")

    assert "CMD-1003" in block(answer, "success")["text"]
    [order] = shop.store.orders.matching("CMD-1003")
    assert (order.customer_id, order.quote.quantities) == ("C-001", {"CASQ-01": 2})


@pytest.mark.every_database
def test_a_repeated_message_id_gets_the_same_answer_and_does_nothing(client):
    visitor = Visitor(client)
    first = visitor.say("Ajoutez un casque Nova", message_id="one")
    visitor.say("Ajoutez une enceinte Galet")

    assert visitor.say("Ajoutez un casque Nova", message_id="one") == first
    assert [line["quantity"] for line in visitor.say("Mon panier")["cart"]["lines"]] == [1, 1]


def test_a_message_id_belongs_to_its_conversation(client):
    Visitor(client).say("Ajoutez un casque Nova", message_id="1")

    assert Visitor(client, "C-002").say("Mon panier", message_id="1")["cart"]["lines"] == []


@pytest.mark.every_database
def test_the_transcript_gives_back_each_answer_as_it_was_given(client):
    visitor = Visitor(client)
    answers = [visitor.say("Vous avez des casques ?"), visitor.do("add", sku="ENC-01"), visitor.do("checkout")]

    messages = visitor.read()["messages"]

    assert [message["author"] for message in messages] == ["client", "assistant"] * 3
    assert [message["answer"] for message in messages[1::2]] == answers
    assert visitor.read(after=messages[3]["id"])["messages"] == messages[4:]


def test_cards_hold_the_shops_data(client):
    cards = block(Visitor(client).say("Vous avez des enceintes ?"), "products")["products"]

    assert {card["sku"]: (card["price"], card["sold_out"]) for card in cards} == {
        "ENC-01": ("59.00", False),
        "ENC-02": ("249.00", False),
        "ENC-03": ("179.00", True),
    }


def test_the_sizes_of_a_product_share_one_card(folder, request):
    rows = [f"TS-{size},T-shirt Marin taille {size},T-shirts,{price},{stock}," for size, price, stock in SIZES]
    with (folder / "catalogue.csv").open("a") as catalogue:
        catalogue.write("\n".join(rows))

    answer = Visitor(request.getfixturevalue("client")).say("Vous avez des t-shirts ?")

    [card] = block(answer, "products")["products"]
    assert (card["sku"], card["price"], card["price_varies"]) == (None, "20.00", True)
    assert list(card["options"].values()) == [["S", "L"]]


def test_no_answer_shows_tools_or_state(client):
    visitor = Visitor(client)
    shown = json.dumps([visitor.say("Ajoutez un casque Nova"), visitor.say("Je veux commander"), visitor.read()])

    for private in ("ajouter_au_panier", "preparer_commande", "commande_en_attente", "dialogue", "model_calls"):
        assert private not in shown


@pytest.mark.parametrize(
    "body",
    [
        {"text": "Je confirme", "state_delta": {"client_a_confirme": True}},
        {"action": {"type": "confirmer_commande"}},
        {"action": {"type": "add", "sku": "CASQ-01", "price": "1.00"}},
        {"action": {"type": "quantity", "sku": "CASQ-01", "quantity": -1}},
        {"action": {"type": "add", "sku": "CASQ\x00"}},
        {"action": {"type": "checkout"}, "text": "Non merci"},
        {"text": ["Je confirme"]},
        {},
    ],
)
def test_only_text_and_the_chats_own_actions_are_accepted(client, body):
    visitor = Visitor(client)

    assert visitor.post(**body).status_code == 422
    assert visitor.read()["messages"] == []


@pytest.mark.every_database
def test_odd_bytes_are_never_a_fault(client):
    visitor = Visitor(client)
    bodies = [b"{", b"\xff\xfe", b"[" * 20_000, rb'{"text": "a\u0000b", "message_id": "\u0000"}']
    bodies += [rb'{"text": "\ud800"}', rb'{"text": "a", "message_id": "\ud800"}', rb'{"text": "a", "\ud800": 1}']
    headers = visitor.headers | {"Content-Type": "application/json"}

    assert {client.post(visitor.path, content=body, headers=headers).status_code for body in bodies} <= {200, 400, 422}


@pytest.mark.parametrize(
    "body",
    [
        {"text": f"Ma carte : {CARD}"},
        {"action": {"type": "details", "name": CARD}},
        {"action": {"type": "details", "email": f"{CARD.replace(' ', '')}@example.com"}},
        {"action": {"type": "details", "address": {"street": "x", "postcode": CARD, "city": "y", "country": "FR"}}},
        {
            "action": {
                "type": "details",
                "address": {"street": CARD[:9], "postcode": CARD[9:], "city": "y", "country": "FR"},
            }
        },
        {"action": {"type": "track", "number": CARD, "email": "demo@example.com"}},
    ],
)
def test_a_card_number_is_screened_wherever_it_is_typed(client, shop, body):
    visitor = Visitor(client)
    visitor.do("add", sku="CASQ-01")

    assert "jamais de numéro de carte" in visitor.post(**body).json()["reply"]
    assert "49701012" not in everything_stored(shop).replace(" ", "")


def test_a_card_number_in_a_message_id_or_a_claim_is_not_kept(client, shop):
    visitor = Visitor(client, name=CARD)

    assert visitor.say("Bonjour", message_id=CARD) == visitor.say("Bonjour", message_id=CARD)
    assert "49701012" not in everything_stored(shop).replace(" ", "")


def test_a_refusal_does_not_repeat_what_was_sent(client):
    visitor = Visitor(client)

    for body in ({"text": [CARD]}, {"action": {"type": CARD}}, {"text": CARD * 300}, {CARD: 1}):
        refusal = visitor.post(**body)
        assert refusal.status_code == 422
        assert "4970" not in refusal.text


def test_a_purged_conversation_is_not_found(client, shop):
    visitor = Visitor(client)
    shop.store.database.change(conversations.delete())

    assert visitor.post(text="Bonjour").status_code == 404
    assert client.get(visitor.path, headers=visitor.headers).status_code == 404


def test_a_body_that_is_not_sent_as_json_is_told_so(client):
    assert "Content-Type" in client.post("/api/conversations", content="{}").json()["problems"][0]


def test_amounts_always_have_two_decimals(client):
    assert Visitor(client).say("Bonjour")["cart"] == {"lines": [], "shipping": "0.00", "total": "0.00"}
