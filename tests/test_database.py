import sqlalchemy as sa

from atelier_son.store.products import Shelf, move_stock

FULL = 2


def test_every_commit_of_a_sale_waits_for_the_disk_except_the_leases(chat):
    unsynced = []

    def note(connection, cursor, statement, *_):
        if cursor.connection.execute("PRAGMA synchronous").fetchone() != (FULL,):
            unsynced.append(statement.partition(" WHERE")[0])

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        for message in ("Ajoutez un casque Nova", "Je veux commander", "Je confirme"):
            chat.say(message)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)

    assert unsynced == 3 * ["UPDATE conversations SET lease=?, leased_until=?"]


def test_a_shelf_keeps_products_as_it_first_read_them_in_the_order_asked(shop):
    shelf = Shelf(shop.store.products)
    stock = shelf.get(["CASQ-01"])["CASQ-01"].stock
    with shop.store.database.transaction() as connection:
        move_stock(connection, "CASQ-01", -1)

    found = shelf.get(["CASQ-02", "INCONNU", "CASQ-01"])

    assert list(found) == ["CASQ-02", "CASQ-01"]
    assert found["CASQ-01"].stock == stock
