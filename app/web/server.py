"""Running the application under uvicorn."""

import socket
from collections.abc import Callable

import uvicorn

from app.errors import InputError
from app.index.catalog import Catalog
from app.search.warming import warm_kernels
from app.web.application import create_application

_LONGEST_REQUEST_HEAD = 256 * 1024  # A query of the greatest length, percent-encoded, must fit.


def serve(catalog: Catalog, host: str, port: int, announce: Callable[[str], None]) -> None:
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    with listener:
        # Connections inherit this. Without it, each answer waits 40 ms for the client's delayed ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        warm_kernels()
        config = uvicorn.Config(
            create_application(catalog),
            log_level="warning",
            h11_max_incomplete_event_size=_LONGEST_REQUEST_HEAD,
        )
        announce(f"http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
