"""From a message to a plan: each request, in order, goes to whatever serves its intent."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine import fragments, questions, shopping, wishes
from atelier_son.engine.context import reconsidered
from atelier_son.engine.language.intents import ADDITIONS, CHANGES, FOR_ADVISER, IDLE, QUESTIONS, Intent
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.language.understanding import understand
from atelier_son.engine.memory import LONGEST_TEXT
from atelier_son.engine.plan import Plan
from atelier_son.engine.references import Match, resolve
from atelier_son.engine.scene import Scene
from atelier_son.engine.topics import topic_of
from atelier_son.replies import consent as consent_replies
from atelier_son.replies import dialogue as replies
from atelier_son.shop.consent import Answer, explicit_phrases
from atelier_son.shop.options import COLOUR
from atelier_son.store.search.french import stem, stem_list
from atelier_son.turn import Call, Turn

_SURE = 0.75
"""The confidence from which a remote model would seldom do better."""
_MOST_MISSES = 3
_MOST_ORDERS = 5


def plan(turn: Turn) -> Plan:
    """What to do with the turn's message. Nothing changes until the plan runs."""
    scene = Scene.of(turn)
    misses, scene.memory.misses = scene.memory.misses, 0
    requests = understand(turn.message, scene.finder)
    _note_size(scene, requests)
    served = [request for request in requests if _serve(scene, request, requests)]
    if served:
        scene.sure &= all(request.confidence >= _SURE for request in served)
        if sum(scene.priced.values()) > 1:
            scene.say(replies.price_of(scene.priced, scene.config))
        _beside(scene, [request for request in requests if request not in served])
    elif turn.answer not in (Answer.DOUBTFUL, Answer.REFUSAL) or (
        not turn.pending and not _speaks_of_consent(requests)
    ):
        _converse(scene, requests, misses)
    _note_changes(scene)
    return scene.plan()


def _note_size(scene: Scene, requests: Sequence[Request]) -> None:
    """Keeps a size given in passing ("je fais du 40", "il a 6 ans"), or that "la même taille" points to."""
    for request in requests:
        options = [word for word in request.mentions[0].options if stem(word) not in stem_list("colours")]
        if options and (
            request.says("own_size") or (request.intent is Intent.REMARK and not request.says("{produit}"))
        ):
            scene.memory.size = " ".join(options)[:LONGEST_TEXT]
        elif request.says("same_option") and (last := scene.offers(scene.memory.focus[:1])):
            named = [
                value
                for option, value in last[0].first.options
                if (option == COLOUR) == ("couleur" in request.clause.words)
            ]
            scene.memory.size = " ".join(named)[:LONGEST_TEXT]


def _note_changes(scene: Scene) -> None:
    """Lines that change together are a list: "le premier" and "les deux" may mean them."""
    held = scene.turn.cart
    scene.memory.before = {
        sku: held.get(sku, 0) for sku in {**held, **scene.cart} if held.get(sku) != scene.cart.get(sku)
    }
    if len(added := [sku for sku in scene.memory.before if sku in scene.cart]) > 1 and not scene.unclear:
        scene.memory.shown = added


def _speaks_of_consent(requests: Sequence[Request]) -> bool:
    return any(request.says("consent") for request in requests)


