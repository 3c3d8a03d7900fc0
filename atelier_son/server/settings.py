"""What the operator decides about the server."""

from ipaddress import ip_network
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import PositiveInt, field_validator
from pydantic_settings import NoDecode

from atelier_son.settings import Environment

Listed = Annotated[tuple[str, ...], NoDecode]

_DEFAULT_PORTS = {"http": 80, "https": 443}


class ServerSettings(Environment):
    allowed_origins: Listed = ()
    """The sites that may show the chat, besides the server's own pages."""
    trusted_proxies: Listed = ()
    """The addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    conversation_rate: PositiveInt = 300
    """Messages a minute in one conversation."""
    address_rate: PositiveInt = 12_000
    """Calls to the API a minute from one address, which a whole office or mobile network may share."""
    address_quota: PositiveInt = 10
    """Orders a day from one address, and as many tickets."""

    @property
    def faces_the_internet(self) -> bool:
        return bool(self.trusted_proxies) or any(origin.startswith("https:") for origin in self.allowed_origins)

    @field_validator("allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("allowed_origins")
    @classmethod
    def _as_browsers_send_them(cls, sites: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(_origin_of, sites))

    @field_validator("trusted_proxies")
    @classmethod
    def _as_networks(cls, proxies: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(str(ip_network(proxy, strict=False)) for proxy in proxies)


def _origin_of(site: str) -> str:
    url = urlsplit(site)
    if url.scheme not in _DEFAULT_PORTS or not url.hostname or "*" in url.hostname:
        raise ValueError(f"{site!r} should be one site's address, such as https://www.example.com")
    host = url.netloc.encode("idna").decode().lower()
    return f"{url.scheme}://{host.removesuffix(f':{_DEFAULT_PORTS[url.scheme]}')}"
