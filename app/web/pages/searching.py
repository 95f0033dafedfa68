"""Searching and reading a collection. All the state of these pages is in the URL."""

import time
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from app.index import statistics
from app.index.snapshot import Snapshot
from app.search.blend import AUTO, Blend
from app.search.comparing import built_normalizers
from app.search.completing import complete
from app.search.ranking import MAX_DEPTH
from app.search.restoring import respelled
from app.search.searcher import Searcher, SearchOptions
from app.search.suggesting import did_you_mean
from app.search.widening import wider_searches
from app.text.normalizers import Normalizer
from app.web.pages.page import PageNumber, ThisPage
from app.web.parameters import Options, Text

HITS_PER_PAGE = 10
DOCUMENTS_PER_PAGE = 30

router = APIRouter()


@router.get("/")
def home(page: ThisPage, options: Options, q: str = "", number: PageNumber = 1) -> Response:
    """The search page of the largest collection, so that the sample gives way to one's own."""
    collections = page.visit.collections()
    if not collections:
        return page.render("empty.html")
    largest = max(collections, key=lambda one: (one.documents, not one.frozen))
    return search(page, largest.name, options, q, number)


@router.get("/collections/{collection}")
def search(
    page: ThisPage, collection: str, options: Options, q: str = "", number: PageNumber = 1
) -> Response:
    started = time.perf_counter()
    searcher = Searcher(snapshot := page.visit.snapshot(collection), options)
    form: dict[str, Any] = {
        "q": q,
        "searcher": searcher,
        "state": state_of(searcher, q),
        "normalizers": readings(snapshot),
    }
    if not q.strip() and not options.category and not options.date:
        categories = statistics.category_counts(snapshot)
        return page.render(
            "home.html", snapshot, collections=page.visit.collections(), categories=categories, **form
        )
    parsed = searcher.parse(q)
    hits = searcher.hits(parsed.tree)
    result = searcher.result(q, parsed, hits, HITS_PER_PAGE, (number - 1) * HITS_PER_PAGE, facets=True)
    return page.render(
        "results.html",
        snapshot,
        result=result,
        notes=parsed.notes,
        suggestions=did_you_mean(snapshot, q) if number == 1 else [],
        respelled=respelled(snapshot, q) if result.normalizer == AUTO else q,
        wider=[] if result.total else wider_searches(searcher, q),
        page=number,
        pages=-(-min(result.total, MAX_DEPTH) // HITS_PER_PAGE),
        milliseconds=(time.perf_counter() - started) * 1000,
        **form,
    )


@router.get("/collections/{collection}/complete")
def completions(page: ThisPage, collection: str, q: Text = "") -> Response:
    """In OpenSearch's form, for the search box and for browsers."""
    found = complete(page.visit.snapshot(collection), q)
    return JSONResponse([q, found], media_type="application/x-suggestions+json")


@router.get("/collections/{collection}/opensearch.xml")
def opensearch(page: ThisPage, collection: str) -> Response:
    response = page.render("opensearch.xml", page.visit.snapshot(collection))
    response.headers["Content-Type"] = "application/opensearchdescription+xml; charset=utf-8"
    return response


@router.get("/collections/{collection}/documents")
def documents(page: ThisPage, collection: str, number: PageNumber = 1) -> Response:
    snapshot = page.visit.snapshot(collection)
    found = snapshot.documents((number - 1) * DOCUMENTS_PER_PAGE, DOCUMENTS_PER_PAGE)
    pages = -(-snapshot.live_count // DOCUMENTS_PER_PAGE)
    return page.render("documents.html", snapshot, documents=found, page=number, pages=pages)


@router.get("/collections/{collection}/documents/{id:path}")
def document(
    page: ThisPage, collection: str, id: str, options: Options, q: str = "", number: PageNumber = 1
) -> Response:
    searcher = Searcher(snapshot := page.visit.snapshot(collection), options)
    found, title, text = searcher.mark(
        id, searcher.parse(q).tree, whole=page.visit.may_read_text(snapshot.collection)
    )
    state = state_of(searcher, q)
    return page.render(
        "document.html", snapshot, document=found, title=title, text=text, state=state, page=number
    )


@router.get("/collections/{collection}/stats")
def stats(page: ThisPage, collection: str) -> Response:
    snapshot = page.visit.snapshot(collection)
    return page.render("stats.html", snapshot, figures=statistics.collection_statistics(snapshot))


@router.get("/collections/{collection}/help")
def guide(page: ThisPage, collection: str) -> Response:
    snapshot = page.visit.snapshot(collection)
    return page.render("help.html", snapshot, normalizers=readings(snapshot))


def readings(snapshot: Snapshot) -> list[Normalizer | Blend]:
    return [Blend.of(snapshot), *map(snapshot.normalizer, built_normalizers(snapshot))]


def state_of(searcher: Searcher, q: str) -> Mapping[str, str]:
    """The parameters that links must carry on: the query, and the options that are not the default."""
    settings = searcher.snapshot.collection.search
    defaults = vars(SearchOptions(settings.normalizer, settings.ranker))
    return {"q": q} | {
        name: one for name, one in vars(searcher.options).items() if one and one != defaults[name]
    }
