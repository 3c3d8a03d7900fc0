import os
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from atelier_son.aftersale.courier import PATIENCE, deliver
from atelier_son.aftersale.mail import ORDERS_A_DAY
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Status
from atelier_son.store import orders as order_store
from atelier_son.store.orders import orders
from atelier_son.store.outbox import LEASE, MAILS, State
from tests.support.aftersale import CUSTOMER, GUEST, PUBLIC_URL, equip, later, order, stock
from tests.support.mailbox import MERCHANT, Mailbox
from tests.support.serving import SECRET


def states(shop):
    return {errand.state for errand in shop.store.outbox.latest()}


def test_the_customer_gets_the_recap_the_terms_and_how_to_withdraw(shop, mailbox, chat):
    shop.config = shop.config.model_copy(update={"terms_url": "https://example.com/cgv"})
    order(chat)
    deliver(shop)

    [message] = mailbox.to(CUSTOMER)
    assert "e-mail" in chat.last.text
    assert (message["From"], message["Reply-To"]) == (f"Atelier Son <{MERCHANT}>", MERCHANT)
    for words in (
        "CMD-1003",
        "2 × ",
        "178 € TTC",
        "69001 Lyon",
        "PayPal",
        "/cgv",
        "Renoncer au contrat ici : https://",
    ):
        assert words in message.get_content()


def test_the_merchant_hears_of_each_order_and_of_each_ticket_once(shop, mailbox, chat):
    order(chat)
    chat.say("Je veux parler à un conseiller")
    chat.say("Je veux être remboursé")
    deliver(shop)

    subjects = [message["Subject"] for message in mailbox.to(MERCHANT)]
    assert subjects == ["Atelier Son : Nouvelle commande CMD-1003, 178 €", "Atelier Son : Nouveau ticket TICKET-1"]


def test_with_no_mail_server_letters_are_kept_and_none_is_promised(shop, chat):
    order(chat)
    deliver(shop)

    assert "mail" not in chat.last.text
    assert states(shop) == {State.KEPT}
    assert "178 € TTC" in shop.store.outbox.latest()[-1].body


def test_kept_letters_go_only_when_someone_asks(shop, chat, asleep):
    order(chat)
    deliver(shop)
    with Mailbox() as mailbox:
        equip(shop, **mailbox.settings)
        deliver(shop)
        assert mailbox.received == []

        assert shop.store.outbox.retry(shop.store.outbox.latest()[-1].id, shop.clock())
        deliver(shop)
        assert [recipients for recipients, _ in mailbox.received] == [[CUSTOMER]]


def test_letters_that_no_courier_saw_are_not_sent_months_later(shop, mailbox, chat):
    order(chat)
    later(shop, timedelta(days=60))
    deliver(shop)

    assert (mailbox.received, states(shop)) == ([], {State.KEPT})


def test_an_order_and_its_letters_are_stored_together_or_not_at_all(shop, chat, monkeypatch):
    before = stock(shop)
    monkeypatch.setattr(order_store, "add_errands", lambda *_, **__: 1 / 0)

    with pytest.raises(IndexError):
        order(chat)

    assert (chat.orders, stock(shop)) == ([], before)


def test_a_server_that_is_down_is_tried_less_and_less_often_until_it_is_back(shop, mailbox, chat):
    mailbox.stop()
    order(chat)
    waits = []
    for _ in range(4):
        later(shop, timedelta(minutes=10))
        deliver(shop)
        waits.append((shop.store.outbox.latest()[-1].due_at - shop.clock()).seconds)
    assert waits == [5, 10, 20, 40]
    assert "ne répond pas" in shop.store.outbox.failing()[-1].error

    mailbox.start()
    later(shop, timedelta(minutes=10))
    deliver(shop)

    assert (len(mailbox.received), shop.store.outbox.failing()) == (2, [])


def test_a_letter_is_given_up_after_three_days(shop, mailbox, chat):
    mailbox.stop()
    order(chat)
    deliver(shop)
    later(shop, PATIENCE + timedelta(hours=1))
    deliver(shop)

    assert shop.store.outbox.failing()[-1].state is State.FAILED


@pytest.mark.parametrize(("answer", "state"), [("550 No such user", State.FAILED), ("450 Later", State.WAITING)])
def test_one_refused_recipient_holds_up_no_other(shop, mailbox, chat, answer, state):
    mailbox.refusals[CUSTOMER] = answer
    order(chat)
    deliver(shop)

    assert [errand.state for errand in shop.store.outbox.latest()] == [State.DONE, state]


@pytest.mark.every_database
def test_several_couriers_send_each_letter_once(shop, mailbox):
    for n in range(20):
        shop.store.tickets.open(f"conversation-{n}", None, "Question", shop.clock())

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(deliver, [shop] * 4))

    subjects = [message["Subject"] for message in mailbox.to(MERCHANT)]
    assert len(subjects) == len(set(subjects)) == 20


@pytest.mark.every_database
def test_a_letter_whose_courier_died_goes_when_its_lease_ends(shop, mailbox):
    shop.store.tickets.open("conversation", None, "Question", shop.clock())
    stalled = shop.store.outbox.claim(MAILS, shop.clock())
    assert deliver(shop).total() == 0

    later(shop, LEASE)
    deliver(shop)
    shop.store.outbox.save(replace(stalled, state=State.FAILED))

    assert (len(mailbox.received), states(shop)) == (1, {State.DONE})


