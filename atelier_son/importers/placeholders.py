"""What people write in a file of orders where they have nothing to say yet."""

import re

from atelier_son.importers.cells import is_rounded, keyword, link
from atelier_son.importers.sheets import Remark, Sheet

_NOTHING = re.compile(
    r"[-_.?/* ]+|#?n[/.][ac]\.?|null|none|neant|aucune?|inconnue?|unknown|tb[cd]|non (?:renseigne|communique)e?"
    r"|a (?:venir|definir|completer|preciser)"
)
_MAY_BE_ANY_WORD = frozenset({"number", "sku", "item", "status"})
_DATE = re.compile(
    r"(?<![\w/.-])(?:\d\d?[/.-]\d\d?(?:[/.-]\d{2,4})?|\d{4}-\d\d-\d\d|\d\d?[:h]\d\d(?::\d\d)?)(?![\w/.-])"
)
_SHORT_CODE = re.compile(r"(?!\d+(?:h|j|x|k?g|colis|jours?)$)(?=.*[a-z])(?=.*\d)[a-z\d-]+")
_FEWEST_DIGITS = 5


def drop_placeholders(sheet: Sheet) -> None:
    """Empties the cells that would pass for a value: a tracking number ships an order, and an e-mail gives it away."""
    for row in sheet.rows:
        for meaning in [meaning for meaning, cell in row.items() if _is_placeholder(meaning, cell)]:
            del row[meaning]
        for meaning, what, is_real in (
            ("tracking", "a tracking number", _is_tracking),
            ("email", "an e-mail", _is_email),
        ):
            if meaning in row and not is_real(row[meaning]):
                reason = f'"{row.pop(meaning)[:40]}" is not {what}, so that cell is not read'
                sheet.remarks.append(Remark(row.line, reason, "note"))


def _is_placeholder(meaning: str, cell: str) -> bool:
    if cell[-1].isdigit() or (meaning in _MAY_BE_ANY_WORD and cell[-1].isalpha()):
        return False
    return bool(_NOTHING.fullmatch(keyword(cell)))


def _is_email(cell: str) -> bool:
    return "@" in cell


def _is_tracking(cell: str) -> bool:
    """Not "non", "2 colis" or "prévu le 15/01/2027"."""
    digits = sum(map(str.isdigit, _DATE.sub("", cell))) if cell.strip("0") else 0
    return digits >= _FEWEST_DIGITS or is_rounded(cell) or bool(link(cell) or _SHORT_CODE.fullmatch(cell.lower()))
