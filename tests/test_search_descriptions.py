"""What a description denies, and the ages that it states."""

import re

import pytest

from atelier_son.store.search.ages import ages_of
from atelier_son.store.search.denials import claims_of
from atelier_son.store.search.french import roots
from tests.support.shops import demo_selling

CATALOGUE = """\
sku,name,category,price,stock,description
D1,Bol Raku,Bols,20,5,Ne pas mettre au lave-vaisselle.
D2,Bol Doré,Bols,20,5,Lave-vaisselle déconseillé.
D3,Bol Bambou,Bols,20,5,Non compatible lave-vaisselle.
D4,Bol Bistrot,Bols,20,5,Passe au lave-vaisselle.
D5,Montre Gala,Montres,90,5,Elle n’est pas étanche.
D6,Montre Fine,Montres,90,5,Pas étanche.
D7,Montre Récif,Montres,90,5,Étanche à 100 m.
D8,Cookie Avoine,Cookies,3,5,Ce cookie n'est pas garanti sans gluten.
D9,Cookie Riz,Cookies,3,5,Sans gluten ni lactose.
D10,Poêle Alu,Poêles,30,5,Ne fonctionne pas sur induction.
D11,Poêle Fer,Poêles,30,5,Brute.
D12,Puzzle Jungle,Puzzles,12,5,Ne convient pas aux enfants de moins de 3 ans.
D13,Puzzle Paris,Puzzles,12,5,Dès 8 ans. Garantie 1 à 2 ans.
D14,Peluche Ours,Peluches,12,5,Âge : 6+
D15,Peluche Lapin,Peluches,12,5,Dès la naissance.
D16,Poupée Bébé Léa,Poupées,25,5,Dès 3 ans.
D17,Poupée Chiffon,Poupées,20,5,Dès la naissance.
D18,Whisky Glen 12 ans,Whiskys,45,5,Vente interdite aux moins de 18 ans.
D19,Whisky Glen 18 ans,Whiskys,95,5,Vente interdite aux moins de 18 ans.
D20,Savon Menthe,Savons,5,5,Déconseillé aux enfants de moins de 3 ans.
D21,Savon Lait,Savons,5,5,Doux.
"""


@pytest.fixture
def shop(tmp_path):
    with demo_selling(CATALOGUE, tmp_path) as shop:
        yield shop


@pytest.mark.parametrize(
    ("message", "skus"),
    [
        ("Je cherche un bol qui passe au lave-vaisselle", ["D4"]),
        ("Je cherche une montre étanche", ["D7"]),
        ("Je cherche un cookie sans gluten", ["D9"]),
        ("Je cherche un cookie sans lactose", ["D9"]),
        ("Je cherche un cookie sans lactose ni gluten", ["D9"]),
        ("Je cherche une poêle induction", ["D11"]),
        ("Je cherche un puzzle pour un enfant de 2 ans", []),
        ("Je cherche un puzzle pour un enfant de 4 ans", ["D12"]),
        ("Je cherche une poupée bébé", ["D16"]),
        ("Je cherche une poupée pour bébé", ["D17"]),
        ("Je cherche un whisky 12 ans", ["D18"]),
        ("Je cherche un savon pour un enfant de 8 ans", ["D20", "D21"]),
        ("Je cherche un savon pour un enfant de 2 ans", ["D21"]),
    ],
)
def test_a_product_is_not_offered_for_what_its_description_rules_out(chat, message, skus):
    assert re.findall(r"\bD\d+", chat.say(message)) == skus


def test_a_baby_is_under_three(chat):
    assert re.findall(r"\bD\d+", chat.say("Je cherche une peluche pour un bébé")) == ["D15"]


