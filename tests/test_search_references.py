"""References that are also words."""

import pytest

from tests.support.shops import demo_selling

CATALOGUE = """\
sku,name,category,price,stock,description
MIEL,Miel de lavande,Miels,9,5,
MIEL2,Miel de sapin,Miels,11,5,
THE,Théière en fonte,Théières,40,5,
T-1,Thé vert Sencha,Thés,8,5,
E27,Douille en laiton,Douilles,6,5,
L-1,Ampoule Globe E27,Ampoules,7,5,
L-2,Ampoule Flamme E14,Ampoules,7,5,Plus fine que la L-1.
XKWZ,Lampe Arc,Lampes,70,5,
"""


@pytest.fixture
def shop(tmp_path):
    with demo_selling(CATALOGUE, tmp_path) as shop:
        yield shop


@pytest.mark.parametrize(
    ("query", "skus"),
    [
        ("du miel de sapin", ["MIEL2"]),
        ("miel", ["MIEL", "MIEL2"]),
        ("thé vert", ["T-1"]),
        ("ampoule E27", ["L-1"]),
        ("MIEL", ["MIEL"]),
        ("THE, E27", ["THE", "E27"]),
        ("miel2", ["MIEL2"]),
        ("douille e27", ["E27"]),
        ("ampoule L-1", ["L-1"]),
        ("prix de xkwz", ["XKWZ"]),
    ],
)
def test_a_reference_wins_unless_it_is_used_as_a_word(shop, query, skus):
    assert [offer.first.sku for offer in shop.catalogue.finder().search(query).offers] == skus


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ("Vous avez du miel de sapin ?", "Miel de sapin"),
        ("Vous avez du miel ?", "Miel de sapin"),
        ("Je cherche du thé vert", "Sencha"),
        ("Je cherche une ampoule E27", "Globe"),
        ("Combien coûte l'ampoule E27 ?", "Globe"),
        ("Ajoutez une ampoule E27", "Globe"),
        ("Ajoutez une douille E27", "Douille"),
        ("Ajoutez E27", "Douille"),
    ],
)
def test_a_customer_who_uses_it_as_a_word_gets_what_the_word_means(chat, message, name):
    assert name in chat.say(message)
