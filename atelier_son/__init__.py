"""A French shop assistant on Google ADK: the model proposes, code decides.

The names below are the Python interface. They load on first use, so that the command line starts without ADK.
`root_agent` and `app` stay in `agent.py`: exported from here, the first would make `adk web` drop the plugins.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from atelier_son.answer import Reply
    from atelier_son.assistant import Assistant
    from atelier_son.cli.chat import chat_in_terminal
    from atelier_son.shop.errors import SetupError
    from atelier_son.tools.boundary import Caller, Refusal, tool

__all__ = ["Assistant", "Caller", "Refusal", "Reply", "SetupError", "chat_in_terminal", "tool"]

_HOMES = {
    "Assistant": "assistant",
    "Caller": "tools.boundary",
    "Refusal": "tools.boundary",
    "Reply": "answer",
    "SetupError": "shop.errors",
    "chat_in_terminal": "cli.chat",
    "tool": "tools.boundary",
}


def __getattr__(name: str) -> Any:
    if name == "agent":  # Where `adk eval` looks.
        return import_module("atelier_son.agent")
    if name in _HOMES:
        return getattr(import_module(f"atelier_son.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
