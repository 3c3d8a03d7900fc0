import json
from dataclasses import replace
from pathlib import Path

import pytest

from atelier_son.shop.addressing import read_contact
from atelier_son.shop.contact import Contact, country_of, is_in
from atelier_son.shop.text import words
from tests.support.scripted import ScriptedLlm

CONTACTS = Path(__file__).with_name("data") / "contacts.jsonl"
LEA = Contact("Léa Martin", "lea@example.com", "12 rue des Lilas, 75011 Paris")
NANTES = "3 rue Neuve, 44000 Nantes"


@pytest.fixture
def guest(shop, open_chat):
    chat = open_chat(customer=None)
    chat.say("Ajoutez un casque Nova")
    return chat


@pytest.mark.parametrize(
    "message",
    [
        "Léa Martin, lea@example.com, 12 rue des Lilas, 75011 Paris",
        "Léa Martin\n12 rue des Lilas\n75011 Paris\nlea@example.com",
        "Léa Martin lea@example.com 12 rue des Lilas, 75011 Paris",
        "Je m'appelle Léa Martin, mon e-mail est lea@example.com et j'habite au 12 rue des Lilas, 75011 Paris. Merci !",
        "Nom : Léa Martin\nE-mail : lea@example.com\nAdresse : 12 rue des Lilas, 75011 Paris\nTél : 06 39 98 12 34",
        "Bien sûr ! Léa Martin, 12 rue des Lilas, 75011 Paris, mon mail c'est lea@example.com merci",
        "Voici : Léa Martin ; lea@example.com ; 12 rue des Lilas, 75011 Paris",
        "C'est Léa Martin, lea@example.com, 12 rue des Lilas, 75011 Paris",
        "Léa Martin - lea@example.com - 12 rue des Lilas, 75011 Paris",
        "Prénom : Léa, nom : Martin, mail : lea@example.com, adresse de livraison : 12 rue des Lilas, 75011 Paris",
        "Je suis Léa Martin. Mon adresse e-mail : lea@example.com. Livrez-moi au 12 rue des Lilas, 75011 Paris svp",
        "Oui alors moi c'est Léa Martin, lea@example.com, et pour l'adresse 12 rue des Lilas, 75011 Paris",
    ],
)
def test_details_are_read_however_they_are_typed(message):
    assert read_contact(message, expecting_name=True)[0] == LEA


@pytest.mark.parametrize(
    "address",
    [
        "3 bis avenue du 8 Mai 1945, 93200 Saint-Denis",
        "Rue de la Loi 16, 1000 Bruxelles, Belgique",
        "Résidence Les Pins, bât. B, 4 allée des Cèdres 13008 Marseille",
        "Le Bourg, 24200 Sarlat-la-Canéda",
        "5 place de l'Église 85000 La Roche sur Yon",
        "8 rue Neuve, L-1234 Luxembourg",
        "1024 route de Lyon, 38000 Grenoble",
        "7 rue du Téléphone, 59000 Lille",
        "2 rue du Mail, 49000 Angers",
        "9 rue Haute, Nantes 44000",
        "12 rue des lilas 75011 paris",
        "3 rue du 8 Mai 1945 Bât B, 75010 Paris",
        "3 rue du 19 Mars 1962, Appartement 4, 69100 Villeurbanne",
        "3 rue du 11 Novembre 1918 boîte 2, 4000 Liège, Belgique",
        "3 rue du 8 Mai 75010 Paris",
        "4 rue Haute, porte 1204 Tour B, 75013 Paris",
        "4 rue Haute, CS 40012 Tour B, 92000 Nanterre",
        "3 promenade des Anglais, appt 12, 06000 Nice",
        "45 vieux chemin de Gairaut, 06100 Nice",
        "12 quater rue Haute, 75011 Paris",
        "2-4 rue des Lilas, 75011 Paris",
        "1 rue Haute, 78860 Saint-Nom-la-Bretèche",
        "1 rue Haute, 42000 St. Etienne",
        "12 mail François Mitterrand, 35000 Rennes",
        "Chez M. Durand, 3 rue Neuve, 69001 Lyon",
        "ZA des Landes, 12 rue Haute, 44000 Nantes",
        "3 rue Neuve 69001 Lyon, porte 2, 3e étage",
        "3 rue Neuve, Le Mans 72000",
        "3 rue Neuve, 75 011 Paris",
        "12 Kerbrat, appt 3, 29000 Quimper",
        "Kerbrat, 29000 Quimper",
        "3 rue de la Porte d'Auteuil, 75016 Paris",
        "4 rue Haute, 44740 Batz-sur-Mer",
        "Av. de la Gare 10, 1003 Lausanne",
        "12500 route de Lyon, 38000 Grenoble",
        "1 rue Haute, 1204 Genève, CH",
    ],
)
def test_an_address_is_kept_whole(address):
    assert read_contact(f"Léa Martin, {address}", expecting_name=True)[0] == Contact("Léa Martin", "", address)


