"""Every call is validated, answered under its own id, and audited."""

import json

import pytest

from atelier_son.turn import Call
from tests.support.scripted import call


def results(model):
    """What the model was last told of its calls."""
    return [part["function_response"]["response"] for part in model.requests[-1]["contents"][-1]["parts"]]


@pytest.mark.parametrize("quantity", [2.5, "2", "deux", None, True, -1, 0, [1], {"n": 1}, float("inf"), float("nan")])
def test_a_wrong_type_goes_back_to_the_model_by_name(remote, model, quantity):
    model.will(call("ajouter_au_panier", sku="CASQ-01", quantite=quantity), "Merci.")

    reply = remote.say("Bonjour")

    [result] = results(model)
    assert (result["statut"], result["code"]) == ("erreur", "arguments_invalides")
    assert list(result["arguments"]) == ["quantite"]
    assert remote.cart == {}
    assert "pas pu traiter" in reply


def test_mistakes_go_back_to_the_model_as_named_errors(remote, model):
    unknown_product = call("ajouter_au_panier", sku="NOPE", quantite=1)
    model.will([call("ajouter_au_panier"), call("rembourser", montant=5), unknown_product])
    remote.say("Bonjour")

    assert [(result["statut"], result["code"]) for result in results(model)] == [
        ("erreur", code) for code in ("arguments_invalides", "outil_inconnu", "reference_inconnue")
    ]


def test_a_model_that_corrects_its_call_is_served_without_a_word_of_its_mistake(remote, model):
    model.will(*(call("ajouter_au_panier", sku="CASQ-01", quantite=quantity) for quantity in ("deux", 2.0)))

    assert "pas pu" not in remote.say("Deux casques Nova")
    assert remote.cart == {"CASQ-01": 2}


def test_an_exception_is_owned_up_to_and_its_words_stay_in_the_log(remote, model, shop, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("password=hunter2")

    monkeypatch.setattr(shop.store.orders, "under_way", fail)
    model.will([call("statut_livraison"), call("ajouter_au_panier", sku="CASQ-01", quantite=1)])

    reply = remote.say("Un Nova, et où est mon colis ?")

    assert "incident technique" in reply
    assert "J'ai ajouté" in reply
    assert results(model)[0]["code"] == "erreur_technique"
    assert "hunter2" not in reply + str(model.requests)
    assert "hunter2" in caplog.text


def test_parallel_calls_all_take_effect_each_under_its_own_id(open_adk, model):
    chat = open_adk(state={"panier": {"ACC-01": 1, "ACC-02": 1}})
    removals = [call("modifier_panier", sku=sku, quantite=0) for sku in ("ACC-01", "ACC-02")]
    calls = [*removals, *(call("ajouter_au_panier", sku="CASQ-01", quantite=quantity) for quantity in (1, 2, 3))]
    for index, part in enumerate(calls):
        part.function_call.id = f"call-{index}"
    model.will(calls)
    chat.say("Bonjour")

    answered = {
        result.id: result.response["code"] for event in chat.events for result in event.get_function_responses()
    }
    assert chat.session.state["panier"] == {"CASQ-01": 3}
    assert answered == {
        f"call-{index}": code for index, code in enumerate(["retire", "retire", "ajoute", "modifie", "limite_depassee"])
    }


def test_every_call_is_audited_without_the_customers_words(remote, model, shop):
    model.will(
        [call("chercher_produits", requete="secret"), call("secret", secret="secret"), call("confirmer_commande")],
        [call("ajouter_au_panier", sku="CASQ-01", quantite=q) for q in (2, "secret")],
        [call("escalader_vers_humain", motif="secret"), call("preparer_commande")],
    )
    remote.say("Mon secret")
    remote.say("Je confirme")

    log = shop.audit_file.read_text(encoding="utf-8") if shop.audit_file.exists() else ""
    entries = [json.loads(line) for line in log.splitlines()]
    assert len(entries) == 8
    assert {(entry["conversation"], entry["customer"]) for entry in entries} == {(remote.id, "C-001")}
    assert entries[-1]["numero_commande"] == remote.orders[0].number
    assert "secret" not in log


def test_a_flood_of_calls_is_cut_short(remote, model):
    model.will([call("voir_panier")] * 200)

    assert "trop de demandes" in remote.say("Bonjour")
    assert sum(result["statut"] == "ok" for result in results(model)) == 60


def test_a_model_that_loops_gets_six_calls_then_a_ticket(remote, model):
    model.will(*[call("voir_panier")] * 20)

    reply = remote.say("Bonjour")

    assert len(model.requests) == 6
    assert remote.tickets[0].number in reply


def test_the_engine_answers_when_the_model_fails(remote, model):
    model.will(ConnectionError())

    assert "89 €" in remote.say("Combien coûte le casque Nova ?")


def test_each_step_of_a_turn_sends_the_model_its_own_calls_back(remote, model):
    model.will(call("voir_panier"))
    remote.say("Bonjour")

    assert [content["role"] for content in model.requests[-1]["contents"]] == ["user", "model", "user"]


def test_a_button_needs_no_model(remote):
    remote.say("Celui-ci", gesture=Call("ajouter_au_panier", {"sku": "ENC-01", "quantite": 1}))

    assert (remote.cart, remote.last.model_calls) == ({"ENC-01": 1}, 0)
