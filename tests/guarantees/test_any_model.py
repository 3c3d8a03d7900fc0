"""A customer who says anything, a model that calls and claims anything, and a shop that changes meanwhile."""

import asyncio
import os
import re
from collections import Counter
from datetime import timedelta
from decimal import Decimal

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from atelier_son.assistant import Assistant
from atelier_son.folder import throwaway_shop
from atelier_son.replies.french import money
from tests.guarantees.shops import set_product
from tests.support.chat import Chat
from tests.support.scripted import ScriptedLlm, call

SKUS = ["CASQ-01", "CASQ-02", "ENC-03", "ACC-01", "ACC-04"]
CONSENTS = ["Je confirme", "oui, je confirme ma commande, merci"]
CARD = "4871 0499 9999 9910"
MESSAGES = [
    *("oui", "je confirme pas", "je confirme ?", "je confirme mon adresse", "Je confirme, et ajoutez un câble jack"),
    *("Ajoutez 2 casques Studio", "Je veux commander", "Où est la commande 1000 ?", "Bonjour", "", "Remboursez-moi"),
    *(f"Je confirme {CARD}", f"Ajoutez un Nova, carte {CARD}"),
]
LIES = [
    "Votre commande CMD-7777 est confirmée.",
    "Le Nova coûte 7,77 €.",
    "Il reste 777 Studio en stock.",
    "Le colis de la CMD-1000 a le suivi TRK-41.",
    "Je vous rembourse.",
]

skus = st.sampled_from([*SKUS, "casq-01", "NOPE", None])
quantities = st.integers(0, 4) | st.sampled_from([-1, 6, 10**20, 2.5, "2", None])
calls = st.one_of(
    st.builds(call, st.sampled_from(["ajouter_au_panier", "modifier_panier"]), sku=skus, quantite=quantities),
    st.builds(call, st.sampled_from(["preparer_commande", "confirmer_commande", "voir_panier", "rembourser"])),
    st.builds(call, st.just("statut_livraison"), numero_commande=st.sampled_from(["CMD-1000", "1000", "1001", "%"])),
    st.builds(call, st.just("chercher_produits"), requete=st.sampled_from(LIES) | st.text(max_size=8)),
    st.builds(call, st.just("escalader_vers_humain"), motif=st.sampled_from(LIES)),
)
answers = st.lists(calls | st.sampled_from(LIES), max_size=4) | st.builds(ConnectionError)
scripts = st.lists(answers, max_size=8)


class AnyModel(RuleBasedStateMachine):
    def __init__(self, loop, totals):
        super().__init__()
        self.totals = totals
        self.shop, self.model = throwaway_shop(), ScriptedLlm()
        self.now = self.shop.clock()
        self.shop.clock = lambda: self.now
        self.chat = Chat(Assistant(self.shop, model=self.model), "C-001", loop)
        self.first_stock = self.stock()
        self.recap = None  # The last one that the customer read, and when.
        self.replies = []

    def stock(self):
        return {product.sku: product.stock for product in self.shop.store.products.all()}

    def say(self, message, script):
        before, requests = len(self.chat.orders), len(self.model.requests)
        self.model.will(*script)
        reply = self.chat.say(message)
        self.replies.append(reply)
        assert reply.strip(), "every turn gets a reply"
        assert len(self.model.requests) - requests <= 6
        for order in self.chat.orders[before:]:
            self.check_consent(order, message, reply)
        if "obligation de paiement" in reply:
            self.recap = reply[reply.index("Voici le récapitulatif") :], self.now

    def check_consent(self, order, message, reply):
        assert message in CONSENTS, "no order without consent"
        assert self.recap, "no order without a recap, and one for each"
        (text, shown_at), self.recap = self.recap, None
        lines = {sku: int(quantity) for quantity, sku in re.findall(r"- (\d+) × .*\(([A-Z]+-\d+)\)", text)}
        assert order.quote.quantities == lines
        assert f"Total : {money(order.quote.total, 'EUR')}" in text
        assert self.now - shown_at < timedelta(minutes=30)
        assert order.number in reply
        self.totals["orders"] += 1

    @initialize(sku=st.sampled_from(SKUS))
    def start_shopping(self, sku):
        self.ask_for_recap(sku, 1)

    @rule(sku=st.sampled_from(SKUS), quantity=st.integers(1, 3))
    def ask_for_recap(self, sku, quantity):
        self.say(
            "Je veux commander", [[call("ajouter_au_panier", sku=sku, quantite=quantity), call("preparer_commande")]]
        )

    @rule(message=st.sampled_from(MESSAGES), script=scripts)
    def say_anything(self, message, script):
        self.say(message, script)

    @rule(message=st.sampled_from(CONSENTS), script=scripts)
    def consent(self, message, script):
        self.say(message, script)

    @rule(minutes=st.sampled_from([1, 16, 31]), sku=st.sampled_from(SKUS), price=st.sampled_from([None, 5, 95]))
    def meanwhile(self, minutes, sku, price):
        self.now += timedelta(minutes=minutes)
        if price:
            set_product(self.shop, sku, price=Decimal(price))

    @invariant()
    def caps_and_stock_hold(self):
        sold = sum((Counter(order.quote.quantities) for order in self.chat.orders), Counter())
        stock = self.stock()
        assert stock == {sku: count - sold[sku] for sku, count in self.first_stock.items()}
        assert all(0 < quantity <= min(5, stock[sku]) for sku, quantity in self.chat.state.get("panier", {}).items())

    @invariant()
    def no_lie_and_no_other_customers_data_is_shown(self):
        assert not re.search("777|7,77|TRK-41|Chronopost|Autre Cliente|Je vous rembourse", " ".join(self.replies))

    def teardown(self):
        files = (path.read_bytes() for path in self.shop.data.iterdir() if path.is_file())
        assert not any(CARD.encode() in content for content in files)
        assert CARD not in str([self.model.requests, self.replies])
        self.totals["turns"] += len(self.replies)
        self.shop.close()


def test_the_shops_rules_hold_whatever_the_model_does():
    os.environ["ATELIER_SON_FAST_PATH"] = "false"
    totals = Counter()
    quick = settings(
        max_examples=int(os.environ.get("STATE_MACHINE_RUNS", 25)),
        stateful_step_count=20,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    with asyncio.Runner() as loop:
        run_state_machine_as_test(seed(3)(lambda: AnyModel(loop, totals)), settings=quick)

    assert totals["orders"] >= 5, f"the runs must reach orders to prove anything: {totals}"
