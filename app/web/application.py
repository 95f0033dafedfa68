"""The ASGI application: routes, headers, and the size of requests."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import resources
from app.errors import BulguError, StorageError
from app.index.catalog import Catalog
from app.web import api, pages
from app.web.access import BODY_BYTES, is_api
from app.web.api.answers import answer, error_answer
from app.web.failures import TooLargeError, describe
from app.web.gate import guarded
from app.web.jobs import Jobs
from app.web.pages.errors import error_page
from app.web.turns import Turns

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # A link to the original must not tell that site the query.
}


def create_application(catalog: Catalog) -> ASGIApp:
    application = FastAPI(
        title="Bulgu",
        summary="Search Turkish text under several word normalizers, and measure which is best.",
        version=version("bulgu"),
        openapi_url=f"{api.PREFIX}/openapi.json",
        docs_url=None,  # FastAPI's two viewers load their scripts from other hosts.
        redoc_url=None,
        lifespan=_ending_jobs,
    )
    application.state.catalog, application.state.jobs = catalog, Jobs(catalog)
    application.state.turns = Turns()
    application.include_router(api.router)
    application.include_router(pages.router)
    application.mount("/static", StaticFiles(directory=resources.folder("static")))
    for kind in BulguError, RequestValidationError, HTTPException, Exception:
        application.add_exception_handler(kind, _error_response)
    application.add_api_route("/health", _health, include_in_schema=False)
    return guarded(_wrapped(application), catalog.settings)


def _health(request: Request) -> Response:
    try:
        with request.app.state.catalog.database.read() as connection:
            connection.exec_driver_sql("SELECT 1")
    except StorageError as error:
        return error_answer(describe(error))
    return answer({"status": "ok"})


@asynccontextmanager
async def _ending_jobs(application: FastAPI) -> AsyncIterator[None]:
    yield
    application.state.jobs.close()


def _wrapped(application: ASGIApp) -> ASGIApp:
    """Other sites may read the API, and only the API. They get no permission to send cookies."""
    shared = CORSMiddleware(
        application, allow_origins=["*"], allow_methods=["GET"], allow_headers=["Authorization"]
    )

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        state = scope.setdefault("state", {})

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if "visit" in state and state["visit"].identity:
                    headers["Cache-Control"] = "no-store"
            await send(message)

        # A parameter without a value, as forms and URL templates send it, means its default.
        given = [pair for pair in scope.get("query_string", b"").split(b"&") if pair.partition(b"=")[2]]
        scope["query_string"] = b"&".join(given)
        target = shared if is_api(scope) else application
        await target(scope, _limited(scope, receive), send_with_headers)

    return respond


def _limited(scope: Scope, receive: Receive) -> Receive:
    """The limit is looked up as the body is read, since it depends on who turns out to be sending."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        limit = scope["state"].get("body_bytes", BODY_BYTES)
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            raise TooLargeError(limit)
        message = await receive()
        if (received := received + len(message.get("body", b""))) > limit:
            raise TooLargeError(limit)
        return message

    return receive_within_limit if scope["type"] == "http" else receive


def _error_response(request: Request, error: Exception) -> Response:
    failure = describe(error)
    response = error_answer(failure) if is_api(request.scope) else error_page(request, failure)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
