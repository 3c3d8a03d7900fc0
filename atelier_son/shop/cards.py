"""Finding a payment card's number in a message, without mistaking a barcode, a phone or a parcel for one.

A candidate is any 13 to 19 digits made of whole groups. The more it is laid out like a card, the less it takes to
block it: in a card's printed groups it may even be mistyped, while a ragged one must pass the checksum and owe
nothing to a phone number, a date or a barcode.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from stdnum import ean, luhn

_SHORTEST, _LONGEST = 13, 19
_ISSUED = re.compile(
    r"""
      4 (\d{12} | \d{15,18})                    # Visa, V Pay
    | (5[1-5] | 2[2-7]) \d{14}                  # Mastercard, Mir
    | 3[47] \d{13}                              # American Express
    | 3 (0[0-59] | [689]\d) \d{11} (\d{2,5})?   # Diners Club
    | 35 \d{14,17}                              # JCB
    | (50 | 5[6-8] | 6\d | 8[12]) \d{14,17}     # Maestro, Discover, UnionPay, Bancontact, Dankort
    | (5018 | 5020 | 5038 | 5893 | 6304 | 6759 | 676[1-3]) \d{9,11}  # short Maestro
    """,
    re.VERBOSE,
)
_PRINTED_LAYOUTS = {
    *((4, 4, 4, last) for last in (1, 2, 3, 4)),
    *((4, 4, 4, 4, last) for last in (1, 2, 3)),
    *((4, 6, 4), (4, 6, 5), (4, 4, 5), (4, 3, 3, 3)),
}
_WITH_EXPIRY_OR_CODE = re.compile(r"([45]\d{15})(?:\d{3}|(?:0[1-9]|1[0-2])\d\d(?:\d{3})?)")
_RUN_ON = re.compile(r"(?<!\d)((?:\d{4}\W){3}\d{4}|\d{4}\W\d{6}\W\d{5})(?=\d)")
"""A card's printed groups, with its code or date typed against the last."""
_OTHER_NUMBER = re.compile(
    r"""
    (?<!\d) (?:
        (?: 0 | (?:\+|00) 3[23] \W? (?:\(0\)\W?)? ) [1-9]                     # a French or Belgian phone
        (?: \d{8} | (?P<gap>\W) \d\d (?:(?P=gap)\d\d){3} | \W\d{4}\W\d{4}
          | \d\d? (?:\W\d\d){3} | \d\d? \W\d{3}\W?\d{3} | \W\d{3}(?:\W\d\d){2} )
      | (?<!\d[/.-]) (?: [0-3]?\d [/.-] [01]?\d [/.-] (?:20)?\d\d | 20\d\d-\d\d-\d\d ) (?![/.-]\d)  # a date
      | (?<!\d[.,]) \d{1,4} [.,] \d\d (?=\s?(?:€|eur))                        # an amount
      | (?<=cmd) \d{1,8} | (?<=cmd\W) \d{1,8}                                 # an order
      | (?P<barcode> \d \s? \d{6} \s? \d{6} )
    ) (?!\d)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CARD_WORDS = re.compile(r"\b(?:cartes?|cb|visa|card)\b", re.IGNORECASE)
_ORDER_WORDS = re.compile(r"\bcommandes\b", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"\b(?:colis|suivi|dpd|cadeau|fid[ée]lit[ée])\b(?:\W|n°|num[ée]ro|est)*$", re.IGNORECASE)
_MOST_LETTERS_BETWEEN = 20


@dataclass(frozen=True)
class _Group:
    digits: str
    gap: str
    """What stands between it and the group before."""
    explained: bool
    """It is part of a phone number, a date, an amount, an order number or a barcode."""


def holds_card(text: str) -> bool:
    """Whether some whole groups of digits in `text` make a card number, or may well."""
    text = re.sub(r"[^\x00-\x7f]", _ascii_digit, text)
    if sum(map(str.isdigit, text)) < _SHORTEST:
        return False
    text = _RUN_ON.sub(r"\1 ", text)
    speaks_of_card = bool(_CARD_WORDS.search(text))
    lists_orders = bool(_ORDER_WORDS.search(text)) and not speaks_of_card
    groups = _groups(text, speaks_of_card)
    return any(
        _is_card(candidate, lists_orders) or (speaks_of_card and _is_a_digit_off(candidate))
        for candidate in _candidates(groups)
    )


def _ascii_digit(character: re.Match[str]) -> str:
    value = unicodedata.numeric(character[0], -1)
    return str(int(value)) if value in range(10) else character[0]


def _groups(text: str, speaks_of_card: bool) -> list[_Group]:
    explained: set[int] = set()
    for number in _OTHER_NUMBER.finditer(text):
        # A German barcode starts with a 4, like the 13-digit Visa, and one in ten passes the card's checksum too.
        if not number["barcode"] or (ean.is_valid(number[0]) and not speaks_of_card):
            explained.update(range(*number.span()))
    return [_Group(found[2], found[1], found.start(2) in explained) for found in re.finditer(r"(\D*)(\d*)", text)]


def _candidates(groups: Sequence[_Group]) -> Iterator[Sequence[_Group]]:
    for start, first in enumerate(groups):
        length = len(first.digits)
        if length >= _SHORTEST:
            yield [first]
        for end in range(start + 1, len(groups)):
            group = groups[end]
            length += len(group.digits)
            if length > _LONGEST or not group.digits or sum(map(str.isalpha, group.gap)) > _MOST_LETTERS_BETWEEN:
                break
            if length >= _SHORTEST:
                yield groups[start : end + 1]


def _is_card(candidate: Sequence[_Group], lists_orders: bool) -> bool:
    number = "".join(group.digits for group in candidate)
    sizes = tuple(len(group.digits) for group in candidate)
    gaps = {group.gap for group in candidate[1:]}
    has_letters = any(map(str.isalpha, "".join(gaps)))
    unexplained = sum(not group.explained for group in candidate)
    if len(candidate) == 1:
        glued = _WITH_EXPIRY_OR_CODE.fullmatch(number)
        mistyped = len(number) == 16 and bool(_ISSUED.fullmatch(number))
        return bool(unexplained) and (mistyped or _is_valid(number) or bool(glued and _is_valid(glued[1])))
    if sizes in _PRINTED_LAYOUTS and unexplained:
        may_be_mistyped = not (has_letters or lists_orders or _is_series(candidate))
        return _is_valid(number) or (may_be_mistyped and _is_one_slip_from_valid(number))
    if len(set(sizes[:-1])) == 1 and sizes[-1] <= sizes[0]:
        # Even groups, such as pairs. A card's pairs can hold a phone number by chance, but never only that.
        return unexplained > 1 and (not has_letters or len(gaps) == 1) and _is_valid(number)
    return unexplained == len(candidate) and not has_letters and _is_valid(number)


def _is_a_digit_off(candidate: Sequence[_Group]) -> bool:
    """A card of 16 digits with one missed or doubled, in one piece or in groups of about four."""
    number = "".join(group.digits for group in candidate)
    is_grouped = len(candidate) == 4 and all(3 <= len(group.digits) <= 5 for group in candidate)
    if not (len(candidate) == 1 or is_grouped) or any(group.explained for group in candidate):
        return False
    is_labelled = _OTHER_LABEL.search(candidate[0].gap)  # A DPD parcel has 15 digits, and starts like a Mastercard.
    return len(number) in (15, 17) and not is_labelled and bool(_ISSUED.fullmatch(f"{number}0"[:16]))


def _is_valid(number: str) -> bool:
    return bool(_ISSUED.fullmatch(number)) and bool(luhn.is_valid(number))


def _is_one_slip_from_valid(number: str) -> bool:
    """Past the issuer's prefix, some last digit always makes the checksum right. So only the prefix is tried."""
    mended = (f"{number[:place]}{digit}{number[place + 1 :]}" for place in range(4) for digit in range(10))
    return bool(_ISSUED.fullmatch(number)) or any(map(_is_valid, mended))


def _is_series(groups: Sequence[_Group]) -> bool:
    """Order numbers follow one another closely: "1001 1002 1005 1009"."""
    numbers = sorted(int(group.digits) for group in groups)
    return all(0 < later - earlier < 50 for earlier, later in pairwise(numbers))
