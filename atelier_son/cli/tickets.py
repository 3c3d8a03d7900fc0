"""`atelier-son tickets`: the requests that wait for a person."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atelier_son.cli.options import chosen_shop, json_option, shop_option
from atelier_son.cli.tables import local_time, print_json, print_table

if TYPE_CHECKING:
    from atelier_son.shop.tickets import Ticket

_HEADERS = ("Number", "Opened", "Status", "Customer", "Reason")


@click.command()
@shop_option
@json_option
def tickets(folder: Path | None, as_json: bool) -> None:
    """List the requests that were handed to a person, oldest first."""
    with closing(chosen_shop(folder)) as shop:
        listed = shop.store.tickets.all()
    if as_json:
        print_json(map(_as_json, listed))
    else:
        print_table(_HEADERS, map(_as_row, listed), figures=(), empty="No tickets.")


def _as_json(ticket: "Ticket") -> dict[str, object]:
    return {
        "number": ticket.number,
        "customer": ticket.customer_id,
        "conversation": ticket.conversation_id,
        "reason": ticket.reason,
        "status": _status(ticket),
        "opened_at": ticket.opened_at.isoformat(timespec="seconds"),
    }


def _as_row(ticket: "Ticket") -> tuple[str, ...]:
    reasons = " / ".join(ticket.reason.splitlines())
    return ticket.number, local_time(ticket.opened_at), _status(ticket), ticket.customer_id or "guest", reasons


def _status(ticket: "Ticket") -> str:
    return "closed" if ticket.closed_at else "open"
