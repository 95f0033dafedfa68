"""Reading and searching collections. Only a private one takes a token."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.formats.document import Document
from app.index import overview, statistics
from app.search.parser import MAX_QUERY_LENGTH
from app.search.searcher import Searcher, SearchResult
from app.text import analysis
from app.web.access import ThisVisit
from app.web.api.answers import Limit, Offset, answer
from app.web.parameters import Options

router = APIRouter()


@router.get("/collections", response_model=list[overview.CollectionOverview])
def list_collections(visit: ThisVisit) -> Response:
    """All collections that the asker may read."""
    return answer([overview.collection_overview(collection) for collection in visit.collections()])


@router.get("/collections/{collection}", response_model=overview.CollectionOverview)
def get_collection(visit: ThisVisit, collection: str) -> Response:
    """A collection's language, size and normalizers."""
    return answer(overview.collection_overview(visit.snapshot(collection).collection))


@router.get("/collections/{collection}/search", response_model=SearchResult)
def search(
    visit: ThisVisit,
    collection: str,
    options: Options,
    q: Annotated[str, Query(description="The query.")] = "",
    limit: Limit = 10,
    offset: Offset = 0,
) -> Response:
    """Ranked hits with snippets, and their exact number."""
    return answer(Searcher(visit.snapshot(collection), options).search(q, limit, offset))


@router.get("/collections/{collection}/documents", response_model=overview.DocumentList)
def list_documents(visit: ThisVisit, collection: str, limit: Limit = 50, offset: Offset = 0) -> Response:
    """The documents, in the order they came in."""
    return answer(overview.list_documents(visit.snapshot(collection), offset, limit))


@router.get("/collections/{collection}/documents/{id:path}", response_model=Document)
def get_document(visit: ThisVisit, collection: str, id: str) -> Response:
    """One document, with its text."""
    return answer(visit.snapshot(collection).document(id).document)


@router.get("/collections/{collection}/stats", response_model=statistics.Statistics)
def get_statistics(visit: ThisVisit, collection: str) -> Response:
    """The number of terms, their lengths and the size, for each normalizer."""
    return answer(statistics.collection_statistics(visit.snapshot(collection)))


@router.get("/collections/{collection}/analyze", response_model=list[analysis.AnalyzedWord])
def analyze(
    visit: ThisVisit,
    collection: str,
    text: Annotated[str, Query(max_length=MAX_QUERY_LENGTH)] = "",
    normalizer: str | None = None,
) -> Response:
    """The forms of a text, and the terms that a normalizer makes of them."""
    return answer(analysis.analyze(text, visit.snapshot(collection).normalizer(normalizer)))
