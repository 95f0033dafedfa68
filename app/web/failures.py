"""What a client is told of an error."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, NamedTuple

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.errors import BulguError, ForbiddenError, InputError, NotFoundError, SignInError, ThrottledError


class TooLargeError(InputError, HTTPException):
    """FastAPI lets no other kind of error through while it reads a body."""

    def __init__(self, limit: int) -> None:
        HTTPException.__init__(self, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        self.template, self.values = "a request may have {megabytes} MB at most", {"megabytes": limit >> 20}


_LISTED_CAUSES = 10

_STATUSES = {
    TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    InputError: HTTPStatus.BAD_REQUEST,
    SignInError: HTTPStatus.UNAUTHORIZED,
    ForbiddenError: HTTPStatus.FORBIDDEN,
    NotFoundError: HTTPStatus.NOT_FOUND,
    ThrottledError: HTTPStatus.TOO_MANY_REQUESTS,
}


class Failure(NamedTuple):
    status: HTTPStatus
    template: str
    values: Mapping[str, object] = {}

    def __str__(self) -> str:
        return self.template.format(**self.values) if self.values else self.template

    def encoded(self) -> bytes:
        """As JSON, in ASCII, since a message may quote half of a surrogate pair."""
        return json.dumps(self, default=str).encode()

    @classmethod
    def decoded(cls, text: str) -> "Failure":
        status, template, values = json.loads(text)
        return cls(HTTPStatus(status), template, values)


def describe(error: BaseException) -> Failure:
    for kind, status in _STATUSES.items():
        if isinstance(error, BulguError) and isinstance(error, kind):
            return Failure(status, error.template, error.values)
    match error:
        case RequestValidationError():
            return Failure(HTTPStatus.BAD_REQUEST, _causes(error))
        case HTTPException():
            return Failure(HTTPStatus(error.status_code), error.detail)
        case BulguError():
            # The cause may name the database's host and user, which is for the operator alone.
            logging.getLogger("uvicorn.error").error("%s", error)
            status = HTTPStatus.SERVICE_UNAVAILABLE
            return Failure(status, "the database cannot be used; the server's log has the cause")
        case _:
            return Failure(
                HTTPStatus.INTERNAL_SERVER_ERROR, "a fault in Bulgu; the server's log has the details"
            )


def _causes(error: RequestValidationError) -> str:
    if isinstance(error.body, bytes):  # FastAPI has parsed it otherwise.
        return "send the body as JSON, with Content-Type: application/json"
    causes = list(map(_cause, error.errors()[:_LISTED_CAUSES]))
    if more := len(error.errors()) - len(causes):
        causes.append(f"and {more:,} more")
    return "; ".join(causes)


def _cause(fault: Mapping[str, Any]) -> str:
    """With its place, as in `[7].id`, which tells one document of a long list from the rest."""
    source, *steps = fault["loc"]
    if fault["type"] == "json_invalid":
        return f"the body is not JSON at character {steps[0] + 1}: {fault['ctx']['error']}"
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return f"{place.removeprefix('.') or source}: {fault['msg']}"
