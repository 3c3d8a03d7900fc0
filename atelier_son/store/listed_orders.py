"""What a file says of an order. Whatever it leaves out is empty, and stays as it was."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from atelier_son.shop.clock import LOCAL_TIME
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Line, Quote, Status, to_cents


def furthest(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=list(Status).index)


@dataclass(frozen=True)
class Progress:
    stated: Status | None = None
    """Where the order stands, even if that is a step back."""
    reached: Mapping[Status, datetime | None] = field(default_factory=dict)
    """Steps, some with their date, that the order may have gone beyond: one that is paid may be delivered too."""
    payment_failed: bool = False

    def __bool__(self) -> bool:
        return self != Progress()

    @property
    def step(self) -> Status:
        """The furthest that it speaks of, whatever the dates."""
        return self._unless_unpaid(furthest([self.stated or Status.PREPARING, *self.reached]))

    def after(self, current: Status, now: datetime) -> Status:
        """A step that is dated after today is only planned."""
        today = now.astimezone(LOCAL_TIME).date()
        done = (step for step, at in self.reached.items() if not at or at.astimezone(LOCAL_TIME).date() <= today)
        return self._unless_unpaid(furthest([self.stated or current, *done]))

    def _unless_unpaid(self, status: Status) -> Status:
        return Status.CANCELLED if self.payment_failed and status in (Status.PREPARING, Status.PAID) else status


@dataclass(frozen=True)
class Bill:
    lines: tuple[Line, ...] = ()
    is_itemised: bool = False
    """Whether `lines` are the order's real lines, and not a summary of them."""
    unpriced: frozenset[str] = frozenset()
    """The references of the lines that have no price with tax."""
    shipping: Decimal | None = None
    total: Decimal | None = None

    def after(self, old: Quote) -> Quote:
        """The order's lines, and one with no reference for what they leave of its total, such as a discount."""
        shipping = old.shipping if self.shipping is None else self.shipping
        lines = self._lines(old)
        total = _standing_total(old, lines) if self.total is None else self.total
        if total is None:
            return Quote(tuple(lines), shipping)
        if len(lines) == 1 and not lines[0].unit_price:
            price = to_cents((total - shipping) / lines[0].quantity)
            lines = [replace(lines[0], unit_price=price)]
        if rest := total - shipping - _worth(lines):
            lines.append(Line("", "Remise" if rest < 0 else "Taxes et frais" if _worth(lines) else "Articles", 1, rest))
        return Quote(tuple(lines), shipping)

    def doubt(self, new: Quote) -> str | None:
        """What the merchant might not expect of `new`, which came of this bill."""
        if self.total is not None or not self.unpriced:
            return None
        if self.is_itemised and {line.sku: line.quantity for line in _items(new)} != self._quantities:
            return "its lines have no price, so the order keeps those that it had"
        if any(line.sku in self.unpriced and not line.unit_price for line in new.lines):
            return "a line has no price, so it counts for zero"
        return None

    @property
    def _quantities(self) -> dict[str, int]:
        return {line.sku: line.quantity for line in self.lines}

    def _lines(self, old: Quote) -> list[Line]:
        former = _items(old)
        # With no amount at all, it is a packing list, which may be that of one parcel among several.
        is_packing_list = self.total is None and self.unpriced == self._quantities.keys()
        if former and (not self.is_itemised or (is_packing_list and _worth(former))):
            return former
        prices = {line.sku: line.unit_price for line in former if line.sku in self.unpriced}
        return [replace(line, unit_price=prices.get(line.sku, line.unit_price)) for line in self.lines]


@dataclass(frozen=True)
class ListedOrder:
    line: int
    number: str
    customer_id: str
    contact: Contact
    bill: Bill
    placed_at: datetime | None
    progress: Progress
    carrier: str
    tracking: str


def _standing_total(old: Quote, lines: Sequence[Line]) -> Decimal | None:
    """A total that an earlier file gave holds until the lines are worth something else."""
    former = _items(old)
    was_given = len(former) < len(old.lines)
    return old.total if was_given and _worth(former) in (0, _worth(lines)) else None


def _items(quote: Quote) -> list[Line]:
    return [line for line in quote.lines if line.sku]


def _worth(lines: Sequence[Line]) -> Decimal:
    return sum((line.total for line in lines), Decimal(0))
