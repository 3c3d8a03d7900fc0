"""The subjects that a shop keeps for a person, recognised from its few examples of each.

A request belongs to a topic when it raises one of the same known subjects (`words/subjects.txt`) as an example or,
whatever the subject, when it has an example's telling words. A miss is worse than a needless hand-over.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from atelier_son.engine.language.classifier import is_common, known_words
from atelier_son.engine.language.intents import CHANGES, Intent
from atelier_son.engine.language.lexicon import is_wording
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.language.understanding import understand
from atelier_son.engine.topic_subjects import raised_in
from atelier_son.shop.config import HumanTopic
from atelier_son.store.search import Finder
from atelier_son.store.search.french import root, stem
from atelier_son.store.search.vocabulary import Vocabulary

_MEDICAL, _BUYING = "medical", "shopping"
_SHOPPING = CHANGES | {Intent.VIEW_CART, Intent.CHECKOUT, Intent.TRACK, Intent.STOCK, Intent.PRICE}
_ROOT = 6
"""Letters of a word that count: "affilié" is "affiliation"."""
_RARE = 2
"""A word that the engine's phrases have at most so often is not one of ordinary shopping."""


@dataclass(frozen=True)
class _Profile:
    subjects: set[str]
    examples: list[set[str]]
    """The uncommon words of each example. Two of them make a request like it."""
    keywords: set[str]
    """Words that are enough alone: the rare ones of its name, and of the examples whose subject is not a known one."""

    def has_words(self, words: set[str]) -> bool:
        return bool(words & self.keywords) or any(len(words & example) > 1 for example in self.examples)


_PROFILES: WeakKeyDictionary[Vocabulary, dict[HumanTopic, _Profile]] = WeakKeyDictionary()
"""Examples are read once for each version of the catalogue, whose own words say nothing of a topic."""


def topic_of(
    request: Request, message: Sequence[Request], topics: Sequence[HumanTopic], finder: Finder
) -> HumanTopic | None:
    if not topics:
        return None
    subjects = _subjects(request, message)
    words = set() if request.intent in _SHOPPING else set(map(_key, _uncommon(request)))
    profiles = _PROFILES.setdefault(finder.vocabulary, {})
    for topic in topics:
        if topic not in profiles:
            profiles[topic] = _profile(topic, finder)
        profile = profiles[topic]
        if subjects & profile.subjects or profile.has_words(words):
            return topic
    return None


def _profile(topic: HumanTopic, finder: Finder) -> _Profile:
    profile = _Profile(set(), [], set())
    for text in (topic.name, *topic.examples):
        requests = understand(text, finder)
        subjects = {subject for request in requests for subject in _subjects(request, requests)}
        words = {word for request in requests for word in _uncommon(request)}
        profile.subjects.update(subjects)
        profile.examples.append(set(map(_key, words)))
        if not subjects or text == topic.name:
            telling = (word for word in words if len(words) == 1 or known_words().get(word, 0) <= _RARE)
            profile.keywords.update(_key(word) for word in telling if not finder.vocabulary.term((word,)).field)
    return profile


def _subjects(request: Request, message: Sequence[Request]) -> frozenset[str]:
    """The known subjects that a request raises. One that acts on the cart is read without the rest of its message."""
    around = [other for other in message if other.intent not in _SHOPPING] if request.intent not in _SHOPPING else []
    context = (f"{other.clause.link} {' '.join(other.clause.words)}" for other in around)
    found = raised_in(" ".join([*request.clause.words, *context])) - {_BUYING}
    is_medical = request.intent is Intent.HEALTH and not _is_about_buying(request)
    return found | {_MEDICAL} if is_medical else found


def _is_about_buying(request: Request) -> bool:
    """As "combien de comprimés dans la boîte ?" is, and "j'ai pris toute la boîte, c'est grave ?" is not."""
    return raised_in(request.text) == {_BUYING}


def _uncommon(request: Request) -> set[str]:
    """Products' names say nothing of the subject."""
    words = (token.text for token in request.clause.tokens if token.role is Role.WORD)
    return {word for word in words if not is_wording(word) and not is_common(word)}


def _key(word: str) -> str:
    return root(stem(word))[:_ROOT]
