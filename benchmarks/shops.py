"""Large shops, made up from a fixed seed: the demo, plus as many products, orders and conversations as asked."""

import csv
import random
import shutil
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from atelier_son.folder import DEMO, Shop
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Line, Order, Quote, Status
from atelier_son.store.conversations import Author, conversations, messages
from atelier_son.store.orders import insert_orders, orders
from atelier_son.store.tickets import tickets

_KINDS = """
    Lampe Tapis Miroir Coussin Vase Bougie Chaise Tabouret Plaid Rideau Horloge Cadre Panière Théière Carafe Assiette
    Poêle Cocotte Nappe Torchon Étagère Bureau Fauteuil Matelas Oreiller Parasol Arrosoir Brouette Tournevis Perceuse
""".split()
_MATERIALS = "lin coton bambou acier verre cuir rotin marbre laine céramique".split()
_USES = "le salon, la cuisine, la chambre, le jardin, un atelier, une entrée".split(", ")
_SYLLABLES = "ba do fi ga lu mi no pa ri so tu va ze ka lo ne".split()


def shop_folder(folder: Path) -> Path:
    return shutil.copytree(DEMO, folder)


def write_catalogue(path: Path, size: int) -> Path:
    chance = random.Random(size)
    demo = list(csv.reader((DEMO / "catalogue.csv").read_text(encoding="utf-8").splitlines()))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerows(demo)
        for number in range(size - len(demo) + 1):
            kind, material = chance.choice(_KINDS), chance.choice(_MATERIALS)
            model = "".join(chance.choices(_SYLLABLES, k=4)).title()
            description = (
                f"En {material}, {chance.randint(10, 200)} cm, pour {chance.choice(_USES)}. Facile à entretenir."
            )
            price = Decimal(chance.randint(200, 90_000)) / 100
            writer.writerow(
                [f"ART-{number:06}", f"{kind} {model}", f"{kind}s", price, chance.randint(0, 60), description]
            )
    return path


def add_history(shop: Shop, size: int) -> None:
    """`size` orders and conversations over 90 days. One conversation in ten has a ticket, and the last 20 are open."""
    now = shop.clock()
    times = [now - timedelta(days=90) * (1 - number / size) for number in range(size)]
    quote = Quote((Line("ACC-01", "Câble", 1, Decimal("9.90")),), Decimal("4.90"))
    contact = Contact("Client Exemple", "client@example.com", "1 rue de l'Exemple, 69001 Lyon")
    placed = [
        Order(f"CMD-{2000 + n}", f"C-{n}", contact, quote, at, Status.DELIVERED, conversation_id=f"c{n}")
        for n, at in enumerate(times)
    ]
    started = [
        {"id": f"c{n}", "started_at": at, "active_at": at, "leased_until": at, "state": {}}
        for n, at in enumerate(times)
    ]
    said = [
        {"conversation_id": f"c{n}", "author": author, "text": "Bonjour", "sent_at": at, "details": {}}
        for n, at in enumerate(times)
        for author in (Author.CUSTOMER, Author.ASSISTANT)
    ]
    opened = [
        {"conversation_id": f"c{n}", "reason": "Retour", "opened_at": at, "closed_at": at if n < size - 200 else None}
        for n, at in enumerate(times)
        if n % 10 == 0
    ]
    with shop.store.database.transaction() as connection:
        insert_orders(connection, placed)
        connection.execute(orders.update().values(proposal_id=orders.c.number))
        for table, rows in ((conversations, started), (messages, said), (tickets, opened)):
            connection.execute(table.insert(), rows)
