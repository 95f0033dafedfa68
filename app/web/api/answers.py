"""What all routes of the API share: how they read and how they answer."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Generic, TypeVar

import msgspec
import pydantic
from fastapi import Query, Response

from app.search.searcher import MAX_LIMIT
from app.web.failures import Failure
from app.web.jobs import Job, Kind, State

Result = TypeVar("Result")

Limit = Annotated[int, Query(ge=0, le=MAX_LIMIT, description="How many to return.")]
Offset = Annotated[int, Query(ge=0, description="How many to pass over first.")]

request_body = pydantic.with_config(pydantic.ConfigDict(extra="forbid"))
"""Marks a dataclass that clients send. A misspelt key is an error, not a default taken in silence."""


@dataclass(frozen=True)
class Error:
    status: int
    code: str
    message: str


@dataclass(frozen=True)
class ErrorBody:
    error: Error


@dataclass(frozen=True)
class JobStatus(Generic[Result]):
    id: str
    kind: Kind
    state: State
    task: str
    done: int
    total: int
    result: Result | None
    error: Error | None


def answer(value: object, status: int = HTTPStatus.OK) -> Response:
    """The values are typed already, so FastAPI's validation of them would only take time."""
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def job_answer(job: Job, status: int = HTTPStatus.ACCEPTED) -> Response:
    error = _error(job.failure) if job.failure else None
    return answer(JobStatus(job.id, job.kind, job.state, *job.progress, job.result, error), status)


def error_answer(failure: Failure) -> Response:
    response = answer(ErrorBody(_error(failure)), failure.status)
    if failure.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _error(failure: Failure) -> Error:
    message = str(failure).encode(errors="replace").decode()
    return Error(failure.status.value, failure.status.name.lower(), message)
