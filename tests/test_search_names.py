"""Names and sizes as merchants write them, and as customers then type them."""

import pytest

from tests.support.shops import demo_selling

CATALOGUE = """\
sku,name,category,price,stock,description
B1,Brassière Run (90B),Sport,49,5,
B2,Brassière Run (90C),Sport,49,5,
B3,Brassière Run (85A),Sport,49,5,
G1,"Gants Tigre, noirs, 10 oz",Gants,45,5,
G2,"Gants Tigre, noirs, 12 oz",Gants,45,5,
S1,Sous-gants Soie,Protections,15,5,
P1,V33 Façade 500 ml,Peintures,12,5,
P2,V33 Façade 2 L,Peintures,32,5,
T1,Teinte 333C N°45 Just Grey,Teintes,9,5,
T2,Teinte 333C N°9 Shaded Grey,Teintes,9,5,
L1,"Licol Pré, taille poney",Licols,14,5,
L2,"Licol Pré, taille cheval",Licols,16,5,
C1,Casque Poney,Casques,30,5,
A1,Aiguilles bambou n° 3,Aiguilles,5,5,
A2,Aiguilles bambou n° 4,Aiguilles,5,5,
K1,Veste Neptune,Vestes,89,5,"Coloris kaki, taille M. Imperméable."
K2,Veste Neptune,Vestes,89,5,"Coloris kaki, taille L. Imperméable."
K3,Veste Neptune,Vestes,89,5,"Coloris orange, taille L. Imperméable."
X1,Lampe Écho,Lampes,30,5,"Garantie cinq ans. Un grand pied en chêne massif, tourné à la main dans le Jura."
X2,Lampe Écho,Lampes,30,5,"Garantie cinq ans. À pince."
V1,Champagne Blanc de Blancs,Vins,30,5,
"""


@pytest.fixture
def shop(tmp_path):
    with demo_selling(CATALOGUE, tmp_path) as shop:
        yield shop


@pytest.mark.parametrize(
    ("message", "cart"),
    [
        ("Ajoutez la brassière en 90C", {"B2": 1}),
        ("Ajoutez la brassière en 85a", {"B3": 1}),
        ("Ajoutez la brassière en 85", {"B3": 1}),
        ("Ajoutez la brassière en 90", {}),
        ("Ajoutez la brassière en 100C", {}),
        ("Ajoutez 2 paires de gants noirs 10 oz", {"G1": 2}),
        ("Ajoutez les gants en 12 onces", {"G2": 1}),
        ("Ajoutez des sous-gants", {"S1": 1}),
        ("Ajoutez la V33 en 2 litres", {"P2": 1}),
        ("Ajoutez un demi-litre de V33", {"P1": 1}),
        ("Ajoutez la V33 en 50 cl", {"P1": 1}),
        ("Ajoutez la V33 en 75 cl", {}),
        ("Ajoutez deux teintes 333C n°45", {"T1": 2}),
        ("Ajoutez un licol taille poney", {"L1": 1}),
        ("Ajoutez les aiguilles bambou n° 4", {"A2": 1}),
        ("Ajoutez la veste kaki en L", {"K2": 1}),
        ("Ajoutez un blanc de blancs", {"V1": 1}),
    ],
)
def test_an_item_is_added_only_when_the_words_pick_it(chat, message, cart):
    chat.say(message)

    assert chat.cart == cart


def test_products_of_the_same_name_are_listed_with_what_tells_them_apart(chat):
    reply = chat.say("Ajoutez une lampe")
    chat.say("Celle à pince")

    assert "chêne" in reply
    assert "pince" in reply
    assert chat.cart == {"X2": 1}
