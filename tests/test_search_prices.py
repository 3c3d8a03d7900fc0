"""Budgets: how they are written, and how they meet variants that have prices of their own."""

from decimal import Decimal

import pytest

from atelier_son.store.search import Budget
from atelier_son.store.search.french import tokens
from atelier_son.store.search.prices import read_budget
from tests.support.shops import demo_selling

CATALOGUE = """\
sku,name,category,price,stock,taille
A-M,Veste Alpe,Vestes,80,5,M
A-L,Veste Alpe,Vestes,120,5,L
B-M,Veste Brume,Vestes,130,5,M
B-L,Veste Brume,Vestes,140,5,L
M-250,Café Moka,Cafés,6,5,250 g
M-1000,Café Moka,Cafés,20,5,1 kg
J-1000,Café Java,Cafés,15,5,1 kg
T-1,Télévision Ciné,Télévisions,1200,5,
S-1,Savon Olive,Savons,3.40,5,
"""


@pytest.fixture
def shop(tmp_path):
    with demo_selling(CATALOGUE, tmp_path) as shop:
        yield shop


@pytest.mark.parametrize(
    ("query", "price"),
    [
        ("veste Alpe taille L à moins de 100 €", 120),
        ("veste taille M à plus de 135 €", 130),
        ("veste à plus de 200 €", 140),
        ("veste entre 105 et 115 €", 120),
    ],
)
def test_the_closest_price_is_that_of_a_variant_that_was_asked_for(shop, query, price):
    assert shop.catalogue.finder().search(query).nearest.price == price


@pytest.mark.parametrize(
    ("query", "skus"),
    [
        ("café 1 kg le moins cher", ["J-1000", "M-1000"]),
        ("café 1 kg à moins de 18 €", ["J-1000"]),
        ("café entre 10 et 18 €", ["J-1000"]),
        ("télévision moins de 1 500 €", ["T-1"]),
    ],
)
def test_variants_are_sorted_and_counted_by_their_own_price(shop, query, skus):
    results = shop.catalogue.finder().search(query)

    assert ([offer.first.sku for offer in results.offers], results.total) == (skus, len(skus))


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Je cherche une veste Alpe taille L à moins de 100 €", "Le plus proche est à 120"),
        ("Quel est le café 1 kg le moins cher ?", "Java"),
        ("Je cherche un savon à moins de 3€50", "Savon Olive"),
        ("Un savon à 3 euros 50 maximum ?", "Savon Olive"),
        ("Je cherche une télévision à moins de 1.500 €", "Ciné"),
    ],
)
def test_a_customers_budget_reaches_the_search(chat, message, expected):
    assert expected in chat.say(message)


@pytest.mark.parametrize(
    ("typed", "lowest", "highest", "rest"),
    [
        ("moins de 3 euros 50 centimes", None, "3.50", ""),
        ("entre 3 euros 50 et 4 euros 20", "3.50", "4.20", ""),
        ("moins de 1.500,50 euros", None, "1500.50", "euros"),
        ("entre 1 000 et 12 500 euros", "1000", "12500", "euros"),
        ("50-100 euros", "50", "100", ""),
        ("moins de 30 euros 12 bouteilles", None, "30", "euros 12 bouteilles"),
        ("moins de 1 500 w", None, None, "moins de 1 500 w"),
    ],
)
def test_an_amount_is_read_with_its_thousands_and_its_cents(typed, lowest, highest, rest):
    assert read_budget(tokens(typed)) == (
        Budget(lowest and Decimal(lowest), highest and Decimal(highest)),
        rest.split(),
    )
