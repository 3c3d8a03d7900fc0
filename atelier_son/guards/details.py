"""A customer's name, e-mail and address are read by code, so that no model is given them or can change them."""

import re
from dataclasses import replace

from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.lexicon import cues_in
from atelier_son.engine.llm import follow_plan, plan_of
from atelier_son.guards.flow import Verdict
from atelier_son.replies import checkout as replies
from atelier_son.replies import consent, notices
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.addressing import disputed_fields, read_contact
from atelier_son.shop.contact import Contact
from atelier_son.shop.postal import has_street, is_door, with_door
from atelier_son.shop.text import words
from atelier_son.tools import CART_TOOLS
from atelier_son.tools.checkout import confirmer_commande, preparer_commande
from atelier_son.tools.support import escalader_vers_humain, statut_livraison
from atelier_son.turn import Call, Turn

_FOR_A_PERSON = ("person", "refund", "return", "defect", "anger")
_USUAL_ADDRESS = r"adresse (?:habituelle|d origine|d avant|de mon compte)"
_NO_LONGER = r"pas|plus|a change|lieu|autre|fausse"
_DESTINATION = r"livre[rz]|livraison|habite|adresse"
_ANOTHER_PLACE = r"votre (?:boutique|magasin)|a (?:depose|livre|laisse)|pas etre livree?"
_PAST_ORDER = (
    r"(?:commande|cmd|colis) ?(?:n |numero )?\d{3,}|a ete (?:livre|envoye|expedie|depose)e?|pas recue?|ou (?:en )?est"
)
_NO_COMPLAINT = r"interphone|sonnette|digicode|portail|ascenseur|absente?|absence|votre retour|pour remplacer"
_WRITING_TO_THE_SHOP = r"(?:ai|vous) (?:deja )?(?:ecrit|ecrire|envoye un \w+) (?:a|sur)"


def take_details(turn: Turn) -> Verdict:
    """New details void the recap that waits, and lead to a new one."""
    given, rest = (turn.gesture, "") if isinstance(turn.gesture, Contact) else _typed_details(turn)
    if given == Contact():
        return _ask_again(turn)
    turn.message = f"{notices.GAVE_DETAILS} {rest}".strip()
    if rest and _is_other_business(turn, given):
        if statut_livraison.name in _planned_tools(turn):
            turn.message += f" {given.email}"  # It proves that the order is theirs.
        return follow_plan(turn)
    changes = _cart_changes(turn) if rest else []
    if given.name and _is_half_a_name(turn, given):
        turn.state.coordonnees = turn.state.coordonnees.completed_by(replace(given, name=""))
        return [*changes, _reopen(turn, ["name"])]
    turn.void_proposal()
    turn.state.coordonnees = turn.state.coordonnees.completed_by(given)
    if rest and _asks_which_product(turn):
        return follow_plan(turn)
    return [*changes, Call(preparer_commande.name)]


def _typed_details(turn: Turn) -> tuple[Contact, str]:
    """Any detail counts on the way to an order. Otherwise it takes an address: an e-mail alone proves an order."""
    asked, message = turn.state.coordonnees_attendues, turn.message
    expected = asked or _had_recap(turn)
    if not turn.cart or not (expected or any(map(str.isdigit, message))):
        return Contact(), ""
    door = message.strip(" .")
    if expected and turn.contact.address and is_door(door) and not turn.shop.catalogue.named_in(door):
        return Contact(address=with_door(turn.contact.address, door)), ""
    lacks_name = _lacks_name(turn)
    given, rest = read_contact(message, expecting_name=lacks_name and (asked or "@" in message))
    if given.name and turn.contact.name and not _may_replace_name(turn, given):
        given = replace(given, name="")
    if given.address:
        counts = expected or bool(given.email) or _says_where_to_deliver(message)
    elif expected and (usual := _usual_address(turn)):
        return replace(given, address=usual), rest
    elif given.email:
        counts = expected and not any(map(str.isdigit, rest)) and not _says(_WRITING_TO_THE_SHOP, message)
    else:
        counts = expected and "?" not in message and (not lacks_name or (not rest and _may_be_a_name(turn, given.name)))
    return (given, rest) if counts else (Contact(), "")


def _says(wording: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{wording})\b", " ".join(words(text))))


def _says_where_to_deliver(message: str) -> bool:
    is_a_place = has_street(message) or _says(_DESTINATION, message)
    return is_a_place and "?" not in message and not _says(_ANOTHER_PLACE, message)


def _had_recap(turn: Turn) -> bool:
    """The consent guard has already dropped it if the message starts with "non"."""
    is_waiting = turn.pending is not None and turn.pending.action == confirmer_commande.name
    return is_waiting or consent.dropped() in turn.reports


