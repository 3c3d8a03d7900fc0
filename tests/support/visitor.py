"""A customer who talks to the HTTP API, through an in-process client or a real one."""

from uuid import uuid4

from tests.support.serving import identity


class Visitor:
    def __init__(self, client, customer="C-001", **claims):
        opened = client.post("/api/conversations", json={"identity": identity(customer, **claims)} if customer else {})
        assert opened.status_code == 200, opened.text
        self.client, self.id, self.token = client, opened.json()["id"], opened.json()["token"]
        self.path = f"/api/conversations/{self.id}/messages"
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def post(self, **body):
        return self.client.post(self.path, headers=self.headers, json={"message_id": str(uuid4()), **body})

    def say(self, text, **body):
        return _accepted(self.post(text=text, **body))

    def do(self, action, **fields):
        return _accepted(self.post(action={"type": action, **fields}))

    def read(self, **query):
        return _accepted(self.client.get(self.path, headers=self.headers, params=query))

    def reach_recap(self, sku="CASQ-01"):
        self.do("add", sku=sku)
        return block(self.do("checkout"), "recap")


def block(answer, kind):
    """The one block of that kind."""
    [found] = [block for block in answer["blocks"] if block["type"] == kind]
    return found


def _accepted(response):
    assert response.status_code == 200, response.text
    return response.json()
