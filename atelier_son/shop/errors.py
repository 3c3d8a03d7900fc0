"""Faults that the person running the shop can mend."""

from pydantic import ValidationError


class SetupError(Exception):
    """A wrong setting, folder or file. The message is one line that names the cause and the fix."""


def first_problem(error: ValidationError) -> tuple[str, str]:
    """The field at fault and what is wrong with it, without its value, which may be a secret."""
    problem = error.errors()[0]
    return ".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")
