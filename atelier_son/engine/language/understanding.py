"""Understanding a message: its clauses are classified one by one, then read together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import add

from atelier_son.engine.language.classifier import classify, is_known
from atelier_son.engine.language.clauses import Clause
from atelier_son.engine.language.corrections import with_corrections
from atelier_son.engine.language.ellipsis import joined_as, with_fragments_placed
from atelier_son.engine.language.intents import CHANGES, FOR_ADVISER, IDLE, REMOVALS, Intent, kin
from atelier_son.engine.language.lexicon import evidence, is_wording
from atelier_son.engine.language.requests import Request
from atelier_son.engine.language.spelling import mend
from atelier_son.engine.language.splitting import sentences
from atelier_son.engine.language.tagging import tag
from atelier_son.engine.language.tokens import Role, proper_names, read
from atelier_son.store.search import Finder

_LIKELY = 0.45
"""Below this probability, a clause is not understood."""
_LIKELY_TICKET = _LIKELY_WHOLE = 0.6
PLAIN_CAUSES = ("person", "contact", "refund", "return", "cancel", "defect", "dispute", "anger")
"""The cues that leave little doubt that an adviser is needed."""
_UNSUPPORTED, _CONTRADICTED = 0.12, 0.01
_MOST_TOKENS = 400
_BACKGROUND = (Intent.REMARK, Intent.UNKNOWN, Intent.OFF_TOPIC, Intent.HESITATE)


def understand(message: str, finder: Finder) -> list[Request]:
    tokens = read(message, finder.vocabulary)[:_MOST_TOKENS]
    tokens = tag(list(mend(tokens, finder.vocabulary.knows)), finder, proper_names(message))
    requests = [request for clauses in sentences(tokens) for request in _sentence(clauses)]
    requests = with_fragments_placed(with_corrections(requests))
    if len(requests) > 1:
        requests = _with_one_search(_with_second_opinion(requests))
    if any(request.intent in REMOVALS and request.says("everything", "clear") for request in requests):
        requests.sort(key=lambda request: request.intent is not Intent.KEEP)  # What is kept must be known first.
    background = tuple(word for request in requests if request.intent in _BACKGROUND for word in request.clause.words)
    in_list = sum(request.intent in CHANGES | {Intent.FRAGMENT} for request in requests) > 1
    return [replace(request, background=background, in_list=in_list) for request in requests]


def classified(clause: Clause) -> Request:
    if clause.is_fragment:
        return Request(Intent.FRAGMENT, 1, clause)
    words = [token.text for token in clause.tokens if token.role is Role.WORD]
    if 2 * sum(not is_known(word) and not is_wording(word) for word in words) > len(clause.tokens) + 0.5:
        return Request(Intent.UNKNOWN, 0, clause)
    odds = _weighed(classify(clause.shapes), clause)
    groups: defaultdict[frozenset[Intent], float] = defaultdict(float)
    for intent, odd in odds.items():
        groups[kin(intent)] += odd
    likeliest = max(groups, key=groups.__getitem__)
    best, confidence = max(sorted(likeliest), key=odds.__getitem__), groups[likeliest]
    goes_on = best is Intent.SEARCH and clause.link == "et" and not clause.question
    if (goes_on or best in (Intent.REMARK, Intent.OFF_TOPIC)) and clause.opens_with_count:
        return Request(Intent.FRAGMENT, confidence, clause)
    needed = _LIKELY_TICKET if best in FOR_ADVISER and clause.cues.isdisjoint(PLAIN_CAUSES) else _LIKELY
    return Request(best if confidence >= needed else Intent.UNKNOWN, confidence, clause, odds)


def _weighed(odds: dict[Intent, float], clause: Clause) -> dict[Intent, float]:
    """The model's odds, lowered for each intent that nothing in the clause bears out."""
    for intent, (wanted, barred) in evidence().items():
        if not barred.isdisjoint(clause.cues):
            odds[Intent(intent)] *= _CONTRADICTED
        elif wanted and wanted.isdisjoint(clause.cues):
            odds[Intent(intent)] *= _UNSUPPORTED
    total = sum(odds.values())
    return {intent: odd / total for intent, odd in odds.items()}


