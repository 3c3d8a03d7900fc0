"""`/healthz`, for a load balancer and for whoever is on call."""

import asyncio
from typing import Literal

import sqlalchemy as sa
from fastapi import APIRouter, Response

from atelier_son.server.context import CurrentAssistant
from atelier_son.server.views import View
from atelier_son.store.conversations import conversations
from atelier_son.store.database import Database

router = APIRouter()

_PATIENCE_SECONDS = 5


class Health(View):
    status: Literal["ok", "degraded", "down"]
    """Degraded: the remote model fails, and the embedded engine serves in its place."""
    database: Literal["ok", "unreachable"]
    model: str
    model_problem: str | None
    """Why this worker's last call to the model failed."""


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health(assistant: CurrentAssistant, response: Response) -> Health:
    """Answers 200 while customers can be served, and 503 when the database cannot be read."""
    model, problem = assistant.model.model, getattr(assistant.model, "problem", None)
    if await _answers(assistant.shop.store.database):
        return Health(status="degraded" if problem else "ok", database="ok", model=model, model_problem=problem)
    response.status_code = 503
    return Health(status="down", database="unreachable", model=model, model_problem=problem)


async def _answers(database: Database) -> bool:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await asyncio.to_thread(database.row, sa.select(conversations.c.id).limit(1))
    except (sa.exc.SQLAlchemyError, TimeoutError):
        return False
    return True
