"""Whether a question is for the shop's terms, for a product's description or for a search."""

from dataclasses import replace
from itertools import takewhile

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.lexicon import may_describe
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role, Token
from atelier_son.engine.memory import LONGEST_TEXT
from atelier_son.engine.questions.details import about
from atelier_son.engine.questions.faq import answers_to, has_terms_for, is_in_terms
from atelier_son.engine.questions.searching import search
from atelier_son.engine.questions.subjects import subjects
from atelier_son.engine.scene import Scene
from atelier_son.replies import dialogue as replies
from atelier_son.store.search.descriptions import excerpt
from atelier_son.store.search.french import tokens
from atelier_son.store.search.index import KIND, LABELS, TEXT
from atelier_son.store.search.themes import gist, subject_words

_FEW_WORDS = 3


def serve(scene: Scene, request: Request) -> None:
    """A question on products: about those that it points to, or else a search."""
    if is_in_terms(scene, request) or _goes_on_with_terms(scene, request) or _holds_for_all(scene, request):
        terms(scene, request)
    elif offers := subjects(scene, request):
        about(scene, request, offers)
    elif _asks_for_a_service(scene, request) or _names_only_terms(scene, request):
        terms(scene, request)
    elif _can_be_searched(scene, request):
        search(scene, request)
    elif request.intent is Intent.HEALTH:
        terms(scene, request)
    else:
        scene.sure = False
        scene.otherwise = replies.which_product()


def _goes_on_with_terms(scene: Scene, request: Request) -> bool:
    """« Et c'est combien ? », after a question on delivery."""
    follows = scene.memory.intent is Intent.FAQ and bool(scene.memory.subject) and request.intent is not Intent.SEARCH
    is_of_product = request.says("stock") or (request.says("subject") and bool(scene.memory.focus))
    return follows and request.mentions[0].is_empty and not is_of_product


def _holds_for_all(scene: Scene, request: Request) -> bool:
    """« Vos pulls sont fabriqués où ? », « comment on entretient un maillot ? »"""
    asks_how = "comment" in request.clause.words[:1] and bool(gist(request.text).stated)
    mention = request.mentions[0]
    is_any = request.says("supposing") and bool(mention.name) and not mention.definite and not scene.memory.focus
    is_general = request.intent is Intent.DETAILS and (is_any or request.says("in_general"))
    return (asks_how or is_general) and has_terms_for(scene, request)


def _asks_for_a_service(scene: Scene, request: Request) -> bool:
    """« Vous louez des vélos ? » names a product, but no list of products answers it."""
    if not request.asks or request.budget or request.says("browse", "want"):
        return False
    opening = " ".join(token.text for token in takewhile(_is_no_product, request.clause.tokens))
    found = scene.finder.vocabulary.terms(subject_words(opening).split())
    return bool(gist(opening).stated) and any(not term.field for term in found)


def _is_no_product(token: Token) -> bool:
    return token.role is not Role.PRODUCT


def _names_only_terms(scene: Scene, request: Request) -> bool:
    """« Vous avez des cartes cadeaux ? », where the FAQ has them and the catalogue has not."""
    if any(mention.name for mention in request.mentions):
        return False
    known = scene.finder.vocabulary.terms([*request.clause.words, *request.background])
    places = LABELS if gist(request.text).stated else (*LABELS, TEXT)
    if request.intent is Intent.SEARCH and any(term.field in places for term in known):
        return False
    return answers_to(scene, f"{request.text} {_subject_around(scene, request)}").complete


def _can_be_searched(scene: Scene, request: Request) -> bool:
    if request.intent is Intent.SEARCH or any(mention.is_named for mention in request.mentions):
        return True
    words = [*request.clause.words, *(request.background if request.says("advice", "want") else ())]
    return bool(scene.finder.vocabulary.terms(words) and scene.finder.search(" ".join(words)).offers)


def terms(scene: Scene, request: Request) -> None:
    """A question on the shop's terms. If they say nothing of it, the catalogue may."""
    question = _in_full(scene, request)
    answers = answers_to(scene, question)
    as_details = replace(request, intent=Intent.DETAILS)
    products = subjects(scene, as_details)
    is_described = len(products) == 1 and excerpt(products[0], request.text).quotes
    if request.intent is Intent.DISCOUNT and not answers.complete:
        scene.say(replies.no_discount())
        if request.says("{produit}") and products:
            about(scene, replace(request, intent=Intent.PRICE), products)
    elif is_described and (not answers.complete or request.says("{produit}")) and not is_in_terms(scene, request):
        about(scene, as_details, products)
    elif not answers.entries and not subject_words(question) and _is_need(scene, request):
        search(scene, request)
        return
    else:
        scene.memory.question = question[:LONGEST_TEXT]
        scene.look_up("consulter_faq", question=scene.memory.question)
        scene.memory.look_at(products if request.says("{produit}") else [])
    scene.memory.subject = subject_words(question)[:LONGEST_TEXT]
    scene.sure &= answers.complete or bool(scene.memory.subject)
    if not answers.entries and not is_described:
        scene.offer_adviser()


def _in_full(scene: Scene, request: Request) -> str:
    """The question, with what the rest of the message or the question before says of it."""
    asked = gist(request.text)
    if request.intent is Intent.DISCOUNT and not request.says("delivery") and not asked.narrow:
        return f"promotion {request.text}"
    if len(request.clause.words) <= _FEW_WORDS and gist(scene.turn.message).stated == asked.stated != frozenset():
        return scene.turn.message  # "C'est long, la livraison ?"
    story = gist(" ".join(request.background))
    if asked.stated and story.angles and not story.stated and len(request.background) <= _FEW_WORDS:
        return " ".join([*request.background, request.text])  # "Frais et délais de livraison".
    if asked.stated or is_in_terms(scene, request):
        return request.text
    if asked.hints:  # "Vous les reprenez ?" needs to know what "les" are.
        return " ".join([request.text, *(word for word in request.background if not gist(word).stated)])
    return f"{request.text} {_subject_around(scene, request) or _subject_before(scene, request)}".strip()


def _subject_around(scene: Scene, request: Request) -> str:
    """« Vous faites le ressemelage, et à quel tarif ? »"""
    story = " ".join(request.background)
    return subject_words(story) or (story if story and answers_to(scene, story).complete else "")


def _subject_before(scene: Scene, request: Request) -> str:
    """« Et c'est combien ? » goes on with the last subject. With none, a delay is that of delivery."""
    asked = gist(request.text)
    goes_on = not request.mentions[0].qualifiers and (not asked.words or tokens(scene.turn.message)[:1] == ["et"])
    goes_on |= request.says("insisting_on", "subject")
    goes_on |= request.says("asking") and len(request.clause.words) <= _FEW_WORDS
    if scene.memory.intent is Intent.FAQ and scene.memory.subject and (asked.angles or goes_on):
        return scene.memory.subject if asked.angles else scene.memory.question or scene.memory.subject
    return (
        "livraison"
        if asked.angles == {"?time"} and "jours" in request.clause.words and not request.says("person")
        else ""
    )


def _is_need(scene: Scene, request: Request) -> bool:
    found = scene.finder.vocabulary.terms(request.clause.words)
    return any(term.field and (term.hints or term.field == KIND) and may_describe(term.text) for term in found)
