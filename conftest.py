"""What holds for every test: no setting or key of the developer's is seen, and in CI nothing is skipped."""

import os
from importlib import import_module
from unittest import mock

import pytest

_SETTINGS = ("ATELIER_SON_", "GOOGLE_", "GEMINI_", "ANTHROPIC_", "OPENAI_", "OLLAMA_", "STRIPE_")


def pytest_addoption(parser):
    parser.addoption("--eval-model", default="embedded", help="the model that the eval sets run on")


def pytest_configure(config):
    """`atelier_son.agent` builds its `root_agent` when it is first asked for, so that happens here."""
    model = config.getoption("--eval-model")
    settings = {"ATELIER_SON_MODEL": model, "ATELIER_SON_SHOP": "", "ATELIER_SON_FAST_PATH": "false"}
    with mock.patch.dict(os.environ, settings):
        assert import_module("atelier_son.agent").root_agent


@pytest.fixture(autouse=True)
def clean_environment(request, tmp_path, monkeypatch):
    if request.node.get_closest_marker("own_environment"):
        yield
        return
    monkeypatch.chdir(tmp_path)  # Away from the checkout's .env.
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
    with mock.patch.dict(os.environ, kept, clear=True):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report
