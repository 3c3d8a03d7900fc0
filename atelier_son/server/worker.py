"""One worker process. It learns all that it needs from the environment that `launch` leaves it."""

import asyncio
import gc
import logging
import multiprocessing
import os
import shutil
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import FrameType

from fastapi import FastAPI

from atelier_son.assistant import Assistant
from atelier_son.folder import open_shop, throwaway_shop
from atelier_son.server.app import create_app
from atelier_son.services import Services
from atelier_son.settings import EMBEDDED, Environment, Settings


class Launched(Environment):
    demo: bool = False
    public_url: str = ""
    secret: str


def open_assistant() -> Assistant:
    launched, settings = Launched.read(), Settings.read()
    assert settings.shop, "even the demo is launched from a folder"
    services = Services.offline(public_url=launched.public_url, secret=launched.secret) if launched.demo else None
    shop = open_shop(settings.shop, settings.database_url, services)
    shop.catalogue.refresh()
    return Assistant(shop)


def build() -> FastAPI:
    logging.captureWarnings(True)  # Or they would be the only lines of the log that are not JSON.
    launched = Launched.read()
    app = create_app(open_assistant(), launched.secret, demo=launched.demo)
    with ThreadPoolExecutor() as thread:  # This one already runs the server's loop.
        thread.submit(asyncio.run, _rehearse()).result()
    for stop in (signal.SIGINT, signal.SIGTERM):
        _also_on(stop, app.state.feed.close)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    gc.freeze()  # Or each full collection would walk through all that was imported, in the middle of a turn.
    return app


async def _rehearse() -> None:
    """ADK and the engine load much of themselves in their first turn, which no customer should wait for."""
    with closing(throwaway_shop()) as shop:
        assistant = Assistant(shop, model=EMBEDDED)
        await assistant.say(assistant.start(), "Bonjour, que vendez-vous ?")
    shutil.rmtree(shop.data)  # Now, since a process that a signal ends runs no finaliser.


def _also_on(stop: signal.Signals, action: Callable[[], None]) -> None:
    """Uvicorn tells an application that it is stopping only once every request has ended."""
    stop_uvicorn = signal.getsignal(stop)

    def handle(number: int, frame: FrameType | None) -> None:
        action()
        if callable(stop_uvicorn):
            stop_uvicorn(number, frame)

    signal.signal(stop, handle)


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would keep its port from the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
