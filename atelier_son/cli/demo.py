"""`atelier-son demo`, which `run.py` runs: a customer searches, orders and tracks, under ADK's own runner."""

from pathlib import Path

import click

from atelier_son.cli.startup import quick_start
from atelier_son.cli.transcript import AGENT, CLIENT, print_call, print_model, print_said

SCENARIO = Path(__file__).with_name("scenario.txt").read_text(encoding="utf-8").splitlines()


@click.command()
def demo() -> None:
    """Watch a customer search, order and track, on a throwaway copy of the demo."""
    import asyncio

    with quick_start():
        asyncio.run(_play())


async def _play() -> None:
    from google.adk.runners import InMemoryRunner
    from google.genai import types

    from atelier_son.agent import build_app
    from atelier_son.models import choose_model
    from atelier_son.sessions import AdkSessions
    from atelier_son.settings import Settings

    settings = Settings.load().model_copy(update={"shop": None})
    runner = InMemoryRunner(app=build_app(choose_model(settings), AdkSessions(settings).turn_for))
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="client")
    print_model(settings.model)
    for text in SCENARIO:
        click.echo()
        print_said(CLIENT, text)
        message = types.Content(role="user", parts=[types.Part(text=text)])
        async for event in runner.run_async(user_id=session.user_id, session_id=session.id, new_message=message):
            for part in (event.content and event.content.parts) or []:
                if part.function_call:
                    print_call(part.function_call.name or "", part.function_call.args or {})
                elif part.text:
                    print_said(AGENT, part.text)
