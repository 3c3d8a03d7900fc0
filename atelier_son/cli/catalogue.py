"""`atelier-son import` and `atelier-son products`."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atelier_son.cli.options import EXISTING_FILE, chosen_shop, json_option, real_shop, real_shop_option, shop_option
from atelier_son.cli.startup import collector_paused
from atelier_son.cli.summaries import Summary, dry_run_option, verbose_option
from atelier_son.cli.tables import local_time, print_json, print_table

if TYPE_CHECKING:
    from rich.progress import Progress

    from atelier_son.importers.catalogue import Listing
    from atelier_son.shop.catalogue import Product
    from atelier_son.store.imports import Change, Changes

_FIGURES = ("price", "stock")


def _percentage(_: click.Context, __: click.Parameter, typed: str | None) -> Decimal | None:
    if typed is None:
        return None
    figure = re.fullmatch(r"\s*(\d\d?(?:[.,]\d+)?)\s*%?\s*", typed)
    # 0.2 would be 20 % to a spreadsheet, and 0.2 % here.
    if not figure or 0 < (percent := Decimal(figure[1].replace(",", "."))) < Decimal("0.5"):
        raise click.BadParameter("should be a percentage, such as 20 or 5.5.")
    return percent


@click.command("import")
@click.argument("file", type=EXISTING_FILE)
@real_shop_option
@click.option("--combinations", type=EXISTING_FILE, help="PrestaShop's file of the products' sizes and colours.")
@click.option("--tax-rate", callback=_percentage, metavar="PERCENT", help="The tax to add to prices that lack it.")
@dry_run_option
@verbose_option
def import_(
    file: Path, folder: Path | None, combinations: Path | None, tax_rate: Decimal | None, dry_run: bool, verbose: bool
) -> None:
    """Load the whole catalogue from an export or a spreadsheet.

    FILE comes from Shopify, WooCommerce, PrestaShop, Magento or a Google Merchant feed, or is your own CSV or XLSX.
    Products that are not in it are withdrawn from sale.
    """
    from atelier_son.importers.catalogue import read_catalogue
    from atelier_son.store import imports

    with closing(real_shop(folder)) as shop, _progress() as progress:
        database, task = shop.store.database, progress.add_task("Reading", total=None)
        with database.engine.connect() as connection:
            listing = read_catalogue(
                file,
                shop.config.currency,
                tax_percent=tax_rate,
                combinations=combinations,
                known=imports.likenesses(connection),
                track=lambda rows: progress.track(rows, task_id=task),
            )
            changes = imports.compare(connection, listing.products, listing.silences.fill)
        if listing.products and not dry_run:
            task = progress.add_task("Saving", total=2)
            with database.exclusive() as connection:
                imports.apply(connection, changes)
            progress.update(task, description="Indexing", advance=1)
            shop.catalogue.refresh()
    summary = Summary(listing.sheet, verbose=verbose)
    summary.print_columns()
    if not listing.products:
        summary.print_remarks()
        raise click.ClickException(f"{file} has no product that can be sold, so the catalogue was left as it is.")
    _report(summary, listing, changes, tax_rate, dry_run=dry_run)


@contextmanager
def _progress() -> Iterator["Progress"]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with collector_paused(), Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        yield progress


def _report(summary: Summary, listing: "Listing", changes: "Changes", rate: Decimal | None, *, dry_run: bool) -> None:
    added = (f"{c.product.sku}  {c.product.label}  {c.product.price}{_sale(c.product)}" for c in changes.added)
    summary.print_list("Added", added, len(changes.added))
    summary.print_list("Changed", map(_difference, changes.changed), len(changes.changed))
    summary.print_list("Withdrawn", map("  ".join, changes.withdrawn.items()), len(changes.withdrawn))
    summary.print_remarks()
    if listing.tax_added:
        click.echo("Tax was added to the prices that were without it.")
    elif rate is not None:
        click.echo("--tax-rate was not used: the file says that its prices include tax.")
    else:
        click.echo("Prices were taken as including tax. If they do not, import again with --tax-rate.")
    if listing.silences.on_stock:
        click.echo('Where no column was taken for the stock, new products sell with no count. Name it "stock".')
    counts = f"{len(changes.added)} added, {len(changes.changed)} changed, {len(changes.withdrawn)} withdrawn"
    summary.print_outcome(f"{len(listing.products)} on sale; {counts}", dry_run=dry_run)


def _sale(product: "Product") -> str:
    bounds = {"from": product.sale_starts, "until": product.sale_ends}
    period = " ".join(f"{word} {local_time(moment)}" for word, moment in bounds.items() if moment)
    return f" ({product.sale_price} {period})" if period else ""


def _difference(change: "Change") -> str:
    product = change.product
    told = (
        f"{name} {_figure(old)} -> {_figure(getattr(product, name))}" if name in _FIGURES else name.replace("_", " ")
        for name, old in change.before.items()
        if name != "position"
    )
    return f"{product.sku}  {product.label}: {', '.join(told)}{_sale(product)}"


def _figure(value: Decimal | int | None) -> str:
    return "untracked" if value is None else str(value)


@click.command()
@shop_option
@json_option
def products(folder: Path | None, as_json: bool) -> None:
    """List the products on sale."""
    with closing(chosen_shop(folder)) as shop:
        on_sale = shop.store.products.all()
        if as_json:
            print_json(map(_as_json, on_sale))
            return
        price = f"Price ({shop.config.currency})"
        rows = (
            (p.sku, p.label + " [restricted]" * p.restricted, str(p.price), _figure(p.stock), p.category)
            for p in on_sale
        )
        empty = "No products: load some with `atelier-son import FILE`."
        print_table(("Reference", "Name", price, "Stock", "Category"), rows, figures=(price, "Stock"), empty=empty)


def _as_json(product: "Product") -> dict[str, object]:
    extras = {"family": product.family, "options": dict(product.options), "restricted": product.restricted}
    fields = {"sku": product.sku, "name": product.name, "price": str(product.price), "stock": product.stock}
    return {**fields, **{key: value for key, value in extras.items() if value}}
