"""The shop's figures over a period."""

from datetime import date, datetime, time, timedelta
from typing import Annotated

from fastapi import Response
from pydantic import Field

from atelier_son.server.backoffice.pages import page_router
from atelier_son.server.backoffice.sessions import SignedIn
from atelier_son.shop.clock import LOCAL_TIME

router = page_router()

_PERIODS = {"Aujourd'hui": 1, "7 jours": 7, "30 jours": 30}
_DEFAULT_DAYS = 7

Day = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2999, 12, 31))]


@router.get("/activite")
def overview(visit: SignedIn, du: Day | None = None, au: Day | None = None) -> Response:
    """Both days are included, whichever is given first."""
    today = visit.shop.clock().astimezone(LOCAL_TIME).date()
    first, last = sorted([du or _first_of(_DEFAULT_DAYS, au or today), au or today])
    return visit.page(
        "overview.html",
        figures=visit.shop.store.statistics.overview(_midnight(first), _midnight(last + timedelta(days=1))),
        period=(first, last),
        periods={label: (_first_of(days, today), today) for label, days in _PERIODS.items()},
    )


def _first_of(days: int, last: date) -> date:
    return last - timedelta(days=days - 1)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), LOCAL_TIME)
