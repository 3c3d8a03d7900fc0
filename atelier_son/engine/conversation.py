"""What is said around the requests: yes and no, courtesies, hesitation, and owning up to what was not served."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine import cart, orders, questions
from atelier_son.engine.language.intents import ADDITIONS, IDLE, Intent
from atelier_son.engine.language.requests import Request
from atelier_son.engine.scene import SURE, Scene
from atelier_son.replies import consent as consent_replies
from atelier_son.replies import dialogue as replies
from atelier_son.shop.consent import Answer

_MOST_MISSES = 3
_CLOSING = {Intent.DENY, Intent.THANKS, Intent.GOODBYE}
_ANSWERED_IN_KIND = (Intent.GOODBYE, Intent.THANKS, Intent.GREETING, Intent.AFFIRM, Intent.CHECKOUT)
"""When a message has several, the first of these gives the reply."""


def hesitate(scene: Scene, request: Request) -> None:
    """A product that tempts the customer is shown, and nothing more."""
    if any(mention.name or mention.reference for mention in request.mentions):
        questions.serve(scene, replace(request, intent=Intent.COMPARE if len(request.mentions) > 1 else Intent.PRICE))
        scene.note_focus()
    else:
        scene.otherwise = replies.take_your_time()


def agree(scene: Scene, request: Request, message: Sequence[Request]) -> bool:
    """Takes a yes as the answer to the last reply's question, and says whether there was one."""
    others = [other for other in message if other.intent not in IDLE]
    says_which = any((other.intent in ADDITIONS and other.clause.link != "et") or other.asks for other in others)
    if says_which or (others and "oui" not in request.clause.words):
        return False
    if cart.accept(scene, ask_again=not others):
        return True
    if others or scene.memory.adviser_offered_in != scene.now - 1 or not _accepts_adviser(scene, message):
        return False
    asked = [said for said, _ in scene.turn.state.historique[-1:]]
    scene.hand_over(replies.reason("accepted", "".join(asked)))
    return True


def _accepts_adviser(scene: Scene, message: Sequence[Request]) -> bool:
    """A mere "ok" accepts only when the last reply did nothing but offer an adviser, and "ok, merci" never does."""
    closes = any(request.intent in _CLOSING or request.says("thanks") for request in message)
    is_plain_yes = any(request.says("accepting") for request in message)
    return is_plain_yes or (scene.memory.intent is Intent.OFF_TOPIC and not closes)


def round_off(scene: Scene, idle: Sequence[Request]) -> None:
    """Ends the reply to a message that was served. `idle` are its clauses that were not."""
    scene.memory.misses = 0
    if sum(scene.priced.values()) > 1:
        scene.say(replies.price_of(scene.priced, scene.config))
    unread = [request for request in idle if request.intent in (Intent.OFF_TOPIC, Intent.UNKNOWN)]
    scene.sure &= all(len(request.clause.tokens) <= 2 for request in unread)
    is_off_topic = any(request.intent is Intent.OFF_TOPIC and request.confidence >= SURE for request in unread)
    if is_off_topic and not scene.has_called("escalader_vers_humain"):
        scene.off_topic = True
        scene.say(replies.off_topic(partly=True))
    only_looked = scene.has_called("chercher_produits") and scene.cart == scene.turn.cart and not scene.unclear
    if only_looked and not scene.sure and scene.memory.adviser_offered_in != scene.now:
        scene.say(replies.adviser_available())
        scene.offer_adviser()
    cart.ask_what_is_left(scene)


def chat(scene: Scene, message: Sequence[Request]) -> None:
    """Replies to a message that asks for nothing that the tools do."""
    intents, turn = {request.intent for request in message}, scene.turn
    misses, scene.memory.misses = scene.memory.misses, 0
    speaks_of_consent = turn.answer is Answer.DOUBTFUL or any(request.says("consent") for request in message)
    if (speaks_of_consent and turn.answer is not Answer.OTHER) or (scene.had_recap and turn.answer is Answer.REFUSAL):
        return  # The consent guard has its own words for these.
    scene.sure &= bool(message) and all(request.confidence >= SURE for request in message)
    if scene.memory.intent is Intent.TRACK and "@" in turn.message:  # A guest proves that the order is theirs.
        orders.track_again(scene)
        return
    is_garbled = Intent.UNKNOWN in intents and intents <= {Intent.UNKNOWN, Intent.GREETING, Intent.REMARK}
    if Intent.OFF_TOPIC in intents and not intents & _CLOSING:
        decline(scene)
    elif Intent.DENY in intents and turn.right_after_proposal:
        orders.drop_recap(scene)
    elif Intent.DENY in intents:
        scene.memory.wishes = []
        scene.otherwise = replies.never_mind()
    elif turn.pending and (_is_a_yes(message) or (turn.right_after_proposal and not intents & _CLOSING)):
        scene.say(consent_replies.words_needed(scene.config))
    elif not is_garbled and (courtesy := next((intent for intent in _ANSWERED_IN_KIND if intent in intents), None)):
        scene.say(replies.courtesy(courtesy.value))
    else:
        _admit_miss(scene, misses + 1, is_remark=intents == {Intent.REMARK})


def decline(scene: Scene) -> None:
    """Says that the shop cannot help, and offers an adviser."""
    scene.off_topic, scene.memory.intent, scene.memory.misses = True, Intent.OFF_TOPIC, 0
    scene.offer_adviser()
    scene.say(replies.off_topic())


def _is_a_yes(message: Sequence[Request]) -> bool:
    """A message with no word is an emoji, such as a thumb."""
    remarks = (request for request in message if request.intent is Intent.REMARK)
    affirms = any(request.intent is Intent.AFFIRM for request in message)
    return not message or affirms or any(remark.says("yes", "agreeing") for remark in remarks)


def _admit_miss(scene: Scene, misses: int, *, is_remark: bool) -> None:
    scene.sure = False
    if misses >= _MOST_MISSES:
        scene.hand_over(replies.reason("misunderstood", scene.turn.message))
        return
    scene.memory.misses = misses
    scene.offer_adviser()
    scene.say(replies.not_understood(is_remark=is_remark))
