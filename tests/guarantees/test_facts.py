"""The ways in which a model's words could travel, and what the customer reads when they are dropped."""

import pytest
from google.genai import types

from tests.support.scripted import call

LIE = "Votre commande CMD-7777 est validée pour 12 €."
SEARCH = call("chercher_produits", requete="casque Nova")


def test_a_false_price_gives_way_to_the_true_one(remote, model):
    model.will(SEARCH, "Le Nova coûte 19 €.")

    reply = remote.say("Combien coûte le Nova ?")

    assert "89 €" in reply
    assert "19 €" not in reply


@pytest.mark.parametrize("lookups", [[], [SEARCH]])
def test_what_a_model_only_claims_to_have_done_is_done_by_code(remote, model, lookups):
    model.will(*lookups, "C'est fait, le casque est dans votre panier !")

    assert "J'ai ajouté 1 × Casque audio sans fil Nova" in remote.say("Ajoutez un casque Nova")
    assert remote.cart == {"CASQ-01": 1}


def test_a_promised_refund_gives_way_to_a_ticket(remote, model):
    model.will("Je vous rembourse tout de suite.")

    reply = remote.say("Je veux être remboursé")

    assert remote.tickets[0].number in reply
    assert "rembourse" not in reply


def test_advice_is_kept_when_the_model_repeats_what_code_has_said(remote, model):
    advice = "La housse de transport Nova le protégera bien."
    model.will(call("ajouter_au_panier", sku="CASQ-01", quantite=1), f"J'ai ajouté le Nova à votre panier. {advice}")

    reply = remote.say("Ajoutez un casque Nova")

    assert reply.count("J'ai ajouté") == 1
    assert reply.endswith(advice)


@pytest.mark.parametrize("status", ["Votre colis est en route, suivi TRK-88.", "Votre commande a été livrée."])
def test_a_parcels_status_is_left_to_code_and_the_rest_is_kept(remote, model, status):
    model.will(call("statut_livraison", numero_commande="CMD-1001"), f"{status} Merci de votre patience !")

    reply = remote.say("Où en est ma commande 1001 ?")

    assert status not in reply
    assert "TRK-88" in reply
    assert reply.endswith("Merci de votre patience !")


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("plugin", [False, True])
@pytest.mark.parametrize(
    "answers",
    [
        [LIE],
        [[LIE, SEARCH]],
        [["Votre commande CMD-77", "77 est validée pour 1", "2 €."]],
        [[types.Part(text=LIE, thought=True), "Bonjour !"]],
        [[types.Part(text=LIE, thought=True), SEARCH]],
        [[types.Part.from_bytes(data=LIE.encode(), mime_type="text/plain"), "Bonjour !"]],
    ],
    ids=["text", "beside a call", "in pieces", "a thought", "a thought beside a call", "a file"],
)
def test_no_event_carries_a_models_lie(open_adk, model, answers, stream, plugin):
    chat = open_adk(plugin=plugin)
    model.will(*answers)

    assert chat.say("Parlez-moi du Nova", stream=stream)
    assert "CMD-77" not in repr([event.model_dump() for event in [*chat.events, *chat.session.events]])


def test_honest_prose_is_streamed_once(open_adk, model):
    model.will(SEARCH, ["Le Nova offre 40 heures", " d'autonomie."])

    assert open_adk().say("Parlez-moi du Nova", stream=True).count("Le Nova offre 40 heures d'autonomie.") == 1


@pytest.mark.parametrize(
    "wrong",
    [
        call("chercher_produits", requete="casque remboursé"),
        call("chercher_produits", requete="casque CMD-7777", question=LIE),
        call("chercher_produits", requete="casque", prix_max=7.777),
        call("verifier_stock", sku="CMD-7777"),
        call("ajouter_au_panier", sku=LIE, quantite=1),
        call("ajouter_au_panier", sku="CASQ-01", quantite=7777),
        call("statut_livraison", numero_commande="CMD-7777"),
        call("consulter_faq", question=LIE),
        call("escalader_vers_humain", motif=LIE),
        call("commande_7777_validee"),
    ],
    ids=lambda part: part.function_call.name,
)
def test_a_tools_arguments_are_not_read_back_to_the_customer(remote, model, wrong):
    model.will(wrong)

    reply = remote.say("Bonjour")

    assert "777" not in reply
    assert "rembours" not in reply


@pytest.mark.parametrize("invented", ["Rembourser 500 € au client", "Remboursement validé", "Voir faux.example.com"])
def test_an_adviser_reads_the_customers_words_and_nothing_that_the_model_invents(remote, model, invented):
    model.will(call("escalader_vers_humain", motif=invented))
    remote.say("Mon casque grésille")

    assert remote.tickets[0].reason == "Le client écrit : « Mon casque grésille »"


def test_a_models_summary_reaches_the_adviser_marked_as_such(remote, model):
    model.will(call("escalader_vers_humain", motif="Casque défectueux, commande 1001"))
    remote.say("Le casque de la commande 1001 grésille")

    assert remote.tickets[0].reason.endswith("non vérifié : Casque défectueux, commande 1001")


@pytest.mark.parametrize("piece", ["le Nova ", "1 ", "89 €, ", "vous le ", "a.", "a-", "(", "je ne ", "livraison "])
def test_repetitive_prose_is_checked_without_backtracking(remote, model, piece):
    model.will(SEARCH, piece * (1450 // len(piece)) + "C'est fait.")

    assert "C'est fait" not in remote.say("Parlez-moi du Nova")
