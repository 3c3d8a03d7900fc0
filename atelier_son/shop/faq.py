"""The shop's own answers: the content of `faq.md`."""

import re
from dataclasses import dataclass

_HEADING = re.compile(r"^ {0,3}#+[ \t]*(.+?)[ \t#]*$", re.MULTILINE)


@dataclass(frozen=True)
class FaqEntry:
    question: str
    answer: str


def parse_faq(markdown: str) -> tuple[FaqEntry, ...]:
    """Each heading is a question, and the text under it is the answer. A heading with no text is a title."""
    _, *pieces = _HEADING.split("\n".join(markdown.splitlines()))
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return tuple(FaqEntry(question, answer.strip()) for question, answer in pairs if answer.strip())
