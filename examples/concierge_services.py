"""What the tools of `concierge.py` call. It knows nothing of the assistant.

`CLIENTS_DATABASE` is a SQLite file to read in place of `clients.sql`.
E-mail is off until `CONCIERGE_SMTP` (the host:port of a relay that needs no login) and `CONCIERGE_SENDER` are set.
"""

import ast
import json
import operator
import os
import smtplib
import sqlite3
import unicodedata
from contextlib import closing
from email.message import EmailMessage
from fractions import Fraction
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import urlopen

GEOCODING_URL = os.environ.get("GEOCODING_URL", "https://geocoding-api.open-meteo.com/v1/search")
FORECAST_URL = os.environ.get("FORECAST_URL", "https://api.open-meteo.com/v1/forecast")
DAILY = {"temperature_2m_min": "minimum", "temperature_2m_max": "maximum", "precipitation_sum": "pluie_mm"}
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def forecast(city: str, unit: str) -> dict[str, Any] | None:
    if not (places := get(GEOCODING_URL, name=city, count=1, language="fr").get("results")):
        return None
    where = {"latitude": places[0]["latitude"], "longitude": places[0]["longitude"], "timezone": "auto"}
    daily = get(FORECAST_URL, **where, daily=",".join(DAILY), temperature_unit=unit, forecast_days=2)["daily"]
    today, tomorrow = ({name: daily[key][day] for key, name in DAILY.items()} for day in (0, 1))
    return {"ville": places[0]["name"], "unite": unit, "aujourd'hui": today, "demain": tomorrow}


def get(url: str, **query: Any) -> Any:
    with urlopen(f"{url}?{urlencode(query)}", timeout=5) as response:
        return json.load(response)


def find_clients(name: str) -> list[dict[str, Any]]:
    with closing(open_clients()) as db:
        db.row_factory = sqlite3.Row
        db.create_function("fold", 1, fold)
        query = "SELECT * FROM clients WHERE instr(fold(nom || ' ' || ville), fold(?)) LIMIT 5"
        return [dict(row) for row in db.execute(query, [name])]


def open_clients() -> sqlite3.Connection:
    if path := os.environ.get("CLIENTS_DATABASE"):
        return sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)
    db = sqlite3.connect(":memory:")
    db.executescript(Path(__file__).with_name("clients.sql").read_text(encoding="utf-8"))
    return db


def fold(text: str | None) -> str:
    """Without case or accents."""
    return "".join(c for c in unicodedata.normalize("NFD", text or "") if not unicodedata.combining(c)).casefold()


def calculate(source: str, node: ast.expr | None = None) -> Fraction:
    match node := node or ast.parse(source, mode="eval").body:
        case ast.Constant() if (digits := ast.get_source_segment(source, node) or "").replace(".", "").isdigit():
            return Fraction(digits)  # 0.1 is a tenth, which no float is.
        case ast.UnaryOp(ast.USub(), operand):
            return -calculate(source, operand)
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return Fraction(OPERATORS[type(sign)](calculate(source, left), calculate(source, right)))
    raise ValueError(source)


def mail_is_on() -> bool:
    return bool(os.environ.get("CONCIERGE_SMTP") and os.environ.get("CONCIERGE_SENDER"))


def send_mail(recipient: str, subject: str, text: str) -> None:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = os.environ["CONCIERGE_SENDER"], recipient, subject
    message.set_content(text)
    with smtplib.SMTP(os.environ["CONCIERGE_SMTP"], timeout=10) as server:
        server.send_message(message)
