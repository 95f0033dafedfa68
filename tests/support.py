"""What several test modules share, besides fixtures."""

import os
from pathlib import Path

import pytest

from app.formats.document import Document
from app.index.importing import import_documents
from app.search.searcher import Searcher, SearchOptions

ROOT = Path(__file__).resolve().parent.parent


def public_data(name):
    path = (ROOT / os.environ.get("BULGU_TEST_DATA", "../shared/data") / name).resolve()
    if not path.exists():
        pytest.skip(f"the public data is not here: {name}")
    return path


def add(catalog, documents, normalizers=("none",), name="c", language="tr"):
    """Import documents, given as such or as a dict of texts by id."""
    if isinstance(documents, dict):
        documents = [Document(key, text=text) for key, text in documents.items()]
    return import_documents(catalog, name, lambda _: documents, language, normalizers)


def search(catalog, query, name="c", limit=100, offset=0, **options):
    return Searcher(catalog.snapshot(name), SearchOptions(**options)).search(query, limit, offset)


def found(catalog, query, **options):
    return sorted(hit.id for hit in search(catalog, query, **options).hits)
