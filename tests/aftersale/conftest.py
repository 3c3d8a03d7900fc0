import pytest

from atelier_son.aftersale import courier
from tests.support.aftersale import equip
from tests.support.mailbox import Mailbox
from tests.support.stripe_stub import StripeStub


@pytest.fixture
def asleep(monkeypatch):
    """Errands run only when the test delivers them."""
    monkeypatch.setattr(courier, "wake", lambda shop: None)


@pytest.fixture
def mailbox(shop, asleep):
    with Mailbox() as mailbox:
        equip(shop, **mailbox.settings)
        yield mailbox


@pytest.fixture
def stripe(shop, asleep):
    with StripeStub() as stripe:
        equip(shop, **stripe.settings)
        yield stripe
