"""The one place where a reply is put together: code's account of the turn, then the model's checked prose."""

import logging
from collections.abc import Sequence

from atelier_son.engine import dialogue
from atelier_son.guards import history
from atelier_son.replies import consent, notices
from atelier_son.replies.report import Kind, Report
from atelier_son.shop.consent import Answer
from atelier_son.tools.support import offer_withdrawal
from atelier_son.turn import Turn

logger = logging.getLogger(__name__)


def conclude(turn: Turn, prose: str = "") -> str:
    """Writes the reply, and notes in the state what the next turns need to know of this one."""
    turn.reports += [step for step in turn.agenda if isinstance(step, Report)]
    turn.shown = [*_shown(turn, prose), *offer_withdrawal(turn)]
    opening = [notices.introduction(turn.shop.config.name if turn.sells else None)] if turn.state.tours == 1 else []
    turn.reply = _joined([*opening, *(report.text for report in turn.shown), prose])
    # An added tool's data has no text for the model, but later turns must know what the customer read of it.
    history.note(turn, _joined([*(report.text_for_model or report.text for report in turn.shown), prose]))
    try:
        dialogue.remember(turn, turn.plan if turn.follows_plan else None)
    except Exception:  # A stored order must be announced even so.
        logger.exception("The engine lost track of conversation %s", turn.conversation_id)
    return turn.reply


def _shown(turn: Turn, prose: str) -> list[Report]:
    reports = [report for report in turn.reports if report.kind not in (Kind.MISTAKE, Kind.PROPOSAL)]
    if not turn.follows_plan:
        reports = [r for index, r in enumerate(reports) if not _is_superseded(r, reports[index + 1 :], prose)]
    if turn.proposed:
        # Only the proposal that stands is shown, and it comes last: consent answers what was just read.
        standing = [r for r in turn.reports if r.kind is Kind.PROPOSAL and r.text == turn.proposed.summary]
        return [r for r in reports if r.code != consent.MISSING and r.kind is not Kind.DATA] + standing[-1:]
    if turn.answer is Answer.DOUBTFUL and not any(report.code == consent.MISSING for report in reports):
        reports.append(consent.missing(turn.shop.config, recap_waits=turn.pending is not None, sells=turn.sells))
    if turn.reports and turn.reports[-1].kind is Kind.MISTAKE and not turn.follows_plan and "?" not in prose:
        reports.append(notices.not_done())  # The model gave up on a wrong call: whatever it says, nothing came of it.
    return reports or ([] if prose else [notices.no_answer()])


def _is_superseded(report: Report, later: Sequence[Report], prose: str) -> bool:
    """A model looks things up on its way to an answer. The customer need not read what it went past."""
    if report.kind is Kind.DATA:
        return bool(prose)
    if report.code == "aucun_resultat":
        return any(other.products for other in later)
    changed = {product.sku for other in later if other.kind is Kind.ACTION for product in other.products}
    return report.kind is Kind.ANSWER and any(product.sku in changed for product in report.products)


def _joined(paragraphs: Sequence[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))
