"""What holds for every request, whichever route answers it."""

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from atelier_son.replies import web as replies

LARGEST_API_BODY = 64 * 1024
LARGEST_BODY = 1024 * 1024

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' https: data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class SecurityHeaders:
    """Strict unless a route has set the header itself."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_with_headers)


class BodyLimit:
    """Refuses a body that is announced as too large without reading it, and any other as soon as it proves so."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        left = LARGEST_API_BODY if scope["path"].startswith("/api/conversations") else LARGEST_BODY
        if int(Headers(scope=scope).get("content-length", 0)) > left:
            return await JSONResponse({"detail": replies.TOO_LARGE}, 413)(scope, receive, send)

        async def receive_within_limit() -> Message:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left < 0:
                raise HTTPException(413, replies.TOO_LARGE)
            return message

        return await self._app(scope, receive_within_limit, send)
