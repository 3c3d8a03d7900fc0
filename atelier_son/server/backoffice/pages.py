"""What the back office's routes share: the types of what they receive, and how they answer."""

import re
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import urlencode

from babel.dates import format_timedelta
from babel.numbers import format_decimal, format_percent
from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from pydantic import AfterValidator, Field

from atelier_son.server.context import page, templates
from atelier_son.shop.clock import LOCAL_TIME
from atelier_son.shop.tickets import ticket_number

PREFIX = "/admin"
PAGE_SIZE = 50

_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")

Id = Annotated[int, Field(ge=0, lt=2**31)]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
Line = Annotated[str, Field(max_length=200), AfterValidator(lambda text: _CONTROLS.sub(" ", text).strip())]

T = TypeVar("T")


@dataclass(frozen=True)
class Listing(Generic[T]):
    """One page of a list."""

    rows: list[T]
    number: int
    has_next: bool

    @classmethod
    def fetch(cls, number: int, read: Callable[..., list[T]]) -> "Listing[T]":
        rows = read(limit=PAGE_SIZE + 1, offset=(number - 1) * PAGE_SIZE)
        return cls(rows[:PAGE_SIZE], number, len(rows) > PAGE_SIZE)


class Answered(Exception):
    """Ends a request at once, from a route or from one of its dependencies."""

    def __init__(self, response: Response) -> None:
        self.response = response


def url(path: str = "", /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{PREFIX}{path}?{given}" if given else f"{PREFIX}{path}"


def redirect(address: str) -> Response:
    return RedirectResponse(address, 303)


def problem(request: Request, status_code: int, message: str) -> Response:
    return page(request, "backoffice/problem.html", status_code=status_code, message=message)


def found(request: Request, thing: T | None) -> T:
    if thing is None:
        raise Answered(problem(request, 404, "Cette page n'existe pas, ou plus."))
    return thing


def page_router(**options: Any) -> APIRouter:
    return APIRouter(prefix=PREFIX, route_class=_PageRoute, include_in_schema=False, **options)


class _PageRoute(APIRoute):
    """People read these routes, so even a refusal is a page."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def answer(request: Request) -> Response:
            try:
                return await handle(request)
            except Answered as early:
                return early.response
            except RequestValidationError:
                return problem(request, 422, "Une valeur de l'adresse ou du formulaire est invalide, ou trop longue.")

        return answer


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(LOCAL_TIME):%d/%m/%Y à %H:%M}"


def _duration(duration: timedelta) -> str:
    if duration < timedelta(minutes=1):
        return "moins d'une minute"
    return format_timedelta(duration, granularity="minute", threshold=2, locale="fr")


templates.globals["admin_url"] = url
templates.filters.update(
    moment=_moment,
    ticket_number=ticket_number,
    duration=_duration,
    figure=partial(format_decimal, locale="fr"),
    percent=partial(format_percent, format="#,##0.#\u202f%", locale="fr"),
)
