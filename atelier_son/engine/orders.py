"""Requests about an order: the one being prepared, and those already placed. Consent itself is a guard's business."""

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.order_numbers import order_numbers
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role
from atelier_son.engine.memory import MOST_ORDERS
from atelier_son.engine.scene import Scene
from atelier_son.replies import consent as consent_replies
from atelier_son.replies import dialogue as replies
from atelier_son.shop.consent import Answer, explicit_phrases
from atelier_son.turn import Call

_RECAP = Call("preparer_commande")


def check_out(scene: Scene, request: Request) -> bool:
    """Shows the recap, and says whether the request asked for it: "je confirme demain" does not."""
    turn = scene.turn
    only_closes = request.says("closing") and not request.says("checkout") and not scene.cart
    is_about_consent = turn.answer is Answer.DOUBTFUL and (scene.had_recap or scene.cart == turn.cart)
    if only_closes or (is_about_consent and not request.says("recap")):
        return False
    if scene.had_recap and turn.answer is Answer.REFUSAL and scene.cart == turn.cart and not request.says("insisting"):
        return False  # A new recap would undo the refusal.
    agrees = turn.pending and scene.cart == turn.cart and request.says("validating") and not request.says("recap")
    if agrees and not scene.unclear and explicit_phrases(scene.config.confirmation_phrases):
        scene.say(consent_replies.words_needed(scene.config))
    else:
        scene.steps.append(_RECAP)
    return True


def end_with_recap(scene: Scene) -> None:
    """It shows every change of the message, and one unclear request holds it back, even after "je commande"."""
    if _RECAP in scene.steps:
        last = replies.recap_held_back() if scene.unclear and scene.cart else _RECAP
        scene.steps = [*(step for step in scene.steps if step != _RECAP), last]


def is_called_off(scene: Scene, request: Request) -> bool:
    """Whether a negation is about the recap that waits: "je ne valide pas"."""
    return scene.had_recap and request.says("checkout", "finished") and not request.says("postponed", "{produit}")


def drop_recap(scene: Scene) -> None:
    scene.refuses_proposal = True
    if scene.turn.pending:
        scene.say(consent_replies.dropped())


def change_address(scene: Scene, request: Request) -> bool:
    """Asks for the new address when the customer wants another than the recap's. A guard reads the answer."""
    wants_another = request.says("address") and request.says("replace", "set", "other", "more", "trouble")
    if not wants_another or not scene.turn.pending or request.says("placed", "{commande}", "denied_verb"):
        return False
    scene.say(replies.new_address())
    return True


def track(scene: Scene, request: Request) -> None:
    """Tracks the orders that the message numbers, else those that the last question did, else all."""
    memory = scene.memory
    figures = [token.text for token in request.clause.tokens if token.role is Role.ORDER]
    figures = figures or [word for word in request.background if word.isdigit() and 3 < len(word) < 9]
    numbers = order_numbers(scene.turn.message, figures)
    if numbers or memory.intent is not Intent.TRACK or request.says("other", "all_orders"):
        memory.orders = numbers[:MOST_ORDERS]
    track_again(scene)


def track_again(scene: Scene) -> None:
    for number in scene.memory.orders or [""]:
        scene.look_up("statut_livraison", numero_commande=number)
