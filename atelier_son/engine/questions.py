"""Serving questions on products and on the shop's terms. Nothing here changes the cart."""

from collections.abc import Sequence
from dataclasses import replace

from atelier_son.engine.language.classifier import is_known
from atelier_son.engine.language.intents import QUESTIONS, Intent
from atelier_son.engine.language.lexicon import may_describe
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import LONGEST_TEXT
from atelier_son.engine.references import resolve
from atelier_son.engine.scene import Scene
from atelier_son.replies import dialogue as replies
from atelier_son.replies.products import settings_as_faq
from atelier_son.store.search import Budget, Offer, Results
from atelier_son.store.search.descriptions import excerpt
from atelier_son.store.search.faq import Answers, completed, has_angle, is_paraphrase, look_up, subject_words
from atelier_son.store.search.french import is_number
from atelier_son.store.search.index import KIND, head_of
from atelier_son.store.search.prices import read_budget
from atelier_son.store.search.terms import Term, needs

_MOST_REFERENCES = 40
_EXCERPT = 500


def serve(scene: Scene, request: Request) -> None:
    """A question on products: about those that it points to, or else a search."""
    follows_terms = scene.memory.intent is Intent.FAQ and request.intent is not Intent.SEARCH
    if (
        is_in_terms(scene, request)
        or (
            follows_terms
            and request.mentions[0].is_empty
            and not request.says("subject", "stock")
            and scene.memory.subject
        )
        or (request.intent is Intent.DETAILS and request.says("in_general") and has_terms_for(scene, request))
    ):
        terms(scene, request)
    elif offers := _subjects(scene, request):
        about(scene, request, offers)
    elif not any(mention.name for mention in request.mentions) and _is_about_terms(scene, request):
        terms(scene, request)
    elif (
        request.intent is Intent.SEARCH
        or any(mention.is_named for mention in request.mentions)
        or (scene.finder.search(request.text).offers and scene.finder.vocabulary.terms(request.clause.words))
    ):
        search(scene, request)
    else:
        scene.sure = False
        scene.otherwise = replies.which_product()


def _is_about_terms(scene: Scene, request: Request) -> bool:
    known = scene.finder.vocabulary.terms([*request.clause.words, *request.background])
    if request.intent is Intent.SEARCH and any(term.field for term in known):
        return False
    return _answers(scene, f"{request.text} {subject_words(' '.join(request.background))}").complete


