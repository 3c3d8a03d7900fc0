"""The plain ADK design that the product is measured against. It is kept as it is, faults included.

Its file is not named `agent.py`, or `adk web` would offer it beside the product.
"""

from . import instant  # Registers the model "instant".

__all__ = ["instant"]
