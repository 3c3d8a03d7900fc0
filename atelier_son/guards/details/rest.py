"""What else a message asks for, once its details are taken out."""

from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.lexicon import cues_in
from atelier_son.engine.llm import plan_of
from atelier_son.guards.details.given import had_recap
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.contact import Contact
from atelier_son.shop.text import says, words
from atelier_son.tools import CART_TOOLS
from atelier_son.tools.support import escalader_vers_humain, statut_livraison
from atelier_son.turn import Call, Turn

_FOR_A_PERSON = ("person", "refund", "return", "defect", "anger")
_PAST_ORDER = (
    r"(?:commande|cmd|colis) ?(?:n |numero )?\d{3,}|a ete (?:livre|envoye|expedie|depose)e?|pas recue?|ou (?:en )?est"
)
_NO_COMPLAINT = (
    r"interphone|sonnette|digicode|portail|ascenseur|absente?|absence|votre retour|pour remplacer|"
    r"est pas l[ae] bon(?:ne)? (?:adresse|nom|mail)"
)


def cart_changes(turn: Turn) -> list[Call]:
    """With no verb and no product, what is left beside an address is no order: "entrée 2" is no quantity."""
    if _cues(turn).isdisjoint(VERBS) and not turn.shop.catalogue.named_in(turn.message):
        return []
    return [step for step in plan_of(turn).steps if isinstance(step, Call) and step.name in CART_TOOLS]


def asks_which_product(turn: Turn) -> bool:
    """A recap would leave out the "câble" that the customer has just asked for."""
    steps = plan_of(turn).steps if "add" in _cues(turn) else ()
    return any(isinstance(step, Report) and step.kind is Kind.QUESTION for step in steps)


def is_other_business(turn: Turn, given: Contact) -> bool:
    """The details come with a complaint or a question on a past order, and do not say where this one goes."""
    tools = planned_tools(turn)
    tracks = statut_livraison.name in tools and not turn.state.coordonnees_attendues
    is_for_this_order = bool(given.address) and had_recap(turn)
    asks_where = tracks and not is_for_this_order and says("commande|colis", turn.message)
    return asks_where or needs_person(turn) or is_about_past_order(turn)


def needs_person(turn: Turn) -> bool:
    """A note for the carrier needs none: "l'interphone est cassé, appelez-moi"."""
    is_plain = says("parler a", turn.message) or not _cues(turn).isdisjoint(_FOR_A_PERSON)
    return is_plain and escalader_vers_humain.name in planned_tools(turn) and not says(_NO_COMPLAINT, turn.message)


def is_about_past_order(turn: Turn) -> bool:
    after_sale = {statut_livraison.name, escalader_vers_humain.name}
    return says(_PAST_ORDER, turn.message) and not after_sale.isdisjoint(planned_tools(turn))


def planned_tools(turn: Turn) -> set[str]:
    return {step.name for step in plan_of(turn).steps if isinstance(step, Call)}


def _cues(turn: Turn) -> set[str]:
    return {cue.name for cue in cues_in(words(turn.message))}
