"""The one place where the server's parts are wired."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware import Middleware
from fastapi.middleware.cors import CORSMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from atelier_son.assistant import Assistant
from atelier_son.server import aftersale, backoffice, health, pages
from atelier_son.server.api import ChatApi
from atelier_son.server.background import run_background
from atelier_son.server.errors import answer_refusals
from atelier_son.server.feed import Feed
from atelier_son.server.headers import SecurityHeaders
from atelier_son.server.logs import RequestLog
from atelier_son.server.settings import ServerSettings

_LARGEST_BODY = 1024 * 1024
_THREADS = 64


def create_app(
    assistant: Assistant, secret: str, settings: ServerSettings | None = None, *, demo: bool = False
) -> FastAPI:
    """The ASGI application that serves `assistant`. `secret` is the one that the shop's site signs identities with."""
    settings = settings or ServerSettings.read()
    feed = Feed(assistant.shop.store.conversations)
    app = FastAPI(
        title="Atelier Son",
        summary="The API behind the web chat.",
        version=version("atelier-son"),
        docs_url=None,
        redoc_url=None,
        max_body_size=_LARGEST_BODY,
        telemetry={"logs": False},  # They would hold exceptions' messages.
        lifespan=_lifespan,
        middleware=[  # From the outside in.
            Middleware(ProxyHeadersMiddleware, trusted_hosts=list(settings.trusted_proxies)),
            Middleware(
                CORSMiddleware,
                allow_origins=settings.allowed_origins,
                allow_methods=["GET", "POST"],
                allow_headers=["Authorization"],
                expose_headers=["Retry-After"],
                max_age=7200,
            ),
            Middleware(SecurityHeaders),
            Middleware(RequestLog),
        ],
    )
    app.state.assistant, app.state.secret, app.state.feed, app.state.demo = assistant, secret, feed, demo
    chat = ChatApi(assistant, secret, settings, feed)
    for router in (chat.router(), health.router, pages.router, backoffice.router, aftersale.router):
        app.include_router(router)
    app.mount("/static", pages.Assets())
    answer_refusals(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Python's default is a handful of threads: as many slow queries or tools would stall every conversation.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    work = (app.state.feed.watch(), run_background(app.state.assistant.shop))
    tasks = [asyncio.create_task(job) for job in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
