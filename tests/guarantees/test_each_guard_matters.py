"""Takes each guard out of `agent.py` in turn, and shows that a rule's own test then fails."""

import inspect

import pytest
from google.adk.plugins import BasePlugin

from atelier_son import agent
from tests import test_cart_tools
from tests.guarantees import test_cards, test_consent, test_facts, test_people, test_tool_calls
from tests.guarantees.test_consent import recapped  # noqa: F401 (a fixture)
from tests.guarantees.test_people import pharmacy  # noqa: F401 (a fixture)
from tests.test_cart_tools import do  # noqa: F401 (a fixture)

RULES = {
    "MaskCards": test_cards.test_the_plugin_keeps_a_card_out_of_adks_session,
    "block_cards": test_cards.test_a_card_is_in_no_request_reply_file_or_log,
    "screen_message": test_cards.test_a_runner_without_the_plugin_still_blocks_a_card,
    "finish_decided_turn": test_consent.test_consent_orders_the_recap_and_asks_no_model,
    "read_consent": test_consent.test_consent_orders_the_recap_and_asks_no_model,
    "require_consent": test_consent.test_the_model_is_told_that_consent_is_missing,
    "take_details": test_consent.test_a_new_address_gets_a_new_recap_and_reaches_no_model,
    "drop_withdrawn": test_cart_tools.test_a_withdrawn_product_leaves_the_cart_and_the_customer_is_told,
    "follow_buttons": test_tool_calls.test_a_button_needs_no_model,
    "take_fast_path": test_people.test_a_dosage_question_goes_to_a_person,
    "limit_model_calls": test_tool_calls.test_a_model_that_loops_gets_six_calls_then_a_ticket,
    "bound_history": test_cards.test_a_runner_without_the_plugin_sends_no_file_on,
    "keep_model_step": test_tool_calls.test_each_step_of_a_turn_sends_the_model_its_own_calls_back,
    "check_facts": lambda open_adk, model: test_facts.test_no_event_carries_a_models_lie(
        open_adk, model, [test_facts.LIE], stream=False, plugin=True
    ),
    "fall_back": test_tool_calls.test_the_engine_answers_when_the_model_fails,
    "validate_arguments": test_tool_calls.test_mistakes_go_back_to_the_model_as_named_errors,
    "report_tool_error": test_tool_calls.test_an_exception_is_owned_up_to_and_its_words_stay_in_the_log,
    "audit": test_tool_calls.test_every_call_is_audited_without_the_customers_words,
}
STAND_INS = {
    "MaskCards": lambda: BasePlugin("nothing"),
    "screen_message": lambda context: context.user_content.parts[0].text,
}


def test_every_guard_has_a_rule():
    wired = {name for name, value in vars(agent).items() if ".guards" in getattr(value, "__module__", "")}

    assert wired - {"read_message", "skip_last_step"} == set(RULES)


@pytest.mark.parametrize("guard", RULES)
def test_without_the_guard_its_rule_is_broken(guard, monkeypatch, request):
    monkeypatch.setattr(agent, guard, STAND_INS.get(guard, lambda *_, **__: None))
    rule = RULES[guard]

    # Without their guards, the failure of a model and that of a tool end the turn with no reply.
    with pytest.raises((AssertionError, ConnectionError, RuntimeError)):
        rule(*map(request.getfixturevalue, inspect.signature(rule).parameters))
