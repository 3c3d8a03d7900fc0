"""`atelier-son orders`: listing orders, and loading those of the merchant's own system."""

from collections import Counter
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atelier_son.cli.fulfilment import set_
from atelier_son.cli.options import (
    EXISTING_FILE,
    chosen_shop,
    json_option,
    pass_shop_down,
    real_shop,
    real_shop_option,
    shop_option,
)
from atelier_son.cli.summaries import Summary, dry_run_option, verbose_option
from atelier_son.cli.tables import local_time, print_csv, print_json, print_table

if TYPE_CHECKING:
    from atelier_son.shop.orders import Order

_TABLE = ("Number", "Date", "Customer", "Total", "Status", "Tracking", "Items")
# `orders import` knows these headers, so the file can come back with its statuses changed.
_CSV = ("Numéro", "Date", "N° client", "Nom", "E-mail", "Adresse", "Articles", "Frais de port", "Total TTC")
_CSV_PROGRESS = ("Statut", "Transporteur", "Suivi", "Rétractation")


@click.group(invoke_without_command=True)
@shop_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a file for French Excel, with names and addresses.")
@click.pass_context
def orders(context: click.Context, folder: Path | None, as_json: bool, as_csv: bool) -> None:
    """List the orders, oldest first, or load more."""
    if context.invoked_subcommand:
        pass_shop_down(context, folder)
        return
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv.")
    with closing(chosen_shop(folder)) as shop:
        if as_json:
            print_json(map(_as_json, shop.store.orders.all()))
        elif as_csv:
            print_csv((*_CSV, *_CSV_PROGRESS), map(_as_csv, shop.store.orders.all()))
        else:
            print_table(_TABLE, map(_as_row, shop.store.orders.all()), figures=("Total",), empty="No orders yet.")


orders.add_command(set_)


@orders.command("import")
@click.argument("file", type=EXISTING_FILE)
@real_shop_option
@dry_run_option
@verbose_option
def import_(file: Path, folder: Path | None, dry_run: bool, verbose: bool) -> None:
    """Add or update orders and their statuses from a CSV or XLSX file. No order is ever removed."""
    from atelier_son.aftersale.courier import wake
    from atelier_son.importers.orders import load_orders, read_order_file

    with closing(real_shop(folder)) as shop:
        with shop.store.database.engine.connect() as connection:
            sheet, listed = read_order_file(connection, file, shop.config.currency)
        with shop.store.database.exclusive() as connection:
            changes = load_orders(connection, sheet, listed, shop.clock())
            if dry_run:
                connection.rollback()
        if not dry_run and changes.changed and (sending := wake(shop)):
            sending.result()
    summary = Summary(sheet, verbose=verbose)
    summary.print_columns()
    for title, touched in (("Added", changes.added), ("Changed", changes.changed)):
        summary.print_list(title, (f"{o.number}  {o.status}  {o.parcel}".rstrip() for o in touched), len(touched))
    summary.print_remarks()
    if not (used := len(listed) - len(changes.refused)):
        raise click.ClickException(f"{file} has no order that can be used, so nothing was changed.")
    unchanged = used - len(changes.added) - len(changes.changed)
    counts = f"{len(changes.added)} added, {len(changes.changed)} changed, {unchanged} unchanged"
    summary.print_outcome(counts, dry_run=dry_run)


def _as_json(order: "Order") -> dict[str, object]:
    lines: Counter[str] = Counter()
    for line in order.quote.lines:
        if line.sku:  # A discount is a line with no reference.
            lines[line.sku] += line.quantity
    fields = {"number": order.number, "customer": order.customer_id, "lines": lines}
    fields |= {"total": f"{order.quote.total:.2f}", "status": order.status.value}
    extras = {"carrier": order.carrier, "tracking": order.tracking, "payment": order.payment.value}
    extras["withdrawn_at"] = order.withdrawn_at.isoformat() if order.withdrawn_at else ""
    return {**fields, **{key: value for key, value in extras.items() if value}}


def _as_row(order: "Order") -> tuple[str, ...]:
    customer = " ".join(filter(None, (order.customer_id, order.contact.name or order.contact.email)))
    total = f"{order.quote.total:.2f}"
    status = order.standing + ", rétractation" * bool(order.withdrawn_at)
    return order.number, local_time(order.placed_at), customer, total, status, order.parcel, _items(order)


def _as_csv(order: "Order") -> tuple[str | Decimal, ...]:
    contact, quote = order.contact, order.quote
    customer = order.customer_id or "", contact.name, contact.email, contact.address
    progress = (
        order.status.value,
        order.carrier,
        order.tracking,
        local_time(order.withdrawn_at) if order.withdrawn_at else "",
    )
    return order.number, local_time(order.placed_at), *customer, _items(order), quote.shipping, quote.total, *progress


def _items(order: "Order") -> str:
    lines = (line for line in order.quote.lines if line.sku)
    return ", ".join(f"{line.quantity} × {line.name}" + f" ({line.sku})" * (line.sku != line.name) for line in lines)
