"""Why a remote model failed, and whether to leave it alone for a while."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

_FAILURES_BEFORE_REST = 3
_FIRST_REST_SECONDS = 30
_LONGEST_REST_SECONDS = 300

_NO_CREDIT = re.compile(r"credit balance|insufficient_quota")
_THINKING_LIMIT = re.compile(r"thinking.?level|reasoning.effort|effort parameter|output_config|think value")


@dataclass(frozen=True)
class Fault:
    cause: str
    """For the operator. It never quotes the provider, who may quote the customer or the key."""
    passing: bool = False
    """Worth one retry."""
    lasting: bool = False
    """The next turn would meet it too."""


def diagnose(error: Exception, *, key: str, timeout: float) -> Fault:
    """`key` names the variable that holds the key."""
    status, said = _status(error), str(error).lower()
    if isinstance(error, TimeoutError):  # No retry: the customer has already waited.
        return Fault(f"gave no answer in {timeout:g} s (ATELIER_SON_MODEL_TIMEOUT)", lasting=True)
    if status is None:
        return Fault(f"could not be reached or read ({type(error).__name__})", passing=True)
    if status in (401, 403) or (status == 400 and "api key" in said):  # Gemini answers a bad key with a 400.
        return Fault(f"refused the key (HTTP {status}): check {key}", lasting=True)
    if status == 404:
        return Fault("was not found (HTTP 404): check ATELIER_SON_MODEL", lasting=True)
    if status == 402 or _NO_CREDIT.search(said):
        return Fault(f"has no credit left (HTTP {status}): check the account's billing", lasting=True)
    if "does not support tools" in said:
        return Fault("cannot call tools: choose another in ATELIER_SON_MODEL", lasting=True)
    if status == 429:
        return Fault("is over its rate limit or quota (HTTP 429)", passing=True)
    return Fault(f"failed (HTTP {status})", passing=status == 408 or status >= 500)


def refuses_thinking_limit(error: Exception) -> bool:
    """Which models take one changes too often to list, so each is asked."""
    return _status(error) in (400, 422) and bool(_THINKING_LIMIT.search(str(error).lower()))


def _status(error: BaseException | None) -> int | None:
    """The HTTP status behind an error of any provider's library, which ADK may have wrapped."""
    if error is None:
        return None
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) else _status(error.__cause__)


@dataclass
class Breaker:
    """Rests a model that is down, twice as long each time that it still is."""

    clock: Callable[[], float] = time.monotonic
    _failures: int = 0
    _rest: float = 0
    _until: float = 0

    def admits(self) -> bool:
        if self.clock() < self._until:
            return False
        if self._rest:  # The rest is over: this turn finds out, while the others start on the next rest.
            self._rest = min(2 * self._rest, _LONGEST_REST_SECONDS)
            self._until = self.clock() + self._rest
        return True

    def succeeded(self) -> None:
        self._failures = 0
        self._rest = self._until = 0

    def failed(self, fault: Fault) -> None:
        self._failures += 1
        if not self._rest and (fault.lasting or self._failures >= _FAILURES_BEFORE_REST):
            self._rest = _FIRST_REST_SECONDS
            self._until = self.clock() + self._rest
