"""The pages. All of their state is in the URL."""

import time
from collections.abc import Mapping
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from app.index import statistics
from app.index.snapshot import Snapshot
from app.search.rankers import RANKERS
from app.search.searcher import MAX_DEPTH, Searcher, SearchOptions
from app.text.normalizers import NORMALIZERS, Normalizer
from app.web.parameters import OpenCatalog, Options
from app.web.rendering import render

HITS_PER_PAGE = 10
DOCUMENTS_PER_PAGE = 30

router = APIRouter(include_in_schema=False)

Page = Annotated[int, Query(ge=1)]


@router.get("/")
def home(request: Request, catalog: OpenCatalog, options: Options, q: str = "", page: Page = 1) -> Response:
    """The search page of the largest collection, so that the sample gives way to one's own."""
    collections = catalog.collections()
    if not collections:
        return render(request, "empty.html")
    return search(request, catalog, max(collections, key=lambda one: one.documents).name, options, q, page)


@router.get("/collections/{name}")
def search(
    request: Request, catalog: OpenCatalog, name: str, options: Options, q: str = "", page: Page = 1
) -> Response:
    started = time.perf_counter()
    searcher = Searcher(catalog.snapshot(name), options)
    snapshot = searcher.snapshot
    form: dict[str, Any] = {
        "q": q,
        "searcher": searcher,
        "state": _state(searcher, q),
        "normalizers": _in_registry_order(snapshot),
        "rankers": {ranker.name: ranker.label for ranker in RANKERS.values()},
    }
    if not q.strip():
        categories = statistics.category_counts(snapshot)
        return render(
            request, "home.html", snapshot, collections=catalog.collections(), categories=categories, **form
        )
    result = searcher.search(q, HITS_PER_PAGE, (page - 1) * HITS_PER_PAGE)
    return render(
        request,
        "results.html",
        snapshot,
        result=result,
        notes=searcher.parse(q).notes,
        page=page,
        pages=-(-min(result.total, MAX_DEPTH) // HITS_PER_PAGE),
        milliseconds=(time.perf_counter() - started) * 1000,
        **form,
    )


@router.get("/collections/{name}/documents")
def documents(request: Request, catalog: OpenCatalog, name: str, page: Page = 1) -> Response:
    snapshot = catalog.snapshot(name)
    found = snapshot.documents((page - 1) * DOCUMENTS_PER_PAGE, DOCUMENTS_PER_PAGE)
    pages = -(-snapshot.live_count // DOCUMENTS_PER_PAGE)
    return render(request, "documents.html", snapshot, documents=found, page=page, pages=pages)


@router.get("/collections/{name}/documents/{document_id:path}")
def document(
    request: Request,
    catalog: OpenCatalog,
    name: str,
    document_id: str,
    options: Options,
    q: str = "",
    page: Page = 1,
) -> Response:
    searcher = Searcher(catalog.snapshot(name), options)
    found, title, text = searcher.mark(document_id, searcher.parse(q).tree)
    state = _state(searcher, q)
    return render(
        request,
        "document.html",
        searcher.snapshot,
        document=found,
        title=title,
        text=text,
        state=state,
        page=page,
    )


@router.get("/collections/{name}/stats")
def stats(request: Request, catalog: OpenCatalog, name: str) -> Response:
    snapshot = catalog.snapshot(name)
    return render(request, "stats.html", snapshot, figures=statistics.collection_statistics(snapshot))


@router.get("/collections/{name}/help")
def guide(request: Request, catalog: OpenCatalog, name: str) -> Response:
    snapshot = catalog.snapshot(name)
    return render(request, "help.html", snapshot, normalizers=_in_registry_order(snapshot))


def error(request: Request, status: HTTPStatus, message: str) -> Response:
    response = render(request, "error.html", status=status, message=message)
    response.status_code = status
    return response


def _in_registry_order(snapshot: Snapshot) -> list[Normalizer]:
    names = sorted(snapshot.collection.manifest.normalizers)
    return [snapshot.normalizer(name) for kind in NORMALIZERS for name in names if kind.answers_to(name)]


def _state(searcher: Searcher, q: str) -> Mapping[str, str]:
    """The parameters that links must carry on: the query, and the options that are not the default."""
    defaults = vars(SearchOptions())
    return {"q": q} | {
        name: value for name, value in vars(searcher.options).items() if value != defaults[name]
    }
