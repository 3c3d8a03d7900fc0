"""A shop's folder, opened: for real, or as a copy to throw away."""

import shutil
import sqlite3
import tomllib
import weakref
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp

import sqlalchemy as sa
from pydantic import ValidationError

from atelier_son.importers.files import read_text
from atelier_son.services import Services
from atelier_son.settings import Settings
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.errors import SetupError, first_problem
from atelier_son.shop.faq import FaqEntry, parse_faq
from atelier_son.store import schema
from atelier_son.store.database import Database
from atelier_son.store.search import Catalogue
from atelier_son.store.store import Store

DEMO = Path(__file__).with_name("demo")
DEMO_CUSTOMER = "C-001"
_DATABASE = "shop.db"
_INDEX = "index"


@dataclass(eq=False)
class Shop:
    config: ShopConfig
    faq: tuple[FaqEntry, ...]
    store: Store
    catalogue: Catalogue
    folder: Path
    data: Path
    """Where the shop writes its files: its folder, unless it is a copy."""
    services: Services = field(default_factory=Services.offline)

    @property
    def clock(self) -> Callable[[], datetime]:
        """One clock serves recaps, leases and sale prices, so that a test can move them all."""
        return self.store.products.clock

    @clock.setter
    def clock(self, clock: Callable[[], datetime]) -> None:
        self.store.products.clock = clock

    @property
    def audit_file(self) -> Path:
        return self.data / "audit.jsonl"

    def known_customer(self, customer_id: str | None) -> str | None:
        """A customer whom the shop does not know is a guest."""
        return customer_id if customer_id and self.store.customers.contact(customer_id) else None

    def close(self) -> None:
        self.store.database.close()


def configured_shop(settings: Settings) -> Shop:
    """The shop that the settings name or, when they name none, a throwaway copy of the demo."""
    return open_shop(settings.shop, settings.database_url) if settings.shop else throwaway_shop()


def open_shop(folder: Path, database_url: str | None = None, services: Services | None = None) -> Shop:
    """The shop in `folder`. Its CSV files fill the database when that is new. Its services are the environment's."""
    return _open(folder, data=folder, database_url=database_url, services=services or Services.read())


def throwaway_shop(folder: Path = DEMO) -> Shop:
    """A copy of the shop in `folder`, on temporary SQLite, that is deleted once nothing uses it.

    It sends no e-mail and takes no payment.
    """
    data = Path(mkdtemp(prefix="atelier-son-"))
    try:
        if (folder / _DATABASE).exists():
            _copy_database(folder / _DATABASE, data / _DATABASE)
        if (folder / _INDEX).exists():
            shutil.copytree(folder / _INDEX, data / _INDEX)
        shop = _open(folder, data=data, database_url=None, services=Services.offline())
    except BaseException:
        shutil.rmtree(data)
        raise
    weakref.finalize(shop, _discard, shop.store.database, data)
    return shop


def read_config(folder: Path) -> ShopConfig:
    path = folder / "shop.toml"
    if not path.is_file():
        cause = f"{folder} has no shop.toml" if folder.is_dir() else f"The shop's folder {folder} does not exist"
        raise SetupError(f"{cause}: check --shop or ATELIER_SON_SHOP, or create it with `atelier-son init {folder}`.")
    try:
        return ShopConfig.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f'{path} is not valid TOML: {error}. Write that line as key = "value".') from None
    except ValidationError as error:
        key, problem = first_problem(error)
        raise SetupError(f"{path}: {key}: {problem}. Correct that key; docs/shop.md lists them all.") from None


def _open(folder: Path, *, data: Path, database_url: str | None, services: Services) -> Shop:
    config = read_config(folder)
    faq = parse_faq(read_text(folder / "faq.md")) if (folder / "faq.md").exists() else ()
    database = Database(database_url) if database_url else Database.in_file(data / _DATABASE)
    schema.prepare(database, lambda connection: _fill(connection, folder, config))
    store = Store(database)
    return Shop(config, faq, store, Catalogue(store.products, data / _INDEX, config.synonyms), folder, data, services)


def _fill(connection: sa.Connection, folder: Path, config: ShopConfig) -> None:
    from atelier_son.importers.seed import fill_from_folder  # Only a new database needs the importers.

    fill_from_folder(connection, folder, config)


def _copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def _discard(database: Database, data: Path) -> None:
    database.close()
    shutil.rmtree(data, ignore_errors=True)
