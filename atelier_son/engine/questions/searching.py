"""Turning a request into a query: its telling words, those of its background, and the last search."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from atelier_son.engine.language.classifier import is_common, is_known
from atelier_son.engine.language.intents import QUESTIONS
from atelier_son.engine.language.lexicon import is_wording, may_describe
from atelier_son.engine.language.mentions import Link
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import LONGEST_TEXT, skus_of
from atelier_son.engine.questions.details import references
from atelier_son.engine.scene import Scene
from atelier_son.store.search import Budget, Results
from atelier_son.store.search.ages import read_age
from atelier_son.store.search.french import WITHOUT, is_empty, is_number, tokens
from atelier_son.store.search.index import KIND, NAME, TEXT
from atelier_son.store.search.matching import SHOWN
from atelier_son.store.search.prices import read_budget
from atelier_son.store.search.terms import Term, reworded

_RULING_OUT = re.compile(r"(?:[,.;!]|\bmais|\bsurtout)\s*pas\b", re.I)
_BEFORE_THING = ("un", "une", "des", "vos", "quel", "quelle", "quels", "quelles", "cherche", "comme")
_BEFORE_SIZE = ("en", "taille", "pointure")


def search(scene: Scene, request: Request) -> None:
    budget, words = read_budget(request.clause.words)
    budget = budget.completed_by(read_budget(request.background)[0])
    own = _own_terms(scene, request, words)
    hints = _hints(scene, request, own)
    if all(term.is_vague for term in own):  # "Je cherche un cadeau, une enceinte par exemple".
        own = [term for term in hints if term.field == KIND][:1] or own
    kinds = [term for term in own if term.field == KIND and (not term.context or term in hints)]
    if not own and not budget and request.says("other") and _show_others(scene):
        return
    if not kinds and _refines(scene, request, own, budget):
        own = [*scene.finder.vocabulary.terms(scene.memory.kind.split()), *own]
    if not own and not hints and not (budget and _is_shopping(request, budget)):
        own = _unknown_terms(scene, request, words)
    if len(kinds) > 1 and any(mention.link is Link.OR and mention.name for mention in request.mentions):
        for kind in kinds:
            _show(scene, request, [kind], [], budget)
        return
    said = {term.text for term in own}
    purposes = [replace(term, context=not term.unwanted) for term in hints if term.text not in said]
    narrows = not kinds or not _asks_for_all(request)
    _show(scene, request, [*own, *_age(scene, request)], purposes if narrows else [], budget)


def _is_shopping(request: Request, budget: Budget) -> bool:
    """ "Un bon restaurant pas cher ?" does not ask for the shop's cheapest products."""
    return not budget.order or not request.says("other_words") or request.says("browse", "want", "whole_shop", "advice")


def _asks_for_all(request: Request) -> bool:
    """ "Quels sont vos casques ?" does, whatever story comes with it. "Quel casque ?" asks for advice."""
    return request.says("listing") and not request.says("advice") and len(request.clause.words) > 2


def _hints(scene: Scene, request: Request, own: Sequence[Term]) -> list[Term]:
    """What the rest of the message says of the need, even if it was told as a complaint."""
    story: Sequence[str] = request.background
    if not own and not story and request.says("advice"):
        story = tokens(scene.turn.message)
    words = reworded(read_budget(story)[1])
    if not _RULING_OUT.search(scene.turn.message):  # In "le mien n'est pas étanche", "pas" tells what is lacking.
        words = [word for word in words if word != "pas"]
    if request.says("remedy"):  # So does "sans" in "un ampli sans Bluetooth, une solution ?".
        words = [word.removeprefix(WITHOUT) for word in words]
    found = scene.finder.vocabulary.terms(words)
    told = (term for term in found if term.field and not term.guessed and not term.is_measure)
    return [term for term in told if _is_telling(term, set()) and (bool(own) or not term.is_colour)]


def _own_terms(scene: Scene, request: Request, words: Sequence[str]) -> list[Term]:
    """What the request itself asks for. A number counts only in a name or an option."""
    named = {word for mention in request.mentions for word in (*mention.name, *mention.options)}
    asked = {word for mention in request.targets for word in mention.qualifiers}
    named |= _traits(scene, request, words)
    found = [term for term in scene.finder.vocabulary.terms(words) if term.text in named or not is_number(term.text)]
    own = [term for term in found if _is_telling(term, asked | named)]
    if found and found[0] not in own and not request.mentions[0].name and _is_unknown_thing(found[0], words):
        return [found[0], *own]
    is_only_purpose = own and own[0].field == KIND and (len(own) == 1 or (own[0].context and request.budget))
    if is_only_purpose and request.says("for_a") and not request.says("something"):
        return [replace(own[0], context=False), *own[1:]]  # "70 € pour une enceinte".
    return own


