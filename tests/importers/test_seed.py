import pytest

from atelier_son.folder import open_shop
from atelier_son.shop.contact import Contact
from atelier_son.shop.errors import SetupError


def test_every_file_but_the_settings_is_optional(folder):
    (folder / "catalogue.csv").write_text("")
    (folder / "customers.csv").write_text("id,name\n")
    (folder / "orders.csv").unlink()

    shop = open_shop(folder)

    assert list(shop.store.products.all()) == []
    shop.close()


@pytest.mark.parametrize(
    ("name", "row", "message"),
    [
        ("catalogue.csv", "X,Pied,Accessoires,cher,1,", r'catalogue.csv, line 13: "cher".*12,50'),
        ("customers.csv", "C-001,Autre,,,", "customers.csv, line 4: the same id as line 2"),
        ("orders.csv", "CMD-9,C-001,hier,ACC-01,1,9.90,payée,,", 'orders.csv, line 6: "hier" is not a date'),
    ],
)
def test_a_faulty_row_stops_the_shop_until_it_is_corrected(folder, name, row, message):
    good = (folder / name).read_bytes()
    (folder / name).write_bytes(good + row.encode())
    with pytest.raises(SetupError, match=message):
        open_shop(folder)

    (folder / name).write_bytes(good)
    shop = open_shop(folder)

    assert len(list(shop.store.products.all())) == 11
    shop.close()


def test_a_row_that_is_not_for_sale_is_logged(folder, caplog):
    (folder / "catalogue.csv").write_text("name,price\nThé,3\nSac offert,0\n", "utf-8")

    open_shop(folder).close()

    assert "catalogue.csv, line 3: skipped: a price of zero" in caplog.text


def test_a_customers_name_and_address_may_come_in_parts(folder):
    rows = "N° client;Nom;Prénom;Courriel;Adresse;CP;Ville\nC-001;Roy;Léa;lea@example.org;3 rue Haute;69001;Lyon\n"
    (folder / "customers.csv").write_text(rows, "cp1252")

    shop = open_shop(folder)

    assert shop.store.customers.contact("C-001") == Contact("Léa Roy", "lea@example.org", "3 rue Haute, 69001 Lyon")
    shop.close()
