"""The `serve` command."""

import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from atelier_son.cli import main
from tests.support.serving import PATIENCE, SECRET, Server, free_port
from tests.support.visitor import Visitor


def refusal(*options):
    result = CliRunner().invoke(main, ["serve", *map(str, options)])
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


@contextmanager
def open_chat(server, visitor):
    """Waits for news. The request follows another on one connection: once that one is answered, this one has begun."""
    headers = f"HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer {visitor.token}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line, line.makefile("rb") as answers:
        line.sendall(f"HEAD /healthz {headers}GET {visitor.path}?after=1000&wait=30 {headers}".encode())
        answers.readline()
        yield answers


def test_the_demo_is_one_throwaway_shop_for_all_workers(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    (tmp_path / ".env").write_text(f"ATELIER_SON_DATABASE_URL=sqlite:///{tmp_path}/real.db")

    with Server(workers=2, secret=None) as server, server.client() as client:
        identity = re.search(r'data-identity="(.+?)"', client.get("/").text)[1]
        assert client.post("/api/conversations", json={"identity": identity}).status_code == 200
        guest = Visitor(client, None)
        with ThreadPoolExecutor(5) as threads:
            list(threads.map(lambda _: guest.do("add", sku="ACC-01"), range(5)))
        assert guest.say("Mon panier")["cart"]["lines"][0]["quantity"] == 5
        back_office = client.get(re.search(r"Back office: +(\S+)", server.output)[1], follow_redirects=True)
        assert back_office.status_code == 200
        assert 'type="password"' not in back_office.text

        with open_chat(server, guest) as answers:
            server.stop()
            assert b'"messages":[]' in answers.read()  # Answered, and not cut off.

    assert not (tmp_path / "real.db").exists()
    assert list(temporary.iterdir()) == []


def test_a_real_shop_needs_a_secret(folder):
    assert "ATELIER_SON_SECRET is not set" in refusal("--shop", folder, "--port", free_port())


def test_a_secret_that_could_be_guessed_does_not_go_online(folder):
    os.environ |= {"ATELIER_SON_SECRET": "secret", "ATELIER_SON_TRUSTED_PROXIES": "127.0.0.1"}

    assert "too short" in refusal("--shop", folder, "--port", free_port())


def test_a_missing_folder_is_named_before_its_secret(tmp_path):
    assert "does not exist" in refusal("--shop", tmp_path / "none", "--port", free_port())


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another --port" in refusal("--port", taken.getsockname()[1])


@pytest.mark.parametrize(("name", "value"), [("ALLOWED_ORIGINS", "*"), ("SMTP_PORT", "x"), ("DATABASE_URL", "x")])
def test_a_wrong_setting_stops_the_server_before_any_worker_starts(folder, name, value):
    os.environ |= {"ATELIER_SON_SECRET": SECRET, f"ATELIER_SON_{name}": value}

    assert name in refusal("--shop", folder, "--port", free_port(), "--workers", 2)
