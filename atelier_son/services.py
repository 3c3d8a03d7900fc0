"""The outside services that the operator gives a shop."""

import re
from contextlib import suppress
from email.utils import parseaddr
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, ValidationInfo, field_validator

from atelier_son.settings import Environment

Security = Literal["starttls", "tls", "none"]

_MAILBOX = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(?:\.[\w-]+)*")
_IMPLICIT_TLS_PORT = 465
# Each setting, and the one above it that is of no use without it.
_NEEDED_BY = {
    "smtp_password": "smtp_user",
    "mail_from": "smtp_host",
    "stripe_webhook_secret": "stripe_key",
    "public_url": "stripe_key",
    "secret": "public_url",
}


class Services(Environment):
    smtp_host: str = ""
    smtp_port: int = Field(default=587, ge=1, le=65535)
    smtp_security: Security | None = None
    smtp_user: str = ""
    smtp_password: SecretStr | None = None
    mail_from: str = ""
    merchant_email: str = ""
    """Who hears of orders and tickets, and gets customers' replies. Default: the sender."""

    stripe_key: SecretStr | None = None
    stripe_webhook_secret: SecretStr | None = None
    stripe_api_base: str = "https://api.stripe.com"

    public_url: str = ""
    """Where customers reach `atelier-son serve`."""
    secret: SecretStr | None = None
    retention_days: int = Field(default=90, ge=1, le=36_500)

    @classmethod
    def offline(cls, *, public_url: str = "", secret: str = "") -> "Services":
        """No mail server and no payment service, whatever the environment holds."""
        return cls.model_construct(public_url=public_url, secret=SecretStr(secret))

    @property
    def sends_mail(self) -> bool:
        return bool(self.smtp_host)

    @property
    def merchant(self) -> str:
        return parseaddr(self.merchant_email or self.mail_from)[1]

    @property
    def security(self) -> Security:
        if self.smtp_security:
            return self.smtp_security
        if self.smtp_port == _IMPLICIT_TLS_PORT:
            return "tls"
        return "none" if _is_loopback(self.smtp_host) else "starttls"

    @field_validator(*_NEEDED_BY)
    @classmethod
    def _set_when_needed(cls, value: object, info: ValidationInfo) -> object:
        other = _NEEDED_BY[str(info.field_name)]
        if info.data.get(other) and not value:
            raise ValueError(f"is needed when ATELIER_SON_{other.upper()} is set")
        return value

    @field_validator("smtp_host")
    @classmethod
    def _bare_host(cls, host: str) -> str:
        if not re.fullmatch(r"[\w.-]*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]+", host):
            raise ValueError("should be a name such as smtp.example.com, with its port in ATELIER_SON_SMTP_PORT")
        return host

    @field_validator("mail_from", "merchant_email")
    @classmethod
    def _one_address(cls, address: str) -> str:
        if address and not (address.isprintable() and is_mailbox(parseaddr(address)[1])):
            raise ValueError("should be one e-mail address, such as boutique@example.com")
        return address

    @field_validator("stripe_key", "stripe_webhook_secret")
    @classmethod
    def _right_kind_of_key(cls, key: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        prefixes = ("sk_", "rk_") if info.field_name == "stripe_key" else ("whsec_",)
        if key and not key.get_secret_value().startswith(prefixes):
            raise ValueError(f"should start with {' or '.join(prefixes)}")
        return key

    @field_validator("public_url", "stripe_api_base")
    @classmethod
    def _safe_origin(cls, address: str) -> str:
        if not address:
            return address
        url = urlsplit(address)
        is_safe = url.scheme == "https" or (url.scheme == "http" and _is_loopback(url.hostname or ""))
        if not is_safe or not re.fullmatch(r"https?://[^\s/?#@]+/?", address):
            raise ValueError("should be an https address with no path, such as https://assistant.example.com")
        return address.rstrip("/")


def is_mailbox(address: str) -> bool:
    """One plain address: nothing that a header could read as a second recipient, or as another header."""
    return _MAILBOX.fullmatch(address) is not None and "=?" not in address


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"