def _serve(scene: Scene, request: Request, message: Sequence[Request]) -> bool:
    """Serves one request, and says whether it asked for anything."""
    if topic := topic_of(request, scene.config.human_topics, scene.finder):
        scene.for_person = True
        _hand_over(scene, replies.topic_reason(topic.name, scene.turn.message))
        return True
    if shopping.undo(scene, request, message):
        return True
    if (
        scene.turn.pending
        and request.says("address")
        and request.says("replace", "set", "other", "more", "trouble")
        and not request.says("placed", "{commande}")
    ):
        scene.say(replies.new_address())
        return True
    if request.may_answer and wishes.answer(scene, request):
        scene.memory.intent = Intent.ADD
        return True
    if request.intent is Intent.FRAGMENT:
        request = fragments.completed(scene, request, message)
    request = reconsidered(scene, request, message)
    match request.intent:
        case intent if intent in CHANGES:
            shopping.change(scene, request)
        case Intent.KEEP:
            _keep(scene, request)
        case Intent.HESITATE:
            _hesitate(scene, request)
        case intent if intent in QUESTIONS or intent is Intent.HEALTH:
            questions.serve(scene, request)
        case Intent.FAQ | Intent.DISCOUNT:
            questions.terms(scene, request)
        case Intent.VIEW_CART:
            scene.look_up("voir_panier")
            scene.memory.shown = list(scene.cart)
        case Intent.CHECKOUT:
            return _checkout(scene, request)
        case Intent.TRACK:
            _track(scene, request)
        case intent if intent in FOR_ADVISER:
            _hand_over(scene, replies.reason(intent.value, scene.turn.message))
            _notice_product(scene, request)
        case Intent.IDENTITY:
            scene.say(replies.identity())
        case Intent.AFFIRM:
            return _agree(scene, request, message)
        case _:
            _notice_product(scene, request)
            return False
    scene.memory.intent = request.intent
    return True


def _notice_product(scene: Scene, request: Request) -> None:
    """A product named in passing is what a later pronoun means, unless this message has just dealt with another."""
    mention = next((mention for mention in request.mentions if mention.name), None)
    if mention and not any(isinstance(step, Call) and "motif" not in step.args for step in scene.steps):
        scene.memory.look_at(resolve(scene, request, mention).offers)


def _keep(scene: Scene, request: Request) -> None:
    if scene.turn.pending and request.says("checkout") and not request.says("postponed"):
        _refuse_proposal(scene)
    elif not request.says("consent"):
        shopping.keep(scene, request)


def _hesitate(scene: Scene, request: Request) -> None:
    """A product that tempts the customer is shown, and nothing more."""
    if any(mention.name or mention.reference for mention in request.mentions):
        questions.serve(scene, replace(request, intent=Intent.COMPARE if len(request.mentions) > 1 else Intent.PRICE))
    else:
        scene.otherwise = replies.take_your_time()


def _checkout(scene: Scene, request: Request) -> bool:
    turn = scene.turn
    recap_stands = turn.pending is not None and scene.cart == turn.cart
    if turn.answer is Answer.DOUBTFUL and not request.says("recap"):
        return False
    if scene.unclear and scene.cart:
        scene.say(replies.recap_held_back())
    elif (
        recap_stands
        and request.says("validating")
        and not request.says("recap")
        and explicit_phrases(scene.config.confirmation_phrases)
    ):
        scene.say(consent_replies.words_needed(scene.config))
    else:
        scene.steps = [step for step in scene.steps if getattr(step, "name", "") != "preparer_commande"]
        scene.act("preparer_commande")
    return True


def _track(scene: Scene, request: Request) -> None:
    memory = scene.memory
    numbers = [token.text for token in request.clause.tokens if token.role is Role.ORDER]
    if not numbers and any(word.isdigit() and len(word) > 3 for word in request.background):
        numbers = [word for word in request.background if word.isdigit() and 3 < len(word) < 9]
    if not numbers and memory.intent is Intent.TRACK and not request.says("other", "all_orders"):
        numbers = memory.orders
    memory.orders = [number[:20] for number in numbers[:_MOST_ORDERS]]
    for number in memory.orders or [""]:
        scene.look_up("statut_livraison", numero_commande=number)


def _hand_over(scene: Scene, reason: str) -> None:
    if not scene.has_called("escalader_vers_humain"):
        scene.act("escalader_vers_humain", motif=reason)


def _agree(scene: Scene, request: Request, message: Sequence[Request]) -> bool:
    """A yes answers the question that the last reply asked, if it asked one."""
    others = [other for other in message if other.intent not in IDLE]
    if any((other.intent in ADDITIONS and not other.clause.link == "et") or other.asks for other in others):
        return False
    if others and "oui" not in request.clause.words:
        return False
    asked = [wish for wish in wishes.open_wishes(scene) if wish.asked_in == scene.now - 1]
    if asked and len(asked[0].candidates) == 1:
        scene.memory.wishes.remove(asked[0])
        wishes.settle(scene, asked[0], Match(tuple(scene.offers(asked[0].candidates))))
        scene.memory.intent = Intent.ADD
    elif asked and not others:
        wishes.ask(scene, asked[0], Match(tuple(scene.offers(asked[0].candidates))))
    elif scene.memory.adviser_offered_in == scene.now - 1 and not others and _accepts_adviser(scene, message):
        _hand_over(
            scene, replies.reason("accepted", scene.turn.state.historique[-1][0] if scene.turn.state.historique else "")
        )
    else:
        return False
    return True


