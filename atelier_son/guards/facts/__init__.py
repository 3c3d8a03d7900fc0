"""No word of a model reaches the customer unchecked.

Code writes the account of every lookup and every action, so prose has nothing to announce, and dropping it loses no
fact. What it may still do is advise, compare and ask, with figures that the shop's data backs.

`reading` cuts the prose into clauses, and `names` finds the products that each is about. Three checks then weigh it
against the turn's `evidence`: `claims`, `figures` (with `amounts`) and `hints`. The French that they know is in
`words.toml`, which `wording` reads: `says("sold_out", text)` looks in `text` for a phrase of the list of that name.
"""

import asyncio
import logging
import re

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmResponse
from google.genai import types

from atelier_son.guards.facts.claims import makes_claim
from atelier_son.guards.facts.evidence import Evidence, asks_for_action, sources_of
from atelier_son.guards.facts.figures import has_unbacked_figure
from atelier_son.guards.facts.hints import hints_at_deed
from atelier_son.guards.facts.reading import Sentence, read
from atelier_son.guards.facts.wording import numbers_in, plain, says
from atelier_son.guards.failures import engine_takes_over
from atelier_son.guards.flow import judge, proceed
from atelier_son.replies import notices
from atelier_son.replies.report import Kind
from atelier_son.tools.support import escalader_vers_humain
from atelier_son.turn import Turn

logger = logging.getLogger(__name__)

_LONGEST_PROSE = 1500
_FIGURE_OR_LINK = re.compile(r"\d+|\w+[.@]\w\S+")


async def check_facts(callback_context: CallbackContext, llm_response: LlmResponse) -> LlmResponse | None:
    turn = Turn.current()
    if llm_response.partial:
        return LlmResponse(partial=True)  # A fragment cannot be checked. The whole answer follows.
    parts = (llm_response.content and llm_response.content.parts) or []
    if calls := [part if turn.decided else _quoting_customer(part, turn) for part in parts if part.function_call]:
        # Text beside a call would go out before the tool has run.
        return llm_response.model_copy(update={"content": types.Content(role="model", parts=calls)})
    if turn.decided:
        return None if turn.reply else proceed(callback_context)
    prose = "" if llm_response.error_code else "".join(part.text for part in parts if part.text and not part.thought)
    if not prose.strip():
        logger.info("The model's answer was empty in conversation %s", turn.conversation_id)
        return await judge(engine_takes_over, callback_context)
    if (checked := await asyncio.to_thread(backed_part, prose, turn)) is not None:
        return proceed(callback_context, checked)
    logger.info("The model's answer was dropped in conversation %s", turn.conversation_id)
    return proceed(callback_context) if _is_answered(turn) else await judge(engine_takes_over, callback_context)


def backed_part(prose: str, turn: Turn) -> str | None:
    """The prose, less what repeats code's account. `None` if any of the rest is not backed: one lie spoils it all."""
    if len(prose) > _LONGEST_PROSE:
        return None
    try:
        evidence = Evidence(turn, prose)
        sentences = list(read(prose, evidence))
        failed = [one for one in sentences if makes_claim(one, evidence) or has_unbacked_figure(one, evidence)]
        if not failed:
            return None if hints_at_deed(sentences, evidence) else prose.strip()
        rest = re.sub("|".join(re.escape(sentence.original) for sentence in failed), "", prose)
        only_repeats = rest != prose and all(_repeats_account(sentence, evidence) for sentence in failed)
        return backed_part(rest, turn) if only_repeats else None  # Read afresh: a pronoun may now point elsewhere.
    except Exception:
        logger.exception("The fact check failed in conversation %s", turn.conversation_id)
        return None


def _repeats_account(sentence: Sentence, evidence: Evidence) -> bool:
    """It is on the account's subject and has no figure of its own. True or not, the account says it better."""
    text, account = evidence.plain(sentence.original), " ".join(evidence.accounts)
    same_subject = says("customers_case", text) or says("done", text) or sources_of(text, [account], share=0.3)
    return bool(account and same_subject) and numbers_in(text) <= numbers_in(account)


def _is_answered(turn: Turn) -> bool:
    """Whether code's account of the model's calls is a whole answer. A search is none to "ajoutez-le"."""
    kinds = {report.kind for report in turn.reports} - {Kind.MISTAKE}
    if not turn.sells or kinds - {Kind.ANSWER}:
        return True
    return bool(kinds) and not (asks_for_action(turn) and turn.plan is not None and turn.plan.sure)


def _quoting_customer(part: types.Part, turn: Turn) -> types.Part:
    """An adviser reads a ticket's reason as the truth, so it holds the customer's words and says which are not."""
    call = part.function_call
    summary = call.args.get("motif") if call and call.args and call.name == escalader_vers_humain.name else None
    if call is None or not isinstance(summary, str):
        return part
    claimed, given = (set(_FIGURE_OR_LINK.findall(plain(text))) for text in (summary, turn.message))
    invents = says("done", summary) or not claimed <= given
    reason = notices.ticket_reason(turn.message, "" if invents else summary)
    return part.model_copy(update={"function_call": call.model_copy(update={"args": {"motif": reason}})})
