"""What holds for both examples."""

import ast
import io
import runpy
import sys
from pathlib import Path

import pytest

from tests.support.stand_in import call

EXAMPLES = Path(__file__).parents[2] / "examples"
both = pytest.mark.parametrize("name", ["room_booking.py", "concierge.py"])


def run(name, monkeypatch, *arguments, typed=""):
    monkeypatch.setattr(sys, "argv", [name, *arguments])
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_the_room_booking_is_a_terminal_chat_with_the_user_that_is_named(stub, monkeypatch, capsys):
    stub.will([call("reserver_salle", salle="Titan", date="2099-03-02", debut="14:30", duree=60)])

    run("room_booking.py", monkeypatch, "direction", typed="Titan\nJe confirme\n")

    assert "AGENT > La salle Titan est réservée" in capsys.readouterr().out


def test_the_concierge_is_a_terminal_chat(stub, monkeypatch, capsys):
    stub.will([call("chercher_client", nom_client="Lemoine")], ["Son solde est de 12 400 €."])

    run("concierge.py", monkeypatch, typed="Le solde de Lemoine ?\n")

    assert "Son solde est de 12 400 €." in capsys.readouterr().out


@both
def test_without_a_model_an_example_says_what_to_set(name, monkeypatch):
    with pytest.raises(SystemExit, match="ATELIER_SON_MODEL"):
        run(name, monkeypatch)


def imported_by(name):
    nodes = list(ast.walk(ast.parse((EXAMPLES / f"{name}.py").read_text(encoding="utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return {module for module in modules if module.partition(".")[0] not in sys.stdlib_module_names}


@pytest.mark.parametrize(("name", "helper"), [("room_booking", "room_diary"), ("concierge", "concierge_services")])
def test_an_example_needs_only_the_interface(name, helper):
    assert imported_by(name) == {"atelier_son", "pydantic", helper}
    assert imported_by(helper) == set()