def _usual_address(turn: Turn) -> str:
    """The address on record, if the customer asks to go back to it."""
    message = turn.message
    if not turn.customer_id or not _says(_USUAL_ADDRESS, message) or _says(_NO_LONGER, message) or "?" in message:
        return ""
    return (turn.shop.store.customers.contact(turn.customer_id) or Contact()).address


def _lacks_name(turn: Turn) -> bool:
    """None is known, or the last reply asked for it again."""
    question = replies.details_disputed(["name"]).text.rstrip(".")
    return not turn.contact.name or any(question in reply for _, reply in turn.state.historique[-1:])


def _may_be_a_name(turn: Turn, text: str) -> bool:
    """A few words on their own need capitals, unless the name is all that is missing."""
    likely = text.istitle() or sum(map(str.isupper, text)) > 1 or set(turn.contact.missing) <= {"name"}
    return likely and not _is_a_product(turn, text)


def _may_replace_name(turn: Turn, given: Contact) -> bool:
    """What follows "le nom" is often no name: "le nom du casque". It takes a capital, or a part of the known one."""
    new, known = set(words(given.name)), set(words(turn.contact.name))
    is_akin = any(len(word) > 2 for word in new & known)
    is_announced = _says("m appelle|au nom de", turn.message) or (_lacks_name(turn) and len(new) > 1)
    likely = given.name[0].isupper() or is_akin or is_announced
    return likely and not (len(new) == 1 and new < known) and not _is_a_product(turn, given.name)


def _is_a_product(turn: Turn, text: str) -> bool:
    return any(set(words(text)) <= set(words(product.label)) for product in turn.shop.catalogue.named_in(text))


def _is_half_a_name(turn: Turn, given: Contact) -> bool:
    """One word, as in "mon prénom c'est Léna", does not say what to keep of the known name."""
    is_shorter = " " not in given.name and " " in turn.contact.name
    return is_shorter and not (given.address or turn.gesture or _lacks_name(turn))


def _planned_tools(turn: Turn) -> set[str]:
    return {step.name for step in plan_of(turn).steps if isinstance(step, Call)}


def _cues(turn: Turn) -> set[str]:
    return {cue.name for cue in cues_in(words(turn.message))}


def _cart_changes(turn: Turn) -> list[Call]:
    """With no verb and no product, what is left beside an address is no order: "entrée 2" is no quantity."""
    if _cues(turn).isdisjoint(VERBS) and not turn.shop.catalogue.named_in(turn.message):
        return []
    return [step for step in plan_of(turn).steps if isinstance(step, Call) and step.name in CART_TOOLS]


def _asks_which_product(turn: Turn) -> bool:
    """A recap would leave out the "câble" that the customer has just asked for."""
    steps = plan_of(turn).steps if "add" in _cues(turn) else ()
    return any(isinstance(step, Report) and step.kind is Kind.QUESTION for step in steps)


def _is_other_business(turn: Turn, given: Contact) -> bool:
    """The details come with a complaint or a question on a past order, and do not say where this one goes."""
    tools = _planned_tools(turn)
    tracks = statut_livraison.name in tools and not turn.state.coordonnees_attendues
    is_for_this_order = bool(given.address) and _had_recap(turn)
    asks_where = tracks and not is_for_this_order and _says("commande|colis", turn.message)
    return asks_where or _needs_person(turn) or _is_about_past_order(turn)


def _needs_person(turn: Turn) -> bool:
    """A note for the carrier needs none: "l'interphone est cassé, appelez-moi"."""
    is_plain = _says("parler a", turn.message) or not _cues(turn).isdisjoint(_FOR_A_PERSON)
    return is_plain and escalader_vers_humain.name in _planned_tools(turn) and not _says(_NO_COMPLAINT, turn.message)


def _is_about_past_order(turn: Turn) -> bool:
    after_sale = {statut_livraison.name, escalader_vers_humain.name}
    return _says(_PAST_ORDER, turn.message) and not after_sale.isdisjoint(_planned_tools(turn))


def _ask_again(turn: Turn) -> Verdict:
    """A recap must not stay open to consent once one of its details is said to be wrong."""
    fields = disputed_fields(turn.message, turn.contact.address) if turn.cart and _had_recap(turn) else []
    if not fields or _is_about_past_order(turn):
        return None
    steps = follow_plan(turn) if _needs_person(turn) else _cart_changes(turn)
    if has_street(turn.message):
        turn.message = notices.GAVE_DETAILS
    return [*steps, _reopen(turn, fields)]


def _reopen(turn: Turn, fields: list[str]) -> Report:
    turn.void_proposal()
    turn.state.coordonnees_attendues = True
    return replies.details_disputed(fields)
