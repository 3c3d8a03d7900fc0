"""Which product a mention means: by its name, its place in a list, or what was last spoken of."""

from atelier_son.engine.references.pointers import described
from atelier_son.engine.references.resolution import notice, resolve

__all__ = ["described", "notice", "resolve"]
