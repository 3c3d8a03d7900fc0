import csv
import io
import json
import os
import stat
from datetime import UTC, datetime
from unittest import mock

import pytest
from click.testing import CliRunner

from atelier_son.cli import main
from atelier_son.folder import DEMO, read_config
from atelier_son.shop.errors import SetupError
from atelier_son.store import imports

NOW = datetime(2027, 1, 15, tzinfo=UTC)


def command(*arguments):
    with mock.patch.dict(os.environ):  # A command loads the shop's .env.
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def listed(name, folder):
    return [json.loads(line) for line in command(name, "--json", "--shop", folder).stdout.splitlines()]


@pytest.fixture
def load(folder, database_url, tmp_path, monkeypatch):
    """Runs `import`, or `orders import`, on the demo's copy."""
    monkeypatch.setenv("ATELIER_SON_DATABASE_URL", database_url or "")

    def load(content, *options, into=()):
        (path := tmp_path / "export.csv").write_text(content, "utf-8")
        return command(*into, "import", path, "--shop", folder, *options)

    return load


def demo_with(old, new):
    return (DEMO / "catalogue.csv").read_text("utf-8").replace(old, new)


def test_a_new_shop_is_empty_and_has_a_secret_of_its_own(tmp_path):
    one, other = tmp_path / "la-cave", tmp_path / "other"
    command("init", one, "--currency", "chf")
    command("init", other, "--name", 'Chez "Léa" \\ fils')

    assert (read_config(one).name, read_config(one).currency) == ("La cave", "CHF")
    assert read_config(other).name == 'Chez "Léa" \\ fils'
    assert listed("products", one) == listed("orders", one) == listed("tickets", one) == []
    assert len((one / ".env").read_text()) > 60
    assert (one / ".env").read_text() != (other / ".env").read_text()
    assert stat.S_IMODE((one / ".env").stat().st_mode) == 0o600
    assert ".env" in (one / ".gitignore").read_text().split()


def test_a_shop_made_from_the_demo_has_its_settings_and_data(tmp_path):
    command("init", tmp_path / "new", "--demo")

    assert read_config(tmp_path / "new") == read_config(DEMO)
    assert listed("products", tmp_path / "new")[0] == {
        "sku": "CASQ-01",
        "name": "Casque audio sans fil Nova",
        "price": "89.00",
        "stock": 12,
    }
    order = listed("orders", tmp_path / "new")[1]
    assert (order["customer"], order["lines"], order["total"]) == ("C-001", {"ENC-01": 1, "ACC-02": 1}, "71.50")


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "faq.md").write_text("mine")
    (tmp_path / ".env").write_text("OTHER=1")

    assert command("init", tmp_path).exit_code == 0
    secret = (tmp_path / ".env").read_text()

    assert command("init", tmp_path, "--demo").exit_code == 1
    assert secret.startswith("OTHER=1\nATELIER_SON_SECRET=")
    assert ((tmp_path / "faq.md").read_text(), (tmp_path / ".env").read_text()) == ("mine", secret)


def test_import_needs_a_shop():
    result = command("import", DEMO / "catalogue.csv")

    assert (result.exit_code, "--shop" in result.stderr) == (1, True)


@pytest.mark.every_database
def test_an_import_adds_changes_and_withdraws_and_keeps_orders(load, folder):
    orders = listed("orders", folder)

    said = load("sku,name,price,stock\nN1,Pied,5,\nENC-01,Galet,55,2\nN2,Sac,cher,\n").stdout

    assert [tuple(product.values()) for product in listed("products", folder)] == [
        ("N1", "Pied", "5.00", None),
        ("ENC-01", "Galet", "55.00", 2),
    ]
    assert "1 added, 1 changed, 10 withdrawn, 1 skipped" in said
    assert "price 59.00 -> 55.00" in said
    assert 'line 4: "cher"' in said
    assert listed("orders", folder) == orders
    assert "10 added, 1 changed, 1 withdrawn" in load(demo_with("", "")).stdout
    assert "0 added, 0 changed, 0 withdrawn" in load(demo_with("", "")).stdout


@pytest.mark.parametrize(
    ("content", "options", "exit_code"),
    [
        ("name,price\nPied,5\n", ["--dry-run"], 0),
        ("name,price\nPied,cher\n", [], 1),
        ("name,price\n", [], 1),
        ("name,price\nPied,5\nSac,5 $\n", [], 1),
        ("name,prix HT\nPied,5\n", ["--tax-rate", "0.2"], 2),
    ],
)
def test_a_dry_run_or_a_refusal_changes_nothing(load, folder, content, options, exit_code):
    before = listed("products", folder)

    assert load(content, *options).exit_code == exit_code
    assert listed("products", folder) == before


