"""`atelier-son serve`: the web chat, its API and the back office."""

from pathlib import Path

import click

from atelier_son.cli.options import shop_option


@click.command()
@shop_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True, help="Processes; one for each core.")
def serve(folder: Path | None, host: str, port: int, workers: int) -> None:
    """Serve the web chat, its API and the back office."""
    from atelier_son.server.launch import launch

    launch(folder, host, port, workers, click.echo)
