"""Requests that take back what was just asked."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from atelier_son.engine.language.clauses import Clause
from atelier_son.engine.language.intents import ADDITIONS, IDLE, QUESTIONS, REMOVALS, Intent
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import read


def with_corrections(requests: Sequence[Request]) -> list[Request]:
    """Marks what comes with "non", "pardon" or "attendez", and makes one request of a swap told in two clauses."""
    marked = _marked(requests)
    for index, (first, second) in enumerate(pairwise(marked)):
        if clause := _swap(first, second):
            confidence = max(first.confidence, second.confidence)
            marked[index : index + 2] = [replace(first, intent=Intent.REPLACE, clause=clause, confidence=confidence)]
            break
        if _removes_another(first, second):
            marked[index : index + 2] = [replace(first, clause=second.clause)]
            break
    return marked


def _marked(requests: Sequence[Request]) -> list[Request]:
    marked, is_announced = list[Request](), False
    compares = any(request.says("instead_of") for request in requests)
    adds = any(request.says("more") for request in requests)
    for request in requests:
        corrects = is_announced or request.says("correction")
        but = request.clause.link == "mais" and bool(marked) and marked[-1].says("consent", "yes", "checkout")
        marked.append(replace(request, corrects=corrects or but or compares))
        asks_nothing = request.intent in IDLE or request.says("not_that")
        is_announced = (corrects and asks_nothing) or (request.is_pause and not adds)
    return marked


def _swap(first: Request, second: Request) -> Clause | None:
    """ "Je voulais des pulls, pas des gilets", or "le filaire me suffira, changez", as one clause."""
    is_denial = second.intent in (Intent.KEEP, Intent.FRAGMENT) and second.clause.words[:1] == ["pas"]
    both_named = first.mentions[0].name and second.mentions[0].name
    if first.intent in ADDITIONS and first.says("meant") and is_denial and both_named:
        return Clause((*first.clause.tokens, *read("au lieu de"), *second.clause.tokens[1:]))
    if _names_new_one(first) and _only_says_to_swap(second):
        return Clause((*first.clause.tokens, *read("à la place")))
    return None


def _removes_another(first: Request, second: Request) -> bool:
    """ "Enlevez le casque, non pardon la housse" takes out the case alone."""
    new = second.mentions[0]
    is_slip = not {"pardon", "oups"}.isdisjoint(second.clause.words) and not second.says("not_that", "more")
    names_line = second.intent is Intent.FRAGMENT and bool(new.name) and new.definite
    return first.intent in REMOVALS and bool(first.mentions[0].name) and is_slip and names_line


def _names_new_one(request: Request) -> bool:
    is_wish = request.intent in ADDITIONS or (request.intent in QUESTIONS and request.says("want", "stating_option"))
    return is_wish and not request.asks and request.says("{produit}", "{option}", "{nombre}")


def _only_says_to_swap(request: Request) -> bool:
    says_what = request.says("{produit}", "{option}", "{rang}", "by")
    return request.intent in ADDITIONS and request.says("replace") and not says_what
