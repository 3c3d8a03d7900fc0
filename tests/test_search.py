"""Finding products, in a shop that the engine's phrases know nothing of."""

import threading
from dataclasses import replace
from decimal import Decimal

import pytest

from atelier_son.store import imports
from atelier_son.store.products import move_stock
from atelier_son.store.search import catalogue
from tests.support.shops import demo_selling

CATALOGUE = """\
sku,name,category,price,stock,description,ean
P1,Poêle en inox,Cuisson,49,8,"Tous feux dont induction.",3760001000011
P2,Poêle antiadhésive,Cuisson,29,12,"Légère. Ne convient pas à l'induction.",
P3,Couvercle pour poêle,Accessoires,14,9,En verre.,
J1,Puzzle Paris,Puzzles,18,8,"Mille pièces, dès 12 ans.",
J2,Puzzle Ferme,Puzzles,10,0,"En bois, de 2 à 5 ans.",
V1,Vélo Volta,Vélos,900,3,Électrique.,
V2,Sacoche Volta,Accessoires,59,5,"Étanche, pour le vélo Volta.",
V3,Casque Cité,Casques,40,4,Avec éclairage.,
V4,Casque Route,Casques,70,4,Très aéré.,
"""


@pytest.fixture
def shop(tmp_path):
    with demo_selling(CATALOGUE, tmp_path) as shop:
        yield shop


def found(shop, query):
    return [offer.first.sku for offer in shop.catalogue.finder().search(query).offers]


def rename(shop, sku, name):
    products = [replace(item, name=name) if item.sku == sku else item for item in shop.store.products.all()]
    with shop.store.database.exclusive() as connection:
        imports.apply(connection, imports.compare(connection, products))


@pytest.mark.parametrize(
    ("query", "skus"),
    [
        ("POELES", ["P1", "P2"]),
        ("puzle", ["J1", "J2"]),
        ("cask", ["V3", "V4"]),
        ("inducttion", ["P1"]),
        ("antiadh", ["P2"]),
        ("casque autre que le Route", ["V3"]),
        ("bicyclette", ["V1"]),
        ("p 3", ["P3"]),
        ("3760001000011", ["P1"]),
        ("poêle à moins de 30 €", ["P2"]),
        ("casque le plus cher", ["V4", "V3"]),
        ("pour la pluie", ["V2"]),
        ("casque sans éclairage", ["V4"]),
        ("poêle pas en inox", ["P2"]),
    ],
)
def test_products_are_found_as_shoppers_ask_for_them(shop, query, skus):
    assert found(shop, query) == skus


def test_what_a_description_rules_out_does_not_find_it(shop):
    assert found(shop, "poêle pour induction") == ["P1"]


@pytest.mark.parametrize(("age", "skus"), [("5 ans", ["J2"]), ("30 mois", ["J2"]), ("14 ans", ["J1"])])
def test_an_age_keeps_the_products_that_are_for_it(shop, age, skus):
    assert found(shop, f"puzzle pour un enfant de {age}") == skus


def test_an_age_that_nothing_suits_is_owned_up_to(shop):
    assert shop.catalogue.finder().search("puzzle pour 8 ans").missing


def test_something_for_a_product_is_not_that_product(shop):
    assert found(shop, "pour le Volta") == ["V2"]


def test_a_thing_that_is_not_sold_is_not_answered_with_what_it_is_for(shop):
    assert found(shop, "sonnette pour vélo") == []


def test_a_gift_is_anything_within_the_budget(shop):
    assert found(shop, "cadeau à moins de 15 euros") == ["P3", "J2"]


@pytest.mark.parametrize(
    ("budget", "price"), [("à moins de 20", 40), ("à plus de 90", 70), ("entre 45 et 55", 40), ("entre 55 et 65", 70)]
)
def test_a_budget_that_nothing_meets_gives_the_closest_price(shop, budget, price):
    assert shop.catalogue.finder().search(f"casque {budget} €").nearest.price == Decimal(price)


def test_the_whole_shop_is_shown_with_its_aisles_and_what_is_left_out(chat):
    reply = chat.say("Qu'est-ce que vous vendez ?")

    assert "3 autres produits" in reply
    assert "Nos rayons : Cuisson, Accessoires, Puzzles, Casques, Vélos." in reply


def test_the_rest_of_a_long_list_can_be_asked_for(chat):
    chat.say("Qu'est-ce que vous vendez ?")

    reply = chat.say("Et les autres ?")

    assert "V4" in reply
    assert "P1" not in reply


def test_a_question_on_a_service_is_not_answered_with_products(chat):
    assert "V1" not in chat.say("Vous louez des vélos ?")


def test_a_word_that_was_not_found_is_quoted_as_it_was_typed(chat):
    assert "« émaillée »" in chat.say("Vous avez une poêle émaillée ?")


def test_which_one_is_answered_with_the_one_that_a_pronoun_then_means(chat):
    chat.say("Vous avez des poêles ?")
    chat.say("Laquelle va sur tous les feux ?")
    chat.say("Je la prends")

    assert chat.cart == {"P1": 1}


def test_a_new_question_does_not_inherit_the_last_subject(chat):
    chat.say("C'est garanti combien de temps ?")

    assert "2 ans" not in chat.say("On peut venir avec un chien ?")


def test_a_repeated_search_reads_the_stock_again(shop):
    finder = shop.catalogue.finder()
    assert finder.search("vélo").offers[0].first.stock == 3

    with shop.store.database.transaction() as connection:
        move_stock(connection, "V1", -1)

    assert finder.search("vélo").offers[0].first.stock == 2


def test_a_small_shop_sees_an_import_at_its_next_search(shop):
    assert found(shop, "tandem") == []

    rename(shop, "V1", "Tandem Volta")

    assert found(shop, "tandem") == ["V1"]


def test_a_large_shop_is_served_while_its_index_is_built(shop, monkeypatch):
    before, may_build, build = shop.catalogue.finder(), threading.Event(), catalogue.open_index
    monkeypatch.setattr(catalogue, "SMALL", 2)
    monkeypatch.setattr(catalogue, "open_index", lambda *arguments: may_build.wait(30) and build(*arguments))
    rename(shop, "V1", "Tandem Volta")

    assert shop.catalogue.finder() is before
    assert before.search("vélo").offers[0].name == "Tandem Volta"

    may_build.set()
    shop.catalogue.refresh()
    assert found(shop, "tandem") == ["V1"]