@pytest.mark.parametrize(
    ("address", "country"),
    [
        ("1 rue Haute, 1000 Bruxelles, Belgique", "BE"),
        ("1 rue Haute, 1200 Genève (Suisse)", "CH"),
        ("1 rue Haute, 97400 Saint-Denis", "RE"),
        ("1 rue de Suisse, 75011 Paris", None),
        ("1 rue Haute, 95700 Roissy-en-France", "FR"),
        ("Markt 1, 10115 Berlin en Allemagne", "DE"),
        ("1 High Street, London, UK", "GB"),
        ("1 rue Haute, 97 400 Saint-Denis", "RE"),
        ("1 rue Haute, 94410 Saint-Maurice", None),
        ("1 rue Haute, 73700 Bourg St Maurice", None),
        ("1 rue Haute, 44860 Pont-Saint-Martin", None),
        ("1 rue Haute, 33480 Sainte-Hélène", None),
        ("1 rue Haute, 31330 Grenade", None),
        ("1 RUE HAUTE 95450 US", None),
        ("1 rue Haute, 94410 Saint-Maurice, France", "FR"),
        ("1 rue Haute, 11302 Port-Louis, Maurice", "MU"),
        ("1 rue Haute, 97400 Saint-Denis, France", "RE"),
        ("Markt 1, 97421 Schweinfurt Allemagne", "DE"),
        ("1 rue Haute, 1204 Genève, CH", "CH"),
        ("8 rue Neuve, L-1234 Luxembourg", "LU"),
        ("1 rue Haute, 98000 Monte-Carlo", "MC"),
    ],
)
def test_the_country_is_read_from_the_end_of_an_address(address, country):
    assert country_of(address) == country


def test_model_written_messages_give_a_recap_with_their_details(folder, open_chat):
    config = folder / "shop.toml"
    config.write_text(config.read_text("utf-8").replace('["FR",', '["FR", "RE", "MQ",'), "utf-8")
    wrong = []
    for case in map(json.loads, CONTACTS.read_text(encoding="utf-8").splitlines()):
        guest = open_chat(customer=None)
        guest.say("Ajoutez un casque Nova et je commande")
        guest.say(case["say"])
        read = guest.last.confirmation.recap.contact if guest.last.confirmation else Contact()
        pairs = [(case["name"], read.name), (case["email"], read.email), (" ".join(case["address_has"]), read.address)]
        if not all(set(words(given)) <= set(words(kept)) for given, kept in pairs) or guest.cart != {"CASQ-01": 1}:
            wrong.append((case["say"], guest.last.text))

    assert wrong == []


def test_half_an_address_is_asked_for_whole_and_the_other_details_are_kept(guest):
    guest.say("Je veux commander")

    assert "code postal" in guest.say("Léa Martin, lea@example.com, 12 rue des Lilas")
    assert "code postal" in guest.say("75011 Paris")
    guest.say(LEA.address)
    assert guest.last.confirmation.recap.contact == LEA


@pytest.mark.parametrize("message", [f"Adresse de facturation : {NANTES}", "Envoyez la facture à compta@example.com"])
def test_an_invoice_s_details_do_not_replace_those_of_the_delivery(guest, message):
    for said in ["Je veux commander", ", ".join(vars(LEA).values()), message, "Je veux commander"]:
        guest.say(said)

    assert guest.last.confirmation.recap.contact == LEA


