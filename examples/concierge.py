"""A salesperson's concierge, in a terminal: `python examples/concierge.py`.

It needs a language model (docs/models.md). `CLIENTS_DATABASE` is a SQLite file to read in place of `clients.sql`.
E-mail is off until `CONCIERGE_SMTP` (the host:port of a relay that needs no login) and `CONCIERGE_SENDER` are set.
"""

import ast
import json
import operator
import os
import smtplib
import sqlite3
import sys
import unicodedata
from contextlib import closing
from decimal import Decimal
from email.message import EmailMessage
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlencode
from urllib.request import urlopen

from pydantic import Field

from atelier_son import Assistant, Refusal, SetupError, chat_in_terminal, tool

GEOCODING_URL = os.environ.get("GEOCODING_URL", "https://geocoding-api.open-meteo.com/v1/search")
FORECAST_URL = os.environ.get("FORECAST_URL", "https://api.open-meteo.com/v1/forecast")
DAILY = {"temperature_2m_min": "minimum", "temperature_2m_max": "maximum", "precipitation_sum": "pluie_mm"}
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}

Line = Annotated[str, Field(pattern=r"^[^\r\n]{2,200}$")]
Address = Annotated[str, Field(pattern=r"^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+$")]


def get(url: str, **query: Any) -> Any:
    with urlopen(f"{url}?{urlencode(query)}", timeout=5) as response:
        return json.load(response)


@tool
def obtenir_meteo(ville: Line, unite: Literal["celsius", "fahrenheit"] = "celsius") -> Refusal | dict[str, Any]:
    """Donne les températures et la pluie d'aujourd'hui et de demain. À utiliser pour toute question de météo.

    Args:
        ville: Le nom de la ville, sans le pays.
        unite: L'unité des températures.
    """
    try:
        if not (places := get(GEOCODING_URL, name=ville, count=1, language="fr").get("results")):
            return Refusal("ville_inconnue", "Le service météo ne connaît pas cette ville.")
        where = {"latitude": places[0]["latitude"], "longitude": places[0]["longitude"], "timezone": "auto"}
        daily = get(FORECAST_URL, **where, daily=",".join(DAILY), temperature_unit=unite, forecast_days=2)["daily"]
    except OSError:
        return Refusal("meteo_indisponible", "Le service météo ne répond pas pour le moment.")
    today, tomorrow = ({name: daily[key][day] for key, name in DAILY.items()} for day in (0, 1))
    return {"ville": places[0]["name"], "unite": unite, "aujourd'hui": today, "demain": tomorrow}


def fold(text: str | None) -> str:
    """Without case or accents."""
    return "".join(c for c in unicodedata.normalize("NFD", text or "") if not unicodedata.combining(c)).casefold()


def open_clients() -> sqlite3.Connection:
    if path := os.environ.get("CLIENTS_DATABASE"):
        return sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)
    db = sqlite3.connect(":memory:")
    db.executescript(Path(__file__).with_name("clients.sql").read_text(encoding="utf-8"))
    return db


@tool
def chercher_client(nom_client: Line) -> Refusal | dict[str, Any]:
    """Donne la fiche d'un client : ville, solde, notes. À utiliser pour toute question sur un client.

    Args:
        nom_client: Tout ou partie de son nom, suivi de sa ville s'il a des homonymes : Garage Martin Lyon.
    """
    with closing(open_clients()) as db:
        db.row_factory = sqlite3.Row
        db.create_function("fold", 1, fold)
        query = "SELECT * FROM clients WHERE instr(fold(nom || ' ' || ville), fold(?)) LIMIT 5"
        rows = db.execute(query, [nom_client]).fetchall()
    if len(rows) > 1:
        names = ", ".join(f"{row['nom']} ({row['ville']})" for row in rows)
        return Refusal("plusieurs_clients", f"Plusieurs clients correspondent : {names}.")
    return dict(rows[0]) if rows else Refusal("client_inconnu", "Aucun client ne porte ce nom.")


def evaluate(node: ast.expr, source: str) -> Fraction:
    match node:
        case ast.Constant() if (digits := ast.get_source_segment(source, node) or "").replace(".", "").isdigit():
            return Fraction(digits)  # 0.1 is a tenth, which no float is.
        case ast.UnaryOp(ast.USub(), operand):
            return -evaluate(operand, source)
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return Fraction(OPERATORS[type(sign)](evaluate(left, source), evaluate(right, source)))
    raise ValueError(node)


@tool
def calculatrice(expression: Annotated[str, Field(max_length=200)]) -> Refusal | dict[str, Any]:
    """Fait un calcul exact. À utiliser pour tout calcul, même simple : une remise, un total.

    Args:
        expression: Des nombres à point décimal, + - * / et des parenthèses : 12400 * 8 / 100.
    """
    try:
        exact = evaluate(ast.parse(expression.strip(), mode="eval").body, expression.strip())
    except (SyntaxError, ValueError, ZeroDivisionError):
        return Refusal("calcul_impossible", "Je ne peux pas faire ce calcul.")
    written = Decimal(exact.numerator) / exact.denominator
    return {"calcul": expression, "valeur" if written == exact else "valeur_approchee": written}


def preview(destinataire: str, objet: str, texte: str) -> str:
    return f"Envoyer cet e-mail à {destinataire} :\nObjet : {objet}\n{texte}"


@tool(consent=preview)
def envoyer_email(destinataire: Address, objet: Line, texte: str) -> str:
    """Envoie un e-mail. À utiliser quand l'utilisateur le demande lui-même, une fois réuni ce qu'il faut y écrire.

    Args:
        destinataire: Une seule adresse.
        objet: L'objet, en une ligne.
        texte: Le message entier.
    """
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = os.environ["CONCIERGE_SENDER"], destinataire, objet
    message.set_content(texte)
    with smtplib.SMTP(os.environ["CONCIERGE_SMTP"], timeout=10) as server:
        server.send_message(message)
    return f"L'e-mail est parti à {destinataire}."


def assistant() -> Assistant:
    mail = [envoyer_email] if os.environ.get("CONCIERGE_SMTP") and os.environ.get("CONCIERGE_SENDER") else []
    tools = [obtenir_meteo, chercher_client, calculatrice, *mail]
    return Assistant(tools=tools, shop_tools=False, instruction="Tu aides un commercial à préparer ses rendez-vous.")


if __name__ == "__main__":
    try:
        chat_in_terminal(assistant(), show_tools=True)
    except SetupError as error:
        sys.exit(str(error))
