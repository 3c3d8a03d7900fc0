from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from atelier_son.aftersale.courier import deliver
from atelier_son.cli import main
from atelier_son.shop.orders import Status
from atelier_son.store.fulfilment import NotAllowed
from atelier_son.store.products import products
from tests.support.aftersale import CUSTOMER, order, stock


def move(shop, number, status, **parcel):
    return shop.store.fulfilment.set_status(number, status, shop.clock(), **parcel)


def set_stock(shop, count):
    shop.store.database.change(products.update().filter_by(sku="CASQ-01").values(stock=count))


def run(folder, *words):
    return CliRunner().invoke(main, [*words, "--shop", str(folder)])


def test_shipping_shows_in_tracking_at_once_and_is_mailed_once(shop, mailbox, chat):
    number = order(chat).number
    for _ in range(2):
        move(shop, number, Status.SHIPPED, carrier="Colissimo", tracking="6A123")
    deliver(shop)

    assert "expédiée. Transporteur : Colissimo. Numéro de suivi : 6A123." in chat.say(f"Où est {number} ?")
    [_, notice] = mailbox.to(CUSTOMER)
    assert "6A123" in notice.get_content()


@pytest.mark.parametrize(
    ("first", "then"),
    [(Status.SHIPPED, Status.PAID), (Status.DELIVERED, Status.SHIPPED), (Status.CANCELLED, Status.PAID)],
)
def test_an_order_never_goes_back(shop, first, then):
    moved = move(shop, "CMD-1002", first)

    assert move(shop, "CMD-1002", then) == NotAllowed(moved)


@pytest.mark.every_database
def test_cancelling_returns_the_stock_once(shop, chat):
    before = stock(shop)
    number = order(chat).number

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: move(shop, number, Status.CANCELLED), range(4)))

    assert stock(shop) == before


def test_stock_that_was_not_tracked_when_ordered_is_not_returned(shop, chat):
    set_stock(shop, None)
    number = order(chat).number
    set_stock(shop, 7)
    move(shop, number, Status.CANCELLED)

    assert stock(shop) == 7


def test_a_parcel_that_has_left_is_not_back_in_stock(shop, chat):
    number = order(chat).number
    before = stock(shop)
    move(shop, number, Status.SHIPPED)
    move(shop, number, Status.CANCELLED)

    assert stock(shop) == before


def test_an_imported_order_moves_no_stock_and_sends_nothing(shop):
    before = stock(shop, "ACC-06")
    move(shop, "CMD-1002", Status.CANCELLED)

    assert (stock(shop, "ACC-06"), shop.store.outbox.latest()) == (before, [])


@pytest.mark.parametrize("number", ["CMD-1002", "cmd-1002", "1002"])
def test_the_command_line_ships_an_order(shop, folder, number):
    result = run(folder, "orders", "set", number, "shipped", "--carrier", "DPD", "--tracking", "0042")

    assert result.output == "CMD-1002  expédiée  DPD 0042\n"
    assert shop.store.orders.get("CMD-1002").tracking == "0042"


@pytest.mark.parametrize(
    ("number", "status", "cause"),
    [
        ("CMD-7", "paid", "No order"),
        ("WEB-1002", "cancelled", "did you mean CMD-1002"),
        ("CMD-1001", "paid", "already expédiée"),
    ],
)
def test_the_command_line_says_why_it_changes_nothing(shop, folder, number, status, cause):
    before = shop.store.orders.matching(number)

    result = run(folder, "orders", "set", number, status)

    assert (result.exit_code, shop.store.orders.matching(number)) == (1, before)
    assert cause in result.output


def test_upkeep_sends_what_waits_and_fails_while_it_cannot(shop, folder, mailbox, chat, monkeypatch):
    for name, value in mailbox.settings.items():
        monkeypatch.setenv(f"ATELIER_SON_{name.upper()}", str(value))
    mailbox.refusals[CUSTOMER] = "450 Later"
    order(chat)

    result = run(folder, "upkeep")

    assert (result.exit_code, len(mailbox.received)) == (1, 1)
    assert "1 done, 0 kept, 1 to try again" in result.output
