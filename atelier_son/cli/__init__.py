"""The `atelier-son` command. Each subcommand imports what it needs when it runs, so `--help` is instant."""

import gc
import logging
from importlib import import_module
from typing import Any

import click

_COMMANDS = {
    "demo": "demo:demo",
    "chat": "chat:chat",
    "replay": "replay:replay",
    "serve": "serve:serve",
    "init": "init:init",
    "import": "catalogue:import_",
    "products": "catalogue:products",
    "orders": "orders:orders",
    "tickets": "tickets:tickets",
    "adviser": "adviser:adviser",
    "customer": "customer:customer",
    "upkeep": "upkeep:upkeep",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from atelier_son.shop.errors import SetupError

        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="atelier-son")
def main() -> None:
    """A French shop assistant. With no shop given, commands use a throwaway copy of the demo."""
    logging.basicConfig(format="%(levelname)s: %(message)s")
    # ADK's imports create millions of lasting objects. At its default pace, the collector keeps walking through them.
    gc.set_threshold(50_000)
