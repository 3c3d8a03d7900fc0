"""Turns a second over HTTP, with 50 customers at once and one worker."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from benchmarks.measure import ROOT, Ratio, program
from benchmarks.plain_agent.instant import BROWSING
from tests.support.serving import free_port

_CUSTOMERS = 50
_MESSAGES = list(BROWSING) * 2


def measure(scratch: Path) -> Iterator[Ratio]:
    agent = scratch / "agents" / "plain_agent" / "agent.py"
    agent.parent.mkdir(parents=True)
    agent.write_text("from benchmarks.plain_agent.design import root_agent\n")
    sessions = f"--session_service_uri=sqlite:///{scratch / 'api-sessions.db'}"
    plain_server = [
        program("adk"),
        "api_server",
        sessions,
        "--artifact_service_uri=memory://",
        str(scratch / "agents"),
    ]
    with serving(plain_server, ATELIER_SON_MODEL="instant", PYTHONPATH=str(ROOT)) as port:
        plain, plain_errors = _rate(port, _plain_customer)
    with serving([program("atelier-son"), "serve"]) as port:
        ours, errors = _rate(port, _our_customer)
    name = f"Turns a second over HTTP, against `adk api_server` (customers with an error: {plain_errors} and {errors})"
    yield Ratio(name, plain, ours, "/s", at_least=2)


@contextmanager
def serving(command: list[str], **settings: str) -> Iterator[int]:
    port = free_port()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [*command, f"--port={port}"], env=os.environ | settings, stdout=quiet, stderr=quiet
    ) as server:
        try:
            for _ in range(600):
                with suppress(OSError), closing(HTTPConnection("127.0.0.1", port)) as connection:
                    connection.request("GET", "/healthz")
                    connection.getresponse()
                    break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def _rate(port: int, customer: Callable[[HTTPConnection], Iterator[None]]) -> tuple[float, int]:
    """Turns answered a second, and how many customers an error stopped."""

    def visit(_: int) -> int:
        turns = 0
        with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            for _turn in customer(connection):
                turns += 1
        return turns

    visit(0)  # ADK imports half of itself during its first turn.
    with ThreadPoolExecutor(_CUSTOMERS) as pool:
        started = time.perf_counter()
        turns = list(pool.map(visit, range(_CUSTOMERS)))
        return sum(turns) / (time.perf_counter() - started), sum(count < len(_MESSAGES) for count in turns)


def _plain_customer(connection: HTTPConnection) -> Iterator[None]:
    session = _post(connection, "/apps/plain_agent/users/C-001/sessions", {})
    for text in _MESSAGES:
        turn = {"appName": "plain_agent", "userId": "C-001", "sessionId": session["id"]}
        _post(connection, "/run", {**turn, "newMessage": {"role": "user", "parts": [{"text": text}]}})
        yield


def _our_customer(connection: HTTPConnection) -> Iterator[None]:
    conversation = _post(connection, "/api/conversations", {})
    for number, text in enumerate(_MESSAGES):
        path = f"/api/conversations/{conversation['id']}/messages"
        _post(
            connection, path, {"text": text, "message_id": str(number)}, Authorization=f"Bearer {conversation['token']}"
        )
        yield


def _post(connection: HTTPConnection, path: str, body: dict[str, Any], **headers: str) -> Any:
    connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json", **headers})
    response = connection.getresponse()
    answer = response.read()
    if response.status >= 300:
        raise ConnectionError(response.status)
    return json.loads(answer)
