"""The shop's own answers: the content of `faq.md`."""

import re
from dataclasses import dataclass

# One sign with no space after it is a hashtag, unless the line is a question, or reads like a title over some text.
_TITLE = r"[A-ZÀ-Ý][a-zà-ÿ'’-]*(?: [^#\n]*)?\n\s*[^#\s]"
_HEADING = re.compile(rf"^ {{0,3}}(#{{2,}}|#(?=[ \t]|.*\?[ \t]*$|{_TITLE}))[ \t]*(.+?)[ \t#]*$", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*<!--(?:(?!-->).)*-->[ \t]*\n|<!--.*?-->|^<!--.*", re.DOTALL | re.MULTILINE)
_CASE = re.compile(
    r"(?:en(?! cas)|à|aux?|pour(?! \w+(?:er|ir|re)\b)|par|hors|dans|vers|depuis|avec|sans|sur|si) ", re.I
)
_INVITATION = re.compile(r"\b(?:questions?|aide|aider|faq|besoin d.info\w*|savoir)\b", re.IGNORECASE)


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
        if other.level <= self.level or "?" in other.heading or _INVITATION.search(self.heading):
            return False
        is_question, is_case = "?" in self.heading, bool(_CASE.match(other.heading))
        # A heading of the first level may be the title of the whole page: "Comment ça marche ?".
        return (is_question or is_case) if self.level > 1 else (is_question and is_case)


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
