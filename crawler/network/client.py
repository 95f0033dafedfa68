"""One request, within limits of time and size."""

import asyncio
import re
import ssl
import zlib
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import httpx

from crawler.errors import FetchError
from crawler.network.addresses import Addresses
from crawler.outcomes import Outcome
from crawler.urls import parts_of

_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.1"
_READABLE = re.compile(r"$|text/(?:html|plain)|[^;]*(?:xml|gzip|octet-stream)", re.IGNORECASE)
_ANY_HEADER = zlib.MAX_WBITS | 32
_LONGEST_IGNORED_BODY = 64 << 10
_CONNECT_SHARE_OF_TIMEOUT = 1 / 3
_CONNECTIONS_KEPT = 200


@dataclass(frozen=True)
class Response:
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def location(self) -> str | None:
        return self.headers.get("location") if self.status in (301, 302, 303, 307, 308) else None

    @property
    def page(self) -> tuple[bytes, str, list[str]]:
        """What a reader takes: the body, its type, and the header's rules for robots."""
        return self.body, self.headers.get("content-type", ""), self.headers.get_list("x-robots-tag")

    @property
    def is_passing_fault(self) -> bool:
        return self.status >= 500 or self.status in (408, 429)


class Client:
    """It keeps no cookies, uses no proxy and follows no redirect."""

    def __init__(self, addresses: Addresses, user_agent: str, timeout: float) -> None:
        self._addresses, self._timeout = addresses, timeout
        self._headers = {"User-Agent": user_agent, "Accept": _ACCEPT, "Accept-Encoding": "gzip"}
        # Each origin has its own, or a connection checked for one name might serve another at that address.
        self._transports: dict[str, tuple[httpx.URL, httpx.AsyncHTTPTransport]] = {}

    async def get(self, url: str, headers: Mapping[str, str], most_bytes: int, cut: bool = False) -> Response:
        """With `cut`, a body of any type is read, and what is past `most_bytes` is dropped."""
        try:
            async with asyncio.timeout(self._timeout):
                response = await self._send(url, headers)
                try:
                    return Response(
                        response.status_code, response.headers, await _body(response, most_bytes, cut)
                    )
                finally:
                    await response.aclose()
        except TimeoutError:
            raise FetchError(Outcome.FAILED, f"no whole answer in {self._timeout:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError, zlib.error) as error:
            raise FetchError(Outcome.FAILED, str(error) or type(error).__name__) from None

    async def close(self) -> None:
        for _, transport in self._transports.values():
            await transport.aclose()

    async def _send(self, url: str, headers: Mapping[str, str]) -> httpx.Response:
        parts = parts_of(url)
        if parts.origin not in self._transports:
            limits = httpx.Limits(max_keepalive_connections=int(len(self._transports) < _CONNECTIONS_KEPT))
            transport = httpx.AsyncHTTPTransport(
                _tls() if url.startswith("https") else _NO_TLS, limits=limits
            )
            self._transports[parts.origin] = httpx.URL(parts.origin), transport
        origin, transport = self._transports[parts.origin]
        addresses = await self._addresses.of(origin)
        extensions = {
            "target": parts.target.encode(),
            "sni_hostname": origin.raw_host.decode(),
            "timeout": {"connect": self._timeout * _CONNECT_SHARE_OF_TIMEOUT},
        }
        for address in addresses:
            request = httpx.Request(
                "GET",
                _at(origin, address),
                headers={"Host": parts.host, **self._headers, **headers},
                extensions=extensions,
            )
            try:
                return await transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if address == addresses[-1]:
                    raise
        raise AssertionError


async def _body(response: httpx.Response, most_bytes: int, cut: bool) -> bytes:
    if not response.is_success:  # Reading a short body keeps the connection.
        most_bytes, cut = _LONGEST_IGNORED_BODY, True
    elif not cut and not _READABLE.match(kind := response.headers.get("content-type", "")):
        raise FetchError(Outcome.NOT_HTML, kind)
    body = bytearray()
    async for piece in _decompressed(response, most_bytes + 1):
        body += piece
        if len(body) > most_bytes:
            if cut:
                break
            raise FetchError(Outcome.TOO_LARGE, f"over {most_bytes >> 20} MB")
    return bytes(body[:most_bytes])


async def _decompressed(response: httpx.Response, most_bytes: int) -> AsyncIterator[bytes]:
    """httpx would inflate each piece whole, and a few kilobytes can hold gigabytes."""
    coding = response.headers.get("content-encoding", "").strip().lower() if response.is_success else ""
    if coding in ("br", "zstd", "compress") or "," in coding:
        raise FetchError(Outcome.UNREADABLE, f"compressed as {coding}, which was not asked for")
    inflater = zlib.decompressobj(_ANY_HEADER) if coding in ("gzip", "x-gzip", "deflate") else None
    async for piece in response.aiter_raw():
        if inflater and inflater.eof:
            return
        yield inflater.decompress(piece, most_bytes) if inflater else piece
    if inflater and not inflater.eof:
        raise FetchError(Outcome.FAILED, "the compressed answer breaks off")


@lru_cache(maxsize=1024)
def _at(origin: httpx.URL, address: str) -> httpx.URL:
    return origin.copy_with(host=address)


_tls = cache(httpx.create_ssl_context)
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
"""It trusts nobody, and so takes no time to load."""
