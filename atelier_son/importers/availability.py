"""What a row says of its stock in words and marks, with no figure."""

import re
from functools import lru_cache

from atelier_son.importers.cells import flag, is_marked, keyword
from atelier_son.importers.meanings import SOLD_SWITCHES, STATUSES
from atelier_son.importers.sheets import Row, Sheet

_HOW_IT_IS_SOLD = (
    r"(?:par|en|au|a la) (?:\d|lot|paire|deux|kg|kilo|gramme|poids|metre|detail|litre|piece|coupe|l.etat|vrac|kit|"
    r"carton|sachet|boite|pack|coffret|bouteille|rouleau|douzaine)|a l.unite|avec|sans|tel|comme|seul|separ|"
    r"pour pieces|uniquement|exclusi|neu[fv]|(?:de|non )?monte|et expedie par"
)
_SOLD_OUT = re.compile(
    r"rupture|epuis|indispo|(?:non|pas|plus|hors) (?:\w+ )?(?:dispo|stock)|out ?of ?stock|sold ?out|unavailable|"
    r"not (?:available|in stock)|discontinued|^aucun|^neant|^\W*(?:reservee?s?\b(?! aux )|reserved$|sold$)|"
    rf"^\W*(?:deja )?vendue?s?\b(?! (?:{_HOW_IT_IS_SOLD}))"
)
_OF_ONE_SALE = re.compile(r"^\W*(?:deja )?(?:vendu|reserve)e?s?\W+(?=\w)")
_NONE = re.compile(r"(?:aucune?|neant|pas|non|sans|jamais)\b(?! (?:en |de )?(?:dispo|stock))")
_ON_THE_WAY = re.compile(r"reappro|reassort|bientot|^en (?:commande|attente)$")
_IN_STOCK = re.compile("stock|dispo|available")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


@lru_cache(maxsize=256)
def says_sold_out(cell: str) -> bool:
    word = keyword(cell)
    return flag(cell) is False or bool(_SOLD_OUT.search(word) or _ON_THE_WAY.search(word))


class Availability:
    def __init__(self, sheet: Sheet, count_column: str) -> None:
        self._count_column = count_column
        self._words = [m for m in ("availability", *STATUSES) if m in sheet.headers and m != count_column]
        # PrestaShop's "Out of stock" says whether backorders are allowed, as 0, 1 or 2.
        is_prestashop = keyword(sheet.headers.get("sold_out", "")) == "out of stock" or "tax_class" in sheet.headers
        self._digits_say_nothing = {"sold_out"} if is_prestashop and count_column in sheet.headers else set()
        self._switches = [meaning for meaning in SOLD_SWITCHES if meaning in sheet.headers]
        self.tallies = {meaning for meaning in self._switches if _is_tally(sheet, meaning, count_column)}
        """The columns that hold how many were sold, and not whether."""

    def is_sold_out(self, row: Row, count: int | None) -> bool:
        if self._switches and any(self._is_ticked(meaning, row[meaning], count) for meaning in self._switches):
            return True
        if count is None:
            return any(says_sold_out(row[meaning]) for meaning in (self._count_column, *self._words) if meaning in row)
        # People mark an item as sold and leave its count. But more on the way takes nothing from what is there,
        # and "vendu en ligne" or "réservé pour Léa" does not speak for several.
        marks = (keyword(row[meaning]) for meaning in self._words if meaning in row)
        marks = (_OF_ONE_SALE.sub("", mark) if count > 1 else mark for mark in marks)
        return any(says_sold_out(mark) and not _ON_THE_WAY.search(mark) for mark in marks)

    def is_stated(self, row: Row) -> bool:
        """Whether a row that is not sold out is said to be in stock. A status such as "actif" does not say so."""
        has_switch = any(meaning not in self.tallies for meaning in self._switches)
        return has_switch or "availability" in row or any(_IN_STOCK.search(keyword(row[m])) for m in self._words)

    def _is_ticked(self, meaning: str, cell: str, count: int | None) -> bool:
        if not _NUMBER.fullmatch(cell):
            if is_marked(cell):  # Beside a count of several, a date is that of the last sale or shortage.
                return bool(flag(cell)) or count in {None, 1}
            return bool(_SOLD_OUT.search(keyword(cell))) and not _NONE.match(keyword(cell))
        if meaning in self.tallies or meaning in self._digits_say_nothing:
            return False
        # Beside a count of several, a 1 under "Vendu" is one that was sold.
        return bool(flag(cell)) and (meaning == "sold_out" or count in {None, 1})


def _is_tally(sheet: Sheet, meaning: str, count_column: str) -> bool:
    left = (row[count_column] for row in sheet.rows if row[meaning] == "1" and meaning != "sold_out")
    return any(map(_is_quantity, {*sheet.column(meaning), *left}))


def _is_quantity(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and flag(cell) is None
