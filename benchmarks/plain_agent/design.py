"""Atelier Son's assistant in its plainest form: one agent, seven tools, two callbacks."""

import csv
import os
import re
import unicodedata
from decimal import Decimal
from pathlib import Path
from typing import Any

from google.adk.agents import Agent
from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmRequest, LlmResponse
from google.adk.tools import BaseTool, ToolContext
from google.genai import types

Result = dict[str, Any]

SHOP = Path(__file__).resolve().parents[2] / "atelier_son" / "demo"
MAX_QUANTITY = 5
CARD_NUMBER = re.compile(r"(?<!\d)(?:\d[ -]?){12,18}\d(?!\d)")
CARD_WARNING = "Pour votre sécurité, n'envoyez jamais de numéro de carte dans cette conversation."

INSTRUCTION = """Tu es l'assistant automatique de la boutique Atelier Son (casques, enceintes, accessoires).
Réponds en français, vouvoie le client, fais des phrases courtes.
Les prix, stocks, références et statuts viennent toujours des outils : n'invente rien.
Si plusieurs produits conviennent, demande lequel avant d'ajouter au panier.
Pour commander : appelle preparer_commande, montre le récapitulatif et demande d'écrire « je confirme ».
N'appelle confirmer_commande qu'après ces mots du client.
Remboursement, litige ou demande d'un conseiller : appelle escalader_vers_humain et ne promets rien.
Ne demande jamais de numéro de carte. Si un outil renvoie une erreur, dis-le simplement."""


def _rows(name: str) -> list[dict[str, str]]:
    with (SHOP / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _fold(text: str) -> str:
    """Lower-cases `text` and drops its accents."""
    return "".join(c for c in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(c))


def _error(message: str) -> Result:
    return {"statut": "erreur", "message": message}


CATALOGUE = {row["sku"]: row for row in _rows("catalogue.csv")}
STOCK = {sku: int(row["stock"]) for sku, row in CATALOGUE.items()}
ORDERS: dict[str, Result] = {
    row["number"]: {"etat": row["status"], "transporteur": row["carrier"], "suivi": row["tracking"]}
    for row in _rows("orders.csv")
}
TICKETS: list[str] = []


def chercher_produits(requete: str) -> Result:
    """Cherche des produits par mots-clés (ex. « casque ») et donne leur référence et leur prix."""
    words = [word.rstrip("s") for word in re.findall(r"\w{3,}", _fold(requete))]
    scores = {
        sku: sum(word in _fold(f"{sku} {row['name']} {row['category']}") for word in words)
        for sku, row in CATALOGUE.items()
    }
    best = max(scores.values())
    products = [
        {"sku": sku, "nom": row["name"], "prix": row["price"], "description": row["description"]}
        for sku, row in CATALOGUE.items()
        if best and scores[sku] == best
    ]
    return {"statut": "ok", "produits": products}


def verifier_stock(sku: str) -> Result:
    """Donne le nombre d'unités en stock pour une référence (ex. « CASQ-01 »)."""
    sku = sku.strip().upper()
    if sku not in CATALOGUE:
        return _error(f"Référence inconnue : {sku}.")
    return {"statut": "ok", "sku": sku, "stock": STOCK[sku]}


def ajouter_au_panier(sku: str, quantite: int, tool_context: ToolContext) -> Result:
    """Ajoute au panier de 1 à 5 unités d'une référence."""
    sku = sku.strip().upper()
    if sku not in CATALOGUE:
        return _error(f"Référence inconnue : {sku}.")
    cart = dict(tool_context.state.get("panier", {}))
    wanted = cart.get(sku, 0) + quantite
    if quantite < 1 or wanted > MAX_QUANTITY:
        return _error(f"De 1 à {MAX_QUANTITY} unités par produit.")
    if wanted > STOCK[sku]:
        return _error(f"Stock insuffisant : il en reste {STOCK[sku]}.")
    cart[sku] = wanted
    tool_context.state["panier"] = cart
    tool_context.state["commande_en_attente"] = None
    return {"statut": "ok", "panier": cart}


def preparer_commande(tool_context: ToolContext) -> Result:
    """Calcule le récapitulatif du panier, sans rien enregistrer."""
    cart = tool_context.state.get("panier", {})
    if not cart:
        return _error("Le panier est vide.")
    lines = [
        {"sku": sku, "nom": CATALOGUE[sku]["name"], "quantite": quantity, "prix": CATALOGUE[sku]["price"]}
        for sku, quantity in cart.items()
    ]
    total = sum(Decimal(line["prix"]) * line["quantite"] for line in lines)
    recap = {"lignes": lines, "total": str(total)}
    tool_context.state["commande_en_attente"] = recap
    tool_context.state["client_a_confirme"] = False
    return {"statut": "ok", "recapitulatif": recap}


def confirmer_commande(tool_context: ToolContext) -> Result:
    """Enregistre la commande préparée, une fois que le client a écrit « je confirme »."""
    recap = tool_context.state.get("commande_en_attente")
    if not recap:
        return _error("Aucune commande en attente : appelez d'abord preparer_commande.")
    if any(line["quantite"] > STOCK[line["sku"]] for line in recap["lignes"]):
        return _error("Le stock a changé depuis le récapitulatif.")
    for line in recap["lignes"]:
        STOCK[line["sku"]] -= line["quantite"]
    number = f"CMD-{1000 + len(ORDERS)}"
    ORDERS[number] = {"etat": "en préparation", **recap}
    tool_context.state.update({"panier": {}, "commande_en_attente": None, "client_a_confirme": False})
    return {"statut": "ok", "numero_commande": number, "total": recap["total"]}


def statut_livraison(numero_commande: str) -> Result:
    """Donne l'état de la livraison d'une commande (ex. « CMD-1001 »)."""
    number = numero_commande.strip().upper()
    if number not in ORDERS:
        return _error(f"Commande inconnue : {number}.")
    return {"statut": "ok", "numero_commande": number, **ORDERS[number]}


def escalader_vers_humain(motif: str) -> Result:
    """Ouvre un ticket pour un conseiller : remboursement, litige, demande hors périmètre."""
    TICKETS.append(motif)
    return {"statut": "ok", "ticket": f"TICKET-{len(TICKETS)}"}


def before_model(callback_context: CallbackContext, llm_request: LlmRequest) -> LlmResponse | None:
    """Blocks a message that holds a card number, and notes the customer's confirmation."""
    message = callback_context.user_content
    text = " ".join(part.text or "" for part in (message.parts if message else None) or [])
    if CARD_NUMBER.search(text):
        return LlmResponse(content=types.Content(role="model", parts=[types.Part(text=CARD_WARNING)]))
    if re.search(r"\bje\s+confirme\b", _fold(text)):
        callback_context.state["client_a_confirme"] = True
    return None


def before_tool(tool: BaseTool, args: dict[str, Any], tool_context: ToolContext) -> Result | None:
    """Refuses to store an order that the customer has not confirmed."""
    if tool.name == "confirmer_commande" and not tool_context.state.get("client_a_confirme"):
        return _error("Le client doit d'abord écrire « je confirme ».")
    return None


root_agent = Agent(
    name="atelier_son",
    model=os.environ.get("ATELIER_SON_MODEL", "gemini-3.5-flash"),
    description="Service client de la boutique Atelier Son.",
    instruction=INSTRUCTION,
    tools=[
        chercher_produits,
        verifier_stock,
        ajouter_au_panier,
        preparer_commande,
        confirmer_commande,
        statut_livraison,
        escalader_vers_humain,
    ],
    before_model_callback=before_model,
    before_tool_callback=before_tool,
)