def _is_unknown_thing(term: Term, words: Sequence[str]) -> bool:
    """Who asks for "une liseuse étanche" must be told that there is none, before being shown what else is."""
    place = words.index(term.text) if term.text in words else None
    is_noun = place == 0 or (place is not None and words[place - 1] in _BEFORE_THING)
    return is_noun and not (term.field or term.context or is_wording(term.text) or is_common(term.text))


def _traits(scene: Scene, request: Request, words: Sequence[str]) -> set[str]:
    """What follows the thing asked for and describes one, whatever else it may mean: "casque fermé", "vis 4x40"."""
    name, term = request.mentions[0].name, scene.finder.vocabulary.term
    if not name or name[-1] not in words:
        return set()
    following = words[words.index(name[-1]) + 1 :]
    likely = {*following[:1], *filter(is_number, following)}
    sizes = {word for before, word in pairwise(following) if before in _BEFORE_SIZE and is_number(word)}
    return sizes | {
        word for word in likely if not is_empty(word) and scene.finder.describes([term((name[0],)), term((word,))])
    }


def _show_others(scene: Scene) -> bool:
    """ "Et les autres ?" goes on with the last list, if it left any out."""
    shown = scene.offers(scene.memory.shown)
    if len(shown) < SHOWN or not (rest := scene.finder.search(scene.memory.kind, seen=shown).offers):
        return False
    scene.memory.look_at(rest)
    scene.look_up("chercher_produits", requete=references(rest))
    return True


def _unknown_terms(scene: Scene, request: Request, words: Sequence[str]) -> list[Term]:
    """Who asks for "quelque chose à tartiner" is better told that nothing fits than shown the whole shop."""
    found = scene.finder.vocabulary.terms(words)
    if request.says("other_words"):
        return found
    return [term for term in found if term.field == KIND or not (is_wording(term.text) or is_common(term.text))]


def _age(scene: Scene, request: Request) -> list[Term]:
    """The age that the message gives, in a shop whose products state one."""
    age = read_age([*request.clause.words, *request.background])
    return [Term(f"{age.number} {age.unit}", ((age.number,),))] if age and scene.finder.states_ages else []


def _is_telling(term: Term, asked: set[str]) -> bool:
    """Whether a term is worth searching for: the rest of a sentence would only be reported as not found."""
    if term.text.split()[0] in asked or (term.is_audience and term.context):
        return True
    if term.hints:
        return may_describe(term.text) or term.is_need
    describes = may_describe(term.text) or (term.field == TEXT and not is_common(term.text))
    is_other_word = term.mended and (is_known(term.text) or term.field != TEXT)  # A mended name would be in `asked`.
    return bool(term.field) and describes and not is_other_word


def _refines(scene: Scene, request: Request, own: Sequence[Term], budget: Budget) -> bool:
    """Whether the request narrows the last search, as "et moins cher ?" does."""
    if not scene.memory.kind or (own and request.mentions[0].qualifiers and not own[0].field):
        return False
    if not own:
        return (bool(budget) or request.says("other", "advice")) and not request.says("whole_shop")
    if all(term.context and term.field == NAME for term in own):
        return False  # "Et pour ce casque ?" asks for what goes with it.
    within = scene.finder.search(f"{scene.memory.kind} {_query(own)}")
    return scene.memory.intent in QUESTIONS and bool(within.offers) and not within.missing


def _show(scene: Scene, request: Request, own: Sequence[Term], hints: Sequence[Term], budget: Budget) -> None:
    query, results = _best_query(scene, own, hints, budget)
    if not query and not budget and scene.has_called("chercher_produits"):
        return  # The "vous avez quoi ?" that ends a question asks for nothing more.
    offers = results.offers
    if offers and budget.order and request.says("the_most"):
        offers = offers[:1]
        query, budget = references(offers), Budget()
    scene.memory.look_at(offers)
    if not offers:
        scene.memory.focus = skus_of([results.nearest] if results.nearest else [])
        scene.memory.unsold_in = scene.now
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
    if not hints or (has_kind and not plain.offers):
        return _without_asides(own, plain)
    helped = scene.finder.search(_query([*own, *hints]), budget)
    lost = {term.text for term in own if term.text in helped.missing and term.text not in plain.missing}
    if not helped.offers or (lost and has_kind):
        return _query(own), plain
    kept = [*own, *(term for term in hints if term.text not in helped.missing)]
    missing = tuple(term.text for term in own if term.text in helped.missing)
    return _without_asides(kept, replace(helped, missing=missing))


def _without_asides(terms: Sequence[Term], results: Results) -> tuple[str, Results]:
    """When two words of a need have found it, the rest of the story is not reported as missing."""
    met = [term for term in terms if term.text not in results.missing]
    is_story = all(term.context or term.is_verb for term in terms if term not in met)
    if is_story and sum(term.context for term in met) > 1:
        return _query(met), replace(results, missing=())
    return _query(terms), results


def _query(found: Sequence[Term]) -> str:
    words = (("pour " if term.context else "pas " if term.unwanted else "") + term.text for term in found)
    return " ".join(words).replace("_", " ")[:LONGEST_TEXT]
