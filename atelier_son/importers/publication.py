"""Which rows the merchant has taken off sale: drafts, and what is disabled, archived or hidden."""

import re
from functools import lru_cache

from atelier_son.importers.cells import flag, is_marked, keyword, link
from atelier_son.importers.meanings import OFF_SWITCHES, ON_SWITCHES, STATUSES
from atelier_son.importers.sheets import Row, Sheet

_OFF = (
    r"(?:draft|brouillon|archiv|inacti|desactiv|disabled|priv|pending|masqu|hidden|cache(?=e?s?\b)|trash|corbeille|"
    r"supprim|delet|arret|retire|suspend|future|schedul|planifi|programm(?!able)|staging|invisible|unlisted|unpublish|"
    r"depubli|offline)"
)
_NOT_ON = (
    r"\b(?:non|not|pas|plus|hors)[ -](?:encore )?(?:publi|acti|visible|repertori|(?:en |for |on )?(?:ligne|vente|sale))"
)
_SAYS_OFF = re.compile(rf"(?<!vente )(?<!ventes ){_OFF}|{_NOT_ON}")
_STATE_IS_OFF = re.compile(
    r"(?:^|[,;(] ?| - )"
    r"(?:(?:produit|article|fiche|reference|modele|mise?|en|cours|de?|a|temporairement|definitivement)[ '])*"
    rf"(?!(?:cache|masque|programme)s?[ -](?!le |sur |depuis|jusqu|par |pour |du |\w+ment\b)[a-z]){_OFF}|{_NOT_ON}"
)
"""An "État" also describes second-hand goods, so the word has to come first: "Étiquette retirée" is on sale."""
_OWN_CODES = {
    # Magento's "disabled" and WooCommerce's "pending review". Under "État" or "À vendre", 2 is a grade or a count.
    **dict.fromkeys(("published", "active", "online", "status"), ("2",)),
    "visibility": ("unavailable", "indisponible"),
}
_SOLD_BY_LINK = ("hidden", "cache", "masque", "none", "aucun", "aucune")
"""Under "visibility", WooCommerce and PrestaShop say so of a product that is out of their lists and still on sale."""
_COLUMNS = frozenset({*ON_SWITCHES, *OFF_SWITCHES, *STATUSES, "visibility"})


def mark_unpublished(sheet: Sheet) -> None:
    if _COLUMNS.isdisjoint(sheet.headers):
        return
    for row in sheet.rows:
        if is_switched_off(row):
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
        return is_marked(cell) or bool(_SAYS_OFF.match(word))
    says_off = _STATE_IS_OFF if meaning == "state" else _SAYS_OFF
    return flag(cell) is False or word in _OWN_CODES.get(meaning, ()) or bool(says_off.search(word))