def about(scene: Scene, request: Request, offers: Sequence[Offer]) -> None:
    """Answers from the stock or from the description of `offers`."""
    skus = [item.sku for offer in offers for item in offer.items[: _MOST_REFERENCES // len(offers)]]
    scene.memory.look_at(offers)
    scene.memory.quantity = next((m.quantity for m in request.mentions if (m.quantity or 0) > 1), None)
    if len(offers) == 1:
        scene.memory.kind = head_of(offers[0].first.family or offers[0].name)
    counts_content = (
        len(skus) == 1 and not request.says("stock", "browse", "variants") and scene.memory.intent is not Intent.STOCK
    )
    if (
        request.intent is Intent.RESTOCK
        or (request.intent is Intent.STOCK and not counts_content)
        or request.says("stock")
    ):
        scene.look_up("verifier_stock", sku=", ".join(skus))
        if request.intent is Intent.RESTOCK:
            scene.say(replies.no_restock_date())
        return
    if request.intent is Intent.PRICE and len(skus) == 1 and request.mentions[0].quantity:
        scene.priced[offers[0].first] = request.mentions[0].quantity
    question = request.text if request.intent in (Intent.DETAILS, Intent.HEALTH, Intent.COMPARE) else ""
    question = "" if request.intent is Intent.COMPARE and not request.says("feature") else question
    scene.memory.question = question[:LONGEST_TEXT]
    answered = any(excerpt(offer, question, _EXCERPT).answers for offer in offers)
    if len(
        telling := [offer for offer in offers if excerpt(offer, question, _EXCERPT).quotes]
    ) == 1 and not request.says("or"):
        scene.memory.look_at(telling)
    in_terms = bool(question) and _answers(scene, question).complete
    if in_terms and (not answered or len(offers) > 1 or request.says("terms", "delivery", "sizing")):
        scene.look_up("consulter_faq", question=question)
        if len(offers) > 1:
            return
        question = ""
    scene.sure &= answered or bool(in_terms)
    scene.look_up("chercher_produits", requete=", ".join(skus), question=question)
    if request.says("delivery") and request.intent is Intent.PRICE:
        scene.look_up("consulter_faq", question=request.text)


def _subjects(scene: Scene, request: Request) -> list[Offer]:
    """The products that a question is about. None when it asks for a list or for something not yet found."""
    mentions = request.mentions
    named = [mention for mention in mentions if _is_subject(scene, request, mention)]
    if request.intent is Intent.SEARCH:
        pointed = any(mention.rank or mention.reference for mention in named)
        only_options = not mentions[0].is_named and mentions[0].options and _has_variants(scene)
        if not pointed and not only_options:
            return []
    elif not named and _looks_for_more(scene, request):
        return []
    if not named:
        unnamed = replace(mentions[0], name=[], qualifiers=[], reference="")
        asks_options = request.intent is not Intent.DETAILS or request.says("variants")
        named = [unnamed if asks_options else replace(unnamed, options=[])]
    matches = [resolve(scene, request, mention) for mention in named]
    if any(match.more or (match.missing and not match.offers[0].options) for match in matches if match.offers):
        if request.intent is not Intent.DETAILS or any(match.more for match in matches):
            return []
    offers = list(dict.fromkeys(offer for match in matches for offer in match.offers))
    for match in matches:
        if match.missing and match.offers and match.offers[0].options:
            scene.say(replies.no_such_variant(match.missing))
    if request.says("variants") and not any(mention.options for mention in named):
        offers = [scene.finder.whole(offer.first) for offer in offers]
    if request.intent is Intent.COMPARE and len(offers) < 2:
        listed = scene.offers(scene.memory.shown)
        before = scene.offers(scene.memory.focus)
        offers = list(dict.fromkeys([*before, *offers])) if before and before != offers else listed or offers
    return offers


def _is_subject(scene: Scene, request: Request, mention: Mention) -> bool:
    """In "il est livré avec un câble ?", the cable is what is asked, not what is asked about."""
    if not (mention.name or mention.reference or mention.rank):
        return False
    if request.intent is Intent.COMPARE or mention.reference or mention.rank:
        return True
    if mention.link is Link.FOR:
        return not scene.memory.focus and not request.mentions[0].is_named
    spoken_of = scene.memory.focus or scene.memory.shown
    if request.intent is not Intent.DETAILS or not spoken_of:
        return True
    is_kind = scene.finder.vocabulary.terms(mention.name, small_talk=True)[0].field == KIND
    if request.mentions[0].rank or _is_part_of_focus(scene, request, mention):
        return False
    first_named = next(other for other in request.mentions if other.name)
    if mention is not first_named:
        return mention.definite
    return not mention.predicate and (mention.definite or (is_kind and not request.says("subject")))


def _is_part_of_focus(scene: Scene, request: Request, mention: Mention) -> bool:
    """ "Le câble se détache ?" is about the cable of the product spoken of, when several cables are sold."""
    focus, meant = scene.offers(scene.memory.focus), resolve(scene, request, mention).offers
    return len(focus) == 1 and len(meant) > 1 and excerpt(focus[0], " ".join(mention.name), _EXCERPT).quotes


def _looks_for_more(scene: Scene, request: Request) -> bool:
    """ "Vous avez des guitares en stock ?" is not about the product last spoken of."""
    mention = request.mentions[0]
    is_new = bool(mention.qualifiers) and not request.says("subject", "pointing")
    return is_new and request.intent is not Intent.DETAILS and request.intent is not Intent.COMPARE


def _has_variants(scene: Scene) -> bool:
    return any(offer.options for offer in scene.offers(scene.memory.focus or scene.memory.shown))


def search(scene: Scene, request: Request) -> None:
    memory, vocabulary = scene.memory, scene.finder.vocabulary
    budget, words = read_budget(request.clause.words)
    background_budget, background = read_budget(request.background)
    budget = budget.completed_by(background_budget)
    named = {word for mention in request.mentions for word in (*mention.name, *mention.options)}
    asked = {word for mention in request.targets for word in mention.qualifiers} | named
    words = [word for word in words if word in named or not is_number(word)]
    own = [term for term in vocabulary.terms(words) if _is_telling(term, asked)]
    if len(own) == 1 and not request.says("something") and request.says("for_a"):
        own = [replace(own[0], context=own[0].field != KIND and own[0].context)]  # "70 € pour une enceinte".
    kinds = [term for term in own if term.field == KIND and not term.context]
    hints = [term for term in vocabulary.terms(background) if term.field and _is_telling(term, set())]
    if not kinds and not own and (kind := next((term for term in hints if term.field == KIND), None)):
        own, kinds = [kind], [kind]
    if not kinds and _refines(scene, request, own, budget):
        own = [*vocabulary.terms(memory.kind.split()), *own]
    if not own and not hints and not budget and request.says("other_words"):
        own = vocabulary.terms(words)  # Better to find nothing than to list the whole shop.
    if len(kinds) > 1 and any(mention.link is Link.OR and mention.name for mention in request.mentions):
        for kind in kinds:
            _show(scene, request, [kind], [], budget)
    else:
        narrows = not kinds or (len(own) == 1 and (request.says("advice") or not request.says("listing")))
        _show(scene, request, own, [replace(term, context=True) for term in hints if narrows], budget)


def _is_telling(term: Term, asked: set[str]) -> bool:
    """Whether a term is worth searching for: the rest of a sentence would only be reported as not found."""
    if term.text.split()[0] in asked or term.hints:
        return term.text.split()[0] in asked or may_describe(term.text) or term.spellings[0] in needs()
    return bool(term.field) and may_describe(term.text) and not (term.mended and is_known(term.text))


def _refines(scene: Scene, request: Request, own: Sequence[Term], budget: Budget) -> bool:
    """Whether the request narrows the last search, as "et moins cher ?" does."""
    if not scene.memory.kind or (own and request.mentions[0].qualifiers and not own[0].field):
        return False
    if not own:
        return (bool(budget) or request.says("other", "advice")) and not request.says("whole_shop")
    within = scene.finder.search(f"{scene.memory.kind} {_query(own)}")
    return scene.memory.intent in QUESTIONS and bool(within.offers) and not within.missing


def _show(scene: Scene, request: Request, own: Sequence[Term], hints: Sequence[Term], budget: Budget) -> None:
    query, results = _best_query(scene, own, hints, budget)
    offers = results.offers
    if offers and budget.order and request.says("the_most"):
        offers = offers[:1]
        query, budget = ", ".join(item.sku for item in offers[0].items[:_MOST_REFERENCES]), Budget()
    scene.memory.look_at(offers)
    if not offers:
        scene.memory.focus = []
        scene.offer_adviser()
    scene.memory.kind = next((term.text for term in own if term.field == KIND and not term.context), "")[:LONGEST_TEXT]
    scene.sure &= bool(offers) and not results.missing
    scene.look_up(
        "chercher_produits",
        requete=query,
        prix_max=budget.highest and float(budget.highest),
        prix_min=budget.lowest and float(budget.lowest),
        tri=budget.order,
    )


def _best_query(scene: Scene, own: Sequence[Term], hints: Sequence[Term], budget: Budget) -> tuple[str, Results]:
    """The request's own terms, with those of the message's other clauses that help."""
    plain = scene.finder.search(_query(own), budget)
    has_kind = any(term.field == KIND and not term.context for term in own)
    if not hints or (has_kind and plain.total <= 1):
        return _query(own), plain
    helped = scene.finder.search(_query([*own, *hints]), budget)
    lost = {term.text for term in own if term.text in helped.missing and term.text not in plain.missing}
    if not helped.offers or (lost and has_kind):
        return _query(own), plain
    kept = [*own, *(term for term in hints if term.text not in helped.missing)]
    return _query(kept), replace(helped, missing=plain.missing)


def _query(found: Sequence[Term]) -> str:
    words = (("pour " if term.context else "pas " if term.unwanted else "") + term.text for term in found)
    return " ".join(words).replace("_", " ")[:LONGEST_TEXT]


def terms(scene: Scene, request: Request) -> None:
    """A question on the shop's terms. If they say nothing of it, the catalogue may."""
    question = _in_full(scene, request)
    answers = _answers(scene, question)
    as_details = replace(request, intent=Intent.DETAILS)
    products = _subjects(scene, as_details)
    is_described = len(products) == 1 and excerpt(products[0], request.text, _EXCERPT).quotes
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
        scene.look_up("consulter_faq", question=question[:LONGEST_TEXT])
        scene.memory.look_at(products if request.says("{produit}") else [])
    scene.memory.subject = subject_words(question)[:LONGEST_TEXT]
    scene.sure &= answers.complete or bool(scene.memory.subject)
    if not answers.entries and not is_described:
        scene.offer_adviser()


def _in_full(scene: Scene, request: Request) -> str:
    """The question, with the subject that the rest of the message or the question before gave."""
    if request.intent is Intent.DISCOUNT and not request.says("delivery"):
        return f"promotion {request.text}"
    if subject_words(request.text) or is_in_terms(scene, request):
        return request.text
    is_elliptic = has_angle(request.text) or not request.mentions[0].qualifiers
    before = scene.memory.subject if scene.memory.intent is Intent.FAQ and is_elliptic else ""
    return f"{request.text} {subject_words(' '.join(request.background)) or before}".strip()


def _is_need(scene: Scene, request: Request) -> bool:
    found = scene.finder.vocabulary.terms(request.clause.words)
    return any(term.field and (term.hints or term.field == KIND) and may_describe(term.text) for term in found)


def _answers(scene: Scene, question: str) -> Answers:
    return look_up(question, completed(scene.turn.shop.faq, settings_as_faq(scene.config)))


def has_terms_for(scene: Scene, request: Request) -> bool:
    return _answers(scene, request.text).complete


def is_in_terms(scene: Scene, request: Request) -> bool:
    """Whether the request is one of the FAQ's own questions, near enough word for word."""
    return any(is_paraphrase(request.text, entry) for entry in scene.turn.shop.faq)
