"""Which of a message's details are meant for this order."""

import re
from dataclasses import replace

from atelier_son.replies import checkout as replies
from atelier_son.replies import consent
from atelier_son.shop.addressing import read_contact
from atelier_son.shop.contact import Contact
from atelier_son.shop.disputes import speaks_of_invoice
from atelier_son.shop.postal import door_in, has_street, with_door
from atelier_son.shop.text import says, words
from atelier_son.tools.checkout import confirmer_commande
from atelier_son.turn import Turn

_POSTCODE = re.compile(r"\d\d ?\d{3}|\d{4},? \w")
_USUAL_ADDRESS = r"adresse (?:habituelle|d origine|d avant|de mon compte)"
_NO_LONGER = r"pas|plus|a change|lieu|autre|fausse"
_DESTINATION = r"livre[rz]|livraison|habite|adresse"
_ANOTHER_PLACE = r"votre (?:boutique|magasin)|a (?:depose|livre|laisse)|pas etre livree?"
_WRITING_TO_THE_SHOP = r"(?:ai|vous) (?:deja )?(?:ecrit|ecrire|envoye un \w+) (?:a|sur)"


def typed_details(turn: Turn) -> tuple[Contact, str]:
    """Any detail counts on the way to an order. Otherwise it takes an address: an e-mail alone proves an order."""
    asked, message = turn.state.coordonnees_attendues, turn.message
    expected = asked or had_recap(turn)
    if not turn.cart or not (expected or _POSTCODE.search(message)):
        return Contact(), ""
    if expected and turn.contact.address and (door := door_in(message)) and not turn.shop.catalogue.named_in(door):
        return Contact(address=with_door(turn.contact.address, door)), ""
    if not turn.contact.missing and speaks_of_invoice(message) and not says(r"livr\w+", message):
        return Contact(), ""
    lacks_name = _lacks_name(turn)
    given, rest = read_contact(message, expecting_name=lacks_name and (asked or "@" in message))
    if given.name and turn.contact.name and not _may_replace_name(turn, given):
        given = replace(given, name="")
    if given.address:
        counts = expected or bool(given.email) or _says_where_to_deliver(message)
    elif expected and (usual := _usual_address(turn)):
        return replace(given, address=usual), rest
    elif given.email:
        has_order_number = any(map(str.isdigit, rest)) and not has_street(rest)
        counts = expected and not has_order_number and not says(_WRITING_TO_THE_SHOP, message)
    else:
        counts = expected and "?" not in message and (not lacks_name or (not rest and _may_be_a_name(turn, given.name)))
    return (given, rest) if counts else (Contact(), "")


def had_recap(turn: Turn) -> bool:
    """The consent guard has already dropped it if the message starts with "non"."""
    is_waiting = turn.pending is not None and turn.pending.action == confirmer_commande.name
    return is_waiting or consent.dropped() in turn.reports


def is_half_a_name(turn: Turn, given: Contact) -> bool:
    """One word, as in "mon prénom c'est Léna", does not say what to keep of the known name."""
    is_shorter = " " not in given.name and " " in turn.contact.name
    return is_shorter and not (given.address or turn.gesture or _lacks_name(turn))


def _says_where_to_deliver(message: str) -> bool:
    is_a_place = has_street(message) or says(_DESTINATION, message)
    return is_a_place and "?" not in message and not says(_ANOTHER_PLACE, message)


def _usual_address(turn: Turn) -> str:
    """The address on record, if the customer asks to go back to it."""
    message = turn.message
    is_asked = says(_USUAL_ADDRESS, message) and not says(_NO_LONGER, message) and "?" not in message
    return turn.on_record.address if is_asked else ""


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
    is_announced = says("m appelle|au nom de", turn.message) or (_lacks_name(turn) and len(new) > 1)
    likely = given.name[0].isupper() or is_akin or is_announced
    return likely and not (len(new) == 1 and new < known) and not _is_a_product(turn, given.name)


def _is_a_product(turn: Turn, text: str) -> bool:
    return any(set(words(text)) <= set(words(product.label)) for product in turn.shop.catalogue.named_in(text))
