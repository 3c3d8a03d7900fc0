"""Who is calling, and whether a form is really theirs.

One cookie holds a random value: a session's token once signed in, and a value that opens nothing before. Every form
carries the signature of that value, so the sign-in form is protected like any other.
"""

import hmac
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Form, Request, Response

from atelier_son.folder import Shop
from atelier_son.server.backoffice.pages import PREFIX, Answered, problem, redirect, url
from atelier_son.server.context import CurrentShop, Secret, derive_key, page

COOKIE = "atelier_son_admin"


def form_token(secret: str, cookie: str) -> str:
    return hmac.digest(derive_key(secret, "back office form"), cookie.encode(), "sha256").hex()


def set_cookie(request: Request, response: Response, value: str) -> Response:
    # Behind a proxy that hides the scheme, the browser's Origin still tells that the site is on HTTPS.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, value, path=PREFIX, secure=secure, httponly=True, samesite="lax")
    return response


async def refuse_forged_forms(request: Request, secret: Secret, csrf: Annotated[str, Form()] = "") -> None:
    cookie = request.cookies.get(COOKIE)
    # A sibling domain can plant a cookie whose signature it knows. It cannot forge this header.
    from_here = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    if not (cookie and from_here and hmac.compare_digest(csrf.encode(), form_token(secret, cookie).encode())):
        raise Answered(problem(request, 403, "Ce formulaire a expiré. Rechargez la page, puis recommencez."))


@dataclass(frozen=True)
class Visit:
    """A request from an adviser who is signed in."""

    request: Request
    shop: Shop
    adviser: str
    csrf: str

    def page(self, template: str, *, status_code: int = 200, error: str = "", **values: Any) -> Response:
        store = self.shop.store
        return page(
            self.request,
            f"backoffice/{template}",
            status_code=status_code,
            error=error,
            adviser=self.adviser,
            csrf=self.csrf,
            now=self.shop.clock(),
            open_tickets=store.inbox.count_open(),
            has_failures=bool(store.outbox.failing(limit=1)),
            **values,
        )


def _visit(request: Request, shop: CurrentShop, secret: Secret) -> Visit:
    cookie = request.cookies.get(COOKIE, "")
    if adviser := shop.store.advisers.signed_in(cookie, shop.clock()):
        return Visit(request, shop, adviser.name, form_token(secret, cookie))
    wanted = f"{request.url.path}?{request.url.query}".rstrip("?") if request.method == "GET" else PREFIX
    raise Answered(redirect(url("/connexion", suite=wanted.removeprefix(PREFIX))))


def _submission(visit: Annotated[Visit, Depends(_visit)], _: Annotated[None, Depends(refuse_forged_forms)]) -> Visit:
    return visit


SignedIn = Annotated[Visit, Depends(_visit)]
Submitted = Annotated[Visit, Depends(_submission)]
"""Signed in, and the form is genuine. Every POST route asks for this."""
