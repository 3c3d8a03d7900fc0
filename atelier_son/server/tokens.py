"""The two proofs that the API accepts. Their keys and their formats differ, so neither can stand in for the other.

An identity is signed by the shop's site, and says who the customer is. A conversation's token is signed here, and
opens that one conversation.
"""

import hmac
import logging
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from datetime import datetime, timedelta

import jwt

from atelier_son.guards.cards import screened
from atelier_son.server.context import derive_key
from atelier_son.shop.addressing import find_email
from atelier_son.shop.contact import Contact

logger = logging.getLogger(__name__)

TOKEN_LIFE = timedelta(days=30)
_LONGEST_ID = 255


@dataclass(frozen=True)
class Identity:
    customer_id: str
    contact: Contact


def read_identity(token: str, secret: str) -> Identity | None:
    """The caller is not told why a token is refused. The log tells whoever is setting the site up."""
    try:
        # Many sites number their customers, and a site's clock may be a little ahead of this one.
        claims = jwt.decode(
            token, secret, ["HS256"], {"require": ["exp", "sub"], "verify_sub": False, "verify_iat": False}
        )
        customer_id = _customer_id(claims["sub"])
    except (jwt.InvalidTokenError, UnicodeError) as error:
        logger.warning("An identity was refused: %s", type(error).__name__)
        return None
    name, email, address = (_detail(claims.get(claim)) for claim in ("name", "email", "address"))
    return Identity(customer_id, Contact(name, email if find_email(email) == email else "", address))


def _customer_id(claim: object) -> str:
    text = str(claim) if type(claim) in (str, int) else ""
    if not (text.strip() and text.isprintable() and len(text) <= _LONGEST_ID):
        raise jwt.exceptions.InvalidSubjectError
    return text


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
