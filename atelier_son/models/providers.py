"""The hosted and local models that ADK can reach. Each client is built without retries: `RemoteLlm` does those."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec

from google.adk.models import BaseLlm

from atelier_son.shop.errors import SetupError


@dataclass(frozen=True)
class Provider:
    connect: Callable[[str], BaseLlm]
    variables: tuple[str, ...] = ()
    """The provider needs one of these to be set."""
    package: str | None = None
    """The optional package that it needs, which is also the name of the extra."""
    timeout: float = 12

    def check(self) -> None:
        if self.variables and not any(map(os.environ.get, self.variables)):
            fix = "Set it in the environment or in .env, or set ATELIER_SON_MODEL=embedded."
            raise SetupError(f"The model in ATELIER_SON_MODEL needs {' or '.join(self.variables)}. {fix}")
        if self.package and not find_spec(self.package):
            raise SetupError(f'The model in ATELIER_SON_MODEL needs an extra: pip install ".[{self.package}]".')


def _gemini(name: str) -> BaseLlm:
    from google.adk.models import Gemini

    return Gemini(model=name)


def _anthropic(name: str) -> BaseLlm:
    from anthropic import AsyncAnthropic
    from google.adk.models.anthropic_llm import AnthropicLlm

    return AnthropicLlm(model=name, client=AsyncAnthropic(max_retries=0))


def _openai(name: str, *, base_url: str | None = None, key: str | None = None) -> BaseLlm:
    from google.adk.integrations.openai import OpenAILlm
    from openai import AsyncOpenAI

    key = key or os.environ.get("OPENAI_API_KEY") or "none"  # A local server asks for none, but the client does.
    return OpenAILlm(model=name, client=AsyncOpenAI(base_url=base_url, api_key=key, max_retries=0))


def _ollama(name: str) -> BaseLlm:
    host = os.environ.get("OLLAMA_API_BASE") or os.environ.get("OLLAMA_HOST") or "127.0.0.1:11434"
    server = (host if "://" in host else f"http://{host}").rstrip("/").removesuffix("/v1")
    return _openai(name, base_url=f"{server}/v1", key="ollama")


_GEMINI = Provider(_gemini, ("GOOGLE_API_KEY", "GEMINI_API_KEY"))
_BY_PREFIX = {
    "anthropic": Provider(_anthropic, ("ANTHROPIC_API_KEY",), "anthropic"),
    "openai": Provider(_openai, ("OPENAI_API_KEY", "OPENAI_BASE_URL"), "openai"),
    "ollama": Provider(_ollama, package="openai", timeout=60),
}


def provider_of(model: str) -> Provider:
    return _BY_PREFIX.get(model.partition("/")[0], _GEMINI)
