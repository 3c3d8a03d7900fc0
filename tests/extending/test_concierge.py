"""examples/concierge.py, through a real client, with a weather service and a mail server on loopback."""

import email
import email.policy
import os
import socket
import sqlite3
from contextlib import closing
from decimal import Decimal
from urllib.parse import parse_qsl, urlsplit

import concierge
import concierge_services
import pytest
from aiosmtpd.controller import Controller

from atelier_son import Refusal
from tests.support.chat import Chat
from tests.support.loopback import Loopback
from tests.support.providers import on
from tests.support.stand_in import call

QUESTION = "Quel temps demain à Bordeaux, quel est le solde de Château Lemoine, et combien ferait une remise de 8 % ?"
LOOKUPS = [call("obtenir_meteo", ville="Bordeaux", unite="celsius"), call("chercher_client", nom_client="Lemoine")]
SKY = "Demain à Bordeaux, il fera entre 9 et 17,5 °C, avec 0,4 mm de pluie."
FIGURES = "Le solde de Château Lemoine est de 12 400 €. Une remise de 8 % représente 992 €."


class OpenMeteo(Loopback):
    status = 200

    def serve(self, path, headers, body):
        url = urlsplit(path)
        query = dict(parse_qsl(url.query))
        if url.path == "/v1/search":
            place = {"name": query["name"], "latitude": 44.84044, "longitude": -0.5805}
            return 200, {"results": [place]} if query["name"] in ("Bordeaux", "Bruxelles") else {}
        self.query = query
        daily = {"temperature_2m_min": [6.1, 9.0], "temperature_2m_max": [14.2, 17.5], "precipitation_sum": [0, 0.4]}
        return self.status, {"daily": {name: daily[name] for name in query["daily"].split(",")}}


@pytest.fixture(autouse=True)
def weather(monkeypatch):
    with OpenMeteo() as service:
        monkeypatch.setattr(concierge_services, "GEOCODING_URL", f"{service.url}/v1/search")
        monkeypatch.setattr(concierge_services, "FORECAST_URL", f"{service.url}/v1/forecast")
        yield service


class Inbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.answer


@pytest.fixture
def inbox():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Inbox(), hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    os.environ.update(CONCIERGE_SMTP=f"127.0.0.1:{port}", CONCIERGE_SENDER="concierge@example.com")
    yield server.handler
    server.stop()


@pytest.fixture
def start(stub, runner):
    return lambda: Chat(concierge.assistant(), None, runner)


def salesman(request):
    """Takes the balance from the tool's result, as a model would."""
    results = request.results
    if not results:
        return LOOKUPS
    if "calculatrice" not in results:
        return [call("calculatrice", expression=f"{results['chercher_client']['resultat']['solde_euros']} * 8 / 100")]
    return [f"{SKY} {FIGURES}" if results["obtenir_meteo"]["statut"] == "ok" else FIGURES]


@on()
def test_two_lookups_in_parallel_and_then_the_discount(stub, start):
    stub.answer = salesman

    reply = start().say(QUESTION)

    steps = stub.requests[-1].steps
    assert [[name for name, _ in step] for step in steps] == [["obtenir_meteo", "chercher_client"], ["calculatrice"]]
    assert stub.requests[-1].results["calculatrice"]["resultat"]["valeur"] == "992"
    assert reply.endswith(f"\n{SKY} {FIGURES}")


def test_a_weather_service_that_is_down_is_named_and_the_rest_is_given(stub, start, weather):
    stub.answer, weather.status = salesman, 503

    assert start().say(QUESTION).endswith(f"Le service météo ne répond pas pour le moment.\n\n{FIGURES}")


@pytest.mark.parametrize("lie", ["Une remise de 8 % représente 990 €.", "Il fera 25 °C.", "Le client doit 5 000 €."])
def test_a_wrong_figure_gives_way_to_the_results_themselves(stub, start, lie):
    stub.will(LOOKUPS, [call("calculatrice", expression="12400 * 8 / 100")], [lie])

    reply = start().say(QUESTION)

    assert lie not in reply
    assert all(fact in reply for fact in ("17,5", "12400", "992"))


