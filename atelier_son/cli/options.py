"""Options that several commands share."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from atelier_son.folder import Shop

_LONGEST = 200

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

_shop = partial(click.option, "--shop", "folder", type=click.Path(path_type=Path))
shop_option = _shop(help="The shop's folder. Default: ATELIER_SON_SHOP, or else a throwaway copy of the demo.")
real_shop_option = _shop(help="The shop's folder. Default: ATELIER_SON_SHOP.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def one_line(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    """A callback for text that is then stored or looked up."""
    line = value and " ".join(value.split())
    if line and not (line.isprintable() and len(line) <= _LONGEST):
        raise click.BadParameter(f"give at most {_LONGEST} characters of UTF-8 text.")
    return line


def pass_shop_down(context: click.Context, folder: Path | None) -> None:
    """Lets --shop stand before a group's subcommand as well as after it."""
    if folder and context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"folder": folder}}


def chosen_shop(folder: Path | None) -> "Shop":
    from atelier_son.folder import configured_shop
    from atelier_son.settings import Settings

    return configured_shop(Settings.load(folder))


def real_shop(folder: Path | None) -> "Shop":
    """For a command whose work would be lost on a throwaway shop."""
    from atelier_son.settings import Settings

    if Settings.load(folder).shop is None:
        raise click.ClickException("No shop given: add --shop DIR, or create one with `atelier-son init DIR`.")
    return chosen_shop(folder)
