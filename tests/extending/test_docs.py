"""The code of docs/extending.md, run as it is written."""

import io
import os
import re
from pathlib import Path

from fastapi.testclient import TestClient

from tests.support.stand_in import call

PAGE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def loyalty_clerk(request):
    if "housse" in request.message:
        return [call("echanger_points", cadeau="housse")]
    if not request.results:
        return [call("compter_points")]
    return [f"Il vous reste {request.results['compter_points']['resultat']['points']} points."]


def test_the_page_s_code_holds_the_conversation_that_it_shows(stub, monkeypatch, capsys):
    (transcript,) = blocks("text")
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(re.findall(r"CLIENT > (.*\n)", transcript))))
    os.environ["ATELIER_SON_SECRET"] = "s" * 43
    stub.answer = loyalty_clerk
    names = {"__name__": "extending"}

    for code in blocks("python"):
        exec(code, names)

    printed = capsys.readouterr().out
    assert "2 × Casque audio sans fil Nova" in printed
    assert re.sub(r"CLIENT > .*\n", "", transcript) in printed
    assert names["POINTS"] == {"C-001": 140}
    assert TestClient(names["app"]).get("/healthz").status_code == 200
