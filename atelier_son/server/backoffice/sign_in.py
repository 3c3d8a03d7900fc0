"""Signing in and out."""

import asyncio
import hashlib
import hmac
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Annotated

from fastapi import Depends, Form, Request, Response

from atelier_son.folder import Shop
from atelier_son.server.backoffice.pages import PREFIX, Line, found, page_router, redirect, url
from atelier_son.server.backoffice.sessions import COOKIE, Submitted, form_token, refuse_forged_forms, set_cookie
from atelier_son.server.context import ClientAddress, CurrentShop, Secret, derive_key, page
from atelier_son.shop import passwords
from atelier_son.store.advisers import Adviser, as_login

router = page_router()

ATTEMPTS_PERIOD = timedelta(minutes=15)
ATTEMPTS_BY_ADDRESS = 50
ATTEMPTS_BY_ACCOUNT_AT_ADDRESS = 5
ATTEMPTS_BY_ACCOUNT = 25

_WRONG = "Identifiant ou mot de passe incorrect."
_TOO_MANY = "Trop d'essais. Réessayez dans un quart d'heure."
_DEMO_ADVISER = Adviser("demo", "Camille", None)

# Each hash takes 64 MB. A flood of attempts queues here, and leaves the memory and the threads to customers.
_hashing = ThreadPoolExecutor(max_workers=2, thread_name_prefix="passwords")


@router.get("/connexion")
def sign_in_page(request: Request, secret: Secret, suite: str = "") -> Response:
    return _form(request, secret, suite)


@router.post("/connexion", dependencies=[Depends(refuse_forged_forms)])
async def sign_in(
    request: Request,
    shop: CurrentShop,
    secret: Secret,
    address: ClientAddress,
    login: Annotated[Line, Form()] = "",
    password: Annotated[str, Form(max_length=passwords.LONGEST)] = "",
    suite: Annotated[str, Form()] = "",
) -> Response:
    login = as_login(login)
    if not await asyncio.to_thread(_may_try, shop, login, address):
        return _form(request, secret, suite, login, _TOO_MANY, 429)
    adviser = await asyncio.to_thread(shop.store.advisers.get, login)
    check = _hashing.submit(passwords.matches, password, adviser.password_hash if adviser else None)
    is_right = await asyncio.wrap_future(check)
    token = await asyncio.to_thread(_admit, shop, adviser, address) if adviser and is_right else None
    if not token:
        return _form(request, secret, suite, login, _WRONG, 401)
    # Whatever follows the prefix, the address is on this site.
    return set_cookie(request, redirect(PREFIX + suite if suite.startswith(("/", "?")) else PREFIX), token)


@router.post("/deconnexion")
def sign_out(visit: Submitted) -> Response:
    visit.shop.store.advisers.end_session(visit.request.cookies[COOKIE])
    response = redirect(url("/connexion"))
    response.delete_cookie(COOKIE, path=PREFIX)
    return response


def demo_link(shop: Shop, secret: str) -> str:
    """A path that signs an adviser in to the throwaway demo, so that no password need be built in."""
    shop.store.advisers.add(_DEMO_ADVISER)
    return url("/demo", key=_demo_key(secret))


@router.get("/demo")
def enter_demo(request: Request, shop: CurrentShop, secret: Secret, key: str = "") -> Response:
    allowed = request.app.state.demo and hmac.compare_digest(key.encode(), _demo_key(secret).encode())
    token = shop.store.advisers.open_session(_DEMO_ADVISER, shop.clock()) if allowed else None
    return set_cookie(request, redirect(url()), found(request, token))


def _demo_key(secret: str) -> str:
    return derive_key(secret, "back office demo").hex()[:32]


def _form(request: Request, secret: str, suite: str, login: str = "", error: str = "", status: int = 200) -> Response:
    known = request.cookies.get(COOKIE)
    cookie = known or secrets.token_urlsafe(32)
    values = {"csrf": form_token(secret, cookie), "suite": suite, "login": login, "error": error}
    response = page(request, "backoffice/sign_in.html", status_code=status, **values)
    return response if known else set_cookie(request, response, cookie)


def _may_try(shop: Shop, login: str, address: str) -> bool:
    """An attempt that one limit refuses does not count toward the next, so one address cannot lock an adviser out."""
    limits = {f"sign-in-from:{address}": ATTEMPTS_BY_ADDRESS, **_account_limits(login, address)}
    attempts, now = shop.store.attempts, shop.clock()
    return all(attempts.allow(key, limit=limit, per=ATTEMPTS_PERIOD, now=now) for key, limit in limits.items())


def _account_limits(login: str, address: str) -> dict[str, int]:
    account = f"sign-in-as:{hashlib.sha256(login.encode()).hexdigest()}"  # People type their password there by mistake.
    return {f"{account}:{address}": ATTEMPTS_BY_ACCOUNT_AT_ADDRESS, account: ATTEMPTS_BY_ACCOUNT}


def _admit(shop: Shop, adviser: Adviser, address: str) -> str | None:
    for key in _account_limits(adviser.login, address):
        shop.store.attempts.forget(key)
    return shop.store.advisers.open_session(adviser, shop.clock())
