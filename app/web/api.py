"""The REST API. Its models are the dataclasses that the CLI prints with `--json`."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Response

from app.formats.document import Document
from app.index import overview, statistics
from app.search.parser import MAX_QUERY_LENGTH
from app.search.searcher import MAX_LIMIT, Searcher, SearchResult
from app.text import analysis
from app.web.parameters import OpenCatalog, Options

PREFIX = "/api/v1"


@dataclass(frozen=True)
class Error:
    status: int
    code: str
    message: str


@dataclass(frozen=True)
class ErrorBody:
    error: Error


router = APIRouter(
    prefix=PREFIX,
    responses={status: {"model": ErrorBody, "description": "An error"} for status in ("4XX", "5XX")},
    generate_unique_id_function=lambda route: route.name,
)

Limit = Annotated[int, Query(ge=0, le=MAX_LIMIT, description="How many to return.")]
Offset = Annotated[int, Query(ge=0, description="How many to pass over first.")]


@router.get("/collections", response_model=list[overview.CollectionOverview])
def list_collections(catalog: OpenCatalog) -> Response:
    """All collections."""
    return _json([overview.collection_overview(collection) for collection in catalog.collections()])


@router.get("/collections/{collection}", response_model=overview.CollectionOverview)
def get_collection(catalog: OpenCatalog, collection: str) -> Response:
    """A collection's language, size and normalizers."""
    return _json(overview.collection_overview(catalog.collection(collection)))


@router.get("/collections/{collection}/search", response_model=SearchResult)
def search(
    catalog: OpenCatalog,
    collection: str,
    options: Options,
    q: Annotated[str, Query(description="The query.")] = "",
    limit: Limit = 10,
    offset: Offset = 0,
) -> Response:
    """Ranked hits with snippets, and their exact number."""
    return _json(Searcher(catalog.snapshot(collection), options).search(q, limit, offset))


@router.get("/collections/{collection}/documents", response_model=overview.DocumentList)
def list_documents(catalog: OpenCatalog, collection: str, limit: Limit = 50, offset: Offset = 0) -> Response:
    """The documents, in the order they came in."""
    return _json(overview.list_documents(catalog.snapshot(collection), offset, limit))


@router.get("/collections/{collection}/documents/{id:path}", response_model=Document)
def get_document(catalog: OpenCatalog, collection: str, id: str) -> Response:
    """One document, with its text."""
    return _json(catalog.snapshot(collection).document(id).document)


@router.get("/collections/{collection}/stats", response_model=statistics.Statistics)
def get_statistics(catalog: OpenCatalog, collection: str) -> Response:
    """The number of terms, their lengths and the size, for each normalizer."""
    return _json(statistics.collection_statistics(catalog.snapshot(collection)))


@router.get("/collections/{collection}/analyze", response_model=list[analysis.AnalyzedWord])
def analyze(
    catalog: OpenCatalog,
    collection: str,
    text: Annotated[str, Query(max_length=MAX_QUERY_LENGTH)] = "",
    normalizer: str | None = None,
) -> Response:
    """The forms of a text, and the terms that a normalizer makes of them."""
    return _json(analysis.analyze(text, catalog.snapshot(collection).normalizer(normalizer)))


def error_response(status: HTTPStatus, message: str) -> Response:
    return _json(ErrorBody(Error(status.value, status.name.lower(), message)), status)


def _json(value: object, status: int = HTTPStatus.OK) -> Response:
    """The values are typed already, so FastAPI's validation of them would only take time."""
    return Response(msgspec.json.encode(value), status, media_type="application/json")
