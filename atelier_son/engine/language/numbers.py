"""What a message's numbers are, in this shop."""

from collections.abc import Sequence
from itertools import pairwise

from atelier_son.engine.language.lexicon import is_wording
from atelier_son.engine.language.tokens import Role, Token
from atelier_son.store.search import Finder
from atelier_son.store.search.measures import equivalents

_SHORT_ORDER = 3


def as_in_labels(tokens: Sequence[Token], finder: Finder) -> list[Token]:
    """`tokens`, ready to be compared with the catalogue's names."""
    return _without_number_signs(_in_shop_units(tokens, finder), finder)


def with_roles_settled(tagged: Sequence[Token]) -> list[Token]:
    """Tells quantities from order numbers, once the products are known."""
    return _with_short_orders([_counting(token, following) for token, following in pairwise([*tagged, Token("")])])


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


def _with_short_orders(tokens: Sequence[Token]) -> list[Token]:
    """Three figures that are no product's are an order's, in "la 882" and in "commandes 881 et 882"."""
    found = list(tokens)
    for place, (previous, token) in enumerate(pairwise(tokens), start=1):
        is_listed = previous.text in ("et", "ou", ",") and place > 1 and found[place - 2].role is Role.ORDER
        is_short = token.role is Role.NUMBER and token.text.isdigit() and len(token.text) == _SHORT_ORDER
        if is_short and (is_listed or previous.text in ("la", "ma")):
            found[place] = Token(token.text, Role.ORDER)
    return found


def _counting(token: Token, following: Token) -> Token:
    """In "1000 câbles", the number is no order's, and in "neuf câbles" nothing is new."""
    if token.text == "neuf" and following.role is Role.PRODUCT:
        return Token("9", Role.NUMBER)
    is_quantity = token.role is Role.ORDER and following.role is Role.PRODUCT
    return Token(token.text, Role.NUMBER) if is_quantity else token
