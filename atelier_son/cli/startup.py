"""Sparing a short command the work that it has no use for."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_start() -> Iterator[None]:
    """For importing ADK, which declares hundreds of pydantic models. Each is now built only if it is used."""
    with collector_paused():
        from pydantic import BaseModel

        BaseModel.model_config["defer_build"] = True  # Not undone: ADK imports more during its first turn.
        yield


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that keeps nearly all that it makes. Later garbage collections skip that too."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
