"""Searching and reading a collection. All the state of these pages is in the URL."""

import time
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Response

from app.index import statistics
from app.index.snapshot import Snapshot
from app.search.searcher import MAX_DEPTH, Searcher, SearchOptions
from app.text.normalizers import NORMALIZERS, Normalizer
from app.web.pages.page import PageNumber, ThisPage
from app.web.parameters import Options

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
        "state": _state(searcher, q),
        "normalizers": _in_registry_order(snapshot),
    }
    if not q.strip():
        categories = statistics.category_counts(snapshot)
        return page.render(
            "home.html", snapshot, collections=page.visit.collections(), categories=categories, **form
        )
    result = searcher.search(q, HITS_PER_PAGE, (number - 1) * HITS_PER_PAGE)
    return page.render(
        "results.html",
        snapshot,
        result=result,
        notes=searcher.parse(q).notes,
        page=number,
        pages=-(-min(result.total, MAX_DEPTH) // HITS_PER_PAGE),
        milliseconds=(time.perf_counter() - started) * 1000,
        **form,
    )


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
    found, title, text = searcher.mark(id, searcher.parse(q).tree)
    state = _state(searcher, q)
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
    return page.render("help.html", snapshot, normalizers=_in_registry_order(snapshot))


def _in_registry_order(snapshot: Snapshot) -> list[Normalizer]:
    names = sorted(snapshot.collection.manifest.normalizers)
    return [snapshot.normalizer(name) for kind in NORMALIZERS for name in names if kind.answers_to(name)]


def _state(searcher: Searcher, q: str) -> Mapping[str, str]:
    """The parameters that links must carry on: the query, and the options that are not the default."""
    defaults = vars(SearchOptions())
    return {"q": q} | {
        name: value for name, value in vars(searcher.options).items() if value != defaults[name]
    }
