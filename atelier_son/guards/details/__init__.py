"""A customer's name, e-mail and address are read by code, so that no model is given them or can change them."""

from dataclasses import replace

from atelier_son.engine.llm import follow_plan
from atelier_son.guards.details.given import had_recap, is_half_a_name, typed_details
from atelier_son.guards.details.rest import (
    asks_which_product,
    cart_changes,
    is_about_past_order,
    is_other_business,
    needs_person,
    planned_tools,
)
from atelier_son.guards.flow import Verdict
from atelier_son.replies import checkout as replies
from atelier_son.replies import notices
from atelier_son.replies.report import Report
from atelier_son.shop.contact import Contact
from atelier_son.shop.disputes import disputed_fields
from atelier_son.shop.postal import has_street
from atelier_son.tools.checkout import preparer_commande
from atelier_son.tools.support import statut_livraison
from atelier_son.turn import Call, Turn


def take_details(turn: Turn) -> Verdict:
    """New details void the recap that waits, and lead to a new one."""
    given, rest = (turn.gesture, "") if isinstance(turn.gesture, Contact) else typed_details(turn)
    if given == Contact():
        return _ask_again(turn)
    turn.message = f"{notices.GAVE_DETAILS} {rest}".strip()
    if rest and is_other_business(turn, given):
        if statut_livraison.name in planned_tools(turn):
            turn.message += f" {given.email}"  # It proves that the order is theirs.
        return follow_plan(turn)
    changes = cart_changes(turn) if rest else []
    if given.name and is_half_a_name(turn, given):
        turn.state.coordonnees = turn.state.coordonnees.completed_by(replace(given, name=""))
        return [*changes, _reopen(turn, ["name"])]
    turn.void_proposal()
    turn.state.coordonnees = turn.state.coordonnees.completed_by(given)
    if rest and asks_which_product(turn):
        return follow_plan(turn)
    return [*changes, Call(preparer_commande.name)]


def _ask_again(turn: Turn) -> Verdict:
    """A recap must not stay open to consent once one of its details is said to be wrong."""
    is_ordering = turn.cart and (had_recap(turn) or turn.state.coordonnees_attendues)
    fields = disputed_fields(turn.message, turn.contact.address) if is_ordering else []
    if not fields or is_about_past_order(turn):
        return None
    steps = follow_plan(turn) if needs_person(turn) else cart_changes(turn)
    if has_street(turn.message):
        turn.message = notices.GAVE_DETAILS
    return [*steps, _reopen(turn, fields)]


def _reopen(turn: Turn, fields: list[str]) -> Report:
    turn.void_proposal()
    turn.state.coordonnees_attendues = True
    return replies.details_disputed(fields)
