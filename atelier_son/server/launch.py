"""Starting the server: every setting is checked once, here, and the workers inherit the environment."""

import os
import secrets
import shutil
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from atelier_son.folder import DEMO, Shop, read_config
from atelier_son.server import backoffice, logs, worker
from atelier_son.server.settings import ServerSettings
from atelier_son.settings import Settings
from atelier_son.shop.errors import SetupError

_LOCAL_HOSTS = ("127.0.0.1", "localhost", "::1")
_EVERY_ADDRESS = ("0.0.0.0", "::")
_SHORTEST_SAFE_SECRET = 32
_WEAK_SECRET = "ATELIER_SON_SECRET is too short to go online: take one from `openssl rand -hex 32`."


def launch(folder: Path | None, host: str, port: int, workers: int, tell: Callable[[str], None]) -> None:
    """Serves until it is stopped. `tell` speaks to the operator."""
    settings, server_settings = Settings.load(folder), ServerSettings.read()
    demo = settings.shop is None
    port = _available(host, port)
    shown_host = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    address = f"http://{shown_host}:{port}"
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that the demo's folder is deleted.
    tried_locally = host in _LOCAL_HOSTS and not server_settings.faces_the_internet
    with nullcontext(settings.shop) if settings.shop else _demo_folder() as shop_folder:
        secret = _secret(settings)
        if len(secret) < _SHORTEST_SAFE_SECRET:
            if not (demo or tried_locally):  # Whoever guesses it can sign in as any customer.
                raise SetupError(_WEAK_SECRET)
            tell(f"Warning: {_WEAK_SECRET}")
        _export(shop=shop_folder, demo=demo, secret=secret)
        # Links to this machine would be dead in the e-mails of a shop that is reached from elsewhere.
        if (demo or tried_locally) and not worker.Launched.read().public_url:
            _export(public_url=address)
        with closing(worker.open_assistant().shop) as shop:
            tell(_demo_banner(shop, address, secret) if demo else _banner(shop, address))
        uvicorn.run(
            f"{worker.__name__}:build",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            log_config=logs.CONFIG,
            access_log=False,
            proxy_headers=False,  # The application decides whom to trust.
            server_header=False,
            ws="none",
            timeout_keep_alive=130,  # Longer than a proxy's own, or it could reuse a connection as it closes.
            timeout_graceful_shutdown=25,
            timeout_worker_healthcheck=60,
        )


def _available(host: str, port: int) -> int:
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        cause = error.strerror.partition(" (while")[0] if error.strerror else error
        raise SetupError(f"Cannot listen on {host}, port {port} ({cause}): choose another --port or --host.") from None


@contextmanager
def _demo_folder() -> Iterator[Path]:
    _export(database_url="")  # Empty and not absent, or a .env file would fill it again.
    with TemporaryDirectory(prefix="atelier-son-") as directory:
        yield shutil.copytree(DEMO, Path(directory, "demo"))


def _secret(settings: Settings) -> str:
    if settings.secret:
        return settings.secret.get_secret_value()
    if settings.shop:
        read_config(settings.shop)  # A mistyped folder has no secret either, and is the likelier cause.
        where = settings.shop / ".env"
        raise SetupError(f"ATELIER_SON_SECRET is not set: put it in {where}, with a value from `openssl rand -hex 32`.")
    return secrets.token_urlsafe(32)


def _export(**values: object) -> None:
    os.environ.update({f"ATELIER_SON_{name.upper()}": str(value) for name, value in values.items()})


def _demo_banner(shop: Shop, address: str, secret: str) -> str:
    return (
        "Serving a throwaway copy of the demo. Stop with Ctrl-C.\n"
        f"  Storefront:   {address}/\n"
        f"  Back office:  {address}{backoffice.demo_link(shop, secret)}\n"
        f"  API:          {address}/docs"
    )


def _banner(shop: Shop, address: str) -> str:
    links = shop.services.public_url or "none: set ATELIER_SON_PUBLIC_URL"
    return (
        f"Serving {shop.config.name}. Stop with Ctrl-C.\n"
        f"  Chat:                 {address}/\n"
        f"  Back office:          {address}/admin\n"
        f"  API:                  {address}/docs\n"
        f"  Links for customers:  {links}"
    )
