"""From settings to a model."""

import os
import shutil

import pytest

from atelier_son import Assistant, SetupError
from atelier_son.folder import DEMO
from atelier_son.models import choose_model, providers
from atelier_son.settings import Settings, model_access
from tests.support.stand_in import KEY


@pytest.mark.parametrize(
    ("model", "variable"),
    [
        ("gemini-3.5-flash", "GOOGLE_API_KEY"),
        ("anthropic/claude", "ANTHROPIC_API_KEY"),
        ("openai/gpt", "OPENAI_API_KEY"),
    ],
)
@pytest.mark.parametrize("key", [None, "", " "])
def test_a_hosted_model_does_not_start_without_its_key(model, variable, key):
    if key is not None:
        os.environ[variable] = key

    with pytest.raises(SetupError, match=variable):
        choose_model(Settings.load(model=model))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(providers, "find_spec", lambda package: None)

    with pytest.raises(SetupError, match=r"\[openai\]"):
        choose_model(Settings.load(model="ollama/qwen3.5:4b"))


@pytest.mark.parametrize("switch", ["GOOGLE_GENAI_USE_ENTERPRISE", "GOOGLE_GENAI_USE_VERTEXAI"])
def test_vertex_mode_does_not_start_without_a_key(switch):
    os.environ.update({switch: "1", "GOOGLE_CLOUD_PROJECT": "boutique"})

    assert choose_model(Settings.load()).model == "embedded"
    with pytest.raises(SetupError, match="GOOGLE_API_KEY"):
        choose_model(Settings.load(model="gemini-3.5-flash"))


@pytest.mark.parametrize("project", [{}, {"GOOGLE_CLOUD_PROJECT": "boutique", "GOOGLE_CLOUD_LOCATION": "europe-west1"}])
def test_vertex_mode_uses_the_key_and_never_the_machine_s_credentials(stub, open_chat, monkeypatch, project):
    searches = []
    monkeypatch.setattr("google.auth.default", lambda *_, **__: searches.append("credentials"))
    monkeypatch.setattr("google.adk.utils._gcp_metadata.get_project_id_from_metadata", lambda: searches.append("id"))
    os.environ.update(project, GOOGLE_GENAI_USE_ENTERPRISE="1", GOOGLE_VERTEX_BASE_URL=stub.url, GOOGLE_API_KEY=KEY)

    assert open_chat().say("Bonjour").endswith("Que puis-je faire pour vous ?")
    assert searches == []


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://0.0.0.0:11434/v1"),
        (":8080", "http://127.0.0.1:8080/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("localhost:8080/", "http://localhost:8080/v1"),
        ("https://ia.example/v1/", "https://ia.example/v1"),
    ],
)
def test_ollama_s_address_is_read_as_ollama_reads_it(host, url):
    os.environ["OLLAMA_HOST"] = host

    assert providers.ollama_url(model_access()) == url


async def test_a_key_in_one_shops_file_serves_that_shop_alone(stub, folder, tmp_path):
    del os.environ["ATELIER_SON_MODEL"]
    (folder / ".env").write_text(f"GOOGLE_API_KEY={os.environ.pop('GOOGLE_API_KEY')}\nATELIER_SON_FAST_PATH=false\n")

    with_key, without = Assistant(folder), Assistant(shutil.copytree(DEMO, tmp_path / "other"))
    await with_key.say(with_key.start(), "Vous avez des casques ?")

    assert without.model.model == "embedded"
    assert stub.requests and with_key.model.problem is None
