import pytest

from atelier_son.engine.memory import Memory


@pytest.mark.parametrize(
    "message",
    [
        "Je prends note.",
        "Ajoute un rappel pour demain",
        "Je prends une guitare",
        "Je le prendrai peut-être",
        "Ne l'ajoutez pas",
        "Si je le prends, je suis livré quand ?",
        "Je le prends s'il est compatible avec ma console",
        "Mon frère en a deux",
        "J'en veux 1,5",
        "Ajoutez un casque Bose",
        "Donnez-moi plutôt le prix de la housse",
    ],
)
def test_what_is_no_order_for_a_known_product_adds_nothing(chat, message):
    chat.say("Combien coûte le casque Nova ?")
    chat.say(message)

    assert chat.cart == {}


def test_a_doubtful_order_is_carried_out_on_a_yes(chat):
    chat.say("Je prends le Nova s'il a un micro")
    chat.say("oui")

    assert chat.cart == {"CASQ-01": 1}


def test_a_question_keeps_its_quantity_across_another_request(chat):
    chat.say("Trois câbles")
    chat.say("Combien coûte la livraison ?")
    chat.say("le jack")

    assert chat.cart == {"ACC-01": 3}


def test_an_answer_said_twice_counts_once(chat):
    chat.say("Deux câbles")
    chat.say("Le jack, le premier")

    assert chat.cart == {"ACC-01": 2}


def test_an_unclear_request_holds_back_the_recap(chat):
    reply = chat.say("Une housse et un câble, puis je commande")

    assert chat.cart == {"ACC-03": 1}
    assert chat.state["commande_en_attente"] is None
    assert "Lequel" in reply


def test_a_line_stays_when_its_replacement_is_refused(chat):
    chat.say("Une enceinte Galet")
    chat.say("Remplacez-la par la barre de son")

    assert chat.cart == {"ENC-01": 1}


@pytest.mark.parametrize("message", ["Supprimez tout, sauf la housse", "Videz le panier mais gardez la housse"])
def test_emptying_the_cart_spares_what_is_kept(chat, message):
    chat.say("Un Nova, une housse et une Galet")
    chat.say(message)

    assert chat.cart == {"ACC-03": 1}


def test_the_last_change_can_be_taken_back(chat):
    chat.say("Deux Galet")
    chat.say("Mettez-en 4")
    chat.say("annulez ça")

    assert chat.cart == {"ENC-01": 2}


def test_only_three_misses_in_a_row_open_a_ticket(chat):
    for message in ["azerty", "qsdfgh", "Vos casques ?", "wxcvbn", "poiuyt"]:
        chat.say(message)
    assert chat.tickets == []

    chat.say("mlkjhg")
    assert len(chat.tickets) == 1


def test_thanking_for_the_offer_of_an_adviser_does_not_accept_it(chat):
    chat.say("Quelle est la capitale du Pérou ?")
    chat.say("ok, merci")

    assert chat.tickets == []


@pytest.mark.parametrize(
    "forged",
    [{"focus": "CASQ-01"}, {"wishes": [{"action": "order"}]}, {"shown": ["A"] * 10_000}, {"before": {"A": -1}}],
)
def test_a_forged_memory_is_forgotten(forged):
    assert Memory.load(forged) == Memory()


@pytest.mark.parametrize("message", ["à", ", , et mais", "{produit} {nombre} x {prix}", "ajoute " + "9" * 400, "?"])
def test_no_message_makes_the_engine_fail(chat, message):
    chat.say("Combien coûte le casque Nova ?")

    assert "incident" not in chat.say(message)
    assert chat.cart == {}


def test_a_colour_said_in_french_picks_the_variant_that_an_export_names_in_english(folder, open_chat):
    rows = "sku,name,price,color\nB-1,Bracelet Lune,20,Blue\nB-2,Bracelet Lune,20,Black\n"
    (folder / "catalogue.csv").write_text(rows)
    guest = open_chat(customer=None)
    guest.say("Je prends le bracelet Lune")
    guest.say("noir")

    assert guest.cart == {"B-2": 1}


@pytest.mark.parametrize(
    ("message", "cart"),
    [
        ("Je prends la 4 fromages", {"P-1": 1}),
        ("Une 4 fromages s'il vous plaît", {"P-1": 1}),
        ("Deux pizzas 4 fromages", {"P-1": 2}),
        ("Je prends 4 pizzas reine", {"P-2": 4}),
    ],
)
def test_a_number_in_a_products_name_is_no_quantity(folder, open_chat, message, cart):
    (folder / "catalogue.csv").write_text("sku,name,price\nP-1,Pizza 4 fromages,12\nP-2,Pizza reine,11\n")
    chat = open_chat()
    chat.say(message)

    assert chat.cart == cart


@pytest.mark.parametrize(
    "message",
    [
        "Mon enceinte s'éteint toute seule au bout de dix minutes",
        "la boite était vide",
        "je recois des relances pour une facture deja reglée",
    ],
)
def test_a_fault_that_is_only_described_goes_to_an_adviser(chat, message):
    assert "TICKET-1" in chat.say(message)


@pytest.mark.parametrize(
    "message",
    [
        "Vous vous êtes trompé, ce n'est pas ma question",
        "Commande reçue, tout est parfait, merci",
        "Mon vieux casque est cassé, il m'en faut un autre",
        "J'ai peur d'abîmer mon Nova dans mon sac",
    ],
)
def test_what_only_sounds_like_a_complaint_opens_no_ticket(chat, message):
    assert "TICKET" not in chat.say(message)


@pytest.mark.parametrize(
    "message", ["Il reste combien sur mon compte épargne ?", "Je cherche un prénom de garçon", "Baisse le radiateur"]
)
def test_an_off_topic_request_in_the_shape_of_shopping_is_declined(chat, message):
    assert "Je ne peux pas vous aider" in chat.say(message)


@pytest.mark.parametrize("message", ["Excellente soirée à vous", "Je vous dois une fière chandelle", "Parfaitement"])
def test_a_rare_courtesy_is_not_a_miss(chat, message):
    reply = chat.say(message)

    assert "pas compris" not in reply
    assert "conseiller" not in reply


def test_both_means_the_two_products_last_asked_about(chat):
    chat.say("Combien coûte la Galet ?")
    chat.say("La housse est disponible ?")
    chat.say("Je prends les deux")

    assert chat.cart == {"ENC-01": 1, "ACC-03": 1}


def test_both_is_asked_about_when_only_one_product_was_spoken_of(chat):
    chat.say("Combien coûte la Galet ?")

    assert "Voulez-vous" in chat.say("Je prends les deux")
    assert chat.cart == {}


def test_one_each_asks_how_many_when_nobody_was_counted(chat):
    assert "combien" in chat.say("Ajoutez une Galet pour chacun de mes neveux")
    chat.say("trois")

    assert chat.cart == {"ENC-01": 3}


def test_giving_up_a_recap_keeps_the_cart(chat):
    chat.say("Deux supports et je commande")
    chat.say("Non merci, je renonce")

    assert chat.cart == {"ACC-05": 2}
    assert chat.state["commande_en_attente"] is None
