from tests.support.providers import stub  # noqa: F401
