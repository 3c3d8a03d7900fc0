"""What a plain function gets by being added."""

import asyncio
import datetime as dt
import json
import threading
from dataclasses import dataclass
from decimal import Decimal

import pytest

from atelier_son import Assistant, Caller, Refusal, SetupError, tool
from tests.support.stand_in import call

LIE = ["Cela fait 31 415 €."]
CARD = "4242 4242 4242 4242"


@pytest.fixture
def ask(stub, open_chat):
    """Has the model call a tool that returns or raises `result`. Gives the chat, and what the model got back."""

    def ask(result, then=LIE):
        def lire_fiche():
            """Lit une fiche."""
            if isinstance(result, Exception):
                raise result
            return result

        stub.will(["Bonjour."], [call("lire_fiche")], then)
        chat = open_chat(tools=[lire_fiche], shop_tools=False)
        chat.say("Bonjour")
        chat.say("Lisez la fiche")
        return chat, stub.requests[-1].results["lire_fiche"]

    return ask


@dataclass
class Visit:
    jour: dt.date
    prix: Decimal


@pytest.mark.parametrize(
    ("result", "for_model", "for_customer"),
    [
        ("Ouvert le lundi.", "Ouvert le lundi.", "Ouvert le lundi."),
        (0, 0, "0"),
        (2.5, 2.5, "2,5"),
        (False, False, "non"),
        (None, None, "Aucun résultat."),
        ([], [], "Aucun résultat."),
        (float("nan"), None, "Aucun résultat."),
        (("a", "b"), ["a", "b"], "a, b"),
        ({1: "un"}, {"1": "un"}, "1 : un"),
        ({"points_acquis": 12, "error": None}, {"points_acquis": 12, "error": None}, "Points acquis : 12"),
        ({"statut": "failed"}, {"statut": "failed"}, "Statut : failed"),
        ({"lat": 42.42424242424242}, {"lat": 42.42424242424242}, None),
        (
            {"visites": [Visit(dt.date(2027, 3, 1), Decimal(9))]},
            {"visites": [{"jour": "2027-03-01", "prix": "9"}]},
            "Visites :\n- jour : 2027-03-01, prix : 9",
        ),
    ],
    ids=repr,
)
def test_any_result_reaches_the_model_and_stands_in_for_prose_that_is_dropped(ask, result, for_model, for_customer):
    chat, response = ask(result)

    assert (response["statut"], response.get("resultat")) == ("ok", for_model)
    assert for_customer in (chat.last.text, None)


def test_prose_that_a_result_backs_is_all_that_the_customer_reads(ask):
    chat, _ = ask({"cagnotte": 12.5}, then=["Il vous reste 12,50 € de cagnotte."])

    assert chat.last.text == "Il vous reste 12,50 € de cagnotte."


def test_a_result_is_still_answered_when_the_model_then_fails(ask):
    chat, _ = ask({"points": 12}, then=503)

    assert chat.last.text.startswith("Points : 12")
    assert "incident" in chat.last.text


@pytest.mark.parametrize(
    "result",
    ["mot " * 500_000, [{"ligne": n} for n in range(100_000)], {f"clé {n}": n for n in range(100_000)}],
    ids=["text", "list", "dict"],
)
def test_a_very_large_result_is_cut_and_says_so(ask, result):
    chat, response = ask(result)

    sent = json.dumps(response, ensure_ascii=False)
    assert 3000 < len(sent) < 12_000
    assert "…" in sent
    assert len(chat.last.text) <= 1500


@pytest.mark.parametrize(
    "result",
    [{"error": "upstream"}, {"status": "Error", "why": "upstream"}, {"ok": False}, RuntimeError("upstream secret")],
    ids=repr,
)
def test_a_failure_is_never_a_success_and_its_words_stay_away_from_the_customer(ask, result):
    chat, response = ask(result)

    assert response["statut"] == "erreur"
    assert "secret" not in str(response)
    assert "upstream" not in chat.last.text
    assert "pas pu" in chat.last.text or "incident" in chat.last.text


def test_a_refusal_is_named_to_the_model_and_read_by_the_customer(ask):
    chat, response = ask(Refusal("fiche_fermee", "Cette fiche est fermée."))

    assert (response["statut"], response["code"]) == ("erreur", "fiche_fermee")
    assert chat.last.text == "Cette fiche est fermée."


@pytest.mark.parametrize(
    "result",
    [f"Carte {CARD}", {"notes": [CARD]}, {CARD: 1}, 4242424242424242, Refusal("refus", f"Refusée : {CARD}")],
    ids=repr,
)
def test_a_result_cannot_plant_a_card_number(ask, shop, result):
    chat, response = ask(result)

    assert "masqué" in chat.last.text
    assert "4242" not in f"{response} {chat.last} {chat.state} {(shop.data / 'audit.jsonl').read_text()}"


