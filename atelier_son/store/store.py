"""The shop's database, by subject."""

from atelier_son.store.attempts import Attempts
from atelier_son.store.conversations import Conversations
from atelier_son.store.customers import Customers
from atelier_son.store.database import Database
from atelier_son.store.orders import Orders
from atelier_son.store.products import Products
from atelier_son.store.proposals import Proposals
from atelier_son.store.tickets import Tickets


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.attempts = Attempts(database)
        self.conversations = Conversations(database)
        self.customers = Customers(database)
        self.orders = Orders(database)
        self.products = Products(database)
        self.proposals = Proposals(database)
        self.tickets = Tickets(database)
