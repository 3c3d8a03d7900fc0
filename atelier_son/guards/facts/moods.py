"""Telling what a sentence states from what it offers, asks or refuses, one clause at a time.

"Je peux vous conseiller une housse, et j'ai ajouté le casque" starts as an offer and ends as a statement.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto

from atelier_son.guards.facts.wording import is_listed, listed, opens_with, says, spoken, without_opening

_PAUSE = re.compile(r",(?!\d)|[;:()]|\.(?=[a-z])| -+ ")


class Mood(Enum):
    STATEMENT = auto()
    OFFER = auto()
    """Or a question."""
    REFUSAL = auto()


def moods(sentence: str) -> Iterator[tuple[str, Mood]]:
    """Each clause's words, and its mood."""
    pieces = [listed("clause_starts").split(text) for piece in _PAUSE.split(sentence) if (text := spoken(piece))]
    clauses = [without_opening("links", text.strip()) for piece in pieces for text in piece]
    # A question mark only reaches back to the last pause: "c'est commandé, autre chose ?"
    question = len(clauses) - len(pieces[-1]) if pieces and re.search(r"\?\W*$", sentence) else None
    conditions = [is_listed("conditions", text) for text in clauses]
    mood = Mood.STATEMENT
    for index, text in enumerate(clauses):
        conditional = (index > 0 and conditions[index - 1]) or (index == len(clauses) - 2 and conditions[-1])
        if opens_with("refusals", text) and not says("twists", text):
            mood = Mood.REFUSAL
        elif opens_with("offers", text) or index == question or conditional:
            mood = Mood.OFFER
        elif not (text.startswith("ni ") or (mood is Mood.OFFER and opens_with("next_item", text))):
            mood = Mood.STATEMENT
        yield text, mood
