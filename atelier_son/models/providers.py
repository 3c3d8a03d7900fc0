"""The hosted and local models that ADK can reach. Each client is built without retries: `RemoteLlm` does those."""

from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import dataclass, replace
from importlib.util import find_spec
from urllib.parse import urlsplit

from google.adk.models import BaseLlm
from google.genai import types

from atelier_son.settings import gemini_key
from atelier_son.shop.errors import SetupError

Config = types.GenerateContentConfig
Access = Mapping[str, str]
"""Keys and addresses, by the names of their variables."""

_OPENAI_URL = "https://api.openai.com/v1"
_OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Provider:
    connect: Callable[[str, Access], AsyncGenerator[BaseLlm, None]]
    """Yields a client of the named model, and closes its connections when it is closed."""
    think_little: Callable[[Config], Config]
    """By default, models think for longer than a customer will wait."""
    module: str
    """What `connect` imports, which takes seconds."""
    timeout: float
    key: str
    """The variable that holds the key."""
    needs: tuple[str, ...] = ()
    """One of these variables must be set."""
    package: str | None = None
    """The optional package that it needs, which is also the name of the extra."""

    def check(self, access: Access) -> None:
        if self.needs and access.keys().isdisjoint(self.needs):
            fix = "Set it in the environment or in .env, or set ATELIER_SON_MODEL=embedded."
            raise SetupError(f"The model in ATELIER_SON_MODEL needs {' or '.join(self.needs)}. {fix}")
        if self.package and not find_spec(self.package):
            raise SetupError(f'The model in ATELIER_SON_MODEL needs an extra: pip install ".[{self.package}]".')


async def _gemini(name: str, access: Access) -> AsyncGenerator[BaseLlm, None]:
    from google.adk.models import Gemini

    # Left in the environment, the key would lose to GOOGLE_CLOUD_PROJECT in Vertex mode, and the client would go
    # looking for the machine's own credentials.
    if not (key := gemini_key(access)):
        raise SetupError("Gemini needs GOOGLE_API_KEY.")
    once = types.HttpRetryOptions(attempts=1)  # Unset, a failed connection is tried again after up to ten seconds.
    model = Gemini(model=name, client_kwargs={"api_key": key}, retry_options=once)
    async with model.api_client.aio:
        yield model


async def _anthropic(name: str, access: Access) -> AsyncGenerator[BaseLlm, None]:
    from anthropic import AsyncAnthropic
    from google.adk.models.anthropic_llm import AnthropicLlm

    async with AsyncAnthropic(api_key=access["ANTHROPIC_API_KEY"], max_retries=0) as client:
        yield AnthropicLlm(model=name, client=client)


async def _openai(name: str, access: Access) -> AsyncGenerator[BaseLlm, None]:
    from google.adk.integrations.openai import OpenAILlm
    from openai import AsyncOpenAI

    key = access.get("OPENAI_API_KEY", "none")  # A local server asks for none, but the client does.
    async with AsyncOpenAI(base_url=access.get("OPENAI_BASE_URL", _OPENAI_URL), api_key=key, max_retries=0) as client:
        yield OpenAILlm(model=name, client=client)


def _ollama(name: str, access: Access) -> AsyncGenerator[BaseLlm, None]:
    return _openai(
        name, {"OPENAI_BASE_URL": ollama_url(access), "OPENAI_API_KEY": access.get("OLLAMA_API_KEY", "ollama")}
    )


def ollama_url(access: Access) -> str:
    """Reads the address as Ollama does: without a scheme, the port is Ollama's own."""
    address = access.get("OLLAMA_API_BASE") or access.get("OLLAMA_HOST", "127.0.0.1")
    if "://" not in address:
        parts = urlsplit(f"//{address}")
        address = f"http://{'' if parts.hostname else '127.0.0.1'}{parts.netloc}"
        address += parts.path if parts.port else f":{_OLLAMA_PORT}{parts.path}"
    return f"{address.rstrip('/').removesuffix('/v1')}/v1"


def _low_thinking_level(config: Config) -> Config:
    return config.model_copy(update={"thinking_config": types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW)})


def _low_effort(config: Config) -> Config:
    from google.adk.models.anthropic_llm import AnthropicGenerateContentConfig

    return AnthropicGenerateContentConfig(**dict(config), effort="low")


def _no_reasoning(config: Config) -> Config:
    from google.adk.integrations.openai import OpenAIGenerateContentConfig

    # ADK's type lacks "none": Ollama's way to turn thinking off, and all that recent GPT models take beside tools.
    return OpenAIGenerateContentConfig(**dict(config)).model_copy(update={"effort": "none"})


_GEMINI = Provider(
    _gemini,
    _low_thinking_level,
    module="google.adk.models.google_llm",
    timeout=12,
    key="GOOGLE_API_KEY or GEMINI_API_KEY",
    needs=("GOOGLE_API_KEY", "GEMINI_API_KEY"),
)
_ANTHROPIC = Provider(
    _anthropic,
    _low_effort,
    module="google.adk.models.anthropic_llm",
    timeout=20,
    key="ANTHROPIC_API_KEY",
    needs=("ANTHROPIC_API_KEY",),
    package="anthropic",
)
_OPENAI = Provider(
    _openai,
    _no_reasoning,
    module="openai.resources",
    timeout=30,
    key="OPENAI_API_KEY",
    needs=("OPENAI_API_KEY", "OPENAI_BASE_URL"),
    package="openai",
)
_OLLAMA = replace(_OPENAI, connect=_ollama, timeout=60, key="OLLAMA_API_KEY", needs=())


def provider_of(model: str) -> Provider:
    return {"anthropic": _ANTHROPIC, "openai": _OPENAI, "ollama": _OLLAMA}.get(model.partition("/")[0], _GEMINI)
