"""Which tabs of a workbook to read, and how they make one sheet."""

import re
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

from atelier_son.importers.cells import keyword
from atelier_son.importers.headers import Meanings, Tab, find_tabs, header_key
from atelier_son.importers.meanings import OFF_SWITCHES, ON_SWITCHES, STATUSES
from atelier_son.importers.rows import read_tab
from atelier_son.importers.sheets import NamedLine, Sheet
from atelier_son.shop.errors import SetupError

_NOT_PRODUCTS = re.compile(
    r"\b(?:ventes|commandes?|achats?|fournisseurs?|clients|factures?|devis|historique|mouvements|archives?|exemples?|"
    r"brouillons?|sauvegarde|sales|orders|purchases|suppliers|examples?|backup|old)\b|^anciens?(?: tarifs?| prix|$)"
)
_OF_A_LEDGER = re.compile(r"(?:(?:n|no|numero|nom) )?(?:client|customer|facture|commande)|date (?:vente|commande)")
_IDENTITIES = ("number", "sku", "name", "id")
_OF_A_STATE = {"stock", *STATUSES, *ON_SWITCHES, *OFF_SWITCHES}
_ALIKE = 0.75


def holds_products(tab: Tab) -> bool:
    """Beside their products, merchants keep sales and purchases, which have names and prices too."""
    is_priced = "name" in tab.columns and any("price" in meaning for meaning in tab.columns)
    is_ledger = any(_OF_A_LEDGER.fullmatch(header_key(header)) for header in tab.headers)
    return is_priced and not is_ledger and not _NOT_PRODUCTS.search(keyword(tab.name))


def read_sheet(path: Path, meanings: Meanings, is_wanted: Callable[[Tab], bool] | None = None) -> Sheet:
    """The rows of the tabs that are wanted: by default, the one with the most known columns and those like it."""
    tabs = find_tabs(path, meanings)
    if not tabs:
        raise SetupError(f"{path} is empty: it needs a header row, then one row for each item.")
    wanted = list(filter(is_wanted, tabs)) if is_wanted else []
    most = max(tabs, key=Tab.fit).columns.keys()
    wanted = wanted or [tab for tab in tabs if len(tab.columns.keys() & most) >= _ALIKE * len(most)]
    sheets = {
        tab.name: read_tab(path, _numbered(tab, position) if len(wanted) > 1 else tab, meanings)
        for position, tab in enumerate(wanted)
    }
    fullest_first = sorted(sheets, key=lambda name: (-len(sheets[name].rows), -len(sheets[name].headers)))
    for fuller, name in combinations(fullest_first, 2):
        if fuller in sheets and name in sheets and _repeats(sheets, name, fuller):
            del sheets[name]
    whole = _joined(sheets, meanings)
    whole.other_tabs = [tab.name for tab in tabs if tab.name not in sheets]
    return whole


def _numbered(tab: Tab, position: int) -> Tab:
    return tab._replace(body=((NamedLine(line, tab.name, position), cells) for line, cells in tab.body))


def _repeats(sheets: dict[str, Sheet], name: str, fuller: str) -> bool:
    """Whether a tab is another view of a fuller one. If they disagree, there is no telling which is right."""
    sheet, other = sheets[name], sheets[fuller]
    key = next((meaning for meaning in _IDENTITIES if meaning in sheet.headers and meaning in other.headers), "")
    own, others = (set(each.column(key)) for each in (sheet, other))
    if 2 * len(own & others) <= len(own):
        return False
    facts = [key, *(m for m in sheet.headers if "price" in m or (m in other.headers and m in _OF_A_STATE))]
    told, known = ({tuple(row[m] for m in facts) for row in each.rows if key in row} for each in (sheet, other))
    if not told <= known:
        raise SetupError(
            f'{sheet.path}: the tabs "{fuller}" and "{name}" disagree on the same items. Hide one of them.'
        )
    return True


def _joined(sheets: dict[str, Sheet], meanings: Meanings) -> Sheet:
    """With no column of categories, a tab's name is the category of its rows."""
    first, *others = sheets.values()
    if not others:
        return first
    whole = Sheet(first.path)
    for name, sheet in sheets.items():
        if "category" in meanings and "category" not in sheet.headers and not re.search(r"\d", name):
            whole.headers.setdefault("category", "")
            for row in sheet.rows:
                if len(row) > 1:
                    row["category"] = name
        whole.titles += sheet.titles
        whole.headers |= sheet.headers
        whole.unused += [header for header in sheet.unused if header not in whole.unused]
        whole.rows += sheet.rows
        whole.remarks += sheet.remarks
    return whole
