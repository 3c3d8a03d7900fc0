"""`atelier-son customer`: serving a customer who asks for their data, or for its erasure."""

import json
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atelier_son.cli.options import chosen_shop, one_line, pass_shop_down, real_shop, real_shop_option, shop_option
from atelier_son.cli.tables import printable

if TYPE_CHECKING:
    from atelier_son.folder import Shop
    from atelier_son.store.people import Person

_who = click.argument("who", metavar="ID_OR_EMAIL", callback=one_line)


@click.group()
@shop_option
@click.pass_context
def customer(context: click.Context, folder: Path | None) -> None:
    """Export or erase what the shop holds about one person."""
    pass_shop_down(context, folder)


@customer.command()
@_who
@shop_option
def export(who: str, folder: Path | None) -> None:
    """Print a customer's or a guest's data, as JSON."""
    from atelier_son.aftersale import privacy

    with closing(chosen_shop(folder)) as shop:
        data = privacy.export(shop, _find(shop, who))
    click.echo(json.dumps(data, ensure_ascii=False, indent=2, default=_as_text).encode())


@customer.command()
@_who
@real_shop_option
@click.option("--yes", is_flag=True, help="Do not ask before erasing.")
def erase(who: str, folder: Path | None, yes: bool) -> None:
    """Erase a customer or a guest. Their orders stay, with amounts and no name."""
    from atelier_son.aftersale import privacy
    from atelier_son.shop.orders import Status
    from atelier_son.shop.tickets import ticket_number

    with closing(real_shop(folder)) as shop:
        person = _find(shop, who)
        data = privacy.export(shop, person)
        found = ", ".join(f"{kind}: {len(data[kind])}" for kind in ("accounts", "orders", "conversations", "tickets"))
        click.echo(f"Found {found}.")
        for order in data["orders"]:
            if order["status"] not in (Status.DELIVERED, Status.CANCELLED):
                click.echo(printable(f"{order['number']} is not delivered yet, and would lose its address."))
        for ticket in data["tickets"]:
            if ticket["closed_at"] is None:
                click.echo(f"{ticket_number(ticket['id'])} is still open, and would be deleted.")
        if not yes:
            click.confirm("Erase for good?", abort=True)
        privacy.erase(shop, person)
        click.echo("Erased. Your own files and backups are untouched: remove this person from them too.")
        for path in sorted(shop.data.glob("*.csv")):
            content = path.read_bytes().lower()
            if any(mark.lower().encode() in content for mark in person.emails | person.customer_ids):
                click.echo(f"  {path} may still name them.")


def _find(shop: "Shop", who: str) -> "Person":
    from atelier_son.aftersale import privacy

    for other in privacy.others_who_gave(shop, who) if "@" in who else ():
        hint = f"The signed-in customer {other} gave this e-mail: if it is the same person, run this with that id too."
        click.echo(printable(hint), err=True)
    if person := privacy.find(shop, who):
        return person
    raise click.ClickException(f"The shop holds nothing about {who}: give a customer's id, or an e-mail.")


def _as_text(value: object) -> str:
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else str(value)
