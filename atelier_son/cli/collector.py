"""Sparing Python's garbage collector the work that finds no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that keeps nearly all that it makes, such as importing ADK. Later collections skip that too."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
