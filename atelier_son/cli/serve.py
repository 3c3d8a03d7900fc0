"""`atelier-son serve`: the web chat, its API and the back office."""

import os
from pathlib import Path

import click

from atelier_son.cli.options import shop_option


@click.command()
@shop_option
@click.option("--port", default=8000)
@click.option("--workers", default=1)
def serve(folder: Path | None, port: int, workers: int) -> None:
    """Serve the web chat, its API and the back office."""
    import uvicorn

    os.environ["ATELIER_SON_SHOP"] = str(folder)
    os.environ.setdefault("ATELIER_SON_PUBLIC_URL", f"http://127.0.0.1:{port}")
    uvicorn.run("atelier_son.server.worker:build", factory=True, port=port, workers=workers)
