"""The pages that anyone may see, and the chat's files."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import jwt
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles

from atelier_son.folder import DEMO_CUSTOMER
from atelier_son.server.context import CurrentShop, Secret, page

_STATIC = Path(__file__).with_name("static")
_CACHED = {"cache-control": "public, max-age=600"}

router = APIRouter(include_in_schema=False)


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_STATIC)

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_CACHED)
        return response


@router.get("/chat.js")
async def chat_script() -> FileResponse:
    return FileResponse(_STATIC / "chat" / "loader.js", headers=_CACHED)


@router.get("/")
def home(request: Request, shop: CurrentShop, secret: Secret, invite: bool = False) -> HTMLResponse:
    """A real shop has its own site, so it gets the chat alone. Only the demo plays a site that signs a customer in."""
    if not request.app.state.demo:
        return page(request, "welcome.html")
    claims = {"sub": DEMO_CUSTOMER, "exp": shop.clock() + timedelta(hours=1)}
    return page(
        request,
        "storefront.html",
        products=list(shop.store.products.all()),
        customer=None if invite else shop.store.customers.contact(DEMO_CUSTOMER),
        identity="" if invite else jwt.encode(claims, secret, "HS256"),
    )


@router.get("/docs")
def api_reference(request: Request) -> HTMLResponse:
    """FastAPI's own page would run a third party's script on the back office's origin."""
    return page(request, "api.html", api=request.app.openapi())
