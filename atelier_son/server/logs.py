"""Logs as one JSON object a line. They carry ids, never what a customer wrote."""

import json
import logging
import time
import traceback
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

from fastapi.responses import JSONResponse
from sqlalchemy import exc
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from atelier_son.replies import web as replies

logger = logging.getLogger(__name__)

CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": f"{__name__}.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"atelier_son": {"level": "INFO"}, "atelier_son.audit": {"level": "WARNING"}},  # It has its own file.
}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote its input, so only its type and its path are kept.
            frames = traceback.extract_tb(error.__traceback__)
            line |= {"error": type(error).__name__, "trace": [f"{f.filename}:{f.lineno} {f.name}" for f in frames]}
        return json.dumps(line)


class RequestLog:
    """Logs each request by its route, since a path or a query may hold a secret. Faults end here."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status, fault = time.perf_counter(), 0, None

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_noting_status)
        except Exception as error:
            # Starlette ends a request that is too large by raising, once it has answered.
            fault = None if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE else error
            if not status:
                passing = isinstance(error, exc.OperationalError | exc.TimeoutError)
                apology = JSONResponse({"detail": replies.FAILURE}, 503 if passing else 500)
                await apology(scope, receive, send_noting_status)
        fields = {
            "method": scope["method"],
            "route": getattr(scope.get("route"), "path", None),
            "status": status,
            "ms": round((time.perf_counter() - started) * 1000, 1),
            "conversation": scope.get("state", {}).get("conversation"),
        }
        # Pages, probes and open chats read all day long: a read is worth a line only when it fails.
        if fault or status >= 400 or scope["method"] != "GET":
            logger.log(logging.ERROR if fault else logging.INFO, "request", exc_info=fault, extra={"fields": fields})
        return None
