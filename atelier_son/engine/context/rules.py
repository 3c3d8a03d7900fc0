"""Small named rules that give a request another intent, from what the classifier cannot see."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from atelier_son.engine.language.intents import IDLE, Intent
from atelier_son.engine.language.mentions import Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Match, Scene

ANY = frozenset(Intent)
AS_BEFORE = None
"""A rule's outcome when the request repeats the intent of the one before."""


@dataclass(frozen=True)
class Case:
    """A request, with its message and its conversation."""

    scene: Scene
    request: Request
    message: Sequence[Request]

    def says(self, *cues: str) -> bool:
        return self.request.says(*cues)

    def message_says(self, *cues: str) -> bool:
        return any(request.says(*cues) for request in self.message)

    @property
    def mention(self) -> Mention:
        return self.request.mentions[0]

    @cached_property
    def meant(self) -> Match:
        """The products that the mention stands for."""
        return resolve(self.scene, self.request, self.mention)

    @cached_property
    def held(self) -> Match:
        """The same, looked for in the cart."""
        return resolve(self.scene, self.request, self.mention, among=self.scene.offers(self.scene.cart))

    @property
    def last(self) -> Intent | None:
        return self.scene.memory.intent

    @property
    def alone(self) -> bool:
        """Nothing else in the message asks for anything."""
        others = (other for other in self.message if other.clause is not self.request.clause)
        return not self.scene.steps and all(other.intent in IDLE for other in others)


Test = Callable[[Case], object]


@dataclass
class Rules:
    """The first rule that holds decides, so their order in a module is their precedence."""

    _rules: dict[Intent, list[tuple[Test, Intent | None]]] = field(default_factory=dict)

    def turn(self, intents: Intent | Collection[Intent], *, into: Intent | None) -> Callable[[Test], Test]:
        def register(test: Test) -> Test:
            for intent in [intents] if isinstance(intents, Intent) else intents:
                self._rules.setdefault(intent, []).append((test, into))
            return test

        return register

    def __add__(self, later: "Rules") -> "Rules":
        return Rules({intent: self._rules.get(intent, []) + later._rules.get(intent, []) for intent in Intent})

    def intent_of(self, case: Case) -> Intent:
        intent = case.request.intent
        outcome = next((into for test, into in self._rules.get(intent, ()) if test(case)), intent)
        return outcome or case.last or intent
