import shutil

from atelier_son import Assistant
from atelier_son.folder import DEMO, throwaway_shop
from atelier_son.settings import Settings
from tests.support.commands import run


def shop_with(folder, settings):
    shutil.copytree(DEMO, folder)
    (folder / ".env").write_text("".join(f"ATELIER_SON_{name}={value}\n" for name, value in settings.items()))
    return folder


def test_a_shop_gets_nothing_from_the_env_file_of_one_opened_before(tmp_path):
    first = shop_with(tmp_path / "first", {"SECRET": "one", "DATABASE_URL": f"sqlite:///{tmp_path}/first.db"})
    second = shop_with(tmp_path / "second", {"SECRET": "two"})
    Assistant(first)

    settings = Assistant(second).settings

    assert (settings.secret.get_secret_value(), settings.database_url) == ("two", None)
    assert Settings.load(first).secret.get_secret_value() == "one"


def test_a_copy_of_a_shop_has_that_shops_settings_and_not_the_default_shops(tmp_path, monkeypatch):
    monkeypatch.setenv("ATELIER_SON_SHOP", str(shop_with(tmp_path / "default", {"DAILY_MODEL_CALLS": "1"})))
    replayed = shop_with(tmp_path / "replayed", {"DAILY_MODEL_CALLS": "2"})

    assert Assistant(throwaway_shop(replayed)).settings.daily_model_calls == 2


def test_the_environment_wins_over_every_shops_file(tmp_path, monkeypatch):
    monkeypatch.setenv("ATELIER_SON_SECRET", "given")
    shops = [shop_with(tmp_path / secret, {"SECRET": secret}) for secret in ("given", "other")]

    assert [Settings.load(shop).secret.get_secret_value() for shop in shops] == ["given", "given"]


def test_a_model_that_is_given_spares_the_environments_its_key(monkeypatch):
    monkeypatch.setenv("ATELIER_SON_MODEL", "gemini-3.5-flash")
    result = run("python", "-c", "from atelier_son import Assistant; print(Assistant(model='embedded').model.model)")

    assert (result.stdout, result.stderr) == ("embedded\n", "")
