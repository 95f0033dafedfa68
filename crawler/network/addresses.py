"""Which addresses the crawler may connect to. It connects to the very address that was checked."""

import asyncio
import ipaddress
import socket
import time
from collections.abc import Awaitable, Callable, Iterable

import httpx

from crawler.errors import FetchError
from crawler.outcomes import Outcome
from crawler.urls import parts_of

Resolver = Callable[[str], Awaitable[list[str]]]

CACHE_SECONDS = 300

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_USUAL_PORTS = 80, 443


async def system_resolver(hostname: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(hostname, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    is_site_local = isinstance(address, ipaddress.IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)


class Addresses:
    """Public ones, and those that a seed's own name has when it is first looked up, at the seed's port."""

    def __init__(self, seeds: Iterable[str], resolver: Resolver) -> None:
        self._resolver = resolver
        self._unresolved_seeds = {
            _endpoint(httpx.URL(origin)) for origin in {parts_of(url).origin for url in seeds}
        }
        self._granted: set[tuple[str, int | None]] = set()
        self._known: dict[str, tuple[float, list[str]]] = {}

    async def of(self, origin: httpx.URL) -> list[str]:
        hostname, port = endpoint = _endpoint(origin)
        expiry, found = self._known.get(hostname, (0.0, []))
        if expiry <= time.monotonic():
            found = await self._resolver(hostname)
            self._known[hostname] = time.monotonic() + CACHE_SECONDS, found
        if endpoint in self._unresolved_seeds:
            self._unresolved_seeds.remove(endpoint)
            self._granted |= {(address, port) for address in found}
        if allowed := [one for one in found if (one, port) in self._granted or is_public(one)]:
            return allowed
        raise FetchError(Outcome.PRIVATE, f"{origin.netloc.decode()} is at {', '.join(found)}")


def _endpoint(origin: httpx.URL) -> tuple[str, int | None]:
    return origin.raw_host.decode(), None if origin.port in _USUAL_PORTS else origin.port
