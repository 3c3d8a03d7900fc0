"""Choosing the model."""

from google.adk.models import BaseLlm

from atelier_son.engine.llm import EmbeddedLlm
from atelier_son.models.providers import provider_of
from atelier_son.models.remote import RemoteLlm
from atelier_son.settings import EMBEDDED, Settings, model_access


def choose_model(settings: Settings) -> BaseLlm:
    if settings.model == EMBEDDED:
        return EmbeddedLlm()
    provider, access = provider_of(settings.model), model_access()
    provider.check(access)
    timeout = settings.model_timeout or provider.timeout
    return RemoteLlm(model=settings.model, provider=provider, access=access, timeout=timeout)