def test_with_no_country_named_the_postcode_must_fit_one_that_is_served():
    assert [is_in(served, "1 rue Haute, 1000 Bruxelles") for served in (["FR"], ["FR", "BE"])] == [False, True]
    assert is_in(["FR"], "1024 route de Lyon, 38000 Grenoble") and is_in(["FR"], "1024 route de Lyon, Grenoble")


def test_a_guest_is_asked_for_details_before_the_recap_and_can_then_order(guest):
    assert "votre nom" in guest.say("Je veux commander")
    guest.say("Je confirme")
    assert guest.orders == []

    assert "75011 Paris" in guest.say("Léa Martin, lea@example.com, 12 rue des Lilas, 75011 Paris")
    guest.say("Je confirme")
    assert [(order.customer_id, order.contact) for order in guest.orders] == [(None, LEA)]
    assert "en préparation" in guest.say("Où en est ma commande ?")


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
def test_details_may_come_one_at_a_time(guest, order):
    guest.say("Je veux commander")
    for index in order:
        guest.say(list(vars(LEA).values())[index])

    assert guest.last.confirmation.recap.contact == LEA


@pytest.mark.parametrize("message", ["Vous livrez en combien de temps ?", "casque Studio", "non merci", "trop cher"])
def test_what_is_not_a_name_is_not_taken_for_one(guest, message):
    guest.say("Je veux commander")
    guest.say(message)

    assert guest.state["coordonnees"]["name"] == ""


@pytest.mark.parametrize("town", ["1200 Genève, Suisse", "CH-1201 Genève", "10115 Berlin Deutschland"])
def test_a_country_that_the_shop_does_not_serve_gets_no_recap(guest, town):
    guest.say("Je veux commander")
    reply = guest.say(f"Léa Martin, lea@example.com, 1 rue du Lac, {town}")

    assert "ne livrons pas" in reply
    assert guest.last.confirmation is None


def test_a_new_address_under_a_recap_gives_a_new_recap(chat):
    chat.say("Ajoutez un casque Nova et je commande")
    chat.say("Je confirme mais livrez plutôt au 12 rue des Lilas, 75011 Paris")
    assert chat.orders == []

    chat.say("Je confirme")
    assert [order.contact.address for order in chat.orders] == [LEA.address]


@pytest.mark.parametrize("name", ["Sophie Chemin", "Marie Le Bon", "Minh Tu Nguyen", "J. Martin"])
def test_a_name_may_hold_a_common_word(name):
    assert read_contact(f"Les voici : {name}, {LEA.address}", expecting_name=True)[0] == Contact(name, "", LEA.address)


@pytest.mark.parametrize("door", ["appartement 4", "porte 2", "étage 3", "digicode 3", "studio 2"])
def test_a_door_s_number_is_no_quantity(guest, door):
    guest.say("Je veux commander")
    guest.say(f"Léa Martin, lea@example.com, {LEA.address}, {door}")

    assert guest.cart == {"CASQ-01": 1}
    assert guest.last.confirmation.recap.contact.address == f"{LEA.address}, {door}"


