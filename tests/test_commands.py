import json
import os
import re
import shutil

import pytest
from click.testing import CliRunner

from atelier_son.cli import main
from tests.support.commands import ROOT, run

ORDER = [
    {"say": "Ajoutez un casque Nova", "cart": {"CASQ-01": 1}},
    {"say": "Je veux commander", "has": ["89"]},
    {"say": "Je confirme", "order": {"CASQ-01": 1}, "has": ["CMD-1003"]},
]


def invoke(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def script(tmp_path):
    def script(*conversations):
        path = tmp_path / "script.jsonl"
        path.write_text("".join(json.dumps({"id": f"c{n}", "turns": t}) + "\n" for n, t in enumerate(conversations)))
        return path

    return script


def test_the_scenario_searches_orders_tracks_and_hands_over():
    result = run("python", ROOT / "run.py")
    heading, search, stock, add, recap, yes, card, order, tracking, refund = result.stdout.split("CLIENT >")

    assert (result.returncode, result.stderr) == (0, "")
    assert "embedded" in heading
    assert re.search(r"\[outil\] chercher_produits\(.*AGENT >.*CASQ-01\) : 89 €.*CASQ-02\) : 49 €", search, re.DOTALL)
    assert "verifier_stock" in stock and "12" in stock
    assert "ajouter_au_panier(sku='CASQ-01', quantite=2)" in add
    assert "178 €" in recap
    assert "[outil]" not in yes + card
    assert "4242" not in card.partition("AGENT >")[2]
    assert "CMD-1003" in order
    assert "TRK-88" in tracking
    assert "TICKET-1" in refund


def test_adk_run_serves_with_the_guards_on(tmp_path):
    shutil.copytree(ROOT / "atelier_son", tmp_path / "atelier_son", ignore=shutil.ignore_patterns(".adk"))
    messages = "Ajoutez un casque Nova\nJe veux commander\n4242 4242 4242 4242\nJe confirme\nexit\n"
    result = run("adk", "run", "atelier_son", input=messages)

    assert "CMD-1003" in result.stdout
    stored = b"".join(path.read_bytes() for path in (tmp_path / "atelier_son/.adk").glob("session.db*"))
    assert b"Je confirme" in stored
    assert b"4242 4242" not in stored


def test_chat_answers_each_line():
    result = invoke("chat", input="Ajoutez un casque Nova\n\nJe veux commander\nJe confirme\n")

    assert result.stdout.count("AGENT >") == 3
    assert "CMD-1003" in result.stdout


def test_replay_plays_each_conversation_on_its_own_copy_of_the_shop(script, folder):
    result = invoke("replay", script(ORDER, ORDER), "--json", "--shop", folder)
    played = [json.loads(line) for line in result.stdout.splitlines()]

    assert result.exit_code == 0
    assert [conversation["turns"][-1]["orders"] for conversation in played] == 2 * [
        [{"number": "CMD-1003", "lines": {"CASQ-01": 1}, "total": "89.00"}]
    ]
    assert not (folder / "shop.db").exists()


@pytest.mark.parametrize(
    ("turn", "problem"),
    [
        ({"say": "Ajoutez un casque Nova", "has": ["Nova"]}, "the cart should be {}"),
        ({"say": "Prix du casque Nova ?", "has": ["8"]}, "should hold '8'"),
        ({"say": "Prix du casque Nova ?", "lacks": ["89,00"]}, "should not hold '89,00'"),
        ({"say": "Je confirme", "order": {"CASQ-01": 1}}, "none was stored"),
        ({"say": "Bonjour", "ticket": True}, "a ticket should be open"),
        ({"say": "Je veux un conseiller", "cart": {}}, "no ticket should be opened"),
    ],
)
def test_replay_names_the_turn_and_the_expectation_that_failed(script, turn, problem):
    result = invoke("replay", script([turn]))

    assert result.exit_code == 1
    assert "FAILED c0, turn 1" in result.stdout
    assert problem in result.stdout
    assert turn["say"] in result.stdout


def test_a_conversation_without_expectations_is_only_played(script):
    assert invoke("replay", script([{"say": "Ajoutez un casque Nova"}])).exit_code == 0


def test_replay_names_a_broken_line(script):
    result = invoke("replay", script(ORDER, [{"says": "Bonjour"}]))

    assert result.exit_code == 1
    assert "line 2" in result.stderr


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("ATELIER_SON_MODEL", "gpt", "ATELIER_SON_MODEL"),
        ("ATELIER_SON_MODEL", "gemini-3.5-flash", "GOOGLE_API_KEY"),
        ("ATELIER_SON_FAST_PATH", "parfois", "ATELIER_SON_FAST_PATH"),
        ("ATELIER_SON_SHOP", "nowhere", "atelier-son init"),
        ("ATELIER_SON_DATABASE_URL", "not a url", "ATELIER_SON_DATABASE_URL"),
        ("ATELIER_SON_DATABASE_URL", "sqlite:///nowhere/shop.db", "ATELIER_SON_DATABASE_URL"),
    ],
)
def test_a_wrong_setting_gives_one_line(folder, name, value, named):
    os.environ.update({"ATELIER_SON_SHOP": str(folder), name: value})
    result = invoke("chat")

    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert named in result.stderr


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ("name = Ma boutique", "line 1"),
        ('currency = "EUR"', "name"),
        ('name = "A"\nmax_quantite = 3', "max_quantite"),
        ('name = "A"\ncurrency = "euros"', "currency"),
        ('name = "A"\n[shipping]\nfee = "-1"', "shipping.fee"),
    ],
)
def test_a_broken_shop_toml_gives_one_line(folder, toml, named):
    (folder / "shop.toml").write_text(toml)
    result = invoke("chat", "--shop", folder)

    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert "shop.toml" in result.stderr and named in result.stderr


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [("MODEL", "gpt", "should be embedded"), ("MODEL", "gemini-3.5-flash", "GOOGLE_API_KEY"), ("SHOP", "gone", "gone")],
)
def test_adk_run_answers_a_wrong_setting_in_one_line(variable, value, cause, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "atelier_son", tmp_path / "atelier_son", ignore=shutil.ignore_patterns(".adk"))
    monkeypatch.setenv(f"ATELIER_SON_{variable}", value)
    result = run("adk", "run", "atelier_son", input="Bonjour\nexit\n")

    assert re.search(rf"\[atelier_son\]: .*{cause}", result.stdout)
    assert "Traceback" not in result.stdout + result.stderr


def test_one_replayed_conversations_misses_do_not_count_against_the_next(script):
    guess, owner = ({"say": f"Où en est ma commande CMD-1001 ? {name}@example.com"} for name in ("autre", "demo"))
    path = script()
    path.write_text("".join(json.dumps({"customer": None, "turns": [turn]}) + "\n" for turn in [*[guess] * 9, owner]))

    assert "TRK-88" in run("atelier-son", "replay", path).stdout