def _sentence(clauses: Sequence[Clause]) -> list[Request]:
    """A clause that starts with "si" is no request: it is read with the one that depends on it."""
    asks = any(clause.question for clause in clauses)
    clauses = _with_headings_joined(clauses)
    conditions = [clause for clause in clauses if _opens_with_condition(clause)] if len(clauses) > 1 else []
    requests: list[Request] = []
    for index, clause in enumerate(clauses):
        if clause in conditions and len(conditions) < len(clauses):
            continue
        request = replace(classified(clause), condition=clause if "condition" in clause.cues else None)
        before, after = clauses[max(index - 1, 0) : index], clauses[index + 1 :]
        if before and before[0] in conditions:
            request = _under(request, before[0], before[0] + clause)
        elif len(after) == 1 and after[0] in conditions and after[0].link != "et":
            request = _under(request, after[0], clause + after[0])
        elif (
            after
            and after[0].link == "mais"
            and ("wishful" in clause.cues or not after[0].cues.isdisjoint({"hesitation", "too_dear"}))
        ):
            request = replace(request, condition=after[0]) if request.intent is Intent.ADD else request
        requests.append(replace(request, asks=asks or not clause.cues.isdisjoint({"asking", "inquiring"})))
    return _with_conditions_shared(requests)


def _with_conditions_shared(requests: Sequence[Request]) -> list[Request]:
    """ "Si…, ajoutez un pull et mettez un bonnet" and "ajoutez un pull et un bonnet si…" make both depend on it."""
    shared = list(requests)
    for place in range(1, len(shared)):
        before, request = shared[place - 1 : place + 1]
        if before.is_conditional and request.intent in CHANGES and request.clause.link == "et":
            shared[place] = replace(request, condition=request.condition or before.condition)
    last = shared[-1]
    if last.is_conditional and last.condition and last.clause.link == "et" and "subject" not in last.condition.cues:
        for place in reversed(range(1, len(shared))):
            if shared[place].intent is not Intent.FRAGMENT:
                break
            before = shared[place - 1]
            if before.intent in CHANGES | {Intent.FRAGMENT}:
                shared[place - 1] = replace(before, condition=before.condition or last.condition)
    return shared


def _under(request: Request, condition: Clause, both: Clause) -> Request:
    is_action = request.intent in CHANGES | {Intent.CHECKOUT, Intent.FRAGMENT}
    return replace(request if is_action else classified(both), condition=condition)


def _with_headings_joined(clauses: Sequence[Clause]) -> list[Clause]:
    """An exception goes with the clause before it, and a subject that is no product with the clause that it is for."""
    joined: list[Clause] = []
    for clause in clauses:
        is_exception = any(cue.name == "except" and cue.start == 0 for cue in clause.found)
        is_loose = clause.link == "," and not clause.is_fragment
        is_afterthought = is_loose and clause.question and clause.is_heading
        follows_heading = is_loose and joined and joined[-1].is_heading and not joined[-1].is_fragment
        if joined and (is_exception or is_afterthought or follows_heading):
            joined[-1] += clause
        else:
            joined.append(clause)
    return joined


def _opens_with_condition(clause: Clause) -> bool:
    return "condition" in Clause(clause.tokens[:3]).cues and "choosing" not in Clause(clause.tokens[2:]).cues


def _with_second_opinion(requests: list[Request]) -> list[Request]:
    """A question or a need may be told in clauses of which none, alone, asks for anything."""
    if any(request.intent not in IDLE for request in requests):
        return requests
    whole = classified(reduce(add, (request.clause for request in requests)))
    return [whole] if whole.intent not in IDLE | CHANGES and whole.confidence > _LIKELY_WHOLE else requests


def _with_one_search(requests: Sequence[Request]) -> list[Request]:
    """ "Je cherche un cadeau, vous avez des bougies ?" is one search, not two."""
    merged: list[Request] = []
    for request in requests:
        earlier = next((other for other in merged if other.intent is Intent.SEARCH), None)
        if earlier and request.intent is Intent.SEARCH and not (_names_kind(earlier) and _names_kind(request)):
            main, other = (request, earlier) if _names_kind(request) else (earlier, request)
            merged[merged.index(earlier)] = joined_as([main.clause, other.clause], main)
        else:
            merged.append(request)
    return merged


def _names_kind(request: Request) -> bool:
    return bool(request.mentions[0].name)
