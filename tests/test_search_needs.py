"""A need, told in a customer's words, shows the product that fits and not those that share a word with the story."""

import re

import pytest

from tests.support.shops import demo_selling

CATALOGUE = """\
sku,name,category,price,stock,description
N1,Couette Marmotte,Couettes,169,4,"Très chaude, pour l'hiver."
N2,Couette Cigale,Couettes,65,9,"Pour l'été, en bambou."
N3,Torchon Bistrot,Cuisine,6,9,Pur lin.
N4,Rideau occultant,Maison,39,9,Bloque la lumière du jour.
N5,Oreiller Douillet,Oreillers,25,9,Anti-acariens.
N6,Oreiller Plume,Oreillers,25,9,Moelleux.
N7,Brassière Dentelle,Lingerie,45,9,Avec armatures.
N8,Brassière Zéro,Lingerie,34,9,Sans armatures.
N9,Patère Ventouse,Maison,9,9,Se pose sans perçage.
N10,Patère Chêne,Maison,19,9,Deux vis fournies.
N11,Licol cheval,Écurie,16,9,En nylon.
N12,Graisse à sabots,Écurie,14,9,Nourrit la corne sèche.
N13,Top case Roc,Bagagerie,219,2,Loge deux casques.
N14,Casque Jet,Casques,99,2,Pour la ville.
N18,Baume Cocon,Soins,6,9,Pour les lèvres.
N19,Crème Riche,Crèmes,42,9,Lisse les rides.
N16,Fil à coudre,Fils,3,9,En polyester.
N17,Coton Câlin,Cotons,4,9,Pour la layette.
N15,Ruban de masquage,Peinture,6,9,Pour des bords nets.
"""


@pytest.fixture
def shop(tmp_path):
    with demo_selling(CATALOGUE, tmp_path) as shop:
        yield shop


@pytest.mark.parametrize(
    ("message", "sku"),
    [
        ("J'ai trop chaud la nuit, je cherche une couette", "N2"),
        ("Vous avez quelque chose pour la canicule ?", "N2"),
        ("Je suis très frileuse, quelle couette ?", "N1"),
        ("Le soleil me réveille l'été, avez-vous de quoi faire le noir ?", "N4"),
        ("Je suis allergique aux acariens, je cherche un oreiller", "N5"),
        ("Je ne supporte plus les armatures, vous avez quoi ?", "N8"),
        ("Les armatures me gênent, vous avez une brassière ?", "N8"),
        ("Quel fil pour de la layette ?", "N17"),
        ("Je cherche une couette, mais pas en bambou", "N1"),
        ("Je cherche un soin contre les rides", "N19"),
        ("Je ne peux pas percer, vous avez une patère ?", "N9"),
        ("Mon cheval a les sabots tout secs, que me conseillez-vous ?", "N12"),
        ("Je cherche un coffre où ranger deux casques", "N13"),
        ("Vous avez du scotch ?", "N15"),
    ],
)
def test_the_product_that_clearly_fits_is_shown_alone(chat, message, sku):
    assert re.findall(r"\bN\d+", chat.say(message)) == [sku]


@pytest.mark.parametrize("message", ["Liseuse en bambou", "Quel rameur pour 300 euros ?", "T'as pas un skate à 60 € ?"])
def test_a_thing_that_is_not_sold_is_not_passed_over_for_what_describes_it(chat, message):
    reply = chat.say(message)

    assert "€" not in reply or "Je n'ai pas" in reply


def test_the_product_nearest_to_a_budget_is_the_one_then_spoken_of(chat):
    chat.say("Une couette à moins de 40 € ?")

    assert "Cigale" in chat.say("Elle est en quelle matière ?")
