"""Text that is typed on the command line and then stored or looked up."""

import click

_LONGEST = 200


def one_line(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    line = value and " ".join(value.split())
    if line and not (line.isprintable() and len(line) <= _LONGEST):
        raise click.BadParameter(f"give at most {_LONGEST} characters of UTF-8 text.")
    return line
