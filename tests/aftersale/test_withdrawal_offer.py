import pytest

from tests.support.aftersale import PUBLIC_URL, equip
from tests.support.scripted import ScriptedLlm, call

OFFER = f"Renoncer au contrat ici : {PUBLIC_URL}/retractation"


@pytest.fixture(autouse=True)
def public(shop):
    equip(shop)


@pytest.mark.parametrize(
    "message",
    [
        "Je veux annuler ma commande CMD-1002",
        "je me rétracte",
        "Annulez ma dernière commande",
        "Je veux être remboursé",
        "Je souhaite retourner l'enceinte que j'ai reçue",
        "Puis-je retourner un produit ?",
        "comment faire un retour ?",
        "ma commande d'hier, je voudrais l'annuler",
    ],
)
@pytest.mark.parametrize("answers", [None, ["Je comprends."], [call("escalader_vers_humain", motif="Aide")]])
def test_a_cancellation_or_a_return_gets_the_link_whatever_answers(open_chat, message, answers):
    chat = open_chat(answers and ScriptedLlm().will(*answers))

    assert chat.say(message).count(OFFER) == 1


@pytest.mark.parametrize(
    "message",
    [
        "Je veux parler à un conseiller",
        "Quand le casque sera de retour en stock ?",
        "Avez-vous un câble rétractable ?",
        "Un casque avec annulation de bruit pour ma prochaine commande ?",
        "Pouvez-vous me renvoyer le lien ?",
        "Où est mon colis ?",
    ],
)
def test_other_requests_get_no_link(chat, message):
    assert "retractation" not in chat.say(message)


def test_dropping_a_recap_is_no_withdrawal(chat):
    chat.say("Ajoutez un casque Nova")
    chat.say("Je veux commander")

    assert "retractation" not in chat.say("Non, annulez la commande")


def test_with_no_public_address_there_is_no_link(shop, chat):
    equip(shop, public_url="")

    assert "Renoncer" not in chat.say("Je veux annuler ma commande CMD-1002")
    assert len(chat.tickets) == 1
