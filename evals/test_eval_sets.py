"""ADK's eval sets: the exact tool calls of each turn, and the wording of its reply."""

import os
from pathlib import Path
from unittest import mock

import pytest
from dotenv import load_dotenv
from google.adk.evaluation.agent_evaluator import AgentEvaluator

EVAL_SETS = sorted(Path(__file__).parent.glob("*.evalset.json"))

pytestmark = pytest.mark.own_environment  # Another model than the embedded engine needs its key.


async def evaluate(path):
    with mock.patch.dict(os.environ):
        load_dotenv(".env")
        await AgentEvaluator.evaluate("atelier_son.agent", str(path), num_runs=1)


@pytest.mark.parametrize("path", EVAL_SETS, ids=lambda path: path.name.partition(".")[0])
async def test_the_agent_calls_the_expected_tools(path):
    await evaluate(path)


async def test_a_wrong_argument_fails_an_eval_set(tmp_path):
    wrong = tmp_path / "wrong.evalset.json"
    cart = Path(__file__).with_name("cart.evalset.json").read_text(encoding="utf-8")
    wrong.write_text(cart.replace('"quantite": 2', '"quantite": 4'), encoding="utf-8")

    with pytest.raises(AssertionError, match="tool_trajectory_avg_score"):
        await evaluate(wrong)
