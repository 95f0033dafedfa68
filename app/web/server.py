"""Running the application under uvicorn."""

import gc
import socket
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from app.accounts.invitations import invite_first_admin
from app.errors import InputError
from app.index.catalog import Catalog
from app.interpreter import tune_interpreter
from app.search.warming import warm_kernels
from app.settings import Settings
from app.web.application import create_application
from app.web.gate import logged

_LONGEST_REQUEST_HEAD = 256 * 1024  # A query of the greatest length, percent-encoded, must fit.
_HEALTH_CHECK_SECONDS = 60  # A worker that loads a dictionary is busy, not hung.
_ANY_ADDRESS = "0.0.0.0", "::"


def serve(
    catalog: Catalog, host: str, port: int, workers: int, logs: bool, say: Callable[[str], None]
) -> None:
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
            partial(_application, catalog.settings, workers, logs),
            factory=True,
            workers=workers,
            forwarded_allow_ips=catalog.settings.proxies,
            timeout_worker_healthcheck=_HEALTH_CHECK_SECONDS,
            log_level="warning",
            http="h11",
            h11_max_incomplete_event_size=_LONGEST_REQUEST_HEAD,
        )
        shown = "localhost" if host in _ANY_ADDRESS else f"[{host}]" if is_ipv6 else host
        site = f"http://{shown}:{listener.getsockname()[1]}"
        say(f"Bulgu is at {site}{catalog.settings.path_prefix}/ (Ctrl-C stops it)")
        if link := invite_first_admin(catalog.database, catalog.settings.public_url or site):
            say(f"There is no admin yet. To become the first, open this link, which works once: {link}")
        Multiprocess(config, [listener]).run() if workers > 1 else uvicorn.Server(config).run([listener])


def _application(settings: Settings, workers: int, logs: bool) -> ASGIApp:
    tune_interpreter()
    application = create_application(Catalog(settings, workers))
    gc.freeze()  # Garbage is collected after each commit, which need not go through all the libraries.
    return logged(application) if logs else application
