"""Writing a message's numbers as this shop's labels do."""

from collections.abc import Sequence
from itertools import pairwise

from atelier_son.engine.language.lexicon import is_wording
from atelier_son.engine.language.tokens import Role, Token
from atelier_son.store.search import Finder
from atelier_son.store.search.measures import equivalents


def as_in_labels(tokens: Sequence[Token], finder: Finder) -> list[Token]:
    return _without_number_signs(_in_shop_units(tokens, finder), finder)


def _in_shop_units(tokens: Sequence[Token], finder: Finder) -> list[Token]:
    """Each measure as the catalogue writes it: half a litre may be its "500 ml"."""
    written = list(tokens)
    for place, (number, unit) in enumerate(pairwise(tokens)):
        if number.role in (Role.NUMBER, Role.ORDER) and len(forms := equivalents(number.text, unit.text)) > 1:
            figure, own_unit = next((form for form in forms if _is_label(form, finder)), forms[0])
            if figure != number.text:
                written[place : place + 2] = Token(figure, Role.NUMBER), Token(own_unit)
    return written


def _without_number_signs(tokens: Sequence[Token], finder: Finder) -> list[Token]:
    """In "Chanel n° 5", the number is part of a name, and no rank in a list."""

    def is_sign(place: int) -> bool:
        before, sign, number = tokens[place - 1 : place + 2]
        is_numbered = sign.text in ("numero", "n") and number.role is Role.NUMBER and not is_wording(before.text)
        return is_numbered and _is_label((before.text, number.text), finder)

    return [token for place, token in enumerate(tokens) if not (0 < place < len(tokens) - 1 and is_sign(place))]


def _is_label(words: Sequence[str], finder: Finder) -> bool:
    terms = [finder.vocabulary.term((word,)) for word in words]
    return finder.is_name(terms) or finder.is_option(terms)
