"""`atelier-son upkeep`: what `serve` does between requests, for a shop that runs without it."""

from contextlib import closing
from pathlib import Path

import click

from atelier_son.cli.options import real_shop, real_shop_option


@click.command()
@real_shop_option
def upkeep(folder: Path | None) -> None:
    """Send the e-mails that wait, and purge old conversations. `serve` does both by itself."""
    from atelier_son.aftersale.courier import deliver
    from atelier_son.aftersale.privacy import purge
    from atelier_son.store.outbox import State

    with closing(real_shop(folder)) as shop:
        ended = deliver(shop)
        counts = {"done": State.DONE, "kept": State.KEPT, "to try again": State.WAITING, "given up": State.FAILED}
        click.echo(f"Outbox: {', '.join(f'{ended[state]} {label}' for label, state in counts.items())}.")
        click.echo(f"Conversations purged: {purge(shop)}.")
        if ended[State.WAITING] or ended[State.FAILED]:
            raise SystemExit(1)
