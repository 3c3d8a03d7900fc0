"""A subject that a shop keeps for a person is known from two examples, whatever the trade."""

import pytest

from atelier_son.engine.language.understanding import understand
from atelier_son.engine.topics import topic_of
from atelier_son.shop.config import HumanTopic

EXAMPLES = {
    "posologie": ("Combien de comprimés puis-je prendre par jour ?", "Quelle dose pour un enfant ?"),
    "grossesse": ("Je suis enceinte, puis-je en prendre ?", "Est-ce compatible avec l'allaitement ?"),
    "allergènes": ("Ce produit contient-il des arachides ?", "Je suis allergique au gluten"),
    "professionnels": ("Pouvez-vous me faire un devis ?", "Je voudrais un tarif pour une grosse quantité"),
    "âge": ("Faut-il être majeur pour commander ?", "J'ai 17 ans, je peux acheter ?"),
    "santé animale": ("Mon chien vomit, que lui donner ?", "Mon chat est malade"),
    "atelier": ("Je voudrais faire réviser mon vélo", "Pouvez-vous le réparer ?"),
    "rachat": ("Rachetez-vous l'or ?", "Combien pour mes vieux bijoux ?"),
    "deuil": ("Une gerbe pour un enterrement", "Livrez-vous au funérarium ?"),
    "acoustique": ("Comment insonoriser mon local ?", "Ma pièce a trop de réverbération"),
}


def is_kept(shop, name, message):
    finder, topics = shop.catalogue.finder(), [HumanTopic(name=name, examples=EXAMPLES[name])]
    requests = understand(message, finder)
    return any(topic_of(request, requests, topics, finder) for request in requests)


@pytest.mark.parametrize(
    ("topic", "message"),
    [
        ("posologie", "Pour ma fille de 20 kg il faut combien de paracétamol ?"),
        ("posologie", "J'en ai pris trop, que faire ?"),
        ("posologie", "J'ai pris toute la boîte, c'est grave ?"),
        ("posologie", "kel doz pour un enfan"),
        ("posologie", "Avant ou après le repas, le comprimé ?"),
        ("posologie", "Matin et soir, ça suffit ou il en faut plus ?"),
        ("posologie", "Ça se prend comment, le paracétamol ?"),
        ("grossesse", "Je donne le sein, c'est un souci ?"),
        ("allergènes", "Y a du soja dedans ?"),
        ("professionnels", "Vous faites des prix de gros ?"),
        ("santé animale", "Mon labrador a avalé du chocolat"),
        ("santé animale", "Ma perruche ne mange plus"),
        ("atelier", "Mes freins couinent"),
        ("rachat", "J'ai hérité d'une montre, elle a de la valeur ?"),
        ("deuil", "Mon oncle nous a quittés"),
        ("professionnels", "Notre collège veut commander pour une classe"),
        ("âge", "Vous demandez une pièce d'identité ?"),
    ],
)
def test_a_known_subject_is_recognised_in_other_words(shop, topic, message):
    assert is_kept(shop, topic, message)


@pytest.mark.parametrize("message", ["Des conseils pour l'insonorisation ?", "Ça réverbère beaucoup chez moi"])
def test_any_other_subject_is_recognised_by_the_rare_words_of_its_examples(shop, message):
    assert is_kept(shop, "acoustique", message)


@pytest.mark.parametrize(
    ("topic", "message"),
    [
        ("posologie", "Combien de comprimés dans la boîte ?"),
        ("posologie", "Je peux prendre combien de boîtes par commande ?"),
        ("grossesse", "Je cherche une enceinte"),
        ("allergènes", "Vous avez de la farine sans gluten ?"),
        ("professionnels", "En gros, je cherche une grosse enceinte"),
        ("santé animale", "Des croquettes pour mon labrador"),
        ("atelier", "Vous avez des freins ?"),
        ("rachat", "Combien vaut cette bague ?"),
        ("acoustique", "Une enceinte pour une petite pièce ?"),
    ],
)
def test_ordinary_shopping_is_not_handed_over(shop, topic, message):
    assert not is_kept(shop, topic, message)
