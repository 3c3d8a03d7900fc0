"""A real `atelier-son serve`, in a process of its own on a free loopback port."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import jwt

SECRET = "a secret for tests, long enough to sign with"
PATIENCE = 120
"""Seconds after which a wait has failed, however loaded the machine is."""


def identity(customer, secret=SECRET, **claims):
    """The token that a shop's site gives to a signed-in customer."""
    return jwt.encode({"sub": customer, "exp": int(time.time()) + 600, **claims}, secret, "HS256")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`with Server(folder) as server`. Further keywords are settings: `address_rate=3` is ATELIER_SON_ADDRESS_RATE."""

    def __init__(self, folder=None, database_url=None, *, workers=1, **settings):
        self.port = port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self._command = [sys.executable, "-c", "from atelier_son.cli import main; main()", "serve"]
        self._command += [f"--port={port}", f"--workers={workers}", *([f"--shop={folder}"] if folder else [])]
        settings = {"secret": SECRET, "database_url": database_url, **settings}
        self._environment = {f"ATELIER_SON_{name.upper()}": str(value) for name, value in settings.items() if value}
        self._directory = tempfile.TemporaryDirectory()
        self._log = Path(self._directory.name, "output")

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, env=os.environ | self._environment, stdout=log, stderr=log, start_new_session=True
            )
        deadline = time.monotonic() + PATIENCE
        with self.client() as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                with suppress(httpx.TransportError):
                    client.get("/healthz")
                    return self
                time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def client(self):
        """It makes a new connection for each request, so that one conversation meets every worker."""
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        return httpx.Client(base_url=self.url, timeout=PATIENCE, limits=limits, trust_env=False)

    def kill(self):
        """`kill -9` on the server and its workers. `start` brings it back on the same port."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        if self.process.returncode is not None:
            return
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._directory.cleanup()
