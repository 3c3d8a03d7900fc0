"""What a route may ask for, and how it draws a page."""

import hmac
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from pathlib import Path
from typing import Annotated, Any

import jinja2
from fastapi import Depends, Request
from fastapi.responses import HTMLResponse

from atelier_son.assistant import Assistant
from atelier_son.folder import Shop
from atelier_son.replies.french import money

_HERE = Path(__file__).parent

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader([_HERE / part / "templates" for part in (".", "backoffice", "aftersale")]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["money"] = money


def page(request: Request, template: str, /, *, status_code: int = 200, **values: Any) -> HTMLResponse:
    """Every template also gets the shop's settings as `config`."""
    config = request.app.state.assistant.shop.config
    return HTMLResponse(templates.get_template(template).render(config=config, **values), status_code)


def derive_key(secret: str, purpose: str) -> bytes:
    """A key for one purpose, so that what is signed for one is worthless for any other."""
    return hmac.digest(secret.encode(), f"atelier-son:{purpose}".encode(), "sha256")


def address_of(request: Request) -> str:
    """Who is calling, for limits. One IPv6 subscriber has a whole /64 to choose from."""
    address = _address_or_name(request)
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def is_local(request: Request) -> bool:
    """Such an address is the shop's own, or that of a proxy which is not listed and stands for every customer."""
    address = _address_or_name(request)
    return isinstance(address, str) or address.is_private


def _address_or_name(request: Request) -> IPv4Address | IPv6Address | str:
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


# These are coroutines because FastAPI would send a plain function to a thread.


async def _assistant(request: Request) -> Assistant:
    assistant: Assistant = request.app.state.assistant
    return assistant


async def _shop(request: Request) -> Shop:
    return (await _assistant(request)).shop


async def _secret(request: Request) -> str:
    secret: str = request.app.state.secret
    return secret


async def _address(request: Request) -> str:
    return address_of(request)


CurrentAssistant = Annotated[Assistant, Depends(_assistant)]
CurrentShop = Annotated[Shop, Depends(_shop)]
Secret = Annotated[str, Depends(_secret)]
ClientAddress = Annotated[str, Depends(_address)]
