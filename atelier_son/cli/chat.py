"""`atelier-son chat`: talking to the assistant in a terminal."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atelier_son.cli.options import shop_option
from atelier_son.cli.startup import quick_start
from atelier_son.cli.transcript import AGENT, CLIENT, print_call, print_model, print_said

if TYPE_CHECKING:
    from atelier_son.assistant import Assistant


@click.command()
@shop_option
@click.option("--customer", help="Talk as this customer. Default: C-001 on the demo, a guest on a real shop.")
@click.option("--tools", "show_tools", is_flag=True, help="Show the tools that are called.")
def chat(folder: Path | None, customer: str | None, show_tools: bool) -> None:
    """Talk to the assistant. End with Ctrl-D."""
    with quick_start():
        from atelier_son.assistant import Assistant
        from atelier_son.folder import DEMO_CUSTOMER

        assistant = Assistant(folder)
    if customer and not assistant.shop.known_customer(customer):
        raise click.ClickException(f"The shop has no customer {customer}: leave --customer out to talk as a guest.")
    chat_in_terminal(assistant, customer or (None if assistant.settings.shop else DEMO_CUSTOMER), show_tools=show_tools)


def chat_in_terminal(assistant: "Assistant", customer_id: str | None = None, *, show_tools: bool = False) -> None:
    """Answers each line that is typed, until Ctrl-D."""
    import asyncio

    with suppress(ImportError):  # Line editing, where the platform has it.
        import readline  # noqa: F401

    conversation = assistant.start(customer_id)
    print_model(assistant.model.model)
    with asyncio.Runner() as runner, suppress(EOFError, KeyboardInterrupt):
        while True:
            message = input(f"\n{CLIENT} " if sys.stdin.isatty() else "")
            if message.strip():
                reply = runner.run(assistant.say(conversation, message))
                for call in reply.calls if show_tools else ():
                    print_call(call.name, call.args)
                print_said(AGENT, reply.text)
    click.echo()
