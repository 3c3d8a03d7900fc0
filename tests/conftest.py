import asyncio
import os
import secrets
import shutil

import pytest
import sqlalchemy as sa

from atelier_son.assistant import Assistant
from atelier_son.folder import DEMO, open_shop
from tests.support.chat import Chat


@pytest.fixture
def folder(tmp_path):
    """A copy of the demo's folder. Edit it before asking for `shop`."""
    return shutil.copytree(DEMO, tmp_path / "shop")


@pytest.fixture
def database_url(request):
    """SQLite in the shop's folder, or each database in turn for a test marked `every_database`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    if not (server := os.environ.get("TEST_POSTGRESQL_URL")):
        pytest.skip("PostgreSQL: set TEST_POSTGRESQL_URL to a server where databases may be created")
    name = f"test_{secrets.token_hex(6)}"
    admin = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield admin.url.set(database=name).render_as_string(hide_password=False)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("every_database") and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def shop(folder, database_url):
    shop = open_shop(folder, database_url)
    yield shop
    shop.close()


@pytest.fixture
def open_chat(request):
    """Opens a conversation on `shop`. Given a model, every message that the guards let through goes to it."""
    with asyncio.Runner() as runner:

        def open_chat(model=None, *, customer="C-001", fast_path=False, **options):
            os.environ["ATELIER_SON_FAST_PATH"] = str(fast_path)
            return Chat(Assistant(request.getfixturevalue("shop"), model=model, **options), customer, runner)

        yield open_chat


@pytest.fixture
def chat(shop, open_chat):
    """Customer C-001, on the embedded engine."""
    return open_chat()
