"""`atelier-son adviser`: who may enter the back office."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atelier_son.cli.options import json_option, one_line, real_shop, real_shop_option
from atelier_son.cli.tables import print_json, print_table

if TYPE_CHECKING:
    from atelier_son.folder import Shop
    from atelier_son.store.advisers import Adviser

_login_argument = click.argument("login", callback=one_line)


@click.group()
def adviser() -> None:
    """Manage who may sign in to the back office."""


@adviser.command()
@_login_argument
@click.option("--name", callback=one_line, help="What customers read. Default: the login, up to any @.")
@real_shop_option
def add(login: str, name: str | None, folder: Path | None) -> None:
    """Add an adviser. The password is asked for, or read from a pipe."""
    from atelier_son.store.advisers import Adviser, as_login

    if not login:
        raise click.BadParameter("it is empty.", param_hint="LOGIN")
    name = name or (login.partition("@")[0] or login).title()
    login = as_login(login)
    with closing(real_shop(folder)) as shop:
        if shop.store.advisers.get(login):
            raise click.ClickException(f"{login} is already an adviser: `adviser password` changes their password.")
        if not shop.store.advisers.add(Adviser(login, name, _new_password_hash())):
            raise click.ClickException(f"Customers already know another adviser as {name}: choose with --name.")
    click.echo(f"Added {login}, whom customers will know as {name}. Sign in at /admin.")


@adviser.command("list")
@real_shop_option
@json_option
def list_(folder: Path | None, as_json: bool) -> None:
    """List the advisers."""
    with closing(real_shop(folder)) as shop:
        listed = [(each.login, each.name) for each in shop.store.advisers.all()]
    if as_json:
        print_json({"login": login, "name": name} for login, name in listed)
    else:
        print_table(("Login", "Name"), listed, figures=(), empty="No advisers: add one with `adviser add LOGIN`.")


@adviser.command()
@_login_argument
@real_shop_option
def password(login: str, folder: Path | None) -> None:
    """Change an adviser's password, and sign them out everywhere."""
    with closing(real_shop(folder)) as shop:
        shop.store.advisers.set_password(_existing(shop, login).login, _new_password_hash())
    click.echo(f"Changed the password of {login}.")


@adviser.command()
@_login_argument
@real_shop_option
def remove(login: str, folder: Path | None) -> None:
    """Remove an adviser, sign them out, and hand their conversations back to the assistant."""
    from atelier_son.desk import release_abandoned

    with closing(real_shop(folder)) as shop:
        shop.store.advisers.remove(_existing(shop, login).login)
        released = release_abandoned(shop)
    click.echo(f"Removed {login}." + (f" Conversations handed back: {released}." if released else ""))


def _existing(shop: "Shop", login: str) -> "Adviser":
    from atelier_son.store.advisers import as_login

    if found := shop.store.advisers.get(as_login(login)):
        return found
    raise click.ClickException(f"No adviser has the login {login}: `adviser list` shows them.")


def _new_password_hash() -> str:
    """Never an option, which would leave the password in the shell's history and the list of processes."""
    from atelier_son.shop.passwords import LONGEST, SHORTEST, hashed

    if sys.stdin.isatty():
        typed = click.prompt(f"Password ({SHORTEST} characters or more)", hide_input=True, confirmation_prompt=True)
    else:
        typed = sys.stdin.buffer.readline().decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    if not (SHORTEST <= len(typed) <= LONGEST and typed.isprintable()):
        raise click.ClickException(f"The password must be {SHORTEST} to {LONGEST} characters of UTF-8 text.")
    return hashed(typed)
