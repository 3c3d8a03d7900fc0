"""A customer's side of a conversation, and what it left in the store."""

import sqlalchemy as sa

from atelier_son.store.orders import orders


class Chat:
    def __init__(self, assistant, customer, runner):
        self.assistant = assistant
        self.store = assistant.shop.store
        self.id = assistant.start(customer)
        self._runner = runner

    def say(self, text, **options):
        """Returns the reply's text. The whole reply is `last`."""
        self.last = self._runner.run(self.assistant.say(self.id, text, **options))
        return self.last.text

    @property
    def state(self):
        return self.store.conversations.get(self.id).state

    @property
    def cart(self):
        return self.state["panier"]

    @property
    def orders(self):
        return self.store.orders.select(sa.select(orders).filter_by(conversation_id=self.id).order_by("serial"))

    @property
    def tickets(self):
        return self.store.tickets.of_conversation(self.id)
