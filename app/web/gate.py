"""What every request passes before it is routed: its host, its origin, its path prefix, and the log."""

import re
import time
from http import HTTPStatus
from urllib.parse import quote

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.settings import Settings
from app.web.access import is_api
from app.web.api.answers import error_answer
from app.web.failures import Failure

# No page elsewhere can point one of these at this server: an address, a name without a dot, or localhost.
_HARMLESS_HOST = re.compile(r"\[[\da-f:.]+]|[\d.]+|[\w-]+|[\w.-]+\.localhost", re.ASCII)
_WRONG_HOST = Failure(
    HTTPStatus.BAD_REQUEST, "this server has another name; BULGU_PUBLIC_URL gives it this one"
)
_WRONG_ORIGIN = Failure(HTTPStatus.FORBIDDEN, "another site may not change anything here")


def guarded(application: ASGIApp, settings: Settings) -> ASGIApp:
    public = (settings.public_url or "//").split("/")[2]
    prefix = settings.path_prefix

    def refusal(scope: Scope) -> Failure | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not _HARMLESS_HOST.fullmatch(_name(host)) and (not public or _name(host) != _name(public)):
            return _WRONG_HOST
        if origin is None or scope["method"] in ("GET", "HEAD", "OPTIONS"):
            return None
        return None if origin.lower().partition("://")[2] in filter(None, (host, public)) else _WRONG_ORIGIN

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        target = application
        if scope["type"] == "http":
            if not f"{scope['path']}/".startswith(f"{prefix}/"):  # A proxy may have taken the prefix off.
                scope["path"] = prefix + scope["path"]
            scope["root_path"] = prefix
            if failure := refusal(scope):
                target = (
                    error_answer(failure)
                    if is_api(scope)
                    else PlainTextResponse(str(failure), failure.status)
                )
        await target(scope, receive, send)

    return respond


def logged(application: ASGIApp) -> ASGIApp:
    """A line for each request, with nothing secret or personal: no header, query or one-time link."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                path = re.sub(r"(?i)/join/.*", "/join/...", quote(scope["path"], errors="replace")[:500])
                moment, address = (
                    time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
                    (scope["client"] or "-")[0],
                )
                milliseconds = (time.perf_counter() - started) * 1000
                cells = moment, quote(address, safe=":"), scope["method"], path, message["status"]
                print(f"{' '.join(map(str, cells))} {milliseconds:.0f} ms\n", end="", flush=True)
            await send(message)

        await application(scope, receive, send_and_log)

    return respond


def _name(host: str) -> str:
    return re.sub(r":\d*$", "", host)
