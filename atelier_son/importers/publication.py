"""Which rows the merchant has taken off sale: drafts, and what is disabled, archived or hidden."""

import re
from functools import lru_cache

from atelier_son.importers.cells import flag, keyword, link
from atelier_son.importers.meanings import OFF_SWITCHES, ON_SWITCHES, STATUSES
from atelier_son.importers.sheets import Row, Sheet

_SAYS_OFF = re.compile(
    r"draft|brouillon|archiv|inacti|desactiv|disabled|priv|pending|masqu|hidden|cache|trash|corbeille|supprim|delet|"
    r"arret|retire|suspend|future|schedul|planifi|programm|staging|invisible|unlisted|unpublish|depubli|offline|"
    r"\b(?:non|not|pas|plus|hors)[ -](?:encore )?(?:publi|acti|visible|repertori|(?:en |for |on )?(?:ligne|vente|sale))"
)
_OWN_CODES = {
    # Magento's "disabled" and WooCommerce's "pending review". Under "État" or "À vendre", 2 is a grade or a count.
    **dict.fromkeys(("published", "active", "online", "status"), ("2",)),
    "visibility": ("unavailable", "indisponible"),
}
_SOLD_BY_LINK = ("hidden", "cache", "masque", "none", "aucun", "aucune")
"""Under "visibility", WooCommerce and PrestaShop say so of a product that is out of their lists and still on sale."""
_TICKS = {"x", "X", "✓", "✔", "✔️", "✅"}
_DATE = re.compile(r"(?=.*[1-9])\d+[/-]\d")
_COLUMNS = frozenset({*ON_SWITCHES, *OFF_SWITCHES, *STATUSES, "visibility"})


def mark_unpublished(sheet: Sheet) -> None:
    if _COLUMNS.isdisjoint(sheet.headers):
        return
    boxes = [meaning for meaning in ON_SWITCHES if (cells := set(sheet.column(meaning))) and cells <= _TICKS]
    for row in sheet.rows:
        # Under a column of ticks, an empty cell is a no. A row with no name takes after the one above.
        is_unticked = "name" in row and any(box in row.places and box not in row for box in boxes)
        if is_unticked or is_switched_off(row):
            row.is_published = False


def is_switched_off(row: Row) -> bool:
    """An export may have several such columns, and any one of them is enough."""
    return any(_is_off(meaning, row[meaning]) for meaning in _COLUMNS.intersection(row))


@lru_cache(maxsize=256)
def _is_off(meaning: str, cell: str) -> bool:
    word = "" if link(cell) else keyword(cell)  # An address may hold "cache" or "private".
    if meaning == "visibility" and word in _SOLD_BY_LINK:
        return False
    if meaning in OFF_SWITCHES:
        return bool(flag(cell) or cell in _TICKS or _SAYS_OFF.match(word) or _DATE.match(word))
    return flag(cell) is False or word in _OWN_CODES.get(meaning, ()) or bool(_SAYS_OFF.search(word))
