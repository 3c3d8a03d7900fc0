"""How much one visitor may ask of the shop. An order takes stock before it is paid, and a ticket takes a person."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quota:
    visitor: str
    """As the channel tells one from another."""
    a_day: int
    """So many orders, and as many tickets."""