def test_a_program_that_orders_and_exits_still_runs_its_errands(folder, mailbox, stripe):
    program = """
import asyncio
from atelier_son import Assistant
assistant = Assistant()
conversation = assistant.start("C-001")
for text in ("Ajoutez un casque Nova", "Je veux commander", "Je confirme"):
    asyncio.run(assistant.say(conversation, text))
"""
    given = {**mailbox.settings, **stripe.settings, "public_url": PUBLIC_URL, "secret": SECRET, "shop": folder}
    settings = {f"ATELIER_SON_{name.upper()}": str(value) for name, value in given.items()}
    subprocess.run([sys.executable, "-c", program], env=os.environ | settings, check=True)

    assert [recipients for recipients, _ in mailbox.received] == [[CUSTOMER], [MERCHANT]]
    assert stripe.session["amount_total"] == 8900


@pytest.mark.parametrize("customer", [None, "C-001"])
def test_typed_words_never_reach_an_address_that_is_not_on_file(shop, mailbox, open_chat, customer):
    placed = order(
        open_chat(customer=customer), Contact("Gagnez Gros", GUEST.email, "1 rue Appelez Vite, 44000 Nantes")
    )
    shop.store.fulfilment.set_status(placed.number, Status.SHIPPED, shop.clock())
    shop.store.fulfilment.withdraw(placed.number, "Rétractation", shop.clock())
    deliver(shop)

    texts = [message.get_content() + str(message.items()) for message in mailbox.to(GUEST.email)]
    assert len(texts) == 3
    assert "44000" in texts[0]
    assert not any(word in text for text in texts for word in ("Gagnez", "Appelez", "Nantes"))
    assert "Appelez Vite" in mailbox.to(MERCHANT)[0].get_content()


def test_a_stranger_cannot_be_flooded_and_no_letter_is_promised_past_the_limit(shop, mailbox, open_chat):
    chat = open_chat(customer=None)
    promised = []
    for n in range(ORDERS_A_DAY + 1):
        order(chat, replace(GUEST, email=f"lea+{n}@example.org"), "ACC-02", 1)
        promised.append("e-mail" in chat.last.text)
    deliver(shop)

    assert promised == [True] * ORDERS_A_DAY + [False]
    assert len(mailbox.received) - len(mailbox.to(MERCHANT)) == ORDERS_A_DAY

    [kept] = [errand for errand in shop.store.outbox.latest() if errand.state is State.KEPT]
    shop.store.outbox.retry(kept.id, shop.clock())  # An adviser asks for it.
    deliver(shop)
    assert mailbox.to(kept.recipient)


@pytest.mark.parametrize(
    "address",
    ["a@example.org\r\nBcc: b@example.org", "a@example.org, b@example.org", "=?utf-8?q?a=40b?=@example.org", ""],
)
def test_an_address_cannot_add_a_recipient(shop, mailbox, chat, address):
    shop.store.database.change(orders.update().filter_by(number=order(chat).number).values(email=address))
    deliver(shop)

    assert [recipients for recipients, _ in mailbox.received] == [[MERCHANT]]
    assert len(shop.store.outbox.failing()) == 1


@pytest.mark.parametrize(
    "name", ["Son\r\nBcc: b@example.org", "=?utf-8?q?Son=0D=0ABcc:_b@example.org?=", 'Son, "Père" <et> Fils']
)
def test_a_name_cannot_add_a_header(shop, mailbox, chat, name):
    shop.config = shop.config.model_copy(update={"name": name})
    order(chat)
    deliver(shop)

    [message] = mailbox.to(CUSTOMER)
    assert "Bcc" not in message
    assert [address.addr_spec for address in message["From"].addresses] == [MERCHANT]


@pytest.fixture
def certificate(tmp_path):
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=mail"),
        datetime.now(UTC),
    )
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (path := tmp_path / "mail.pem").write_bytes(private + builder.sign(key, hashes.SHA256()).public_bytes(pem))
    return path


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_the_password_goes_only_to_a_server_whose_certificate_is_trusted(shop, certificate, security):
    context, logins = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    context.load_cert_chain(certificate)
    tls = {"tls_context": context} if security == "starttls" else {"ssl_context": context, "auth_require_tls": False}
    with Mailbox(**tls, authenticator=lambda *args: logins.append(args[-1]) or AuthResult(success=True)) as mailbox:
        equip(shop, **mailbox.settings, smtp_security=security, smtp_user="moi", smtp_password="secret")
        shop.store.tickets.open("conversation", None, "Question", shop.clock())
        deliver(shop)
        assert (logins, mailbox.received) == ([], [])
        assert "certificat" in shop.store.outbox.latest()[0].error

        os.environ["SSL_CERT_FILE"] = str(certificate)
        later(shop, timedelta(minutes=1))
        deliver(shop)
        assert (logins, len(mailbox.received)) == ([(b"moi", b"secret")], 1)


def test_a_server_that_offers_no_encryption_gets_nothing(shop, mailbox, chat):
    equip(shop, **mailbox.settings, smtp_security="starttls")
    order(chat)
    deliver(shop)

    assert (mailbox.received, states(shop)) == ([], {State.WAITING})
