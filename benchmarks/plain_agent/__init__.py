"""The plain ADK design that the product is measured against. It is kept as it is, faults included."""

from . import instant  # Registers the model "instant".

__all__ = ["instant"]
