"""Which products a question is about."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.questions.details import tells
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Match, Scene
from atelier_son.replies import dialogue as replies
from atelier_son.store.search import Offer
from atelier_son.store.search.descriptions import excerpt
from atelier_son.store.search.index import KIND, kind_of
from atelier_son.store.search.offers import as_offers, value_stems


def subjects(scene: Scene, request: Request) -> list[Offer]:
    """The products that a question is about. Empty when it asks for a list or for something not yet found."""
    named = [mention for mention in request.mentions if _is_subject(scene, request, mention)]
    if _wants_a_list(scene, request, named):
        return []
    named = named or [_unnamed(request)]
    matches = [match for mention in named if (match := resolve(scene, request, mention)).offers]
    terms = scene.finder.vocabulary.terms
    is_searchable = any(m.is_named or any(term.field for term in terms(m.options)) for m in named)
    if any(match.more or (is_searchable and _fits_badly(request, match)) for match in matches):
        return []
    for match in matches:
        if match.missing and (match.offers[0].options or not named[0].is_named):
            scene.say(replies.no_such_variant(match.missing))
    offers = list(dict.fromkeys(offer for match in matches for offer in match.offers))
    if request.says("variants") and not any(mention.options for mention in named):
        offers = [scene.finder.whole(offer.first) for offer in offers]
    if request.says("other_option") and len(offers) == 1:
        offers = _alternatives(scene, offers[0], named[0]) or offers
    is_chosen = request.says("the_most", "described_one") and not any(mention.is_named for mention in named)
    compares = request.intent is Intent.COMPARE and len(offers) < 2 and not is_chosen
    return _with_rivals(scene, offers) if compares else offers


def _alternatives(scene: Scene, offer: Offer, mention: Mention) -> list[Offer]:
    """What "en L dans une autre couleur" leaves: the other variants that have the options named."""
    whole = scene.finder.whole(offer.first)
    fitting = whole.having(whole.options_named(value_stems(" ".join(mention.options))))
    return as_offers(item for item in fitting if item.sku not in scene.memory.focus)


def _wants_a_list(scene: Scene, request: Request, named: Sequence[Mention]) -> bool:
    """ "Vous avez des guitares en stock ?" is not about the product last spoken of. "Et en bleu ?" is."""
    first = request.mentions[0]
    if request.intent is Intent.SEARCH:
        asks_variant = not first.is_named and first.options and _has_variants(scene)
        return not asks_variant and not any(mention.rank or mention.reference for mention in named)
    is_new = not named and bool(first.qualifiers) and not request.says("subject", "pointing")
    return is_new and request.intent not in (Intent.DETAILS, Intent.COMPARE)


def _unnamed(request: Request) -> Mention:
    """What a pronoun would be: the product last spoken of."""
    mention = replace(request.mentions[0], name=[], qualifiers=[], reference="")
    asks_options = request.intent is not Intent.DETAILS or request.says("variants")
    return mention if asks_options else replace(mention, options=[])


def _fits_badly(request: Request, match: Match) -> bool:
    """A search says better what is missing."""
    return bool(match.missing) and not match.offers[0].options and request.intent is not Intent.DETAILS


def _with_rivals(scene: Scene, offers: list[Offer]) -> list[Offer]:
    """A comparison that names one product at most takes the others from the conversation."""
    before = scene.offers(scene.memory.focus)
    if before and before != offers:
        return list(dict.fromkeys([*before, *offers]))
    return scene.offers(scene.memory.shown) or offers


def _is_subject(scene: Scene, request: Request, mention: Mention) -> bool:
    """In "il est livré avec un câble ?", the cable is what is asked, not what is asked about."""
    if not (mention.name or mention.reference or mention.rank):
        return False
    if request.intent is Intent.COMPARE or mention.reference or mention.rank or request.says("same_colour"):
        return True
    if mention.link is Link.FOR:
        return not scene.memory.focus and not request.mentions[0].is_named
    if request.intent is Intent.DETAILS and not mention.definite and _focus_tells(scene, request):
        return False
    if request.intent is not Intent.DETAILS or not (scene.memory.focus or scene.memory.shown):
        return True
    if request.mentions[0].rank or _is_part_of_focus(scene, request, mention):
        return False
    if mention is not next(other for other in request.mentions if other.name):
        return mention.definite
    is_kind = scene.finder.vocabulary.terms(mention.name, small_talk=True)[0].field == KIND
    return not mention.predicate and (mention.definite or (is_kind and not request.says("subject")))


def _is_part_of_focus(scene: Scene, request: Request, mention: Mention) -> bool:
    """ "Le câble se détache ?" is about the cable of the product spoken of, when several cables are sold."""
    focus, meant = scene.offers(scene.memory.focus), resolve(scene, request, mention).offers
    if len(focus) != 1 or len(meant) < 2:
        return False
    return excerpt(focus[0], " ".join([*mention.name, kind_of(meant[0].first)])).quotes


def _focus_tells(scene: Scene, request: Request) -> bool:
    """ "Il faut une sous-couche ?" is about the paint spoken of, if its description says."""
    return any(tells(offer, request) for offer in scene.offers(scene.memory.focus))


def _has_variants(scene: Scene) -> bool:
    return any(offer.options for offer in scene.offers(scene.memory.focus or scene.memory.shown))