@pytest.mark.parametrize(
    ("messages", "changes"),
    [
        (["C'est au 3e étage"], {"address": f"3e étage, {LEA.address}"}),
        (["Ajoutez bâtiment B à l'adresse"], {"address": f"bâtiment B, {LEA.address}"}),
        (["C'est au 14 et pas au 12", NANTES], {"address": NANTES}),
        (["C'est pas la bonne adresse", NANTES], {"address": NANTES}),
        (["Appartement 3"], {"address": f"Appartement 3, {LEA.address}"}),
        (["Mon e-mail est faux, c'est lea.martin@example.com"], {"email": "lea.martin@example.com"}),
        (["Plutôt mon adresse perso : l@example.com, bonne journée"], {"email": "l@example.com"}),
        (["Mon nom c'est Léa Martins"], {"name": "Léa Martins"}),
        (["Livrez à Paul Durand, 3 rue Neuve, 44000 Nantes"], {"name": "Paul Durand", "address": NANTES}),
        (["Mon nom est faux", "Léa Martins"], {"name": "Léa Martins"}),
        (["Mon prénom c'est Léna", "léna martin"], {"name": "léna martin"}),
        (["Appartement 3", "Appt 4"], {"address": f"Appt 4, {LEA.address}"}),
        ([f"Point Relais Carrefour, {NANTES}"], {"address": f"Point Relais Carrefour, {NANTES}"}),
        ([f"Désolée Madame, c'est {NANTES}"], {"address": NANTES}),
        ([f"Casque Nova, livrez au {NANTES}"], {"address": NANTES}),
        ([f"Pas au {LEA.address} mais au {NANTES}"], {"address": NANTES}),
        ([f"Ma commande doit arriver au {NANTES}"], {"address": NANTES}),
        ([f"Ajoutez cette adresse : {NANTES}"], {"address": NANTES}),
        ([f"Vous livrez au {NANTES} en combien de temps ?"], {"address": NANTES}),
        ([f"{NANTES}. L'interphone est cassé"], {"address": NANTES}),
        ([f"{NANTES}. Dans l'attente de votre retour"], {"address": NANTES}),
        ([f"Non, livrez au {NANTES}"], {"address": NANTES}),
        (["Non, l'adresse n'est pas bonne", NANTES], {"address": NANTES}),
        ([f"Je me suis trompée d'adresse, c'est {NANTES}"], {"address": NANTES}),
        ([f"Changez l'adresse de ma commande : {NANTES}"], {"address": NANTES}),
        (["Ajoutez une housse", "Retirez-la", f"Je veux commander, livrez au {NANTES}"], {"address": NANTES}),
    ],
)
def test_a_detail_that_is_corrected_after_the_recap_is_the_one_on_the_order(guest, messages, changes):
    for message in ["Je veux commander", ", ".join(vars(LEA).values()), *messages, "Je confirme"]:
        guest.say(message)

    assert [(order.contact, order.quote.quantities) for order in guest.orders] == [
        (replace(LEA, **changes), {"CASQ-01": 1})
    ]
    assert guest.tickets == []


@pytest.mark.parametrize(
    "message",
    [
        "L'adresse est fausse",
        "Il y a une faute à mon nom",
        "Livrez au 3 rue Neuve à Nantes",
        "Ce n'est pas mon adresse",
        "J'ai déménagé",
        "Le code postal est 69002",
        "Le nom de la rue est faux",
    ],
)
def test_a_recap_with_a_disputed_detail_cannot_be_confirmed(chat, message):
    chat.say("Ajoutez un casque Nova et je commande")

    assert "Redonnez-moi" in chat.say(message)
    chat.say("Je confirme")
    assert chat.orders == []


@pytest.mark.parametrize(
    "message",
    [
        "Pour moi c'est un peu cher",
        "Pour moi c'est urgent",
        "Mon nom est correct",
        "Le nom du casque c'est bien Nova",
        "Moi c'est Léa",
        "Aucune erreur dans l'adresse",
        "Le 12 rue des Lilas c'est bien ça",
        "Vous avez un magasin au 12 rue de Rivoli ?",
        "J'ai 2 cours de guitare par semaine",
        "Je peux vous écrire à contact@example.com ?",
        "Je cherche une batterie 10000 mAh",
        "Ma commande 1001 a été livrée au 3 rue Neuve",
    ],
)
def test_other_talk_under_a_recap_leaves_it_good(guest, message):
    for said in ["Je veux commander", ", ".join(vars(LEA).values()), message, "Je confirme"]:
        guest.say(said)

    assert [order.contact for order in guest.orders] == [LEA]


@pytest.mark.parametrize(
    "message",
    [
        "Ajoutez aussi une batterie externe 20000 mAh",
        "Chez moi j'ai une Marshall 2000 Stanmore",
        "Livraison possible à Marseille 13008",
        "Je suis passé à votre boutique du 10 rue de la Paix 75002 Paris",
        f"Changez l'adresse de la commande 1002 : {NANTES}",
    ],
)
def test_other_talk_before_a_recap_gives_no_address(chat, message):
    chat.say("Ajoutez un casque Nova")
    chat.say(message)

    assert chat.state["coordonnees"]["address"] == ""


