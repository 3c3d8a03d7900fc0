"""Weights, volumes and lengths, whichever unit they are written in."""

from decimal import Decimal

_SCALES = (
    {"g": 1, "kg": 1000},
    {"ml": 1, "cl": 10, "l": 1000},
    {"mm": 1, "cm": 10, "m": 1000},
    {"w": 1, "kw": 1000},
)


def in_smallest_unit(number: str, unit: str) -> Decimal:
    return Decimal(number) * _scale_of(unit)[unit]


def equivalents(number: str, unit: str) -> list[tuple[str, str]]:
    """The same measure in each unit of its scale, its own first: 0.5 l is also 500 ml and 50 cl."""
    amount, scale = in_smallest_unit(number, unit), _scale_of(unit)
    others = ((f"{(amount / size).normalize():f}", other) for other, size in scale.items())
    return list(dict.fromkeys([(number, unit), *others]))


def _scale_of(unit: str) -> dict[str, int]:
    return next((scale for scale in _SCALES if unit in scale), {unit: 1})
