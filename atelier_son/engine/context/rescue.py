"""A clause that the classifier cannot place may still be plainly about an order, a product or the shop's terms."""

from collections.abc import Callable

from atelier_son.engine import questions
from atelier_son.engine.context.rules import Case, Rules, Test
from atelier_son.engine.language.classifier import is_common
from atelier_son.engine.language.drift import drift
from atelier_son.engine.language.intents import QUESTIONS, UNPLACED, Intent
from atelier_son.engine.language.lexicon import may_describe
from atelier_son.engine.references import resolve
from atelier_son.store.search.descriptions import excerpt
from atelier_son.store.search.french import stem, stem_list

_PLAINLY_OFF_TOPIC = 0.8
_FAINT = 0.5
_EXCERPT = 500
_GOING_ON = ("c'", "ca", "elles", "ils", "et", "niveau", "cote", "question")

rules = Rules()


def means(intent: Intent) -> Callable[[Test], Test]:
    """Only a question, or a message that asks nothing else, is worth a second look."""

    def register(test: Test) -> Test:
        rules.turn(UNPLACED, into=intent)(lambda case: _is_worth_it(case) and test(case))
        return test

    return register


def _is_worth_it(case: Case) -> bool:
    return (case.alone or case.request.clause.question) and not case.says("consent", "minus")


@rules.turn({Intent.AFFIRM, Intent.THANKS, Intent.DETAILS}, into=Intent.ADD)
@means(Intent.ADD)
def smaller_number(case: Case) -> object:
    """Right after « le maximum est de 5 », a number is the answer, however it is wrapped."""
    refused, quantity = case.scene.refused, case.mention.quantity or 0
    is_next = refused and refused.asked_in == case.scene.now - 1 and not case.request.asks
    fits = case.says("{nombre}") and 0 < quantity <= case.scene.config.max_quantity
    return is_next and fits and not case.mention.is_named


@means(Intent.CHECKOUT)
def checkout(case: Case) -> object:
    """« Je passe la cmd », with a cart to order."""
    return (
        case.scene.cart
        and case.says("checkout")
        and case.request.odds.get(Intent.CHECKOUT, 0) > 0.15
        and not case.says("negation", "postponed", "hesitation")
    )


@means(Intent.COMPLAINT)
def defect(case: Case) -> object:
    """« Le manche de la bêche a cassé net »."""
    is_excused = case.message_says("old", "all_well", "elsewhere", "from_elsewhere")
    is_wrong = case.says("defect", "dispute") or (
        case.says("bought") and case.request.odds.get(Intent.COMPLAINT, 0) > 0.1
    )
    is_ours = case.says("{produit}", "bought", "parcel")
    return case.alone and is_wrong and is_ours and not is_excused


@means(Intent.TRACK)
def order_number(case: Case) -> object:
    """« Je lisais mal, c'était la 1001 »."""
    return case.says("{commande}") and (case.says("parcel") or case.last is Intent.TRACK)


@means(Intent.FAQ)
def in_the_terms(case: Case) -> object:
    """« Comment mesurer mon chien ? », in a shop whose FAQ says."""
    request = case.request
    may_be = request.odds.get(Intent.FAQ, 0) >= request.odds.get(Intent.OFF_TOPIC, 0) / 2
    asks = (
        (request.asks or request.intent is Intent.UNKNOWN)
        and (case.says("terms", "delivery", "carrier", "sizing") or (may_be and not _is_off_topic(case)))
        and not case.says("elsewhere")
    )
    return questions.is_in_terms(case.scene, request) or (asks and questions.has_terms_for(case.scene, request))


@means(Intent.THANKS)
def thanks(case: Case) -> object:
    """« Merci d'avoir pris le temps »."""
    return (
        case.says("thanks", "goodbye")
        and not case.request.asks
        and not case.says("elsewhere")
        and not _is_off_topic(case)
    )


@means(Intent.SEARCH)
def too_dear(case: Case) -> object:
    """« C'est trop cher pour moi » asks for a cheaper one."""
    return case.alone and case.says("too_dear") and case.scene.memory.kind


@means(Intent.COMPARE)
def question_on_list(case: Case) -> object:
    """« Lequel peut contenir mon ordinateur ? »"""
    return case.scene.memory.shown and case.says("compare") and case.request.asks and not case.says("elsewhere")


@means(Intent.DETAILS)
def question_on_product(case: Case) -> object:
    """« Tiendra-t-il tout un vol ? », of the product last spoken of, or of one that it names."""
    is_keyword = len(case.request.clause.words) == 1 and any(
        term.field for term in case.scene.finder.vocabulary.terms(case.request.clause.words)
    )
    is_about_it = case.last in QUESTIONS and case.request.clause.words[0] in _GOING_ON
    if not (case.request.asks or is_keyword or is_about_it or case.says("feature")):
        return False
    is_described = any(
        excerpt(offer, case.request.text, _EXCERPT).quotes for offer in case.scene.offers(case.scene.memory.focus)
    )
    points = is_described or case.says("inverted", "subject", "the_other") or not _is_off_topic(case)
    return (case.scene.memory.focus and points) or one_product(case)


@means(Intent.PRICE)
def one_product(case: Case) -> object:
    """« Mon frère adore sa Galet » shows it."""
    named = [mention for mention in case.request.mentions if mention.name]
    match = resolve(case.scene, case.request, named[0]) if named else None
    return case.request.intent is not Intent.OFF_TOPIC and match and len(match.offers) == 1 and not match.guessed


@means(Intent.SEARCH)
def need(case: Case) -> object:
    """« J'ai froid aux mains », in a shop that has something for it."""
    if _is_off_topic(case) or case.says("elsewhere") or any(other.says("thanks", "goodbye") for other in case.message):
        return False
    if not case.says("{produit}") and case.message_says("{produit}"):
        return False  # The clause that names it has a better claim.
    if not case.says("{produit}") and _is_no_need(case):
        return False
    terms = case.scene.finder.vocabulary.terms([*case.request.clause.words, *case.request.background])
    found = {term.text: term for term in terms if term.field and not term.mended}.values()
    telling = [term for term in found if may_describe(term.text) and (term.hints or not is_common(term.text))]
    if case.request.intent is Intent.OFF_TOPIC:
        return len(telling) > 1
    return telling or case.says("{produit}")


@means(Intent.SEARCH)
def thing_not_sold(case: Case) -> object:
    """« Une casserole », « du cidre »."""
    words = [word for word in case.request.clause.words if word != "la"]
    is_noun = len(words) > 1 and (stem(words[1]) in stem_list("nouns") or words[0] != "un")
    is_noun_phrase = 1 < len(words) <= 3 and words[0] in ("un", "une", "des", "du", "de") and case.mention.qualifiers
    return len(case.message) == 1 and is_noun_phrase and is_noun


def _is_no_need(case: Case) -> bool:
    """A word that some description has is not enough, in a message that has none of the drift of a search."""
    odds = drift(case.message)
    return odds[Intent.SEARCH] < _FAINT * odds[Intent.OFF_TOPIC]


def _is_off_topic(case: Case) -> bool:
    return case.request.intent is Intent.OFF_TOPIC and case.request.confidence > _PLAINLY_OFF_TOPIC
