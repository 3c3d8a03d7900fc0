"""A remote model that cannot hold a customer up: a timeout, one retry, and a rest while it is down."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from importlib import import_module

from google.adk.models import BaseLlm, LlmRequest, LlmResponse
from google.genai.types import FinishReason
from pydantic import Field, PrivateAttr

from atelier_son.models.budget import spend_call
from atelier_son.models.health import Breaker, Fault, diagnose, refuses_thinking_limit
from atelier_son.models.providers import Access, Provider
from atelier_son.turn import Turn

logger = logging.getLogger(__name__)

_RETRY_AFTER_SECONDS = 0.3
_OUTPUT_TOKENS = 2048  # Thoughts count too. The longest prose that is kept takes about a quarter of this.
_WHOLE = (None, FinishReason.STOP, FinishReason.FINISH_REASON_UNSPECIFIED)

_Connection = tuple[BaseLlm, AsyncGenerator[BaseLlm, None]]


class ModelUnavailable(Exception):
    """The operator has been told why."""


class RemoteLlm(BaseLlm):
    provider: Provider
    access: Access = Field(repr=False, exclude=True)
    timeout: float
    breaker: Breaker = Field(default_factory=Breaker)
    problem: str | None = None
    """Why the last call failed, for the operator. `None` once a call succeeds."""
    _limits_thinking: bool = True
    _connections: dict[asyncio.AbstractEventLoop, _Connection] = PrivateAttr(default_factory=dict)

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        """Never streams: no word may leave before the whole answer is checked."""
        if not self.breaker.admits():
            raise ModelUnavailable(self.problem)
        try:
            response = await self._ask_with_retry(llm_request, Turn.current())
        except Exception as error:
            fault = self._diagnose(error)
            self.breaker.failed(fault)
            self.problem = f"The model {self.model} {fault.cause}."
            logger.error("%s Answering without it.", self.problem)
            raise ModelUnavailable(self.problem) from None
        self.breaker.succeeded()
        self.problem = None
        # Half a sentence or half a call is worse than none. It earns no rest: one customer could silence the model.
        if reason := response.error_code or (response.finish_reason not in _WHOLE and response.finish_reason):
            logger.warning("The model %s cut its answer (%s).", self.model, getattr(reason, "value", reason))
            raise ModelUnavailable(reason)
        yield response

    async def _ask_with_retry(self, request: LlmRequest, turn: Turn) -> LlmResponse:
        try:
            return await self._ask(request, turn)
        except Exception as error:
            if refuses_thinking_limit(error):
                self._limits_thinking = False
            elif self._diagnose(error).passing:
                await asyncio.sleep(_RETRY_AFTER_SECONDS)
            else:
                raise
            if turn.usage.exhausted or not await asyncio.to_thread(spend_call, turn):
                raise
        return await self._ask(request, turn)

    async def _ask(self, request: LlmRequest, turn: Turn) -> LlmResponse:
        client = await self._client()
        config = request.config.model_copy(update={"max_output_tokens": _OUTPUT_TOKENS})
        config = self.provider.think_little(config) if self._limits_thinking else config
        request = request.model_copy(update={"model": client.model, "config": config})
        turn.usage.calls += 1
        async with asyncio.timeout(self.timeout):
            *_, response = [answer async for answer in client.generate_content_async(request)]
        if response.usage_metadata:
            turn.usage.tokens += response.usage_metadata.total_token_count or 0
        return response

    async def _client(self) -> BaseLlm:
        """Connections belong to one event loop. A loop that ends closes its generators, and so its client."""
        loop = asyncio.get_running_loop()
        if loop not in self._connections:
            await asyncio.to_thread(import_module, self.provider.module)
        if loop not in self._connections:
            opened = self.provider.connect(self.model.partition("/")[2] or self.model, self.access)
            running = {other: kept for other, kept in self._connections.items() if not other.is_closed()}
            self._connections = running | {loop: (await anext(opened), opened)}
        return self._connections[loop][0]

    def _diagnose(self, error: Exception) -> Fault:
        return diagnose(error, key=self.provider.key, timeout=self.timeout)
