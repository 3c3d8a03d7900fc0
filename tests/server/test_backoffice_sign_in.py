from datetime import timedelta

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from atelier_son.cli import main
from atelier_son.server.app import create_app
from atelier_son.server.backoffice import demo_link, orders, outbox, overview, tickets
from atelier_son.server.backoffice import sign_in as signing_in
from atelier_son.server.backoffice.sessions import COOKIE
from tests.support.adviser import PASSWORD, AtDesk, field, hire, sign_in, text_of
from tests.support.serving import SECRET

ROUTES = [route for pages in (tickets, orders, outbox, overview) for route in pages.router.routes]


def is_signed_in(client):
    return client.get("/admin", follow_redirects=False).status_code == 200


def later(shop, **delay):
    then = shop.clock() + timedelta(**delay)
    shop.clock = lambda: then


def path_of(route):
    return route.path.format(ticket_id=1, errand_id=1) + "?numero=CMD-1001"


@pytest.fixture
def command(folder, shop):
    return lambda *words, typed=None: CliRunner().invoke(main, ["adviser", *words, "--shop", str(folder)], input=typed)


def test_no_page_and_no_form_opens_without_signing_in(client):
    client.get("/admin/connexion")

    for route in ROUTES:
        response = client.request(*route.methods, path_of(route), follow_redirects=False)
        assert response.headers["location"].startswith("/admin/connexion"), route.path


def test_every_form_is_refused_without_its_own_token(app, client, shop):
    shop.store.tickets.open(shop.store.conversations.start(None, shop.clock()), None, "Un retour.", shop.clock())
    AtDesk(client, shop)
    anothers = AtDesk(TestClient(app), shop, "Sacha").csrf

    for path in [path_of(r) for r in ROUTES if "POST" in r.methods] + ["/admin/connexion", "/admin/deconnexion"]:
        for csrf in ("", "é", anothers):
            assert client.post(path, data={"csrf": csrf, "last_seen": 0, "status": "annulée"}).status_code == 403, path
    assert shop.store.inbox.count_open() == 1


def test_a_form_sent_from_a_sibling_site_is_refused(client, shop):
    hire(shop)

    assert sign_in(client, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403


def test_an_unknown_login_looks_like_a_wrong_password(client, shop):
    hire(shop)

    wrong, unknown = sign_in(client, "camille", "pas le bon"), sign_in(client, "inconnu", "pas le bon")

    assert wrong.status_code == unknown.status_code == 401
    assert wrong.text.replace("camille", "inconnu") == unknown.text
    assert not is_signed_in(client)


def test_signing_in_replaces_the_cookie_with_one_that_scripts_cannot_read(client, shop):
    hire(shop)
    before = client.get("/admin/connexion").cookies[COOKIE]

    response = sign_in(client, " Camille ", headers={"Origin": "https://chat.example.com"})

    assert response.cookies[COOKIE] != before
    assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/admin"} <= set(response.headers["set-cookie"].split("; "))


def test_signing_in_leads_to_the_page_that_was_asked_for_and_never_elsewhere(client, shop):
    hire(shop)
    asked = field(client.get("/admin/commandes?q=nova"), "suite")

    assert sign_in(client, suite=asked).headers["location"] == "/admin/commandes?q=nova"
    assert sign_in(client, suite="https://example.com").headers["location"] == "/admin"


@pytest.mark.every_database
def test_an_address_that_guesses_is_stopped_for_a_while_and_locks_no_one_else_out(app, client, shop):
    hire(shop)

    statuses = [sign_in(client, password="non").status_code for _ in range(30)]

    assert statuses == [401] * 5 + [429] * 25
    assert sign_in(client).status_code == 429
    assert sign_in(TestClient(app, client=("127.0.0.2", 1))).status_code == 303
    later(shop, minutes=16)
    assert sign_in(client).status_code == 303


def test_guesses_are_limited_across_addresses_and_across_logins(app, client, shop, monkeypatch):
    monkeypatch.setattr(signing_in, "ATTEMPTS_BY_ACCOUNT", 2)
    monkeypatch.setattr(signing_in, "ATTEMPTS_BY_ADDRESS", 2)

    assert [sign_in(TestClient(app, client=(f"127.0.0.{n}", 1))).status_code for n in (2, 3, 4)] == [401, 401, 429]
    assert [sign_in(client, login).status_code for login in "abc"] == [401, 401, 429]


@pytest.mark.every_database
def test_a_session_holds_on_any_worker_until_it_is_signed_out(assistant, client, shop):
    camille = AtDesk(client, shop)
    elsewhere = TestClient(create_app(assistant, SECRET), cookies={COOKIE: client.cookies[COOKIE]})
    assert is_signed_in(elsewhere)

    camille.post("/deconnexion")

    assert not is_signed_in(elsewhere)


def test_a_session_expires(client, shop):
    AtDesk(client, shop)

    later(shop, hours=12)

    assert not is_signed_in(client)


def test_the_demo_link_opens_the_demo_alone_and_its_adviser_has_no_password(assistant, client, shop):
    link = demo_link(shop, SECRET)
    demo = TestClient(create_app(assistant, SECRET, demo=True))

    assert client.get(link).status_code == demo.get(link + "0").status_code == 404
    assert sign_in(demo, "demo", "").status_code == 401
    assert "Se déconnecter" in text_of(demo.get(link))


def test_an_adviser_added_from_a_pipe_signs_in_and_the_password_is_not_kept(command, client, shop):
    added = command("add", "Camille@example.com", typed=f"{PASSWORD}\r\n")

    assert added.exit_code == 0
    assert command("list", "--json").output == '{"login": "camille@example.com", "name": "Camille"}\n'
    assert shop.store.advisers.all()[0].password_hash.startswith("$argon2id$")
    assert sign_in(client, "camille@example.com").status_code == 303


@pytest.mark.parametrize(
    ("words", "typed", "cause"),
    [
        (["add", "sacha"], "court", "12 to 200"),
        (["add", "sacha"], "", "12 to 200"),
        (["add", " "], PASSWORD, "empty"),
        (["add", "h\udce9l\udce8ne"], PASSWORD, "UTF-8"),
        (["add", "CAMILLE"], PASSWORD, "already an adviser"),
        (["add", "camille@example.com"], PASSWORD, "--name"),
        (["remove", "sacha"], "", "No adviser has"),
        (["password", "sacha"], PASSWORD, "No adviser has"),
    ],
)
def test_a_command_that_cannot_be_done_says_why_and_changes_nothing(command, shop, words, typed, cause):
    camille = hire(shop)

    result = command(*words, typed=typed)

    assert result.exit_code != 0
    assert cause in result.output
    assert shop.store.advisers.all() == [camille]


def test_a_new_password_ends_the_old_one_and_its_sessions(command, client, shop):
    AtDesk(client, shop)
    as_she_was = shop.store.advisers.get("camille")

    command("password", "camille", typed="un autre mot de passe\n")

    assert not is_signed_in(client)
    assert shop.store.advisers.open_session(as_she_was, shop.clock()) is None
    assert sign_in(client).status_code == 401
    assert sign_in(client, password="un autre mot de passe").status_code == 303


def test_a_removed_adviser_is_signed_out_and_their_customers_get_the_assistant_back(command, client, shop, chat):
    chat.say("Je veux parler à un conseiller")
    AtDesk(client, shop).press("prendre")

    assert "handed back: 1" in command("remove", "camille").output
    assert not is_signed_in(client)
    assert "89 €" in chat.say("Quel est le prix du casque Nova ?")
