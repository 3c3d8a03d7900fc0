import pytest

from tests.support.commands import ROOT, run


@pytest.mark.parametrize("name", ["grocery", "pharmacy"])
def test_a_shop_made_of_data_alone_holds_its_conversations(name):
    folder = ROOT / "examples" / name
    conversations = folder / "conversations.jsonl"
    count = len(conversations.read_text("utf-8").splitlines())

    result = run("atelier-son", "replay", conversations, "--shop", folder)

    assert result.returncode == 0, result.stdout + result.stderr
    assert f"{count} of {count} conversations pass" in result.stdout
