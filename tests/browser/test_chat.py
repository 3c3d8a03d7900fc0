"""The chat, on a merchant's page of another origin whose styles and shortcuts would spoil it if they could."""

import csv
import shutil
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from atelier_son.folder import DEMO, open_shop
from atelier_son.store.conversations import conversations
from atelier_son.store.products import products
from tests.browser.pages import DESKTOP, PHONE, assert_accessible, button, fill, log, say
from tests.server.test_feed import adviser_writes
from tests.support.serving import Server, identity

CONFIRM = "Je confirme ma commande avec obligation de paiement"
HTML = "<img src=x onerror=window.hacked=1>"
PAGE = """<!doctype html><html lang="fr"><meta charset="utf-8"><title>Boutique</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>html {{ font-size: 40px }} * {{ text-transform: uppercase !important }} button {{ display: none }}</style>
<script>addEventListener("keydown", (event) => event.key === "s" && event.preventDefault())</script>
<script src="{server}/chat.js" data-identity="{identity}" data-color="#ffd400" async></script>
<main><h1>Boutique</h1></main></html>"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    folder = shutil.copytree(DEMO, root / "shop")
    config = folder / "shop.toml"
    config.write_text(f'terms_url = "https://example.com/cgv"\n{config.read_text()}')
    with (folder / "catalogue.csv").open("a", newline="") as catalogue:
        csv.writer(catalogue).writerow(["LAM-01", "Lampe", "Lampes", "10", "5", "Une lampe."])
    (root / "picture.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="300" height="900"/>')
    pages = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root))
    threading.Thread(target=pages.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{pages.server_port}"
    with pages, closing(open_shop(folder)) as shop, Server(folder, allowed_origins=url) as server:
        for customer in ("guest", "C-001", "C-002"):
            token = "" if customer == "guest" else identity(customer)
            (root / f"{customer}.html").write_text(PAGE.format(server=server.url, identity=token))
        yield SimpleNamespace(url=url, server=server, shop=shop)
        pages.shutdown()


@pytest.fixture
def visit(site, open_page):
    def visit(customer="guest", device=DESKTOP, page=None):
        page = page or open_page(device)
        page.goto(f"{site.url}/{customer}.html")
        button(page, "Ouvrir la discussion").click()
        return page

    return visit


def stored(page):
    return page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length")


def change_product(site, sku, **values):
    site.shop.store.database.change(products.update().filter_by(sku=sku).values(**values))


def test_a_guest_orders_on_a_phone(site, open_page):
    page, asked = open_page(PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/guest.html")
    button(page, "Ouvrir la discussion").tap()
    assert stored(page) == 0

    say(page, "Vous avez des casques ?", "Nova")
    button(page, "Ajouter : Casque audio sans fil Nova").tap()
    page.get_by_text("Panier · 1 article").tap()
    button(page, "Un de plus").tap()
    expect(page.get_by_text("Panier · 2 articles")).to_be_visible()
    assert_accessible(page)
    button(page, "Commander").tap()
    fill(page, {"Prénom et nom": "Léa Durand", "E-mail": "lea@example.com", "Adresse": "3 rue des Lilas"})
    fill(page, {"Code postal": "1000", "Ville": "Bruxelles"})
    page.get_by_label("Pays").select_option("Belgique")
    assert_accessible(page)
    button(page, "Voir le récapitulatif").tap()
    expect(page.get_by_role("link", name="Conditions générales")).to_have_attribute("href", "https://example.com/cgv")
    assert_accessible(page)
    button(page, CONFIRM).dblclick()

    expect(log(page)).to_contain_text("CMD-1003 est enregistrée")
    expect(button(page, CONFIRM)).to_have_count(0)
    [order] = site.shop.store.orders.matching("CMD-1003")
    assert (order.customer_id, order.quote.quantities) == (None, {"CASQ-01": 2})
    assert order.contact.address == "3 rue des Lilas, 1000 Bruxelles, Belgique"
    assert page.get_by_role("dialog").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    assert all(url.startswith((site.url, site.server.url)) for url in asked)


def test_it_works_by_keyboard_and_apart_from_the_sites_styles_and_shortcuts(site, open_page):
    page = open_page()
    page.goto(f"{site.url}/guest.html")
    launcher = button(page, "Ouvrir la discussion")
    launcher.wait_for()
    assert_accessible(page)

    for key in ("Tab", "Enter", *"des casques", "Enter"):
        page.keyboard.press(key)

    sent = log(page).get_by_text("des casques", exact=True)
    expect(sent).to_have_css("font-size", "15px")
    expect(sent).to_have_css("text-transform", "none")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(launcher).to_be_focused()


def test_html_in_a_message_or_a_product_stays_text(site, visit):
    change_product(site, "LAM-01", name=f"Lampe {HTML}", description=HTML, page_url="javascript:window.hacked=1")
    page = visit()

    say(page, f"{HTML} <b>gras</b>", f"{HTML} <b>gras</b>")
    say(page, "Je cherche une lampe", f"Lampe {HTML}")
    button(page, "Ajouter : Lampe").last.click()
    say(page, "Je veux commander", "Vos coordonnées")
    fill(page, {"Prénom et nom": HTML, "E-mail": "a@example.com", "Adresse": HTML})
    fill(page, {"Code postal": "69003", "Ville": HTML})
    button(page, "Voir le récapitulatif").click()
    button(page, CONFIRM).wait_for()

    expect(page.locator("img, b, a[href^=javascript]")).to_have_count(0)
    assert page.evaluate("window.hacked") is None


def test_a_card_shows_its_picture_and_does_without_a_broken_one(site, visit):
    change_product(site, "ENC-01", image_url=f"{site.url}/picture.svg", page_url=f"{site.url}/galet")
    change_product(site, "ENC-02", image_url=f"{site.url}/missing.png")
    page = visit()

    say(page, "Vous avez des enceintes ?", "Galet")

    expect(log(page).locator("img")).to_have_count(1)
    expect(log(page).locator("img")).to_have_js_property("naturalWidth", 300)
    expect(page.get_by_role("link", name="Enceinte Bluetooth Galet")).to_have_attribute("href", f"{site.url}/galet")


def test_a_conversation_survives_a_reload_and_only_the_standing_recap_has_a_button(visit):
    page = visit("C-001")
    say(page, "Ajoutez une enceinte Galet", "ajouté")
    say(page, "Je veux commander", "Récapitulatif")
    button(page, "Modifier mes coordonnées").click()
    fill(page, {"Adresse": "8 quai Neuf", "Code postal": "44000", "Ville": "Nantes"})
    button(page, "Voir le récapitulatif").click()
    expect(log(page)).to_contain_text("8 quai Neuf")

    page.reload()

    expect(page.get_by_text("Panier · 1 article")).to_be_visible()
    expect(button(page, CONFIRM)).to_have_count(1)
    say(page, "Mettez-en 2", "maintenant 2")
    expect(button(page, CONFIRM)).to_have_count(0)


@pytest.mark.parametrize("successor", ["guest", "C-001"])
def test_the_next_person_at_a_browser_does_not_get_the_last_ones_conversation(visit, successor):
    page = visit("C-002")
    say(page, "Avez-vous un xylophone ?", "xylophone")

    visit(successor, page=page)
    say(page, "Bonsoir", "Bonsoir")

    expect(log(page)).not_to_contain_text("xylophone")
    expect(log(visit("C-002"))).to_contain_text("xylophone")


def test_a_message_whose_answer_is_lost_is_sent_again_and_acted_on_once(visit):
    page = visit()
    say(page, "Bonjour", "Bienvenue")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/messages", lose_the_answer, times=1)
    with page.expect_response("**/messages"):
        say(page, "Ajoutez un support mural", "ajouté")
    say(page, "Mon panier", "Total TTC")

    expect(page.get_by_text("Panier · 1 article")).to_be_visible()


def test_a_refused_message_stays_on_screen_and_can_be_sent_again(site, visit):
    page = visit()
    say(page, "Bonjour", "Bienvenue")
    cors = {"Access-Control-Allow-Origin": site.url}
    page.route(
        "**/messages", lambda route: route.fulfill(status=429, json={"detail": "Trop vite."}, headers=cors), times=1
    )
    page.get_by_role("textbox").fill("Ajoutez un support mural")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Trop vite.")
    say(page, "Mon panier", "est vide")

    button(page, "Réessayer").click()

    expect(page.get_by_text("Panier · 1 article")).to_be_visible()
    expect(page.get_by_text("Ajoutez un support mural")).to_have_count(1)


def test_signing_out_without_a_reload_replaces_the_chat(site, visit):
    page = visit("C-002")
    say(page, "Avez-vous un hautbois ?", "hautbois")

    page.add_script_tag(url=f"{site.server.url}/chat.js")

    button(page, "Ouvrir la discussion").click()
    expect(page.get_by_text("hautbois")).to_have_count(0)
    assert stored(page) == 0


def test_a_conversation_that_a_signed_in_customer_left_does_not_come_back(visit):
    page = visit("C-002")
    say(page, "Avez-vous un basson ?", "basson")
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Nouvelle discussion").click()

    page.reload()
    button(page, "Ouvrir la discussion").click()
    say(page, "Bonjour", "Bienvenue")

    expect(page.get_by_text("basson")).to_have_count(0)


def test_a_line_is_removed_with_one_press_whatever_its_quantity(visit):
    page = visit()
    say(page, "Ajoutez 3 casques Studio", "ajouté")
    page.get_by_text("Panier · 3 articles").click()

    button(page, "Retirer : Casque audio filaire Studio").click()

    expect(page.get_by_role("log")).to_contain_text("Il est vide.")


def test_a_reply_that_comes_while_the_chat_is_closed_is_flagged_and_its_links_work(site, visit):
    page = visit()
    say(page, "Bonjour", "Bienvenue")
    button(page, "Fermer la discussion").click()
    latest = site.shop.store.database.row(conversations.select().order_by(conversations.c.started_at.desc()))

    adviser_writes(site.shop, latest.id, "Voyez https://example.com/retour?a=1&b=2.")

    button(page, "nouveau message").click()
    expect(page.get_by_text("Vous parlez avec Camille")).to_be_visible()
    expect(log(page).get_by_role("link")).to_have_attribute("href", "https://example.com/retour?a=1&b=2")
    say(page, "Merci", "Merci")
    expect(page.get_by_role("status")).to_have_text("Message transmis à Camille")


def test_a_purged_conversation_gives_way_to_a_new_one(site, visit):
    page = visit()
    say(page, "Ajoutez un support mural", "ajouté")
    site.shop.store.database.change(conversations.delete())

    page.reload()

    page.wait_for_function("localStorage.length === 0")
    say(visit(page=page), "Mon panier", "est vide")
