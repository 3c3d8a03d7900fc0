"""A salesperson's concierge, in a terminal: `python examples/concierge.py`.

It needs a language model (docs/models.md). `concierge_services.py` has the settings for clients and for e-mail.
"""

import sys
from decimal import Decimal
from typing import Annotated, Any, Literal

import concierge_services as services
from pydantic import Field

from atelier_son import Assistant, Refusal, SetupError, chat_in_terminal, tool

Line = Annotated[str, Field(pattern=r"^[^\r\n]{2,200}$")]
City = Annotated[Line, Field(description="Le nom de la ville, sans le pays.")]
Unit = Annotated[Literal["celsius", "fahrenheit"], Field(description="L'unité des températures.")]
Name = Annotated[Line, Field(description="Tout ou partie du nom, puis la ville s'il le faut : Garage Martin Lyon.")]
Sum = Annotated[str, Field(max_length=200, description="Nombres à point décimal, + - * / et ( ) : 12400 * 8 / 100.")]
Address = Annotated[str, Field(pattern=r"^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+$", description="Une seule adresse.")]
Subject = Annotated[Line, Field(description="L'objet, en une ligne.")]
Body = Annotated[str, Field(description="Le message entier.")]


@tool
def obtenir_meteo(ville: City, unite: Unit = "celsius") -> Refusal | dict[str, Any]:
    """Donne les températures et la pluie d'aujourd'hui et de demain. À utiliser pour toute question de météo."""
    try:
        forecast = services.forecast(ville, unite)
    except OSError:
        return Refusal("meteo_indisponible", "Le service météo ne répond pas pour le moment.")
    return forecast or Refusal("ville_inconnue", "Le service météo ne connaît pas cette ville.")


@tool
def chercher_client(nom_client: Name) -> Refusal | dict[str, Any]:
    """Donne la fiche d'un client : ville, solde, notes. À utiliser pour toute question sur un client."""
    clients = services.find_clients(nom_client)
    if len(clients) > 1:
        names = ", ".join(f"{client['nom']} ({client['ville']})" for client in clients)
        return Refusal("plusieurs_clients", f"Plusieurs clients correspondent : {names}.")
    return clients[0] if clients else Refusal("client_inconnu", "Aucun client ne porte ce nom.")


@tool
def calculatrice(expression: Sum) -> Refusal | dict[str, Any]:
    """Fait un calcul exact. À utiliser pour tout calcul, même simple : une remise, un total."""
    try:
        exact = services.calculate(expression.strip())
    except (SyntaxError, ValueError, ZeroDivisionError):
        return Refusal("calcul_impossible", "Je ne peux pas faire ce calcul.")
    written = Decimal(exact.numerator) / exact.denominator
    return {"calcul": expression, "valeur" if written == exact else "valeur_approchee": written}


def preview(destinataire: str, objet: str, texte: str) -> str:
    return f"Envoyer cet e-mail à {destinataire} :\nObjet : {objet}\n{texte}"


@tool(consent=preview)
def envoyer_email(destinataire: Address, objet: Subject, texte: Body) -> str:
    """Envoie un e-mail. À utiliser quand l'utilisateur le demande lui-même, une fois réuni ce qu'il faut y écrire."""
    services.send_mail(destinataire, objet, texte)
    return f"L'e-mail est parti à {destinataire}."


def assistant() -> Assistant:
    tools = [obtenir_meteo, chercher_client, calculatrice, *([envoyer_email] if services.mail_is_on() else [])]
    return Assistant(tools=tools, shop_tools=False, instruction="Tu aides un commercial à préparer ses rendez-vous.")


if __name__ == "__main__":
    try:
        chat_in_terminal(assistant(), show_tools=True)
    except SetupError as error:
        sys.exit(str(error))
