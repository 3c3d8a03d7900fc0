"""A customer's name, e-mail and address are read by code, so that no model is given them or can change them."""

from atelier_son.engine.llm import plan_of
from atelier_son.guards.flow import Verdict
from atelier_son.replies import notices
from atelier_son.shop.addressing import read_contact
from atelier_son.shop.contact import Contact
from atelier_son.shop.text import words
from atelier_son.tools import CART_TOOLS
from atelier_son.tools.checkout import confirmer_commande, preparer_commande
from atelier_son.turn import Call, Turn


def take_details(turn: Turn) -> Verdict:
    """New details void the recap that waits, and lead to a new one."""
    given, rest = (turn.gesture, "") if isinstance(turn.gesture, Contact) else _typed_details(turn)
    if given == Contact():
        return None
    turn.void_proposal()
    turn.state.coordonnees = turn.state.coordonnees.completed_by(given)
    turn.message = f"{notices.GAVE_DETAILS} {rest}".strip()
    return [*_cart_changes(turn, rest), Call(preparer_commande.name)]


def _typed_details(turn: Turn) -> tuple[Contact, str]:
    """Details count when they were asked for. Unasked, it takes a whole address: an e-mail alone proves an order."""
    asked = turn.state.coordonnees_attendues
    if not turn.cart or not (asked or any(map(str.isdigit, turn.message))):
        return Contact(), ""
    expecting_name = "@" in turn.message or (asked and "name" in turn.contact.missing)
    given, rest = read_contact(turn.message, expecting_name=expecting_name)
    if given.address:
        under_recap = turn.pending is not None and turn.pending.action == confirmer_commande.name
        counts = asked or under_recap or bool(given.email)
    elif given.email:
        counts = asked and not any(map(str.isdigit, rest))
    else:
        counts = asked and not rest and "?" not in turn.message and _may_be_a_name(turn, given.name)
    return (given, rest) if counts else (Contact(), "")


def _may_be_a_name(turn: Turn, text: str) -> bool:
    """A few words on their own need capitals, unless the name is all that is missing, and must not be a product."""
    likely = text.istitle() or sum(map(str.isupper, text)) > 1 or turn.contact.missing == ("name",)
    products = turn.shop.catalogue.named_in(text)
    return likely and not any(set(words(text)) <= set(words(product.label)) for product in products)


def _cart_changes(turn: Turn, rest: str) -> list[Call]:
    """The changes that come in the same message as the details."""
    steps = plan_of(turn).steps if rest else ()
    return [step for step in steps if isinstance(step, Call) and step.name in CART_TOOLS]
