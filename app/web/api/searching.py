"""Reading and searching collections. Only a private one takes a token."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.errors import ForbiddenError
from app.formats.document import Document
from app.index import overview, statistics
from app.search import comparing, completing, explaining, similar, suggesting, widening
from app.search.searcher import Searcher, SearchResult
from app.text import analysis
from app.text.languages import find_language
from app.text.normalizers.listing import Listed, list_normalizers
from app.web.access import ThisVisit
from app.web.api.answers import Limit, Offset, answer
from app.web.parameters import WITH_OPTIONS, Compared, Options, Text
from app.web.turns import Turns

router = APIRouter()


@router.get("/collections", response_model=list[overview.CollectionOverview])
def list_collections(visit: ThisVisit) -> Response:
    """All collections that the asker may read."""
    return answer([overview.collection_overview(collection) for collection in visit.collections()])


@router.get("/normalizers", response_model=list[Listed])
def normalizers(language: str = "tr") -> Response:
    """All that know a language, with their parameters."""
    return answer(list_normalizers(find_language(language)))


@router.get("/collections/{collection}", response_model=overview.CollectionOverview)
def get_collection(visit: ThisVisit, collection: str) -> Response:
    """A collection's language, size and normalizers."""
    return answer(overview.collection_overview(visit.snapshot(collection).collection))


@router.get("/collections/{collection}/search", response_model=SearchResult, openapi_extra=WITH_OPTIONS)
async def search(
    request: Request,
    visit: ThisVisit,
    collection: str,
    options: Options,
    q: Annotated[str, Query(description="The query.")] = "",
    limit: Limit = 10,
    offset: Offset = 0,
    facets: Annotated[bool, Query(description="Also count the hits by category and by date.")] = False,
) -> Response:
    """Ranked hits with snippets, and their exact number."""
    turns: Turns = request.app.state.turns
    return answer(
        await turns.run(
            lambda: Searcher(visit.snapshot(collection), options).search(q, limit, offset, facets)
        )
    )


@router.get("/collections/{collection}/suggest", response_model=list[str])
def suggest(visit: ThisVisit, collection: str, q: Text = "") -> Response:
    """The query with its likeliest typos mended, the best first. Empty if it seems right."""
    return answer(suggesting.did_you_mean(visit.snapshot(collection), q))


@router.get(
    "/collections/{collection}/wider", response_model=list[widening.Wider], openapi_extra=WITH_OPTIONS
)
def wider(visit: ThisVisit, collection: str, options: Options, q: Text = "") -> Response:
    """For a query without hits: the changes to its parameters that would give some."""
    return answer(widening.wider_searches(Searcher(visit.snapshot(collection), options), q))


@router.get("/collections/{collection}/complete", response_model=list[str])
def complete(visit: ThisVisit, collection: str, q: Text = "") -> Response:
    """The query with its last word finished."""
    return answer(completing.complete(visit.snapshot(collection), q))


@router.get(
    "/collections/{collection}/explain", response_model=explaining.Explanation, openapi_extra=WITH_OPTIONS
)
def explain(visit: ThisVisit, collection: str, options: Options, id: str, q: str = "") -> Response:
    """The parts of one document's score."""
    return answer(explaining.explain(Searcher(visit.snapshot(collection), options), q, id))


@router.get("/collections/{collection}/similar", response_model=SearchResult, openapi_extra=WITH_OPTIONS)
def find_similar(
    visit: ThisVisit, collection: str, options: Options, id: str, limit: Limit = 10, offset: Offset = 0
) -> Response:
    """Documents like one of the collection's."""
    return answer(similar.more_like(Searcher(visit.snapshot(collection), options), id, limit, offset))


@router.get(
    "/collections/{collection}/compare", response_model=list[comparing.Column], openapi_extra=WITH_OPTIONS
)
def compare(
    visit: ThisVisit, collection: str, options: Options, q: str = "", names: Compared = None
) -> Response:
    """One query under several normalizers: their hits, those that only one found, and the forms merged."""
    return answer(comparing.compare(visit.snapshot(collection), q, names or (), options))


@router.get("/collections/{collection}/words", response_model=list[comparing.ComparedWord])
def compare_words(visit: ThisVisit, collection: str, text: Text = "") -> Response:
    """A text's terms under each of the collection's normalizers."""
    return answer(comparing.compare_words(visit.snapshot(collection), text))


@router.get("/collections/{collection}/documents", response_model=overview.DocumentList)
def list_documents(visit: ThisVisit, collection: str, limit: Limit = 50, offset: Offset = 0) -> Response:
    """The documents, in the order they came in."""
    return answer(overview.list_documents(visit.snapshot(collection), offset, limit))


@router.get("/collections/{collection}/documents/{id:path}", response_model=Document)
def get_document(visit: ThisVisit, collection: str, id: str) -> Response:
    """One document, with its text."""
    if not visit.may_read_text((snapshot := visit.snapshot(collection)).collection):
        raise ForbiddenError(
            "this collection shows visitors only snippets; a hit's url leads to the original"
        )
    return answer(snapshot.document(id).document)


@router.get("/collections/{collection}/stats", response_model=statistics.Statistics)
def get_statistics(visit: ThisVisit, collection: str) -> Response:
    """The number of terms, their lengths and the size, for each normalizer."""
    return answer(statistics.collection_statistics(visit.snapshot(collection)))


@router.get("/collections/{collection}/analyze", response_model=list[analysis.AnalyzedWord])
def analyze(
    visit: ThisVisit,
    collection: str,
    text: Text = "",
    normalizer: str | None = None,
) -> Response:
    """The forms of a text, and the terms that a normalizer makes of them."""
    return answer(analysis.analyze(text, visit.snapshot(collection).normalizer(normalizer)))