@pytest.mark.parametrize(
    ("description", "affirmed", "not_affirmed"),
    [
        ("Ne contient pas d'huile de palme et convient aux peaux sensibles", "peaux sensibles sans huile", "huile"),
        ("Ne contient ni gluten, ni lactose", "sans gluten sans lactose", "gluten lactose"),
        ("Sans gluten, lactose ni soja, au chocolat", "sans lactose sans soja chocolat", "gluten lactose soja"),
        ("Ne contient pas de gluten, aux noisettes", "sans gluten noisettes", "gluten"),
        ("Pas de passage au congélateur", "", "congélateur"),
        ("Ne peut pas glisser. Ne peut pas aller au four", "glisser", "four"),
        ("Ne contient pas de gluten, chocolat ou vanille au choix", "chocolat vanille", "gluten"),
        ("Non compatible four, induction et gaz", "", "four induction gaz"),
        ("Four, induction et gaz déconseillés", "", "four induction gaz"),
        ("Pas étanche, bracelet cuir ou acier", "bracelet cuir acier", "étanche"),
        ("Sans huile de palme ni lactose", "sans lactose", "lactose"),
        ("Ne passe pas au four, au micro-ondes ou au congélateur", "", "four ondes congélateur"),
        ("Ne va ni au four ni au congélateur, très léger", "léger", "four congélateur"),
        ("Passe au four mais pas au congélateur", "four", "congélateur"),
        ("Ne passe pas au four mais au congélateur", "congélateur", "four"),
        ("Non compatible induction et gaz. En inox", "inox", "induction gaz"),
        ("En grès, four et congélateur déconseillés", "grès", "four congélateur"),
        ("Le four n'est pas recommandé", "", "four"),
        ("Induction : non. Gaz : oui", "gaz", "induction"),
        ("Tous feux sauf induction", "feux", "induction"),
        ("Huile déconseillée aux femmes enceintes", "huile", "enceintes"),
        ("Éviter le four. Pour éviter les ampoules", "ampoules", "four"),
        ("Ne gratte pas, pour ne pas glisser dès les premiers pas dehors", "gratte glisser dehors", ""),
        ("Aide à éviter les gerçures. À éviter au soleil", "gerçures", "soleil"),
        ("Jamais froid en hiver. Pas à pas vers la marche", "hiver marche", ""),
        ("En laiton avec variateur et ampoule E27 non incluse", "laiton variateur E27", ""),
        ("Ce n'est pas un cartable : il loge un ordinateur", "ordinateur", "cartable"),
        ("N'est pas seulement étanche. Ne craint pas le gel", "étanche gel", ""),
    ],
)
def test_a_denial_takes_its_own_words_and_no_others(description, affirmed, not_affirmed):
    found = roots(claims_of(description).affirmed)

    assert roots(affirmed) <= found
    assert not roots(not_affirmed) & found


@pytest.mark.parametrize(
    ("description", "months"),
    [
        ("Ne convient pas aux enfants de moins de 36 mois.", (36, None)),
        ("Déconseillé aux enfants de 0 à 3 ans.", (36, None)),
        ("Tenir hors de portée des enfants de moins de 3 ans.", (36, None)),
        ("Pour le change de bébé. Tenir hors de portée des enfants de moins de 3 ans.", None),
        ("Dès 8 ans. Ne pas donner avant 3 ans.", (96, 1200)),
        ("Dès 8 ans. Livraison sous 1 à 2 mois.", (96, 1200)),
        ("Garanti 2 ans, pour les enfants de 4 à 6 ans.", (48, 83)),
        ("Garantie constructeur de 1 à 2 ans.", None),
        ("1 à 2 ans de garantie. Affiné 12-18 mois.", None),
        ("Âge : 6+", (72, 1200)),
        ("Âge conseillé : 3-6", (36, 83)),
        ("Âge minimum : 18 mois", (18, 1200)),
        ("Joueurs : 2+. 10 ans et plus", (120, 1200)),
        ("21 pouces de 5 à 7 ans, 25 pouces de 9 à 11 ans.", (60, 143)),
        ("Dès la naissance.", (0, 1200)),
    ],
)
def test_an_age_is_told_from_a_warning_and_from_a_duration(description, months):
    assert ages_of(description) == months
