"""Second thoughts on the classifier's reading, from the cart, the catalogue and the dialogue."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.context import cart_or_order, cautions, follow_ups, fragments, rescue, which_question
from atelier_son.engine.context.rules import Case
from atelier_son.engine.context.whole_message import in_the_round, was_off_topic
from atelier_son.engine.language.requests import Request
from atelier_son.engine.scene import Scene

__all__ = ["in_the_round", "reconsidered", "was_off_topic"]

_OVERRULED = 0.7
"""The confidence of a reading that a rule has changed."""
_CORRECTIONS = cautions.rules + cart_or_order.rules + follow_ups.rules + which_question.rules


def reconsidered(scene: Scene, request: Request, message: Sequence[Request]) -> Request:
    """`request` with the intent to serve: a fragment is given one, then corrected, then rescued if still unplaced."""
    if request.is_settled:
        return request
    request = replace(request, intent=fragments.rules.intent_of(Case(scene, request, message)))
    for stage in (_CORRECTIONS, rescue.rules):
        if (intent := stage.intent_of(Case(scene, request, message))) is not request.intent:
            request = replace(request, intent=intent, confidence=_OVERRULED)
    return request
