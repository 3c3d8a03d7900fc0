"""Telling a message that may be for a developer's tool, of which the embedded engine knows nothing."""

from collections.abc import Iterable

from google.adk.tools import BaseTool

from atelier_son.engine.llm import plan_of
from atelier_son.shop.text import words
from atelier_son.tools import SHOP_TOOLS
from atelier_son.turn import Turn

_STEM = 5


def added_tools(turn: Turn) -> list[BaseTool]:
    return [tool for tool in turn.tools.values() if tool not in SHOP_TOOLS]


def may_be_for_added_tool(turn: Turn) -> bool:
    """Off topic, or with a word that only an added tool uses: the engine would take "ma facture" for a parcel."""
    added = added_tools(turn)
    return bool(added) and (plan_of(turn).off_topic or bool(_stems(turn.message) & (_terms(added) - _SHOP_TERMS)))


def _terms(tools: Iterable[BaseTool]) -> set[str]:
    return _stems(" ".join(f"{tool.name} {tool.description}" for tool in tools))


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in words(text) if len(word) >= _STEM}


_SHOP_TERMS = _terms(SHOP_TOOLS)
