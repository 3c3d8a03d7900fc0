"""The two proofs that the API accepts. Their keys and their formats differ, so neither can stand in for the other.

An identity is signed by the shop's site, and says who the customer is. A conversation's token is signed here, and
opens that one conversation.
"""

import hmac
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from datetime import datetime, timedelta

import jwt

from atelier_son.guards.cards import screened
from atelier_son.server.context import derive_key
from atelier_son.shop.contact import Contact

TOKEN_LIFE = timedelta(days=30)


@dataclass(frozen=True)
class Identity:
    customer_id: str
    contact: Contact


def read_identity(token: str, secret: str) -> Identity | None:
    try:
        # Many sites number their customers, and a site's clock may be a little ahead of this one.
        claims = jwt.decode(
            token, secret, ["HS256"], {"require": ["exp", "sub"], "verify_sub": False, "verify_iat": False}
        )
    except jwt.InvalidTokenError:
        return None
    customer_id = str(claims["sub"]) if type(claims["sub"]) in (str, int) else ""
    if not customer_id.strip() or not customer_id.isprintable():
        return None
    return Identity(customer_id, Contact(*(_detail(claims.get(name)) for name in ("name", "email", "address"))))


def _detail(claim: object) -> str:
    """A claim holds what the customer once typed on the site. One that could not be kept as a message is ignored."""
    text = " ".join(claim.split()) if isinstance(claim, str) else ""
    return text if screened(text) == text else ""


class ConversationTokens:
    def __init__(self, secret: str) -> None:
        self._key = derive_key(secret, "conversation")

    def issue(self, conversation_id: str, now: datetime) -> str:
        return self._signed(conversation_id, str(int((now + TOKEN_LIFE).timestamp())))

    def opens(self, token: str, conversation_id: str, now: datetime) -> bool:
        expiry = token.partition(".")[0]
        genuine = hmac.compare_digest(token.encode(), self._signed(conversation_id, expiry).encode())
        return genuine and now.timestamp() < int(expiry)

    def digest(self, text: str) -> str:
        """For what must be recognised without being kept: an address, or a message's id, which could hold a card."""
        return self._signature(f"digest {text}")[:22]

    def _signed(self, conversation_id: str, expiry: str) -> str:
        return f"{expiry}.{self._signature(f'token {expiry}.{conversation_id}')}"

    def _signature(self, text: str) -> str:
        return urlsafe_b64encode(hmac.digest(self._key, text.encode(), "sha256")).decode().rstrip("=")
