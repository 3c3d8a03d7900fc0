"""Advisers' passwords. Hashing is slow on purpose: keep it off the event loop."""

import secrets
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

SHORTEST = 12
LONGEST = 200

_hasher = PasswordHasher()


def hashed(password: str) -> str:
    return _hasher.hash(_normal(password))


def matches(password: str, password_hash: str | None) -> bool:
    """It takes as long with no hash to match, so that the time does not tell which logins exist."""
    if password_hash is None:
        hashed(secrets.token_hex())
        return False
    try:
        return _hasher.verify(password_hash, _normal(password))
    except VerificationError:
        return False


def _normal(password: str) -> str:
    """Keyboards do not all send an accented letter the same way."""
    return unicodedata.normalize("NFKC", password)
