"""How many requests a shop may send to a remote model in a day, all workers together."""

import logging
from datetime import timedelta

from atelier_son.turn import Turn

logger = logging.getLogger(__name__)


def spend_call(turn: Turn) -> bool:
    """Counts one request, and tells whether it may be sent."""
    attempts, limit = turn.shop.store.attempts, turn.settings.daily_model_calls
    if attempts.allow("model-calls", limit=limit, per=timedelta(days=1), now=turn.now):
        return True
    if attempts.allow("model-calls-warning", limit=1, per=timedelta(hours=1), now=turn.now):
        logger.warning("The day's %d model calls are spent (ATELIER_SON_DAILY_MODEL_CALLS): answering without.", limit)
    return False
