"""URLs: one spelling for each, and what can be told from one without fetching it."""

import hashlib
import re
import string
import zlib
from functools import lru_cache
from typing import NamedTuple

import ada_url

_TRACKING = re.compile(
    r"(?:utm_\w*|fbclid|gclid|gbraid|wbraid|dclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl"
    r"|jsessionid|phpsessid|aspsessionid\w*|sessionid)(?:=|$)",
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid)=[^/;]*", re.IGNORECASE)
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_PARTS = re.compile(r"(https?://((?:www\.)?([^/@]+)))(/[^?#]*)(?:\?([^#]*))?")
_IS_ABSOLUTE = re.compile(r"/|https?://")


class Parts(NamedTuple):
    origin: str
    host: str
    """With its port, unless that is the usual one."""
    site: str
    """The host without `www.`"""
    path: str
    query: str

    @property
    def target(self) -> str:
        return f"{self.path}?{self.query}" if self.query else self.path


def parts_of(url: str) -> Parts:
    """Of a URL that is normalized."""
    found = _PARTS.match(url)
    assert found, url
    return Parts(*found.groups(""))


def normalize(reference: str, base: str = "") -> str | None:
    """As a browser would resolve it, without a fragment or tracking. None unless it is plain http(s)."""
    # Menus repeat on every page, so the less of the base is in the cache's key, the better.
    if base and _IS_ABSOLUTE.match(reference):
        base = base[: base.index("/", len("https://"))]
    return _normalize(reference, base)


def key_of(url: str) -> int:
    """Equal for URLs that differ only by the scheme, `www.` or the order of their parameters."""
    parts = parts_of(url)
    query = "&".join(sorted(parts.query.split("&"), key=lambda pair: pair.partition("=")[0]))
    digest = hashlib.blake2b(f"{parts.site}{parts.path}?{query}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def shape_of(url: str) -> int:
    """Equal for URLs that one template probably makes, such as all days of a calendar, or all tags."""
    parts = parts_of(url)
    segments = parts.path.strip("/").split("/")
    first = re.sub(r".*\d.*", "0", segments[0]) if len(segments) > 1 or parts.query else ""
    return zlib.crc32(f"{parts.site} {first} {len(segments)} {parts.query.count('=')}".encode())


@lru_cache(maxsize=20_000)
def _normalize(reference: str, base: str) -> str | None:
    try:
        url = ada_url.join_url(base, reference) if base else ada_url.normalize_url(reference)
    except ValueError:
        return None
    if not (found := _PARTS.match(url)):  # So also one with a user's name.
        return None
    origin, _, _, path, query = found.groups("")
    query = "&".join(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    return origin + _ESCAPE.sub(_plainest, _SESSION_IN_PATH.sub("", path) + f"?{query}" * bool(query))


def _plainest(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if character in _UNRESERVED else escape[0].upper()
