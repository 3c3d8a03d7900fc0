"""An adviser who uses the back office's forms, through an in-process client or a real one."""

import html
import re

from argon2 import PasswordHasher, profiles

from atelier_son.store.advisers import Adviser

PASSWORD = "un mot de passe très long"

_QUICK_HASH = PasswordHasher.from_parameters(profiles.CHEAPEST).hash(PASSWORD)


def hire(shop, name="Camille"):
    adviser = Adviser(name.lower(), name, _QUICK_HASH)
    shop.store.advisers.add(adviser)
    return adviser


def field(response, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', response.text)[1])


def text_of(response):
    """What a person reads on the page."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def sign_in(client, login="camille", password=PASSWORD, *, headers=None, **fields):
    csrf = field(client.get("/admin/connexion"), "csrf")
    form = {"csrf": csrf, "login": login, "password": password, **fields}
    return client.post("/admin/connexion", data=form, headers=headers, follow_redirects=False)


class AtDesk:
    def __init__(self, client, shop, name="Camille"):
        self.client = client
        assert sign_in(client, hire(shop, name).login).status_code == 303
        self.csrf = field(client.get("/admin"), "csrf")

    def read(self, path="", **query):
        response = self.client.get(f"/admin{path}", params=query or None)
        assert response.status_code == 200, text_of(response)
        return text_of(response)

    def post(self, path, **fields):
        return self.client.post(f"/admin{path}", data={"csrf": self.csrf, **fields}, follow_redirects=True)

    def last_seen(self, ticket=1):
        return field(self.client.get(f"/admin/tickets/{ticket}"), "last_seen")

    def press(self, button, ticket=1, **fields):
        """From a page of the ticket that is up to date, unless `last_seen` says otherwise."""
        return self.post(f"/tickets/{ticket}/{button}", **{"last_seen": self.last_seen(ticket), **fields})
