"""Answering a question about products, from their stock or their description."""

from collections.abc import Sequence

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.lexicon import may_describe
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import LONGEST_TEXT
from atelier_son.engine.questions.faq import answers_to
from atelier_son.engine.scene import Scene
from atelier_son.replies import dialogue as replies
from atelier_son.store.search import Offer
from atelier_son.store.search.descriptions import excerpt
from atelier_son.store.search.french import is_number, roots
from atelier_son.store.search.index import kind_of

_MOST_REFERENCES = 40


def about(scene: Scene, request: Request, offers: Sequence[Offer]) -> None:
    """Answers from the stock or from the description of `offers`."""
    scene.memory.look_at(offers)
    scene.memory.quantity = next(
        (m.quantity for m in request.mentions if (m.quantity or 0) > 1 and not m.definite), None
    )
    if len(offers) == 1:
        scene.memory.kind = kind_of(offers[0].first)
    if _asks_stock(scene, request, offers):
        scene.look_up("verifier_stock", sku=references(offers))
        if request.says("option_names") and len(offers) == 1 and not offers[0].options:
            scene.say(replies.no_variants())
        if request.intent is Intent.RESTOCK:
            scene.say(replies.no_restock_date())
        return
    if request.intent is Intent.PRICE and _is_one_item(offers) and request.mentions[0].quantity:
        scene.priced[offers[0].first] = request.mentions[0].quantity
    _describe(scene, request, offers)
    if request.says("delivery") and request.intent is Intent.PRICE:
        scene.look_up("consulter_faq", question=request.text)


def tells(offer: Offer, request: Request) -> int:
    """How many of the question's own words the description has."""
    asked = (word for word in request.clause.words if may_describe(word) and not is_number(word))
    return len((roots(" ".join(asked)) - roots(offer.name)) & roots(offer.first.description))


def references(offers: Sequence[Offer]) -> str:
    """A query for these very offers."""
    return ", ".join(item.sku for offer in offers for item in offer.items[: _MOST_REFERENCES // len(offers)])


def _is_one_item(offers: Sequence[Offer]) -> bool:
    return len(offers) == 1 and len(offers[0].items) == 1


def _asks_stock(scene: Scene, request: Request, offers: Sequence[Offer]) -> bool:
    """ "Ça reste chaud ?" does not, and "il y en a combien ?", of one box, may ask what it holds."""
    if request.intent is Intent.DETAILS and any(excerpt(offer, request.text).quotes for offer in offers):
        return False
    counts_content = (
        _is_one_item(offers) and not request.says("browse", "variants") and scene.memory.intent is not Intent.STOCK
    )
    is_plain = request.intent is Intent.RESTOCK or request.says("stock")
    return is_plain or (request.intent is Intent.STOCK and not counts_content)


def _describe(scene: Scene, request: Request, offers: Sequence[Offer]) -> None:
    """Quotes the descriptions or, for what holds for any product ("il est garanti ?"), the shop's terms."""
    offers = _picked(scene, request, offers)
    compares_feature = request.intent is Intent.COMPARE and request.says("feature")
    question = request.text if request.intent in (Intent.DETAILS, Intent.HEALTH) or compares_feature else ""
    scene.memory.question = question[:LONGEST_TEXT]
    excerpts = {offer: excerpt(offer, question) for offer in offers}
    answered = any(found.answers for found in excerpts.values())
    telling = [offer for offer, found in excerpts.items() if found.quotes]
    most = max((tells(offer, request) for offer in telling), default=0)
    telling = [offer for offer in telling if tells(offer, request) == most]
    if len(telling) == 1 and not request.says("or"):
        scene.memory.look_at(telling)
    elif len(offers) > 1 and len(best := _best(request, offers)) == 1:
        scene.memory.look_at(best)
    in_terms = bool(question) and not most and answers_to(scene, question).complete
    if in_terms and (not answered or len(offers) > 1 or request.says("terms", "delivery", "sizing")):
        scene.look_up("consulter_faq", question=question)
        if len(offers) > 1:
            return
        question = ""
    scene.sure &= answered or in_terms
    scene.look_up("chercher_produits", requete=references(offers), question=question)


def _best(request: Request, offers: Sequence[Offer]) -> list[Offer]:
    """The answer to "lequel est le moins cher ?" or "lequel pour le métro ?", which "je le prends" then means."""
    if request.says("the_most") and request.budget.order:
        price = (min if request.budget.order == "prix_croissant" else max)(offer.price for offer in offers)
        return [offer for offer in offers if offer.price == price]
    if request.says("which_one") and (figures := set(filter(is_number, request.clause.words))):
        return [offer for offer in offers if figures <= roots(f"{offer.name} {offer.first.description}")]
    purpose = request.text.partition(" pour ")[2]
    return [offer for offer in offers if purpose and excerpt(offer, purpose).quotes]


def _picked(scene: Scene, request: Request, offers: Sequence[Offer]) -> Sequence[Offer]:
    """ "Laquelle est portable ?" is answered with the one that says so, which "je la prends" then means."""
    if request.intent is not Intent.COMPARE or request.says("or", "feature", "denial", "{produit}"):
        return offers
    if len(fitting := [offer for offer in offers if excerpt(offer, request.text).quotes]) != 1:
        return offers
    scene.memory.look_at(fitting)
    return fitting