def _accepts_adviser(scene: Scene, message: Sequence[Request]) -> bool:
    """ "Ok" accepts an adviser only when the last reply did nothing but offer one, and "ok, merci" never does."""
    if any(request.says("accepting") for request in message):
        return True
    closing = any(
        request.intent in (Intent.DENY, Intent.THANKS, Intent.GOODBYE) or request.says("thanks") for request in message
    )
    return scene.memory.intent is Intent.OFF_TOPIC and not closing


def _refuse_proposal(scene: Scene) -> None:
    scene.refuses_proposal = True
    if scene.turn.answer is not Answer.REFUSAL:
        scene.say(consent_replies.dropped())


def _beside(scene: Scene, idle: Sequence[Request]) -> None:
    """What else a served message held: a question that nothing answered is owned up to."""
    for request in idle:
        if request.intent in (Intent.OFF_TOPIC, Intent.UNKNOWN) and len(request.clause.tokens) > 2:
            scene.sure = False
        if (
            request.intent is Intent.OFF_TOPIC
            and request.confidence >= _SURE
            and not scene.has_called("escalader_vers_humain")
        ):
            scene.off_topic = True
            scene.say(replies.off_topic(partly=True))
    if not scene.sure and not scene.unclear and scene.cart == scene.turn.cart and scene.has_called("chercher_produits"):
        if scene.memory.adviser_offered_in != scene.now:
            scene.say(replies.adviser_available())
        scene.offer_adviser()
    unanswered = [wish for wish in scene.memory.wishes if wish.asked_in < scene.now]
    if scene.answered and unanswered and not scene.unclear:
        scene.memory.wishes.remove(unanswered[0])
        wishes.ask(scene, unanswered[0], Match(tuple(scene.offers(unanswered[0].candidates))))


def _converse(scene: Scene, requests: Sequence[Request], misses: int) -> None:
    """Replies to a message that asks for nothing that the tools do."""
    intents = {request.intent for request in requests}
    scene.sure &= bool(requests) and all(request.confidence >= _SURE for request in requests)
    if Intent.OFF_TOPIC in intents and not intents & {Intent.THANKS, Intent.GOODBYE, Intent.DENY}:
        scene.off_topic, scene.memory.intent = True, Intent.OFF_TOPIC
        scene.offer_adviser()
        scene.say(replies.off_topic())
    elif Intent.DENY in intents:
        scene.memory.wishes = []
        if scene.turn.right_after_proposal and scene.turn.pending:
            _refuse_proposal(scene)
        else:
            scene.say(replies.never_mind())
    elif Intent.AFFIRM in intents and scene.turn.pending:
        scene.say(consent_replies.words_needed(scene.config))
    elif Intent.UNKNOWN in intents and intents <= {Intent.UNKNOWN, Intent.GREETING, Intent.REMARK}:
        _admit_miss(scene, misses + 1, is_remark=False)
    elif courtesy := next((intent for intent in _COURTESIES if intent in intents), None):
        scene.say(replies.courtesy(courtesy.value))
    else:
        _admit_miss(scene, misses + 1, is_remark=intents == {Intent.REMARK})


_COURTESIES = (Intent.GOODBYE, Intent.THANKS, Intent.GREETING, Intent.AFFIRM)


def _admit_miss(scene: Scene, misses: int, *, is_remark: bool) -> None:
    scene.sure = False
    if misses >= _MOST_MISSES:
        _hand_over(scene, replies.reason("misunderstood", scene.turn.message))
        return
    scene.memory.misses = misses
    scene.offer_adviser()
    scene.say(replies.not_understood(is_remark=is_remark))
