"""What the tests of e-mail, payment, withdrawal and privacy share."""

import re

from atelier_son.services import Services
from atelier_son.shop.contact import Contact
from atelier_son.turn import Call
from tests.support.serving import SECRET

CUSTOMER = "demo@example.com"
GUEST = Contact("Léa Vasseur", "lea.vasseur@example.org", "12 rue des Glycines, 44000 Nantes")
PUBLIC_URL = "https://assistant.example.com"


def equip(shop, **settings):
    shop.services = Services.read(**{"public_url": PUBLIC_URL, "secret": SECRET, **settings})


def later(shop, delay):
    now = shop.clock()
    shop.clock = lambda: now + delay


def order(chat, contact=None, sku="CASQ-01", quantity=2):
    """Orders by the chat's buttons, and returns the order. The confirmation is `chat.last`."""
    chat.say("Ajouter", gesture=Call("ajouter_au_panier", {"sku": sku, "quantite": quantity}))
    chat.say("Je veux commander", gesture=Call("preparer_commande"))
    if contact:
        chat.say(f"{contact.name}, {contact.email}, {contact.address}", gesture=contact)
    chat.say("Je confirme")
    return chat.orders[-1]


def stock(shop, sku="CASQ-01"):
    return shop.store.products.get([sku])[sku].stock


def link_in(text, page):
    return re.search(rf"https?://[^/\s]+/{page}\S*", text)[0]