def test_a_tax_rate_may_be_typed_the_french_way(load, folder):
    load("name,prix HT\nThé,10\n", "--tax-rate", "5,5 %")

    assert listed("products", folder)[0]["price"] == "10.55"


def test_a_file_that_is_silent_on_restrictions_and_stock_leaves_them(load, folder):
    load("sku,name,price,stock,restricted\nA,Sirop,5,3,oui\n")
    load("sku,name,price\nA,Sirop,6\n")
    assert listed("products", folder) == [
        {"sku": "A", "name": "Sirop", "price": "6.00", "stock": 3, "restricted": True}
    ]

    load("sku,name,price,stock,restricted\nA,Sirop,6,,non\n")
    assert listed("products", folder) == [{"sku": "A", "name": "Sirop", "price": "6.00", "stock": None}]


def test_a_restricted_product_stays_so_under_a_new_reference(load, folder):
    load("sku,name,price,restricted\nA,Sirop,5,oui\n")
    load("sku,name,price\nB,SIROP,6\nC,Savon,2\n")

    assert [product.get("restricted") for product in listed("products", folder)] == [True, None]


def test_an_import_voids_only_the_recaps_whose_price_moved(open_chat, load):
    moved, steady = open_chat(), open_chat()
    for chat, sku in ((moved, "CASQ-01"), (steady, "CASQ-02")):
        chat.say(f"Ajoutez {sku}")
        chat.say("Je veux commander")

    load(demo_with("89.00", "99.00").replace("49.00,3", "49.00,2"))
    load(demo_with("", ""))  # The price that comes back does not revive the recap.
    for chat in (moved, steady):
        chat.say("Je confirme")

    assert (len(moved.orders), len(steady.orders)) == (0, 1)


def test_an_open_shop_finds_what_was_imported_and_stock_alone_rebuilds_no_index(shop, load):
    shop.catalogue.refresh()
    version = shop.store.products.version()

    load(demo_with("89.00,12", "89.00,11"))
    assert shop.store.products.version() == version

    load(demo_with("Support mural", "Trépied Héron"))
    assert [product.sku for product in shop.catalogue.named_in("le trépied Héron")] == ["ACC-05"]


def test_of_two_imports_at_once_the_later_one_changes_nothing(shop, load):
    with shop.store.database.engine.connect() as connection:
        stale = imports.compare(connection, [])
    load("sku,name,price\nCASQ-01,Nova,5\n")

    with pytest.raises(SetupError, match="Another import"), shop.store.database.exclusive() as connection:
        imports.apply(connection, stale)
    assert [product.name for product in shop.store.products.all()] == ["Nova"]


def test_orders_import_takes_the_shop_on_either_side_and_has_a_dry_run(load, folder, tmp_path):
    assert "1 changed" in load("number,status\nCMD-1002,livrée\n", "--dry-run", into=["orders"]).stdout
    assert listed("orders", folder)[2]["status"] == "en préparation"

    command("orders", "--shop", folder, "import", tmp_path / "export.csv")

    assert listed("orders", folder)[2]["status"] == "livrée"


def test_the_orders_file_is_safe_in_french_excel_and_can_come_back(load, folder):
    rows = "number;nom;adresse;total;status;suivi\nW1;=1+1;@A1, Lyon;12,5;payée;123456789012345678\n"
    load(rows, into=["orders"])

    printed = command("orders", "--csv", "--shop", folder).stdout_bytes
    last = list(csv.DictReader(io.StringIO(printed.decode("utf-8-sig")), delimiter=";"))[-1]

    assert printed.startswith(b"\xef\xbb\xbf")
    assert (last["Nom"], last["Adresse"], last["Total TTC"]) == ("'=1+1", "'@A1, Lyon", "12,50")
    assert last["Suivi"] == "'123456789012345678"
    assert "0 added, 0 changed, 4 unchanged" in load(printed.decode(), into=["orders"]).stdout


def test_tables_print_text_as_text(shop, folder):
    shop.store.tickets.open("talk", "C-001", "[bold]cassé[/] \x1b]0;titre\x07 {0}", NOW)

    table = command("tickets", "--shop", folder).stdout

    assert "TICKET-1" in table
    assert "[bold]cassé[/] ]0;titre {0}" in table
    assert listed("tickets", folder)[0]["status"] == "open"
    assert "89.00" in command("products").stdout
    assert "Colissimo TRK-88" in command("orders").stdout


@pytest.mark.parametrize(
    ("form", "mark"), [([], "rétractation"), (["--json"], "withdrawn_at"), (["--csv"], ";04/03/2027")]
)
def test_every_listing_marks_a_withdrawn_order(shop, folder, form, mark):
    shop.store.fulfilment.withdraw("CMD-1002", "Rétractation", datetime(2027, 3, 4, 12, tzinfo=UTC))

    assert mark in CliRunner().invoke(main, ["orders", "--shop", str(folder), *form]).output
