"""The server in this process. Set the environment before asking for `client`."""

import pytest
from fastapi.testclient import TestClient

from atelier_son.assistant import Assistant
from atelier_son.server.app import create_app
from atelier_son.server.settings import ServerSettings
from tests.support.serving import SECRET


@pytest.fixture
def assistant(shop):
    return Assistant(shop)


@pytest.fixture
def app(assistant):
    return create_app(assistant, SECRET)


@pytest.fixture
def client(app):
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def serve(assistant):
    def serve(peer="127.0.0.1", **settings):
        return TestClient(create_app(assistant, SECRET, ServerSettings.read(**settings)), client=(peer, 1))

    return serve
