"""Dates, as platforms and people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, time, timedelta

from atelier_son.importers.sheets import Unreadable
from atelier_son.shop.clock import LOCAL_TIME
from atelier_son.shop.text import fold

_YEARS = range(1970, 3000)
_MONTHS = {
    **{"janv": "jan", "fev": "feb", "mars": "mar", "avr": "apr", "mai": "may", "juin": "jun", "juil": "jul"},
    **{"aou": "aug", "sept": "sep", "oct": "oct", "nov": "nov", "dec": "dec"},
}
_MONTH = re.compile(rf"(?<![a-z])({'|'.join(_MONTHS)})[a-z]*\.?")
_FRENCH_FILLER = re.compile(r"\b(?:le|a|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche)\b|(?<=\b1)er\b")
_NUMERIC = re.compile(r"(\d\d?)[/. -](\d\d?)[/. -]\d\d")
_FRENCH = re.compile(r"(\d\d)/(0\d|1[0-2])/(\d{4})(?: (\d\d):(\d\d)(?::(\d\d))?)?")
_TIME = re.compile(r"\d ?[:hH]")
_A_MONTH = re.compile(r"(?:[^\W\d]+\.? ?-?|\d\d?[/-])\d{4}|\d{4}[/-]\d\d?")
_A_YEAR = re.compile(r"\d{4}")
_SPREADSHEET_DAYS = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=LOCAL_TIME)


def names_a_month(cell: str) -> bool:
    return bool(_A_MONTH.fullmatch(cell))


class Dates:
    """Reads a column of dates. 01/02/2027 is in February, unless the column holds one such as 12/31/2026."""

    def __init__(self, column: Iterable[str]) -> None:
        pairs = {(int(found[1]), int(found[2])) for found in map(_NUMERIC.match, column) if found}
        day_first, month_first = (any(pair[place] > 12 for pair in pairs) for place in (0, 1))
        self._day_first = day_first or not month_first
        self.assumed = not day_first and not month_first and any(first != second for first, second in pairs)
        """Whether nothing in the column shows that the day comes first."""

    def read(self, cell: str) -> datetime:
        """A date with no time is at noon, which is the same day in every zone that a shop may show it in."""
        try:
            moment = self._parse(cell)
        except (ValueError, OverflowError):
            moment = None
        if moment is None or moment.year not in _YEARS:  # A date with no year comes back in year 1.
            raise Unreadable(f'"{cell[:40]}" is not a date: write it as 31/12/2026')
        if moment.tzinfo:
            return moment
        return moment.replace(tzinfo=LOCAL_TIME, hour=moment.hour if _TIME.search(cell) else 12)

    def span(self, cell: str) -> tuple[datetime, datetime]:
        """When what the cell names starts, and when it is over: a whole day, month or year, unless it gives a time."""
        moment = self.read(cell)
        # Exports add 00:00:00 to a date that has no time.
        if _TIME.search(cell) and moment.time() != time():
            return moment, moment + timedelta(seconds=1)
        midnight = datetime.combine(moment.date(), time(), moment.tzinfo)
        if _A_YEAR.fullmatch(cell):
            return midnight, midnight.replace(year=midnight.year + 1)
        if names_a_month(cell):
            return midnight, (midnight + timedelta(days=31)).replace(day=1)
        return midnight, midnight + timedelta(days=1)

    def _parse(self, cell: str) -> datetime:
        with suppress(ValueError):
            return datetime.fromisoformat(cell)
        if self._day_first and (french := _FRENCH.fullmatch(cell)):  # The usual case, many times faster than dateutil.
            day, month, year, hour, minute, second = map(int, french.groups("0"))
            return datetime(year, month, day, hour if french[4] else 12, minute, second, tzinfo=LOCAL_TIME)
        if _SPREADSHEET_DAYS.fullmatch(cell):
            return _SPREADSHEET_EPOCH + timedelta(days=float(cell.replace(",", ".")) + cell.isdigit() / 2)
        if re.fullmatch(r"1\d{9}", cell):
            return datetime.fromtimestamp(int(cell), LOCAL_TIME)
        from dateutil.parser import parse

        text = _MONTH.sub(lambda month: f" {_MONTHS[month[1]]} ", _FRENCH_FILLER.sub(" ", fold(cell)))
        text = re.sub(r"(?<=\d) ?h ?(\d\d)?\b", lambda hour: f":{hour[1] or '00'}", text).upper()
        day_first = self._day_first and not re.match(r"\s*\d{4}", text)
        return parse(text, dayfirst=day_first, default=datetime.min, tzinfos={"CET": 3600, "CEST": 7200})  # noqa: DTZ901
