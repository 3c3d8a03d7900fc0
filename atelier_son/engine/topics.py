"""The subjects that a shop keeps for a person, recognised from its few examples of each."""

from collections.abc import Sequence
from functools import lru_cache

from atelier_son.engine.language.classifier import is_common
from atelier_son.engine.language.intents import CHANGES, Intent
from atelier_son.engine.language.lexicon import cues_in, is_wording
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.language.understanding import understand
from atelier_son.shop.config import HumanTopic
from atelier_son.store.search import Finder
from atelier_son.store.search.french import root, stem

_SUBJECT = "topic_"
"""Starts the families of `cues.txt` that are subjects: one example of a family brings in all its wordings."""
_MEDICAL = Intent.HEALTH.value
_SHOPPING = CHANGES | {Intent.VIEW_CART, Intent.CHECKOUT, Intent.TRACK, Intent.STOCK, Intent.PRICE}


def topic_of(request: Request, topics: Sequence[HumanTopic], finder: Finder) -> HumanTopic | None:
    subjects, words = _subjects(request), _words(request)
    for topic in topics:
        known_subjects, name, examples = _profile(topic, finder)
        shared = max(len(words & example) - (len(example) > 1) for example in examples)
        if subjects & known_subjects or (request.intent not in _SHOPPING and (words & name or shared > 0)):
            return topic
    return None


@lru_cache(maxsize=64)
def _profile(topic: HumanTopic, finder: Finder) -> tuple[set[str], set[str], list[set[str]]]:
    """The subjects that a topic touches, the words of its name, and those of each example."""
    name = understand(topic.name, finder)
    examples = [understand(example, finder) for example in topic.examples]
    subjects = {subject for requests in (name, *examples) for request in requests for subject in _subjects(request)}
    words = [{word for request in requests for word in _words(request)} for requests in (name, *examples)]
    return subjects, words[0] if len(words[0]) == 1 else set(), words


def _subjects(request: Request) -> set[str]:
    shapes = [token.shape for token in request.clause.tokens]
    found = {cue.name for cue in cues_in(shapes) if cue.name.startswith(_SUBJECT)}
    found = found if request.intent not in _SHOPPING or request.asks else set()
    return found | {_MEDICAL} if request.intent is Intent.HEALTH else found


def _words(request: Request) -> set[str]:
    """The roots of a request's uncommon words. Products' names say nothing of the subject."""
    words = (token.text for token in request.clause.tokens if token.role is Role.WORD)
    return {root(stem(word)) for word in words if not is_wording(word) and not is_common(word)}
