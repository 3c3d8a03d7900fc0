"""What models read of every tool in the project, and of a developer's own."""

import datetime as dt
import enum
import inspect
import json
import re
from decimal import Decimal
from typing import Literal, get_type_hints

import concierge
import pytest
import room_booking
from pydantic import BaseModel, PositiveInt

from atelier_son import Caller, tool
from atelier_son.replies.report import Report
from atelier_son.tools import SHOP_TOOLS
from atelier_son.tools.boundary import Tool

EXAMPLES = [value for module in (room_booking, concierge) for value in vars(module).values() if isinstance(value, Tool)]
PUBLIC_NAMES = {"statut_livraison", "calculatrice"}  # Scripts outside the project rely on them.
PRIVATE = re.compile(r"caller|customer|user|conversation|context|token|secret|password|api.?key|_id\b|\bid_", re.I)

every_tool = pytest.mark.parametrize("tool", [*SHOP_TOOLS, *EXAMPLES], ids=lambda tool: tool.name)


@every_tool
def test_a_name_is_a_verb_and_its_object(tool):
    assert re.fullmatch(r"[a-z]+(er|ir|re)(_[a-z]+)+", tool.name) or tool.name in PUBLIC_NAMES


@every_tool
def test_a_description_says_when_to_use_the_tool_and_stays_short(tool):
    assert "À utiliser" in tool.description
    assert len(tool.description) < 450


@every_tool
def test_each_parameter_has_a_type_and_a_description(tool):
    assert all(node.get("type") and node.get("description") for node in tool.schema["properties"].values())


@every_tool
def test_what_has_no_default_is_required(tool):
    parameters = inspect.signature(tool.func).parameters.values()
    needed = [p.name for p in parameters if p.default is p.empty and p.annotation is not Caller]

    assert tool.schema.get("required", []) == needed


@every_tool
def test_a_schema_holds_no_identity_or_secret(tool):
    assert not PRIVATE.search(json.dumps(tool.schema))


@every_tool
def test_a_schema_uses_no_keyword_that_a_provider_ignores(tool):
    assert not re.search(r'"(\$ref|\$defs|anyOf|const|exclusiveM\w+|title)":', json.dumps(tool.schema))


@pytest.mark.parametrize("tool", SHOP_TOOLS, ids=lambda tool: tool.name)
def test_a_shop_tool_declares_that_it_returns_a_report(tool):
    """That is what keeps it in single file with the others that touch the cart."""
    assert get_type_hints(tool.func)["return"] is Report


def test_closed_lists_are_enums():
    properties = room_booking.reserver_salle.schema["properties"]

    assert properties["salle"]["enum"] == ["Ariane", "Callisto", "Europe", "Titan"]
    assert properties["duree"]["enum"] == [30, 60, 90, 120]
    assert properties["date"]["format"] == "date"


class Size(enum.Enum):
    SMALL = "S"
    LARGE = "L"


class Line(BaseModel):
    title: str
    count: PositiveInt


@tool
def graver_objet(
    size: Size,
    lines: list[Line],
    who: Caller | None,
    price: Decimal = Decimal(1),
    day: dt.date | None = None,
    font: Literal["serif"] = "serif",
):
    """Grave un objet."""


def test_rich_types_are_written_out_in_place():
    line = {"title": {"type": "string"}, "count": {"type": "integer", "minimum": 1}}

    assert graver_objet.schema == {
        "type": "object",
        "required": ["size", "lines"],
        "properties": {
            "size": {"type": "string", "enum": ["S", "L"]},
            "lines": {"type": "array", "items": {"type": "object", "properties": line, "required": ["title", "count"]}},
            "price": {"type": "number", "default": "1"},
            "day": {"type": "string", "format": "date"},
            "font": {"type": "string", "enum": ["serif"], "default": "serif"},
        },
    }


def test_arguments_arrive_as_their_python_types():
    given = {"size": "L", "lines": [{"title": "A", "count": 2.0}], "price": 19.9, "day": "2027-03-01", "font": None}

    assert dict(graver_objet.parse(given)) == {
        "size": Size.LARGE,
        "lines": [Line(title="A", count=2)],
        "price": Decimal("19.9"),
        "day": dt.date(2027, 3, 1),
        "font": "serif",
    }


def untyped(ville): ...
def variadic(*villes: str): ...
def réserver(ville: str): ...
def accented(durée: int): ...
def typed(ville: str): ...
def other_preview(pays: str): ...


@pytest.mark.parametrize(
    ("function", "options", "named"),
    [
        (untyped, {}, "ville"),
        (variadic, {}, "villes"),
        (réserver, {}, "réserver"),
        (accented, {}, "durée"),
        (typed, {"consent": other_preview}, "pays"),
    ],
)
def test_a_tool_that_could_not_work_is_refused_where_it_is_defined(function, options, named):
    with pytest.raises(TypeError, match=named):
        tool(**options)(function)


def test_a_preview_s_parameters_need_no_types_of_their_own():
    assert tool(consent=lambda ville: ville)(typed).parameters == ("ville",)
