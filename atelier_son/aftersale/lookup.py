"""Finding an order by its number and its e-mail, for someone who is not signed in."""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from atelier_son.folder import Shop
from atelier_son.shop.orders import Order, serial_of

MISSES_AN_HOUR = 8

_HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class TooManyTries:
    """Someone may be guessing."""


def find_order(shop: Shop, number: str, email: str, *, asker: str) -> Order | TooManyTries | None:
    """A new conversation costs nothing, so misses are also counted by number and by e-mail."""
    number, email = number.strip(), email.strip().casefold()
    if not (number and email and (number + email).isprintable()):
        return None
    subjects = (f"by {asker}", f"of {serial_of(number) or number.upper()}", f"for {email}")
    keys = [f"lookup:{sha256(subject.encode()).hexdigest()}" for subject in subjects]
    attempts, now = shop.store.attempts, shop.clock()
    # A try is counted first and given back if it was right, or many at once would all be within the limit.
    if not all(attempts.allow(key, limit=MISSES_AN_HOUR, per=_HOUR, now=now) for key in keys):
        return TooManyTries()
    found = next((o for o in shop.store.orders.matching(number) if o.contact.email.casefold() == email), None)
    if found:
        for key in keys:
            attempts.count(key, -1, per=_HOUR, now=now)
    return found
