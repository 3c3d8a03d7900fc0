"""A customer's name, e-mail and address are read by code, so that no model is given them or can change them."""

import re

from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.lexicon import cues_in
from atelier_son.engine.llm import follow_plan, plan_of
from atelier_son.guards.flow import Verdict
from atelier_son.replies import checkout as replies
from atelier_son.replies import consent, notices
from atelier_son.shop.addressing import disputed_fields, read_contact
from atelier_son.shop.contact import Contact
from atelier_son.shop.postal import is_door
from atelier_son.shop.text import words
from atelier_son.tools import CART_TOOLS
from atelier_son.tools.checkout import confirmer_commande, preparer_commande
from atelier_son.tools.support import escalader_vers_humain, statut_livraison
from atelier_son.turn import Call, Turn

_FOR_A_PERSON = ("person", "refund", "return", "defect", "anger")
_USUAL_ADDRESS = re.compile(r"adresse (?:habituelle|d origine|d avant|de mon compte)")


def take_details(turn: Turn) -> Verdict:
    """New details void the recap that waits, and lead to a new one."""
    given, rest = (turn.gesture, "") if isinstance(turn.gesture, Contact) else _typed_details(turn)
    if given == Contact():
        return _ask_again(turn)
    typed, turn.message = turn.message, f"{notices.GAVE_DETAILS} {rest}".strip()
    calls = [step for step in plan_of(turn).steps if isinstance(step, Call)] if rest else []
    cues = {cue.name for cue in cues_in(words(rest))}
    if _is_other_business(turn, {call.name for call in calls}, cues):
        turn.message = typed
        return follow_plan(turn)
    turn.void_proposal()
    turn.state.coordonnees = turn.state.coordonnees.completed_by(given)
    # Without a verb, what is left beside an address is seldom an order: "entrée 2" is no quantity.
    orders_more = not cues.isdisjoint(VERBS)
    return [*(call for call in calls if call.name in CART_TOOLS and orders_more), Call(preparer_commande.name)]


def _typed_details(turn: Turn) -> tuple[Contact, str]:
    """Any detail counts on the way to an order. Otherwise it takes an address: an e-mail alone proves an order."""
    asked, message = turn.state.coordonnees_attendues, turn.message
    expected = asked or _had_recap(turn)
    if not turn.cart or not (expected or any(map(str.isdigit, message))):
        return Contact(), ""
    if expected and (address := _amended_address(turn)):
        return Contact(address=address), ""
    lacks_name = "name" in turn.contact.missing
    given, rest = read_contact(message, expecting_name=lacks_name and (asked or "@" in message))
    if given.address:
        counts = expected or bool(given.email) or "?" not in message
    elif given.email:
        counts = expected and not any(map(str.isdigit, rest))
    else:
        counts = expected and "?" not in message and (not lacks_name or (not rest and _may_be_a_name(turn, given.name)))
    return (given, rest) if counts else (Contact(), "")


def _had_recap(turn: Turn) -> bool:
    """The consent guard has already dropped it if the message starts with "non"."""
    is_waiting = turn.pending is not None and turn.pending.action == confirmer_commande.name
    return is_waiting or consent.dropped() in turn.reports


def _amended_address(turn: Turn) -> str:
    """The known address with "appartement 3" added, or the one on record for "mon adresse habituelle"."""
    door, said = turn.message.strip(" ."), words(turn.message)
    if turn.contact.address and is_door(door) and not turn.shop.catalogue.named_in(door):
        return f"{door}, {turn.contact.address}"
    if turn.customer_id and _USUAL_ADDRESS.search(" ".join(said)) and "pas" not in said and "?" not in turn.message:
        return (turn.shop.store.customers.contact(turn.customer_id) or Contact()).address
    return ""


def _may_be_a_name(turn: Turn, text: str) -> bool:
    """A few words on their own need capitals, unless the name is all that is missing, and must not be a product."""
    likely = text.istitle() or sum(map(str.isupper, text)) > 1 or turn.contact.missing == ("name",)
    products = turn.shop.catalogue.named_in(text)
    return likely and not any(set(words(text)) <= set(words(product.label)) for product in products)


def _is_other_business(turn: Turn, tools: set[str], cues: set[str]) -> bool:
    """The details come with a complaint or a question on a past order, and do not say where this one goes."""
    tracks = statut_livraison.name in tools and not turn.state.coordonnees_attendues
    needs_person = escalader_vers_humain.name in tools and not cues.isdisjoint(_FOR_A_PERSON)
    return needs_person or (tracks and not {"commande", "colis"}.isdisjoint(words(turn.message)))


def _ask_again(turn: Turn) -> Verdict:
    """A recap must not stay open to consent once one of its details is said to be wrong."""
    if not (turn.cart and _had_recap(turn) and (fields := disputed_fields(turn.message))):
        return None
    turn.void_proposal()
    turn.state.coordonnees_attendues = True
    return [replies.details_disputed(fields)]
