"""Which tabs of a workbook to read."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from atelier_son.importers.cells import keyword
from atelier_son.importers.headers import Meanings, Tab, find_tabs, header_key
from atelier_son.importers.rows import read_table
from atelier_son.importers.sheets import NamedLine, Sheet
from atelier_son.importers.tables import split_tables
from atelier_son.importers.views import without_views
from atelier_son.shop.errors import SetupError

_NOT_PRODUCTS = re.compile(
    r"\b(?:ventes|commandes?|achats?|fournisseurs?|clients|factures?|devis|historique|mouvements|archives?|exemples?|"
    r"brouillons?|sauvegarde|sales|orders|purchases|suppliers|examples?|backup)\b|"
    r"\bold[\W\d]*$|^(?:anciens?|old)(?: tarifs?| prix| price| stock| catalog| list| version|$)|^old produ"
)
_OF_AN_OFFER = re.compile(
    r"\b(?:sur|a la) (?:commande|devis)|\bventes (?:flash|privees|speciales|directes|a emporter|en gros|au detail)|"
    r"\b(?:tarifs?|prix|catalogue|offres?|carte|cadeaux) clients|\bbons? d.achats?|\bboites? (?:a |d.)?archives?"
)
_OF_A_LEDGER = re.compile(r"(?:(?:n|no|numero|nom) )?(?:client|customer|facture|commande)|date (?:vente|commande)")
_ALIKE = 0.75


def holds_products(tab: Tab) -> bool:
    """Beside their products, merchants keep sales and purchases, which have names and prices too."""
    is_priced = "name" in tab.columns and any("price" in meaning for meaning in tab.columns)
    is_ledger = any(_OF_A_LEDGER.fullmatch(header_key(header)) for header in tab.headers)
    return is_priced and not is_ledger and not _NOT_PRODUCTS.search(_OF_AN_OFFER.sub("", keyword(tab.name)))


def read_sheet(path: Path, meanings: Meanings) -> Sheet:
    """The rows of the tab with the most known columns, and of those like it."""
    tables, other_tabs = read_tables(path, meanings)
    return replace(Sheet.joined(tables), other_tabs=other_tabs)


def read_tables(
    path: Path, meanings: Meanings, is_wanted: Callable[[Tab], bool] | None = None
) -> tuple[list[Sheet], list[str]]:
    """Each table of the tabs that are wanted, and the names of the other tabs."""
    tabs = find_tabs(path, meanings)
    if not tabs:
        raise SetupError(f"{path} is empty: it needs a header row, then one row for each item.")
    wanted = list(filter(is_wanted, tabs)) if is_wanted else []
    most = max(tabs, key=Tab.fit).columns.keys()
    wanted = wanted or [tab for tab in tabs if len(tab.columns.keys() & most) >= _ALIKE * len(most)]
    if len(wanted) > 1:
        wanted = [_numbered(tab, position) for position, tab in enumerate(wanted)]
    tables = {
        tab.name: [read_table(path, table, meanings) for table in split_tables(path, tab, meanings)] for tab in wanted
    }
    kept = without_views({name: Sheet.joined(own) for name, own in tables.items()})
    for name in kept if len(kept) > 1 and "category" in meanings else ():
        _file_under(name, tables[name])
    return [table for name in kept for table in tables[name]], [tab.name for tab in tabs if tab.name not in kept]


def _numbered(tab: Tab, position: int) -> Tab:
    return tab._replace(body=((NamedLine(line, tab.name, position), cells) for line, cells in tab.body))


def _file_under(name: str, tables: list[Sheet]) -> None:
    """With no column of categories, a tab's name is the category of its rows."""
    for table in tables:
        if "category" not in table.headers and not re.search(r"\d", name):
            table.headers["category"] = ""
            for row in table.rows:
                if len(row) > 1:
                    row["category"] = name
