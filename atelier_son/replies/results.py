"""The account of a tool that a developer added, whatever it returns."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from atelier_son.replies.report import Kind, Report
from atelier_son.shop.cards import holds_card
from atelier_son.shop.text import fold, shorten

_ROOM_FOR_MODEL = 8000
_ROOM_FOR_CUSTOMER = 1500
_CUT = "…"
_MASKED = "[masqué : numéro de carte]"
_ERROR_STATUSES = ("error", "erreur")
# A lookup may well find a payment that has "failed". An action that has is not done.
_FAILED_STATUSES = (*_ERROR_STATUSES, "failed", "failure", "refused", "rejected", "echec", "refuse", "ko")


def found(result: Any) -> Report:
    whole = _as_json(result)
    data = _Excerpt().of(whole)
    if _reports_error(whole, _ERROR_STATUSES):
        return _failed("Je n'ai pas pu obtenir cette information.", data)
    return Report("resultat", _for_customer(data) or "Aucun résultat.", Kind.DATA, {"resultat": data}, public_text="")


def done(result: Any) -> Report:
    whole = _as_json(result)
    data = _Excerpt().of(whole)
    if whole is False or _reports_error(whole, _FAILED_STATUSES):
        return _failed("Votre demande n'a pas abouti.", data)
    details = "" if data is True else _for_customer(data)
    text = details if details and isinstance(data, str) else f"C'est fait.\n{details}"
    return Report("action_effectuee", text.strip(), Kind.ACTION)


def refused(code: str, message: str) -> Report:
    return Report(code, _for_customer(_Excerpt().of(message)), Kind.REFUSAL)


def showable(preview: str) -> str | Report:
    """A preview is shown whole or not at all: nobody can agree to what is hidden."""
    if holds_card(preview):
        return Report("carte_bloquee", "Je ne traite pas une demande qui contient un numéro de carte.", Kind.REFUSAL)
    if len(preview) > _ROOM_FOR_MODEL:
        return Report("trop_long", "Cette demande est trop longue pour que je vous la fasse relire.", Kind.REFUSAL)
    return _storable(preview)


def uncertain() -> Report:
    text = (
        "Un incident technique est survenu : je ne sais pas si votre demande a abouti, et je ne la répète pas. "
        "Vérifiez avant de la refaire."
    )
    return Report("resultat_incertain", text, Kind.REFUSAL)


def _failed(text: str, data: Any) -> Report:
    """The tool's own words may be English, or meant for a developer: only the model reads them."""
    return Report("erreur_outil", text, Kind.REFUSAL, {"detail": data})


def _as_json(result: Any) -> Any:
    return to_jsonable_python(result, inf_nan_mode="null", bytes_mode="base64", serialize_unknown=True)


def _reports_error(data: Any, statuses: tuple[str, ...]) -> bool:
    """The usual ways in which a dict says that it is no result."""
    if not isinstance(data, dict):
        return False
    return (
        any(data.get(key) for key in ("error", "erreur", "errors", "erreurs", "error_message"))
        or any(data.get(key) is False for key in ("ok", "success", "succes"))
        or any(fold(str(data.get(key))) in statuses for key in ("status", "statut"))
    )


class _Excerpt:
    """JSON without card numbers, cut where it has taken up its room."""

    def __init__(self) -> None:
        self._room = _ROOM_FOR_MODEL

    def of(self, data: Any) -> Any:
        self._room -= 4  # Quotes and commas.
        match data:
            case dict():
                pairs = self._while_room(data.items(), mark=(_CUT, _CUT))
                return {self.of(key): self.of(value) for key, value in pairs}
            case list():
                return [self.of(item) for item in self._while_room(data, mark=_CUT)]
            case float() if not data.is_integer():  # A coordinate has as many digits as a card.
                self._room -= len(str(data))
                return data
        # One long text leaves half the room for what follows it.
        text = _storable(shorten(str(data), max(self._room // 2, 200)))
        self._room -= len(text)
        if holds_card(str(data)[: len(text) + 100]):  # The cut may have fallen inside the number.
            return _MASKED
        return text if isinstance(data, str) else data

    def _while_room(self, items: Iterable[Any], mark: Any) -> Iterator[Any]:
        for item in items:
            if self._room <= 0:
                yield mark
                return
            yield item


def _storable(text: str) -> str:
    return text.replace("\0", "")  # PostgreSQL refuses it.


def _for_customer(data: Any) -> str:
    lines = (_MASKED if holds_card(line) else line for line in _lines(data))
    return shorten("\n".join(lines), _ROOM_FOR_CUSTOMER).strip()


def _lines(data: Any) -> Iterator[str]:
    """One for each key, and one for each row of a table."""
    if _is_table(data):
        yield from (f"- {_inline(row)}" for row in data)
    elif isinstance(data, dict):
        for key, value in _labelled(data):
            label = f"{key[:1].upper()}{key[1:]} :"
            yield from [label, *_lines(value)] if _is_table(value) else [f"{label} {_inline(value)}"]
    elif data not in (None, []):
        yield _inline(data)


def _inline(data: Any) -> str:
    match data:
        case dict():
            return ", ".join(f"{key} : {_inline(value)}" for key, value in _labelled(data))
        case list():
            return ", ".join(map(_inline, data)) or "aucun"
        case bool():
            return "oui" if data else "non"
        case float():
            return str(data).removesuffix(".0").replace(".", ",")
    return "" if data is None else str(data)


def _labelled(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    return ((key.replace("_", " "), value) for key, value in data.items() if value not in (None, ""))


def _is_table(data: Any) -> bool:
    return isinstance(data, list) and any(isinstance(row, dict | list) for row in data)
