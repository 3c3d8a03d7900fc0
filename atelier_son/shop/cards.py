"""Finding a payment card's number in a message, without mistaking a barcode, a phone or a parcel for one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stdnum import ean, luhn

_ISSUERS = re.compile(
    r"""
      4 (\d{12} | \d{15} | \d{17,18})           # Visa, V Pay
    | (5[1-5] | 2[2-7]) \d{14}                  # Mastercard, Mir
    | 3[47] \d{13}                              # American Express
    | 3 (0[0-59] | [689]\d) \d{11} (\d{2,5})?   # Diners Club
    | 35 \d{14,17}                              # JCB
    | (50 | 5[6-8] | 6\d | 8[12]) \d{14,17}     # Maestro, Discover, UnionPay, Bancontact, Dankort
    | (5018 | 5020 | 5038 | 5893 | 6304 | 6759 | 676[1-3]) \d{9,11}  # short Maestro
    """,
    re.VERBOSE,
)
_PRINTED_GROUPS = {(4, 4, 4, 4), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (4, 4, 4, 2), (4, 4, 4, 1), (4, 4, 4, 4, 3)}
_PHONE = r"(?:0[1-9]|(?:00 ?)?3[23] (?:0 )?[1-9])(?: ?\d\d){4}"
_HOLDS_PHONE = re.compile(rf"\b{_PHONE}\b")
_ONLY_PHONES = re.compile(rf"{_PHONE}(?: {_PHONE})*")
_CARD_WORDS = re.compile(r"\b(cartes?|cb|visa|card)\b", re.IGNORECASE)
_WIDEST_GAP = 8


@dataclass(frozen=True)
class _Group:
    digits: str
    after_letters: bool


def holds_card(text: str) -> bool:
    """Whether some whole groups of digits in `text` make a card number, or may well."""
    speaks_of_card = bool(_CARD_WORDS.search(text))
    return any(
        _is_card(candidate, speaks_of_card)
        for run in _runs(text)
        if not _ONLY_PHONES.fullmatch(" ".join(group.digits for group in run))
        for candidate in _candidates(run)
    )


def _runs(text: str) -> Iterator[list[_Group]]:
    """Groups of digits, in any script, with little between them."""
    run: list[_Group] = []
    for gap, digits in re.findall(r"(\D*)(\d*)", unicodedata.normalize("NFKC", text)):
        letters = sum(map(str.isalpha, gap))
        if letters > _WIDEST_GAP or not digits:
            yield run
            run = []
        run.append(_Group("".join(str(int(digit)) for digit in digits), letters > 0))


def _candidates(run: Sequence[_Group]) -> Iterator[Sequence[_Group]]:
    for start in range(len(run)):
        length = 0
        for end in range(start, len(run)):
            length += len(run[end].digits)
            if length >= 13 and (length <= 19 or end == start):
                yield run[start : end + 1]
            if length >= 19:
                break


def _is_card(candidate: Sequence[_Group], speaks_of_card: bool) -> bool:
    groups = [group.digits for group in candidate]
    number, sizes = "".join(groups), tuple(map(len, groups))
    if any(group.after_letters for group in candidate[1:]):
        return sizes in _PRINTED_GROUPS and _is_valid(number)
    if len(number) == 13 and ean.is_valid(number):
        # A German barcode starts with a 4, like the 13-digit Visa, and one in ten passes the card's check too.
        return _is_valid(number) and (speaks_of_card or sizes in _PRINTED_GROUPS)
    if sizes in _PRINTED_GROUPS:
        return bool(_ISSUERS.fullmatch(number)) or (_is_one_slip_from_valid(number) and not _is_series(groups))
    if sizes == (16,):
        return bool(_ISSUERS.fullmatch(number))
    if sizes in ((19,), (20,), (23,)) and _is_valid(number[:16]):
        return True  # A card, then its security code, its expiry date or both.
    return _is_valid(number) and not _holds_other_number(groups)


def _is_valid(number: str) -> bool:
    return bool(_ISSUERS.fullmatch(number)) and bool(luhn.is_valid(number))


def _is_one_slip_from_valid(number: str) -> bool:
    """Whether a mistyped digit is all that hides the issuer's prefix."""
    return any(_is_valid(f"{number[:place]}{digit}{number[place + 1 :]}") for place in range(4) for digit in range(10))


def _is_series(groups: Sequence[str]) -> bool:
    """Order numbers are close to one another: "1001 1002 1003 1004"."""
    numbers = set(map(int, groups))
    return len(numbers) == len(groups) and max(numbers) - min(numbers) < 100


def _holds_other_number(groups: Sequence[str]) -> bool:
    """A barcode and a quantity, or a postcode and a phone, make a card's length by chance."""
    if len(groups) > 1 and any(len(group) == 13 and ean.is_valid(group) for group in groups):
        return True
    in_pairs = all(len(group) == 2 for group in groups[:-1])
    return not in_pairs and max(map(len, groups)) > 4 and bool(_HOLDS_PHONE.search(" ".join(groups)))
