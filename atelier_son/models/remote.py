"""A remote model that cannot hold a customer up: a timeout, one retry, and a rest while it is down."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator
from functools import cached_property

from google.adk.models import BaseLlm, LlmRequest, LlmResponse

from atelier_son.models.providers import Provider
from atelier_son.turn import Turn

logger = logging.getLogger(__name__)

_RETRY_AFTER_SECONDS = 0.3
_REST_SECONDS = 30
_FAILURES_BEFORE_REST = 3


class ModelUnavailable(Exception):
    """The message names the cause, and never holds what was sent."""


class RemoteLlm(BaseLlm):
    provider: Provider
    timeout: float
    problem: str | None = None
    """Why the last call failed, for the operator. `None` once a call succeeds."""
    _failures: int = 0
    _resting_until: float = 0

    @cached_property
    def _client(self) -> BaseLlm:
        return self.provider.connect(self.model.partition("/")[2] or self.model)

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        """Never streams: no word may leave before the whole answer is checked."""
        if time.monotonic() < self._resting_until:
            raise ModelUnavailable(self.problem)
        try:
            response = await self._ask_with_retry(llm_request)
        except Exception as error:
            self._note_failure(error)
            raise ModelUnavailable(self.problem) from None
        self._failures, self.problem = 0, None
        yield response

    async def _ask_with_retry(self, request: LlmRequest) -> LlmResponse:
        try:
            return await self._ask(request)
        except Exception as error:
            if not _is_passing(error) or Turn.current().usage.exhausted:
                raise
        await asyncio.sleep(_RETRY_AFTER_SECONDS)
        return await self._ask(request)

    async def _ask(self, request: LlmRequest) -> LlmResponse:
        usage = Turn.current().usage
        usage.calls += 1
        client = await asyncio.to_thread(lambda: self._client)  # The first call imports the provider's library.
        request.model = client.model
        async with asyncio.timeout(self.timeout):
            *_, response = [answer async for answer in client.generate_content_async(request)]
        if response.usage_metadata:
            usage.tokens += response.usage_metadata.total_token_count or 0
        return response

    def _note_failure(self, error: Exception) -> None:
        status = _status(error)
        # Gemini answers a bad key with a 400.
        if status in (401, 403) or (status == 400 and "api key" in str(error).lower()):
            cause, lasting = f"refused the key (HTTP {status}): check {' or '.join(self.provider.variables)}", True
        elif status == 404:
            cause, lasting = "was not found (HTTP 404): check ATELIER_SON_MODEL", True
        elif isinstance(error, TimeoutError):
            cause, lasting = f"gave no answer in {self.timeout:g} s (ATELIER_SON_MODEL_TIMEOUT)", True
        else:
            cause, lasting = f"failed ({f'HTTP {status}' if status else type(error).__name__})", False
        self.problem = f"The model {self.model} {cause}."
        logger.error("%s Answering without it.", self.problem)
        self._failures += 1
        if lasting or self._failures >= _FAILURES_BEFORE_REST:
            self._resting_until = time.monotonic() + _REST_SECONDS


def _status(error: BaseException | None) -> int | None:
    """The HTTP status behind an error of any provider's library, which ADK may have wrapped."""
    if error is None:
        return None
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) else _status(error.__cause__)


def _is_passing(error: Exception) -> bool:
    """Worth one retry. A timeout is not: the customer has already waited."""
    status = _status(error)
    return not isinstance(error, TimeoutError) and (status is None or status == 429 or status >= 500)
