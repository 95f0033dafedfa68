"""What several test modules share, besides fixtures."""

import os
from functools import cache
from pathlib import Path

import pytest

from app.accounts.secrets import hash_password
from app.accounts.users import insert_user
from app.formats.document import Document
from app.formats.topics import Topic
from app.index.importing import import_documents
from app.search.searcher import Searcher, SearchOptions
from app.study.pooling import PoolPlan, pool
from app.study.study import Study
from app.study.team import assign
from app.study.topics import add_topics

ROOT = Path(__file__).resolve().parent.parent


def public_data(name):
    path = (ROOT / os.environ.get("BULGU_TEST_DATA", "../shared/data") / name).resolve()
    if not path.exists():
        pytest.skip("the public data is missing; see docs/development.md#public-data")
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


PASSWORD = "a long enough password"
_PASSWORD_HASH = cache(lambda: hash_password(PASSWORD))


def new_user(catalog, name, role="assessor"):
    """All have one password, which is hashed once."""
    with catalog.database.write() as connection:
        return insert_user(connection, name, role, _PASSWORD_HASH())


def new_study(catalog, documents, topics, assessors=(), name="c", normalizers=("none",), depth=20):
    """With every topic pooled, and assigned to every assessor."""
    add(catalog, documents, normalizers, name)
    study = Study.open(catalog, name)
    add_topics(study, [Topic(str(number), title) for number, title in enumerate(topics, 1)])
    pool(study, PoolPlan(depth=depth), add=True)
    if assessors:
        assign(study, [one.name for one in assessors], overlap=len(assessors))
    return study
