"""Order numbers as they were typed. Reading a message keeps only their figures, and each platform has its own form."""

import re
from collections.abc import Sequence

from atelier_son.shop.text import MONTH

_LONGEST = 30
_WHOLE = re.compile(r"(?i:\bcmd )?[^\W_]+(?:[-_][^\W_]+)*")
_MISSING_SPACE = re.compile(r"(?<=\d)(?=svp|stp|merci)|(?<=\b(\d\d)\d\d)-(?=\1\d\d\b)")
"""In "1001svp", and between the two numbers of "1001-1002"."""
_WITHOUT_LONG_FIGURE = re.compile(
    r"(?:(?i:commande|num[ée]ro|r[ée]f[ée]rence)|n°|#)[ :]*"
    r"(\d{1,2}(?= *(?:$|[?!]|[.,](?!\d)))|(?!COLISSIMO)[A-Z]{9}\b(?<!MENT))"
)
"""A young shop's "87", and PrestaShop's "XKBKNABJK"."""
_OTHER_FIGURE = re.compile(
    rf"""
      \b (?:habite|postal|rue|avenue) \b (?: (?!commande|cmd|n°|num) [^.?!] ){{,40}}? \b (\d{{5}}) \b
    | \b (?:{MONTH}) \s (20\d\d) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)


def order_numbers(message: str, figures: Sequence[str]) -> list[str]:
    """The numbers that hold `figures`, whole: "WEB-1001" and "CMD-1001" may both exist."""
    others = {figure for found in _OTHER_FIGURE.findall(message) for figure in found}
    typed = _WHOLE.findall(_MISSING_SPACE.sub(" ", message))
    numbers = [
        next((whole for whole in typed if figure in re.findall(r"\d+", whole)), figure)
        for figure in figures
        if figure not in others
    ]
    numbers = numbers or ([] if message.isupper() else _WITHOUT_LONG_FIGURE.findall(message))
    return [number[:_LONGEST] for number in dict.fromkeys(numbers)]
