"""The shop's database, by subject."""

from atelier_son.store.advisers import Advisers
from atelier_son.store.attempts import Attempts
from atelier_son.store.checkouts import Checkouts
from atelier_son.store.conversations import Conversations
from atelier_son.store.customers import Customers
from atelier_son.store.database import Database
from atelier_son.store.fulfilment import Fulfilment
from atelier_son.store.inbox import Inbox
from atelier_son.store.order_book import OrderBook
from atelier_son.store.orders import Orders
from atelier_son.store.outbox import Outbox
from atelier_son.store.products import Products
from atelier_son.store.proposals import Proposals
from atelier_son.store.statistics import Statistics
from atelier_son.store.takeovers import Takeovers
from atelier_son.store.tickets import Tickets


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.advisers = Advisers(database)
        self.attempts = Attempts(database)
        self.checkouts = Checkouts(database)
        self.conversations = Conversations(database)
        self.customers = Customers(database)
        self.fulfilment = Fulfilment(database)
        self.inbox = Inbox(database)
        self.order_book = OrderBook(database)
        self.orders = Orders(database)
        self.outbox = Outbox(database)
        self.products = Products(database)
        self.proposals = Proposals(database)
        self.statistics = Statistics(database)
        self.takeovers = Takeovers(database)
        self.tickets = Tickets(database)