@pytest.mark.parametrize(
    "message",
    [
        f"{NANTES}, et une housse aussi",
        "L'adresse est fausse et ajoutez une housse",
        "L'adresse est bonne mais il y a une erreur, ajoutez une housse",
        "Gardez mon adresse habituelle et ajoutez une housse",
    ],
)
def test_a_cart_change_is_made_beside_a_detail(chat, message):
    chat.say("Ajoutez un casque Nova et je commande")
    chat.say(message)

    assert chat.cart == {"CASQ-01": 1, "ACC-03": 1}


def test_an_unclear_product_beside_an_address_is_asked_about(chat):
    for message in ["Ajoutez un casque Nova et je commande", f"{NANTES} et ajoutez un câble", "le jack"]:
        chat.say(message)

    assert (chat.cart, chat.state["coordonnees"]["address"]) == ({"CASQ-01": 1, "ACC-01": 1}, NANTES)


@pytest.mark.parametrize(
    "message",
    ["L'adresse est fausse, je veux parler à un conseiller", "Il y a une erreur d'adresse sur ma commande 1002"],
)
def test_a_dispute_that_is_for_a_person_reaches_one(chat, message):
    chat.say("Ajoutez un casque Nova et je commande")
    chat.say(message)

    assert len(chat.tickets) == 1


def test_a_new_address_wins_over_the_usual_one_that_it_replaces(chat):
    chat.say("Ajoutez un casque Nova et je commande")
    chat.say(f"Mon adresse habituelle a changé : {NANTES}")

    assert chat.last.confirmation.recap.contact.address == NANTES


def test_a_customer_can_go_back_to_the_address_on_record(chat):
    for message in ["Ajoutez un casque Nova et je commande", NANTES, "Finalement gardez mon adresse habituelle"]:
        chat.say(message)

    assert "69001 Lyon" in chat.last.confirmation.recap.contact.address


@pytest.mark.parametrize(
    "message",
    [
        "Je préfère parler à un conseiller, mon mail est lea@example.com",
        f"Léa Martin, {NANTES}. Je veux parler à quelqu'un",
        f"Mon colis livré au {NANTES} est arrivé cassé, je veux un remboursement",
    ],
)
def test_details_that_come_with_a_asidefor_a_person_go_to_that_person(guest, message):
    guest.say("Je veux commander")
    guest.say(message)

    assert len(guest.tickets) == 1
    assert guest.state["coordonnees"]["address"] == ""


@pytest.mark.parametrize(
    "message",
    [
        "Où en est ma commande 1002, au fait ?",
        "Et la commande 10234 Madame, elle est en route ?",
        "À la place du casque, la 1002 est partie ?",
        "Au cours de 2026 j'ai déjà commandé chez vous",
        "Il tient vraiment 10000 heures ?",
    ],
)
def test_figures_in_a_sentence_are_not_an_address(message):
    assert read_contact(message, expecting_name=False)[0] == Contact()


@pytest.mark.parametrize("aside", ["", ". Je veux parler à un conseiller"])
def test_a_guests_details_never_reach_a_remote_model(shop, open_chat, aside):
    model = ScriptedLlm()
    guest = open_chat(model, customer=None, fast_path=True)
    for message in ["Ajoutez un casque Nova", "Je veux commander", ", ".join(vars(LEA).values()) + aside]:
        guest.say(message)
    guest.say("Xylo ba qwe ?")

    assert model.requests
    assert not any(detail in str(model.requests) for detail in ("Martin", "lea@", "Lilas"))


def test_a_guest_tracks_an_order_with_its_number_and_e_mail_together(guest):
    assert "TRK-88" not in guest.say("Où en est la commande CMD-1001 ?")
    assert "TRK-88" not in guest.say("Où en est la commande CMD-1001 ? autre@example.com")
    assert "TRK-88" in guest.say("Où en est la commande CMD-1001 ? Demo@example.com")


def test_guessing_an_orders_e_mail_is_limited_across_conversations(shop, open_chat):
    for attempt in range(8):
        open_chat(customer=None).say(f"Où en est la commande CMD-1001 ? {'x' * attempt}y@example.com")

    assert "trop d'essais" in open_chat(customer=None).say("Où en est la commande CMD-1001 ? demo@example.com")
