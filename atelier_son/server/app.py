"""The one place where the server's parts are wired."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from atelier_son.assistant import Assistant
from atelier_son.server.protection import BodyLimit, SecurityHeaders
from atelier_son.server.settings import ServerSettings


def _part(package: str, name: str) -> Any:
    try:
        return getattr(import_module(f"atelier_son.server.{package}"), name, None)
    except ModuleNotFoundError:
        return None


def create_app(
    assistant: Assistant, secret: str, settings: ServerSettings | None = None, *, demo: bool = False
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        run = _part("aftersale", "run_background")
        tasks = [asyncio.create_task(run(assistant.shop))] if run else []
        yield
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    app = FastAPI(lifespan=lifespan)
    app.state.assistant, app.state.secret, app.state.demo = assistant, secret, demo
    for package in ("backoffice", "aftersale"):
        if router := _part(package, "router"):
            app.include_router(router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(BodyLimit)
    app.add_middleware(SecurityHeaders)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    return app
