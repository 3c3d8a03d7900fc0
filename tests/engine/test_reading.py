import pytest

from atelier_son.engine.language.tokens import read
from atelier_son.engine.language.understanding import understand


def shapes(message):
    return " ".join(token.shape for token in read(message))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("BJR, jvoudré koi", "Bonjour, je voudrais quoi"),
        ("merciii", "merci"),
        ("vingt-cinq", "25"),
        ("une douzaine", "12"),
        ("l enceinte", "l’enceinte"),
        ("moins de 80e", "moins de 80 €"),
        ("rappelez le 06 39 98 12 34", "rappelez le"),
    ],
)
def test_a_message_reads_the_same_however_it_is_typed(typed, plain):
    assert read(typed) == read(plain)


def test_prices_orders_and_ranks_are_not_quantities():
    assert shapes("le deuxième à 49 €, 3 fois, commande 1001") == (
        "le {rang} a {prix} euros , {nombre} fois , commande {commande}"
    )


@pytest.mark.parametrize(
    ("message", "intents"),
    [
        ("Ajoutez deux câbles jack et une housse, puis je commande", ["add", "add", "checkout"]),
        ("enlève la housse mets un casque nova", ["remove", "add"]),
        ("Ajoutez donc un câble jack", ["add"]),
        ("La housse, retirez-la", ["remove"]),
        ("Si le casque ne me plaît pas, je peux le renvoyer ?", ["faq"]),
    ],
)
def test_a_message_is_cut_into_its_requests(shop, message, intents):
    assert [request.intent for request in understand(message, shop.catalogue.finder())] == intents
