"""From a message to a plan: each request, in order, goes to whatever serves its intent."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine import cart, conversation, orders, questions
from atelier_son.engine.context import in_the_round, reconsidered, was_off_topic
from atelier_son.engine.language.intents import CHANGES, FOR_ADVISER, QUESTIONS, Intent
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.understanding import understand
from atelier_son.engine.plan import Plan
from atelier_son.engine.references import notice
from atelier_son.engine.scene import Scene
from atelier_son.engine.topics import topic_of
from atelier_son.replies import dialogue as replies
from atelier_son.turn import Call, Turn


def plan(turn: Turn) -> Plan:
    """What to do with the turn's message. Nothing changes until the plan runs."""
    scene = Scene.of(turn)
    message = in_the_round(scene, understand(turn.message, scene.finder))
    cart.note_size(scene, message)
    idle = [left for request in message if (left := _serve(scene, request, message))]
    if len(idle) == len(message):
        conversation.chat(scene, idle)
    elif was_off_topic(scene, message):
        scene = replace(Scene.of(turn), sure=False)
        conversation.decline(scene)
    else:
        conversation.round_off(scene, idle)
    orders.end_with_recap(scene)
    cart.note_changes(scene)
    return scene.plan()


def _serve(scene: Scene, request: Request, message: Sequence[Request]) -> Request | None:
    """Serves one request, or gives it back if it asks for nothing."""
    if topic := topic_of(request, message, scene.config.human_topics, scene.finder):
        scene.for_person = True
        scene.hand_over(replies.topic_reason(topic.name, scene.turn.message))
        return None
    if cart.is_needless_fallback(scene, request):
        return None
    # These go by what the last reply did or asked. They come before `context/`, so each has its own cautions.
    is_taken_up = cart.undo(scene, request, message) or cart.answer(scene, request, message)
    if is_taken_up or orders.change_address(scene, request):
        scene.rely_on(request)
        return None
    request = reconsidered(scene, request, message)
    planned = len(scene.steps)
    if not _dispatch(scene, request, message):
        return request
    scene.rely_on(request)
    scene.memory.intent = _as_served(request, {step.name for step in scene.steps[planned:] if isinstance(step, Call)})
    return None


def _as_served(request: Request, tools: set[str]) -> Intent:
    """What a follow-up goes on with. A question may have been answered from elsewhere than its wording suggested."""
    if request.intent in QUESTIONS and tools == {"consulter_faq"} and not request.says("{produit}", "subject"):
        return Intent.FAQ
    if request.intent is Intent.FAQ and "chercher_produits" in tools:
        return Intent.DETAILS
    return Intent.ADD if request.intent is Intent.AFFIRM else request.intent


def _dispatch(scene: Scene, request: Request, message: Sequence[Request]) -> bool:
    match request.intent:
        case intent if intent in CHANGES:
            cart.change(scene, request)
        case intent if intent in QUESTIONS or intent is Intent.HEALTH:
            shown = scene.memory.shown
            questions.serve(scene, request)
            scene.note_focus()
            if intent is Intent.SEARCH and scene.memory.shown is not shown:
                cart.await_choice(scene, request)
        case intent if intent in FOR_ADVISER:
            scene.hand_over(replies.reason(intent.value, scene.turn.message))
            notice(scene, request)
        case Intent.KEEP if orders.is_called_off(scene, request):
            orders.drop_recap(scene)
        case Intent.KEEP:
            cart.keep(scene, request, message)
        case Intent.HESITATE:
            conversation.hesitate(scene, request)
        case Intent.FAQ | Intent.DISCOUNT:
            questions.terms(scene, request)
        case Intent.VIEW_CART:
            scene.look_up("voir_panier")
            scene.memory.shown = list(scene.cart)
        case Intent.CHECKOUT:
            return orders.check_out(scene, request)
        case Intent.TRACK:
            notice(scene, request)
            orders.track(scene, request)
        case Intent.IDENTITY:
            scene.say(replies.identity())
        case Intent.AFFIRM:
            return conversation.agree(scene, request, message)
        case _:
            notice(scene, request)
            return False
    return True
