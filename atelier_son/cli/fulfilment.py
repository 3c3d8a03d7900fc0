"""`atelier-son orders set`: moving an order on."""

from contextlib import closing
from pathlib import Path

import click

from atelier_son.cli.options import one_line, real_shop, real_shop_option
from atelier_son.cli.tables import printable


@click.command("set")
@click.argument("number", callback=one_line)
@click.argument("status", type=click.Choice(["paid", "shipped", "delivered", "cancelled"], case_sensitive=False))
@click.option("--carrier", default="", callback=one_line, help="Who carries the parcel.")
@click.option("--tracking", default="", callback=one_line, help="The parcel's tracking number.")
@real_shop_option
def set_(number: str, status: str, carrier: str, tracking: str, folder: Path | None) -> None:
    """Mark an order paid, shipped, delivered or cancelled. The same status again corrects its parcel."""
    from atelier_son.aftersale.courier import wake
    from atelier_son.shop.orders import Status
    from atelier_son.store.fulfilment import NotAllowed

    with closing(real_shop(folder)) as shop:
        found = [order.number for order in shop.store.orders.matching(number)]
        # A bare figure is enough. Anything else must be the number itself, since a wrong guess cannot be undone.
        meant = [n for n in found if number.upper() == n.upper()] or (found if number.isdigit() else [])
        if len(meant) != 1:
            hint = f"did you mean {' or '.join(found)}?" if found else "`atelier-son orders` lists them."
            raise click.ClickException(printable(f"No order is numbered {number}: {hint}"))
        wanted = Status[status.upper()]
        order = shop.store.fulfilment.set_status(meant[0], wanted, shop.clock(), carrier=carrier, tracking=tracking)
        if isinstance(order, NotAllowed):
            raise click.ClickException(f"{meant[0]} is already {order.order.status}, and an order does not go back.")
        assert order, "orders are never removed"
        click.echo(printable(f"{order.number}  {order.status}  {order.parcel}".strip()))
        if wanted is Status.CANCELLED:
            click.echo("Cancelling refunds nothing: if it was paid, refund it where it was paid.")
        elif order.withdrawn_at:
            click.echo("The customer has withdrawn from this order: see its ticket.")
        if round_ := wake(shop):
            round_.result()
