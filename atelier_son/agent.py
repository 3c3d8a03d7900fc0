"""The agent: the one place where the model, the tools and the guards are wired. The model proposes; code decides."""

from collections.abc import Callable, Sequence

from google.adk.agents import Agent
from google.adk.agents.callback_context import CallbackContext
from google.adk.apps import App
from google.adk.models import BaseLlm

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
from atelier_son.tools import SHOP_TOOLS
from atelier_son.tools.boundary import Tool
from atelier_son.turn import Turn


def build_app(
    model: BaseLlm,
    turn_for: Callable[[CallbackContext], Turn],
    tools: Sequence[Tool] = SHOP_TOOLS,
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


_settings = Settings.load()
app = build_app(choose_model(_settings), AdkSessions(_settings).turn_for)
root_agent = app.root_agent
