"""The agent: the one place where the model, the tools and the guards are wired. The model proposes; code decides."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from google.adk.agents import Agent, BaseAgent
from google.adk.agents.callback_context import CallbackContext
from google.adk.apps import App
from google.adk.models import BaseLlm
from google.genai import types

from atelier_son.guards.cards import MaskCards, block_cards, screen_message
from atelier_son.guards.consent import read_consent, require_consent
from atelier_son.guards.details import take_details
from atelier_son.guards.facts import check_facts
from atelier_son.guards.failures import fall_back, limit_model_calls
from atelier_son.guards.flow import finish_decided_turn, read_message, skip_last_step
from atelier_son.guards.history import bound_history, keep_model_step
from atelier_son.guards.routing import drop_withdrawn, follow_buttons, take_fast_path
from atelier_son.guards.tool_calls import audit, report_tool_error, validate_arguments
from atelier_son.models import choose_model
from atelier_son.sessions import AdkSessions
from atelier_son.settings import Settings
from atelier_son.shop.errors import SetupError
from atelier_son.tools import SHOP_TOOLS
from atelier_son.tools.boundary import Tool, Toolbox
from atelier_son.turn import Turn

logger = logging.getLogger(__name__)


def build_app(
    model: BaseLlm,
    turn_for: Callable[[CallbackContext], Turn],
    tools: Sequence[Tool | Toolbox] = SHOP_TOOLS,
    instruction: str = "",
) -> App:
    """`turn_for` is how the channel says which shop and which customer a turn is for."""

    def begin_turn(callback_context: CallbackContext) -> None:
        message = screen_message(callback_context)
        turn_for(callback_context).begin(message, callback_context.state.to_dict())  # The cart is state["panier"].

    agent = Agent(
        name="atelier_son",
        description="Assistant de boutique : produits, panier, commande, suivi et conseillers.",
        model=model,
        static_instruction=instruction or None,
        tools=list(tools),
        include_contents="none",
        before_agent_callback=begin_turn,
        before_model_callback=[  # The first that answers takes the model's place.
            finish_decided_turn,
            read_message(
                block_cards,  # A card number: a warning, and nothing else.
                read_consent,  # "Je confirme": code calls the tool of the recap that was shown.
                drop_withdrawn,
                follow_buttons,
                take_details,  # A guest's name, e-mail and address.
                take_fast_path,  # What is for a person, and what the embedded engine is sure of.
            ),
            limit_model_calls,
            bound_history,
        ],
        after_model_callback=[keep_model_step, check_facts],  # Prose is dropped unless the shop's data backs it.
        on_model_error_callback=fall_back,
        before_tool_callback=[validate_arguments, require_consent],  # No order without consent.
        after_tool_callback=[audit, skip_last_step],
        on_tool_error_callback=report_tool_error,
    )
    return App(name="atelier_son", root_agent=agent, plugins=[MaskCards()])


# What `adk web`, `adk run` and `adk eval` look for. They are built on first use, so that importing reads no settings.
app: App
root_agent: BaseAgent


def __getattr__(name: str) -> Any:
    if name not in ("app", "root_agent"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _configured_app() if name == "app" else _configured_app().root_agent


@cache
def _configured_app() -> App:
    try:
        settings = Settings.load()
        return build_app(choose_model(settings), AdkSessions(settings).turn_for)
    except SetupError as error:
        return _out_of_order(str(error))


def _out_of_order(problem: str) -> App:
    """Answers every message with the wrong setting, which ADK's commands would bury in a traceback."""
    logger.error(problem)
    agent = BaseAgent(name="atelier_son", before_agent_callback=lambda callback_context: types.ModelContent(problem))
    return App(name="atelier_son", root_agent=agent, plugins=[MaskCards()])
