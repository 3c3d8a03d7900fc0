"""The shop's own answers: the content of `faq.md`."""

import re
from dataclasses import dataclass

# One sign with no space after it is a hashtag, unless the line is a question.
_HEADING = re.compile(r"^ {0,3}(#{2,}|#(?=[ \t]|.*\?[ \t]*$))[ \t]*(.+?)[ \t#]*$", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*<!--(?:(?!-->).)*-->[ \t]*\n|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_CASE = re.compile(r"(?:en|à|aux?|pour|par|hors|dans|vers|depuis|avec|sans|sur|si) ", re.IGNORECASE)
_INVITATION = re.compile(r"\b(?:questions?|aide|aider|faq)\b", re.IGNORECASE)


@dataclass(frozen=True)
class FaqEntry:
    question: str
    answer: str


@dataclass
class _Section:
    level: int
    heading: str
    text: str

    def holds(self, other: "_Section") -> bool:
        """Whether `other` is a part of this answer, as "En Belgique" is, and not a subject of its own."""
        if other.level <= self.level or other.heading.endswith("?") or _INVITATION.search(self.heading):
            return False
        return "?" in self.heading or (self.level > 1 and bool(_CASE.match(other.heading)))


def parse_faq(markdown: str) -> tuple[FaqEntry, ...]:
    """Each heading is a question, and the text under it is the answer. A heading with no text is a title."""
    _, *pieces = _HEADING.split(_COMMENT.sub("", "\n".join(markdown.splitlines())))
    sections: list[_Section] = []
    for signs, heading, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        section = _Section(len(signs), heading, text.strip())
        if sections and sections[-1].holds(section):
            sections[-1].text += f"\n{heading.rstrip(' :')} : {section.text}"
        else:
            sections.append(section)
    return tuple(FaqEntry(section.heading, section.text.strip()) for section in sections if section.text)
