"""Passwords, and the random secrets of links, logins and tokens. Only hashes of either are stored."""

import hashlib
import secrets
import threading
import unicodedata
from functools import cache

import argon2

from app.errors import InputError

SHORTEST_PASSWORD = 10
LONGEST_PASSWORD = 1000

_hasher = argon2.PasswordHasher()
_hashing = threading.BoundedSemaphore(2)  # Each hash takes 64 MB.


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def hash_secret(secret: str) -> str:
    """A random secret cannot be guessed, so a quick hash will do."""
    return hashlib.sha256(_utf8(secret)).hexdigest()


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise InputError(
            "a password needs {least} to {most} characters", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD
        )
    with _hashing:
        return _hasher.hash(_utf8(password))


def is_password(password: str, password_hash: str | None) -> bool:
    """It takes as long without a hash, so that the time does not tell whether a user exists."""
    password_hash = password_hash or _nobodys_hash()
    try:
        with _hashing:
            return _hasher.verify(password_hash, _utf8(password))
    except argon2.exceptions.VerificationError:
        return False


@cache
def _nobodys_hash() -> str:
    return hash_password(new_secret())


def _utf8(text: str) -> bytes:
    """One keyboard sends ş as one character, another as two."""
    return unicodedata.normalize("NFKC", text).encode(errors="replace")