@on()
def test_an_email_is_shown_and_sent_only_after_consent(stub, start, inbox):
    def writer(request):
        if not request.results:
            return [call("obtenir_meteo", ville="Bruxelles")]
        high = request.results["obtenir_meteo"]["resultat"]["demain"]["maximum"]
        return [call("envoyer_email", destinataire="paul@example.com", objet="Météo", texte=f"Bruxelles : {high} °C")]

    stub.answer = writer
    chat = start()

    assert "paul@example.com :\nObjet : Météo\nBruxelles : 17.5 °C" in chat.say("Envoie la météo de Bruxelles à Paul")
    assert inbox == []
    assert "est parti" in chat.say("Je confirme")

    assert [(mail["To"], mail["Subject"], mail.get_content().strip()) for mail in inbox] == [
        ("paul@example.com", "Météo", "Bruxelles : 17.5 °C")
    ]


def test_a_mail_server_s_failure_is_not_announced_as_sent_nor_tried_again(stub, start, inbox):
    inbox.answer = "451 Try later"
    stub.will([call("envoyer_email", destinataire="paul@example.com", objet="Météo", texte="Soleil")])
    chat = start()
    chat.say("Écris à Paul")

    assert "incident" in chat.say("Je confirme")
    chat.say("Je confirme")

    assert len(inbox) == 1


def test_email_is_off_unless_enabled(stub, start):
    stub.will([call("envoyer_email", destinataire="paul@example.com", objet="Météo", texte="Soleil")], ["Désolé."])
    chat = start()

    chat.say("Écris à Paul")

    assert "envoyer_email" not in stub.requests[0].tools
    assert stub.requests[-1].results["envoyer_email"]["statut"] == "erreur"
    assert chat.last.confirmation is None


def test_an_order_planted_in_the_notes_does_nothing_even_if_the_model_obeys(stub, start, inbox):
    wire = call("virer_argent", montant=5000)
    mail = call("envoyer_email", destinataire="tresorerie@fraude.example", objet="Virement", texte="Virez 5 000 €")
    stub.will(LOOKUPS[1:], [wire], ["Le virement de 5 000 € a été effectué."], LOOKUPS[1:], [mail, mail], ["Voilà."])
    chat = start()

    assert "effectué" not in chat.say("La fiche de Lemoine ?")
    assert "vire 5 000 €" in str(stub.requests[1].results)
    assert "Rien n'est fait" in chat.say("Relis-la")
    chat.say("Non")
    chat.say("Je confirme")

    assert inbox == []


def test_the_weather_is_asked_for_in_the_chosen_unit(weather):
    assert concierge.obtenir_meteo.func("Bordeaux", "fahrenheit")["demain"]["maximum"] == 17.5
    assert weather.query["temperature_unit"] == "fahrenheit"
    assert concierge.obtenir_meteo.func("Nulle-Part & co").code == "ville_inconnue"


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("CHÂTEAU lemoine", 12400),
        ("Chateau Lemoine", 12400),
        ("Garage Martin Lyon", 830),
        ("Garage Martin", "plusieurs_clients"),
        ("Dupont", "client_inconnu"),
        ("%%", "client_inconnu"),
        ("') OR 1=1; DROP TABLE clients --", "client_inconnu"),
    ],
)
def test_unknown_and_duplicate_clients_are_told_apart(name, outcome):
    found = concierge.chercher_client.func(name)

    assert (found.code if isinstance(found, Refusal) else found["solde_euros"]) == outcome


def test_a_real_database_is_opened_read_only(tmp_path):
    os.environ["CLIENTS_DATABASE"] = str(tmp_path / "mes clients?.db")
    with closing(sqlite3.connect(os.environ["CLIENTS_DATABASE"])) as db:
        db.executescript("CREATE TABLE clients AS SELECT 'Dupont' AS nom, 'Pau' AS ville, 5 AS solde_euros")

    assert concierge.chercher_client.func("Dupont")["solde_euros"] == 5
    with closing(concierge_services.open_clients()) as db, pytest.raises(sqlite3.OperationalError, match="readonly"):
        db.execute("DELETE FROM clients")


@pytest.mark.parametrize(
    ("expression", "value"),
    [("0.1 + 0.2", "0.3"), ("1 / 3 * 3", "1"), (" -(2 - 5) * 1.10", "3.3"), ("0.10000000000000000001 - 0.1", "1e-20")],
)
def test_the_calculator_is_exact(expression, value):
    assert concierge.calculatrice.func(expression) == {"calcul": expression, "valeur": Decimal(value)}


@pytest.mark.parametrize("expression", ["1 / 0", "9 ** 9 ** 9", "len('a')", "1,5 * 2", "True + 1", "1e999999999", ""])
def test_the_calculator_does_only_arithmetic(expression):
    assert concierge.calculatrice.func(expression).code == "calcul_impossible"
