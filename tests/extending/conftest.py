import asyncio

import pytest

from tests.support.providers import stub  # noqa: F401


@pytest.fixture
def runner():
    with asyncio.Runner() as runner:
        yield runner
