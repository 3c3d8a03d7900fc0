"""How a refusal is answered. `detail` is for the customer to read, and no answer repeats a value that was sent."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from atelier_son.assistant import ConversationBusy
from atelier_son.guards.cards import screened
from atelier_son.replies import web as replies
from atelier_son.store.conversations import LeaseLost, UnknownConversation


def answer_refusals(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        problems = [_described(**problem) for problem in error.errors()[:10]]
        if isinstance(error.body, bytes):  # It was not read as JSON.
            problems = ["body: Should be sent with Content-Type: application/json"]
        return JSONResponse({"detail": replies.INVALID, "problems": problems}, 422)

    @app.exception_handler(UnknownConversation)
    async def purged(request: Request, error: Exception) -> JSONResponse:
        return JSONResponse({"detail": replies.NO_CONVERSATION}, 404)

    @app.exception_handler(ConversationBusy)
    @app.exception_handler(LeaseLost)
    async def busy(request: Request, error: Exception) -> JSONResponse:
        return JSONResponse({"detail": replies.BUSY}, 409, {"Retry-After": "1"})


def _described(type: str, loc: tuple[str | int, ...], msg: str, **_: object) -> str:
    where = screened(".".join(map(str, loc)))  # The name of an unknown field is the sender's own text.
    return f"{where}: {'Unknown type of action' if type == 'union_tag_invalid' else msg}"
