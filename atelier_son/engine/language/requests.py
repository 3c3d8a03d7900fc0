"""One thing that a message asks for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from atelier_son.engine.language.clauses import VERBS, Clause
from atelier_son.engine.language.intents import ADDITIONS, IDLE, REMOVALS, Intent
from atelier_son.engine.language.mentions import Link, Mention, mentions_in
from atelier_son.store.search import Budget
from atelier_son.store.search.prices import read_budget

_OBJECTS = ("pointing", "everything", "cart", "imperative", "rest", "limit", "deal", "double", "half")
_INTERJECTION = 3
_SURE_ENOUGH_TO_WRITE = 0.5
_SURE_ENOUGH_WITHOUT_VERB = 0.65
_SURE_ENOUGH_WITHOUT_OBJECT = 0.85


@dataclass(frozen=True)
class Request:
    intent: Intent
    confidence: float
    clause: Clause
    odds: Mapping[Intent, float] = field(default_factory=dict)
    """The probability of each intent, for context to weigh again."""
    asks: bool = False
    """Its sentence is a question."""
    corrects: bool = False
    """It comes with "non" or "pardon": it takes back what was just asked."""
    condition: Clause | None = None
    """The "si…" that it depends on."""
    is_polite: bool = False
    """It goes on with a request put as a polite question: "pouvez-vous mettre un pull et un bonnet ?"."""
    in_list: bool = False
    """The message asks for several changes."""
    is_settled: bool = False
    """Its intent was read from the whole message, and no rule on clauses may change it."""
    background: tuple[str, ...] = ()
    """The words of the message's clauses that ask for nothing."""

    def says(self, *cues: str) -> bool:
        """Whether it has a wording from one of these families of `cues.txt`."""
        return not self.clause.cues.isdisjoint(cues)

    @property
    def text(self) -> str:
        return " ".join(self.clause.words).replace("_", " ").replace("' ", "'")

    @cached_property
    def budget(self) -> Budget:
        return read_budget(self.clause.words)[0]

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.clause)

    @property
    def targets(self) -> list[Mention]:
        """The mentions that the verb applies to."""
        listed = [
            mention
            for mention in self.mentions
            if mention.link is Link.AND or (mention.link is Link.BY and self.mentions[0].is_empty)
        ]
        return [mention for mention in listed if mention.name or mention.reference or mention.options] or listed[:1]

    @property
    def is_conditional(self) -> bool:
        """It depends on something that only the customer can judge, unlike "s'il vous en reste"."""
        return self.condition is not None and "if_possible" not in self.condition.cues

    @property
    def decides(self) -> bool:
        """It is an order: not a question, a condition or a doubtful reading."""
        if self.is_conditional:
            return False
        has_verb = self.says(*VERBS, "more", "fewer", "enough", "only") or self.clause.is_fragment
        if self.confidence < (_SURE_ENOUGH_TO_WRITE if has_verb else _SURE_ENOUGH_WITHOUT_VERB):
            return False
        if self.confidence < _SURE_ENOUGH_WITHOUT_OBJECT and not self._has_object:
            return False
        in_question = (
            self.clause.question or self.says("inquiring") or (self.asks and not self.says("choosing", "want", "take"))
        )
        return not in_question or self.is_polite or self.says("polite", "imperative")

    @property
    def _has_object(self) -> bool:
        """It says what it is about, if only by a pronoun. "C'est complet pour moi" does not."""
        words = self.clause.words
        articles = (place for place, word in enumerate(words) if word in ("le", "la", "les", "l'", "en", "ca"))
        verbs = {place for cue in self.clause.found if cue.name in VERBS for place in range(cue.start, cue.end)}
        has_pronoun = any(place == len(words) - 1 or verbs & {place, place + 1, place + 2} for place in articles)
        is_said = any(not mention.is_empty for mention in self.mentions) or self.says(*_OBJECTS)
        return is_said or has_pronoun or self.clause.is_fragment

    @property
    def is_negated(self) -> bool:
        """Its verb is denied, as in "n'ajoutez pas". "Je n'en veux que deux" and "je n'en veux plus" deny nothing."""
        gives_up = self.intent in REMOVALS and not self.says("remove", "clear")
        return self.says("denied_verb") and not gives_up

    @property
    def is_pause(self) -> bool:
        """It only holds the assistant back, as "attendez" does before a correction."""
        return (
            self.intent in IDLE | {Intent.HESITATE} and self.says("pause") and len(self.clause.words) <= _INTERJECTION
        )

    @property
    def may_answer(self) -> bool:
        """It could be the answer to "lequel ?"."""
        if self.asks or self.says("hesitation", "postponed", "denied_verb", "remove", "too_dear"):
            return False
        if self.clause.is_fragment or not Clause(self.clause.tokens[:2]).cues.isdisjoint({"pointing", "not_that"}):
            return True
        if self.says("knowing", "{rang}"):
            return not self.says("knowing")
        if self.intent in (Intent.SEARCH, Intent.DETAILS, Intent.COMPARE):
            return not self.says("browse", "asking", "subject", "knowing")
        return self.intent in ADDITIONS | {Intent.REMARK, Intent.UNKNOWN, Intent.OFF_TOPIC} and not self.says(
            "not_that"
        )

    @property
    def narrows(self) -> bool:
        """It picks among what the clause before named, as "le bleu" does in "un pull, le bleu"."""
        return self.clause.is_fragment and self.clause.link != "et" and self.mentions[0].quantity is None
