"""Fragments inside one message: each completes a request, announces one, or borrows its verb."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile
from operator import add

from atelier_son.engine.language.clauses import Clause
from atelier_son.engine.language.intents import (
    ADDITIONS,
    CHANGES,
    FOR_ADVISER,
    IDLE,
    NO_CHANGE,
    QUESTIONS,
    REMOVALS,
    UNPLACED,
    Intent,
)
from atelier_son.engine.language.mentions import Link
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.tokens import Role

_ABOUT_PRODUCTS = QUESTIONS | CHANGES | NO_CHANGE
_STORIES = ("already_has", "was_about_to", "owning", "having", "hearsay", "bought", "taken")


def with_fragments_placed(requests: Sequence[Request]) -> list[Request]:
    """Joins each fragment to the request that it completes, or gives it the verb of the one before."""
    placed: list[Request] = []
    waiting: list[Request] = []
    for index, request in enumerate(requests):
        before = next((other for other in reversed(placed) if other.intent not in IDLE), None)
        after = next((other for other in requests[index + 1 :] if other.intent is not Intent.FRAGMENT), None)
        if request.intent is not Intent.FRAGMENT:
            topic = [fragment.clause for fragment in waiting]
            placed.append(joined_as([*topic, request.clause], request) if topic else request)
            waiting = []
        elif index == len(requests) - 2 and _turns_down(requests[-1]):
            placed.append(replace(request, intent=Intent.KEEP))  # "La casquette, non."
        elif placed and _goes_on_with_story(request, placed[-1], requests[index + 1 :]):
            placed[-1] = joined_as([placed[-1].clause, request.clause], placed[-1])
        elif before and _names_the_rank(request, before):
            unranked = replace(before.clause, tokens=tuple(t for t in before.clause.tokens if t.role is not Role.RANK))
            placed[placed.index(before)] = joined_as([unranked, request.clause], before)
        elif before and not waiting and _completes(request, before):
            placed[placed.index(before)] = joined_as([before.clause, request.clause], before)
        elif after and _is_topic(request, after, before):
            waiting.append(request)
        elif before and _inherits(request, before):
            heir = replace(before, intent=_inherited(before, request), clause=request.clause, odds={})
            placed.append(replace(heir, is_polite=before.decides, condition=request.condition or before.condition))
        elif after and after.clause.link == "et" and after.intent in (Intent.TRACK, Intent.FAQ):
            placed.append(replace(request, asks=False))  # "Un savon, et où est mon colis ?" asks about the parcel only.
        else:
            placed.append(request)
    return placed


def joined_as(clauses: Sequence[Clause], request: Request) -> Request:
    return replace(request, clause=reduce(add, clauses))


def _turns_down(last: Request) -> bool:
    return last.intent is Intent.DENY and last.clause.link == "," and "tantpis" not in last.clause.words


def _goes_on_with_story(fragment: Request, last: Request, rest: Sequence[Request]) -> bool:
    """ "Je possède deux Galet, une housse et un Nova" orders nothing, and nor does "j'ai reçu…"."""
    tells = last.intent in UNPLACED | FOR_ADVISER and last.says(*_STORIES) and last.says("{produit}")
    listed = [fragment, *takewhile(lambda other: other.intent is Intent.FRAGMENT, rest)]
    end = next((other for other in listed if other.clause.link != ","), None)
    if not tells or end is None or end.clause.link != "et":
        return False
    return not end.says("settling") or (end.clause.words[-1] == "merci" and last.says("bought"))


def _names_the_rank(fragment: Request, before: Request) -> bool:
    """ "Je prends le dernier, l'adaptateur" is one product, and its name is surer than its place."""
    last, new = before.mentions[-1], fragment.mentions[0]
    is_apposed = fragment.clause.link == "," and new.definite and bool(new.name) and not fragment.corrects
    return (
        is_apposed and before.intent in CHANGES and bool(last.rank) and not last.name and not fragment.says("not_that")
    )


def _completes(fragment: Request, before: Request) -> bool:
    """As "taille M" does in "un pull, taille M", or "le bleu" in "je le prends, le bleu"."""
    if fragment.clause.has(Role.ORDER):
        return before.intent is Intent.TRACK or before.intent in FOR_ADVISER
    if before.is_pause or (fragment.clause.link == "sinon" and before.intent in ADDITIONS | {Intent.FRAGMENT}):
        return False
    if before.intent in {Intent.TRACK, Intent.FAQ, Intent.COMPARE, Intent.HESITATE, Intent.CLEAR} | FOR_ADVISER:
        return bool(fragment.clause.link) and (fragment.mentions[0].quantity is None or before.intent is Intent.TRACK)
    if before.intent is Intent.SEARCH and _names_the_kind(fragment, before):
        return True
    if before.intent not in _ABOUT_PRODUCTS | {Intent.FRAGMENT} or fragment.corrects or fragment.says("not_that"):
        return False
    if _explains_count(fragment, before):
        return True
    if fragment.clause.words[-1] == "chaque" and before.clause.link == "et" and before.mentions[-1].name:
        return False  # "Un pull et un bonnet, deux de chaque" counts both.
    if fragment.mentions[0].is_named:
        return _gives_name(fragment, before)
    if fragment.mentions[0].options:
        return _gives_options(fragment, before)
    return not (fragment.clause.link == "et" or fragment.says("more", "the_other") or _is_one_more(fragment, before))


def _explains_count(fragment: Request, before: Request) -> bool:
    """ "Une housse par casque, donc deux", or "deux câbles, un pour ici et un pour la campagne"."""
    first, new = before.mentions[0], fragment.mentions[0]
    concludes = fragment.clause.link == "donc" or fragment.clause.words[0] in ("donc", "soit")
    shares_out = (first.quantity or 0) > 1 and before.says("share") and fragment.says("share") and not new.is_named
    return shares_out or (concludes and new.recounts(first))


def _gives_name(fragment: Request, before: Request) -> bool:
    last, new = before.mentions[-1], fragment.mentions[0]
    is_order = before.intent in QUESTIONS and new.quantity and not before.asks
    if is_order or fragment.clause.words[0] in ("avec", "plus"):
        return False
    is_bare = not new.options and new.quantity is None
    return not last.is_named and (is_bare or not last.options) and fragment.clause.link == ","


def _gives_options(fragment: Request, before: Request) -> bool:
    """It does not in "des moufles roses, et des vertes"."""
    last, new = before.mentions[-1], fragment.mentions[0]
    last = before.targets[-1] if last.link is Link.FOR else last
    is_another = new.quantity or new.definite or fragment.clause.words[0] == "des" or before.says("not_that")
    return not (last.quantity and new.quantity) and not (last.options and is_another)


def _names_the_kind(fragment: Request, search: Request) -> bool:
    """As in "un cadeau à 60 €, plutôt un casque"."""
    new = fragment.mentions[0]
    is_kind = bool(new.name) and new.quantity in (None, 1) and not new.definite and not fragment.says("not_that")
    return is_kind and fragment.clause.link == "," and not search.says("{produit}")


def _is_one_more(fragment: Request, before: Request) -> bool:
    """As in "un pour moi, un pour ma sœur"."""
    new = fragment.mentions[0]
    return (
        before.mentions[0].quantity == 1
        and bool(new.quantity)
        and not new.is_named
        and not new.options
        and "pour" in fragment.clause.words
    )


def _is_topic(fragment: Request, after: Request, before: Request | None) -> bool:
    """As "la housse" is in "la housse, enlevez-la"."""
    if after.intent is Intent.TRACK:
        return fragment.clause.has(Role.ORDER)
    mention = fragment.mentions[0]
    if after.mentions[0].quantity and mention.quantity:
        return False
    if not after.clause.link or after.clause.link in ("et", "puis") or after.mentions[0].is_named:
        return False
    if after.intent in FOR_ADVISER | {Intent.FAQ}:
        return mention.quantity is None
    takes_count = not before and (after.asks or after.intent in CHANGES | {Intent.SEARCH, Intent.STOCK})
    is_subject = after.intent in _ABOUT_PRODUCTS and not fragment.says("not_that")
    return is_subject and (mention.quantity is None or takes_count)


def _inherits(fragment: Request, before: Request) -> bool:
    """ "Et trois housses" goes on with a question only inside its sentence."""
    counts = fragment.mentions[0].quantity is not None and not fragment.asks
    stands_apart = not fragment.clause.link or not (before.intent is Intent.SEARCH or _is_also_asked(fragment, before))
    is_order = before.intent in QUESTIONS and counts and stands_apart
    only_hesitates = before.intent is Intent.HESITATE and not before.says("{produit}", "{option}")
    opens_question = fragment.asks and not fragment.clause.link and before.intent in CHANGES and not before.asks
    return before.intent in _ABOUT_PRODUCTS and not (only_hesitates or fragment.corrects or is_order or opens_question)


def _is_also_asked(fragment: Request, question: Request) -> bool:
    """As the cables are in "combien coûtent un casque et deux câbles", even with no question mark."""
    is_alike = question.mentions[-1].quantity is not None and not question.mentions[-1].definite
    is_joined = fragment.clause.link in ("avec", "plus") or fragment.clause.words[0] in ("de", "d'")
    return is_alike or is_joined or (fragment.clause.link == "et" and not fragment.says("settling", "more"))


def _is_no_removal(fragment: Request, before: Request) -> bool:
    """ "Sans la housse, et deux câbles" takes no cable out."""
    is_counted = fragment.mentions[0].quantity is not None
    return fragment.says("again", "total", "instead", "double", "half") or (is_counted and not before.says("remove"))


def _inherited(before: Request, fragment: Request) -> Intent:
    if fragment.says("no_more", "fewer") or (before.intent in REMOVALS and _is_no_removal(fragment, before)):
        return Intent.FRAGMENT
    if fragment.says("not_that"):
        return Intent.KEEP
    if before.intent is Intent.SEARCH and before.says("want") and before.mentions[-1].definite and not before.asks:
        return Intent.FRAGMENT  # "Il me faut la chemise et un nœud papillon" has done with searching.
    if before.intent is Intent.KEEP and fragment.says("total") and before.says("remove", "add", "put"):
        return Intent.REMOVE if before.says("remove") else Intent.ADD  # "N'enlevez pas l'un, juste l'autre."
    if before.intent in ADDITIONS and _is_one_more(fragment, before):
        return Intent.ADD_MORE
    is_new_line = fragment.mentions[0].quantity is not None and "a" not in fragment.clause.words[1:]
    if before.intent in (Intent.SET_QUANTITY, Intent.REPLACE) and is_new_line:
        return Intent.ADD
    return Intent.FRAGMENT if before.intent is Intent.KEEP and fragment.clause.link != "et" else before.intent
