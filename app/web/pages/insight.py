"""Pages that look behind a search: why a hit scored, what is like it, and what the normalizers do."""

from fastapi import APIRouter, Response

from app.search import comparing, explaining, similar
from app.search.searcher import Searcher
from app.web.pages.page import PageNumber, ThisPage
from app.web.pages.searching import readings, state_of
from app.web.parameters import Compared, Options, Text

router = APIRouter(prefix="/collections/{collection}")

SIMILAR_DOCUMENTS = 20


@router.get("/why")
def why(
    page: ThisPage, collection: str, options: Options, id: str, q: str = "", number: PageNumber = 1
) -> Response:
    searcher = Searcher(snapshot := page.visit.snapshot(collection), options)
    return page.render(
        "why.html",
        snapshot,
        explanation=explaining.explain(searcher, q, id),
        document=snapshot.document(id).document,
        searcher=searcher,
        state=state_of(searcher, q),
        page=number,
    )


@router.get("/similar")
def more_like(page: ThisPage, collection: str, options: Options, id: str) -> Response:
    searcher = Searcher(snapshot := page.visit.snapshot(collection), options)
    result = similar.more_like(searcher, id, SIMILAR_DOCUMENTS)
    return page.render("similar.html", snapshot, result=result, document=snapshot.document(id).document)


@router.get("/compare")
def compare(
    page: ThisPage, collection: str, options: Options, q: str = "", names: Compared = None
) -> Response:
    snapshot = page.visit.snapshot(collection)
    columns = comparing.compare(snapshot, q, names or (), options)
    normalizers = {one.name: one for one in readings(snapshot)}
    return page.render(
        "compare.html", snapshot, q=q, options=options, columns=columns, normalizers=normalizers
    )


@router.get("/words")
def words(page: ThisPage, collection: str, text: Text = "") -> Response:
    snapshot = page.visit.snapshot(collection)
    found = comparing.compare_words(snapshot, text)
    return page.render("words.html", snapshot, text=text, words=found, normalizers=readings(snapshot)[1:])
