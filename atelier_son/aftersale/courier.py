"""Running the outbox's errands. Any number of couriers may work at once, in any number of processes."""

import logging
from collections import Counter
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from weakref import WeakKeyDictionary

from atelier_son.aftersale import mail, payment, smtp
from atelier_son.aftersale.errors import FailedForGood, Postponed, TryAgain
from atelier_son.folder import Shop
from atelier_son.replies import errands as replies
from atelier_son.store.outbox import ALERTS, CHECKOUT_CALLS, MAILS, Errand, Purpose, State

logger = logging.getLogger(__name__)

PATIENCE = timedelta(days=3)
_FIRST_WAIT = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=30)

# Python waits for this thread before it exits, so a script that places an order and ends still sends its e-mails.
_thread = ThreadPoolExecutor(1, thread_name_prefix="courier")
_next_round: WeakKeyDictionary[Shop, Future[None]] = WeakKeyDictionary()


def wake(shop: Shop) -> Future[None] | None:
    """Runs what is due, in the background, for a program that has no courier of its own."""
    planned = _next_round.get(shop)
    is_queued = planned is not None and not planned.running() and not planned.done()
    if (shop.services.sends_mail or shop.services.stripe_key) and not is_queued:
        _next_round[shop] = _thread.submit(_round, shop)
    return _next_round.get(shop)


def deliver(shop: Shop, purposes: Collection[Purpose] = tuple(Purpose), *, limit: int | None = None) -> Counter[State]:
    """Runs the errands that are due, and counts how they ended. A service that fails is left alone until next time."""
    purposes, ended = set(purposes), Counter[State]()
    while ended.total() != limit and (errand := shop.store.outbox.claim(purposes, shop.clock())):
        try:
            errand = _written(shop, errand) if errand.purpose in MAILS else errand
            errand = _run(shop, errand)
        except FailedForGood as error:
            errand = replace(errand, state=State.FAILED, error=str(error))
        except TryAgain as error:
            errand = _put_off(shop, errand, str(error))
            if not isinstance(error, Postponed):
                purposes -= MAILS if errand.purpose in MAILS else CHECKOUT_CALLS
        except Exception:  # One errand's fault must not hold up the others.
            logger.exception("Errand %s failed", errand.id)
            errand = _put_off(shop, errand, replies.FAULT)
        if errand.state in (State.WAITING, State.FAILED):
            logger.warning("Errand %s (%s): %s", errand.id, errand.purpose.name, errand.error)
        shop.store.outbox.save(errand)
        ended[errand.state] += 1
    return ended


def _round(shop: Shop) -> None:
    try:
        # Without a mail server here, the letters are left to a process that may have one.
        deliver(shop, tuple(Purpose) if shop.services.sends_mail else CHECKOUT_CALLS)
    except Exception:
        logger.exception("The outbox could not be read")


def _written(shop: Shop, errand: Errand) -> Errand:
    if letter := mail.write(shop, errand):
        return replace(errand, **vars(letter))
    raise FailedForGood(replies.GONE)


def _run(shop: Shop, errand: Errand) -> Errand:
    order = shop.store.orders.get(errand.order_number) if errand.order_number else None
    if errand.purpose in MAILS:
        if not shop.services.sends_mail:
            return replace(errand, state=State.KEPT, error=replies.NO_MAIL_SERVER)
        if shop.clock() - errand.queued_at > PATIENCE:
            state = State.FAILED if errand.error else State.KEPT
            return replace(errand, state=state, error=errand.error or replies.TOO_OLD)
        is_first_try = not errand.error  # Once it has been kept, only an adviser queues it again.
        if is_first_try and order and errand.purpose not in ALERTS and mail.is_flood(shop, order):
            return replace(errand, state=State.KEPT, error=replies.FLOOD)
        smtp.send(shop, errand)
    elif order and errand.purpose is Purpose.CLOSE_CHECKOUT:
        payment.close_checkout(shop, order)
    elif order and order.awaits_payment:
        payment.open_checkout(shop, order)
    return replace(errand, state=State.DONE, error="")


def _put_off(shop: Shop, errand: Errand, error: str) -> Errand:
    now = shop.clock()
    if now - errand.queued_at > PATIENCE:
        return replace(errand, state=State.FAILED, error=error)
    wait = min(_FIRST_WAIT * 2 ** min(errand.tries - 1, 20), _LONGEST_WAIT)
    return replace(errand, due_at=now + wait, error=error)
