"""One worker process. It learns all that it needs from the environment that `atelier-son serve` leaves it."""

from fastapi import FastAPI

from atelier_son.assistant import Assistant
from atelier_son.server.app import create_app


def build() -> FastAPI:
    assistant = Assistant()
    assert assistant.settings.secret
    return create_app(assistant, assistant.settings.secret.get_secret_value())
