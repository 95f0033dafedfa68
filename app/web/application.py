"""The ASGI application: routes, headers, and what an error looks like."""

import logging
from http import HTTPStatus
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import resources
from app.errors import BulguError, InputError, NotFoundError
from app.index.catalog import Catalog
from app.web import api, pages

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # A link to the original must not tell that site the query.
}


def create_application(catalog: Catalog) -> ASGIApp:
    application = FastAPI(
        title="Bulgu",
        summary="Search Turkish text under several word normalizers.",
        version=version("bulgu"),
        openapi_url=f"{api.PREFIX}/openapi.json",
        docs_url=None,  # FastAPI's two viewers load their scripts from other hosts.
        redoc_url=None,
    )
    application.state.catalog = catalog
    application.include_router(api.router)
    application.include_router(pages.router)
    application.mount("/static", StaticFiles(directory=resources.folder("static")))
    for kind in BulguError, RequestValidationError, HTTPException, Exception:
        application.add_exception_handler(kind, _error_response)
    return _wrapped(application)


def _wrapped(application: ASGIApp) -> ASGIApp:
    """Other sites may read the API, and only the API. They get no permission to send cookies."""
    shared = CORSMiddleware(application, allow_origins=["*"], allow_methods=["GET"])

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        # A parameter without a value, as forms and URL templates send it, means its default.
        given = [pair for pair in scope.get("query_string", b"").split(b"&") if pair.partition(b"=")[2]]
        scope["query_string"] = b"&".join(given)
        await (shared if _is_api(scope) else application)(scope, receive, send_with_headers)

    return respond


def _is_api(scope: Scope) -> bool:
    return str(scope.get("path", "")).startswith("/api/")


def _error_response(request: Request, error: Exception) -> Response:
    status, message = _describe(error)
    response = (
        api.error_response(status, message)
        if _is_api(request.scope)
        else pages.error(request, status, message)
    )
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _describe(error: Exception) -> tuple[HTTPStatus, str]:
    match error:
        case NotFoundError():
            return HTTPStatus.NOT_FOUND, str(error)
        case InputError():
            return HTTPStatus.BAD_REQUEST, str(error)
        case RequestValidationError():
            return HTTPStatus.BAD_REQUEST, "; ".join(
                f"{one['loc'][-1]}: {one['msg']}" for one in error.errors()
            )
        case HTTPException():
            return HTTPStatus(error.status_code), error.detail
        case BulguError():
            # The cause may name the database's host and user, which is for the operator alone.
            logging.getLogger("uvicorn.error").error("%s", error)
            return (
                HTTPStatus.SERVICE_UNAVAILABLE,
                "the database cannot be read; the server's log has the cause",
            )
        case _:
            return HTTPStatus.INTERNAL_SERVER_ERROR, "a fault in Bulgu; the server's log has the details"
