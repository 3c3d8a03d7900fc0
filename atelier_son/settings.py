"""The operator's settings, from the environment or from `.env` files."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from dotenv import load_dotenv
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from atelier_son.shop.errors import SetupError, first_problem

EMBEDDED = "embedded"
DEFAULT_GEMINI = "gemini-3.5-flash"
_PREFIX = "ATELIER_SON_"
_PROVIDERS = ("anthropic", "ollama", "openai")
_MODEL_ACCESS = """
    GOOGLE_API_KEY GEMINI_API_KEY ANTHROPIC_API_KEY OPENAI_API_KEY OPENAI_BASE_URL OLLAMA_API_KEY OLLAMA_API_BASE
    OLLAMA_HOST
""".split()

_from_last_shop: dict[str, str] = {}


class Environment(BaseSettings):
    """A group of `ATELIER_SON_…` variables."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True)

    @classmethod
    def read(cls, **given: Any) -> Self:
        """Values that are given, and not `None`, win over the environment."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            name, problem = first_problem(error)
            where = "Correct it in the environment or in .env."
            raise SetupError(f"{_PREFIX}{name.upper()}: {problem}. {where}") from None


def model_access() -> dict[str, str]:
    """The keys and addresses of models, as they are now: opening another shop may change them."""
    return {name: value for name in _MODEL_ACCESS if (value := os.environ.get(name, "").strip())}


def gemini_key(access: Mapping[str, str]) -> str | None:
    return access.get("GOOGLE_API_KEY") or access.get("GEMINI_API_KEY")


class Settings(Environment):
    model: str = Field(default_factory=lambda: DEFAULT_GEMINI if gemini_key(model_access()) else EMBEDDED)
    fast_path: bool = True
    model_timeout: float | None = Field(default=None, gt=0)
    daily_model_calls: int = Field(default=5000, ge=0)
    shop: Path | None = None
    database_url: str | None = None
    secret: SecretStr | None = None

    @field_validator("model")
    @classmethod
    def _known_model(cls, model: str) -> str:
        provider, _, name = model.partition("/")
        if model == EMBEDDED or model.startswith("gemini-") or (provider in _PROVIDERS and name):
            return model
        raise ValueError(f"{model!r} should be embedded, gemini-…, anthropic/…, ollama/… or openai/…")

    @classmethod
    def load(cls, shop: Path | None = None, **given: Any) -> Self:
        """The environment wins over the current folder's `.env`, which wins over the shop's."""
        load_dotenv(".env", encoding="utf-8-sig")
        if folder := shop or os.environ.get(f"{_PREFIX}SHOP"):
            _load_shops_own(Path(folder, ".env"))
        return cls.read(shop=shop, **given)


def _load_shops_own(path: Path) -> None:
    """First takes back what another shop's file set, or this shop would get that one's database, secret and keys."""
    for name, value in _from_last_shop.items():
        if os.environ.get(name) == value:
            del os.environ[name]
    _from_last_shop.clear()
    known = set(os.environ)
    load_dotenv(path, encoding="utf-8-sig")
    own = (name for name in os.environ.keys() - known if name.startswith(_PREFIX) or name in _MODEL_ACCESS)
    _from_last_shop.update({name: os.environ[name] for name in own})
