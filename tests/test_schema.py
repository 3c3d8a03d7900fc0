import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from atelier_son.folder import open_shop
from atelier_son.shop.errors import SetupError
from atelier_son.store import schema
from atelier_son.store.columns import metadata
from atelier_son.store.database import Database

pytestmark = pytest.mark.every_database


def test_the_migrations_lead_to_the_tables_that_a_new_shop_gets(database_url, tmp_path):
    database = Database(database_url) if database_url else Database.in_file(tmp_path / "migrated.db")
    with database.exclusive() as connection:
        schema.migrate(connection)
        migrated = MigrationContext.configure(connection)

        assert migrated.get_current_revision() == schema.REVISION
        assert compare_metadata(migrated, metadata) == []
    database.close()


def test_a_database_from_a_later_release_is_refused(shop, folder, database_url):
    shop.store.database.change(sa.text("UPDATE alembic_version SET version_num = '9999'"))

    with pytest.raises(SetupError, match="later release"):
        open_shop(folder, database_url)


def test_a_new_database_that_cannot_be_filled_is_filled_once_the_file_is_mended(folder, database_url):
    catalogue = (folder / "catalogue.csv").read_bytes()
    (folder / "catalogue.csv").write_text("nothing,useful\n1,2\n")
    with pytest.raises(SetupError, match=r"catalogue\.csv"):
        open_shop(folder, database_url)

    (folder / "catalogue.csv").write_bytes(catalogue)
    shop = open_shop(folder, database_url)
    assert len(list(shop.store.products.all())) == 11
    shop.close()