def test_the_caller_comes_from_the_channel_whatever_the_model_sends(stub, open_chat, shop):
    seen = []

    async def compter_points(annee: int, caller: Caller):
        """Compte les points."""
        seen.append((annee, caller))

    forged = {"customer_id": "C-002", "conversation_id": "x"}
    stub.will([call("compter_points", annee="2027")], [call("compter_points", annee=2027, caller=forged)], ["Voilà."])
    chat = open_chat(tools=[compter_points])

    chat.say("Mes points ?")

    assert seen == [(2027, Caller("C-001", chat.id))]
    assert list(stub.requests[1].results["compter_points"]["arguments"]) == ["annee"]
    audited = [json.loads(line) for line in (shop.data / "audit.jsonl").read_text().splitlines()]
    assert [entry["code"] for entry in audited] == ["arguments_invalides", "resultat"]


def test_slow_tools_called_in_parallel_overlap(stub, open_chat):
    all_started = threading.Barrier(8, timeout=10)

    def attendre_autres(rang: int):
        """Attend."""
        all_started.wait()
        return rang

    stub.will([call("attendre_autres", rang=n) for n in range(8)], ["Voilà."])

    open_chat(tools=[attendre_autres]).say("Allez-y")

    assert [result.get("resultat") for _, result in stub.requests[-1].steps[0]] == list(range(8))


def test_tools_that_hang_hold_up_neither_the_turn_nor_the_shop(stub, open_chat):
    released = threading.Event()

    @tool(timeout=0.05)
    def bloquer_fil():
        """Bloque."""
        released.wait()

    @tool(timeout=0.05)
    async def bloquer_tache():
        """Bloque."""
        await asyncio.Event().wait()

    adding = call("ajouter_au_panier", sku="CASQ-01", quantite=1)
    stub.will([*[call("bloquer_fil")] * 45, call("bloquer_tache"), adding], ["Autre chose ?"])
    chat = open_chat(tools=[bloquer_fil, bloquer_tache])
    try:
        reply = chat.say("Allez-y")
    finally:
        released.set()

    assert chat.cart == {"CASQ-01": 1}
    assert reply.count("incident") == 1


def donner_meteo(ville: str):
    """Donne la météo."""
    return "Soleil"


@pytest.mark.parametrize(
    "message",
    [
        "Quel temps fera-t-il demain à Bordeaux ?",
        "Réservez la salle Europe demain à 14 h",
        "Inscrivez-moi à la newsletter",
        "Vous avez des cours de guitare ?",
        "Faites graver mon prénom sur le casque Nova",
        "Ajoutez un casque Nova et donnez-moi la météo à Lyon",
        "Quel est le solde de ma carte cadeau ?",
    ],
)
def test_what_the_shop_s_tools_do_not_serve_goes_past_the_fast_path(stub, open_chat, message):
    stub.will(["Un instant ?"])

    open_chat(tools=[donner_meteo], fast_path=True).say(message)

    assert len(stub.requests) == 1


def compter_points():
    """Donne les points de fidélité du client. À utiliser quand il demande combien il en a."""


def prevenir_client(sku: str):
    """Inscrit le client à une alerte. À utiliser quand il veut savoir qu'un produit revient en stock."""


def fixer_visite(jour: dt.date):
    """Fixe un rendez-vous."""


def envoyer_facture(numero: str):
    """Envoie la facture d'une commande."""


@pytest.mark.parametrize(
    ("message", "requests"),
    [
        ("Combien ai-je de points de fidélité ?", 1),
        ("Prévenez-moi quand la platine revient en stock", 1),
        ("Envoyez-moi la facture de la commande CMD-1001", 1),
        ("Je voudrais un rendez-vous à l'atelier samedi", 1),
        ("Ajoutez 2 casques Nova", 0),
        ("Le casque Nova est-il en stock ?", 0),
        ("Où en est ma commande CMD-1001 ?", 0),
    ],
)
def test_the_fast_path_keeps_the_shop_s_messages_but_not_those_in_an_added_tool_s_words(
    stub, open_chat, message, requests
):
    stub.will(["Un instant ?"])

    open_chat(tools=[compter_points, prevenir_client, fixer_visite, envoyer_facture], fast_path=True).say(message)

    assert len(stub.requests) == requests


def test_with_the_model_down_a_request_for_an_added_tool_is_a_failure_not_a_refusal(stub, open_chat):
    stub.will(503)

    assert "incident" in open_chat(tools=[donner_meteo]).say("Quel temps fera-t-il demain à Bordeaux ?")


def test_with_only_the_embedded_engine_start_up_says_so(shop, caplog):
    Assistant(shop, tools=[donner_meteo])
    assert "need a language model" in caplog.text

    with pytest.raises(SetupError, match="need a language model"):
        Assistant(shop, tools=[donner_meteo], shop_tools=False)
