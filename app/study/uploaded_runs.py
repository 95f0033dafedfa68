"""Runs from other engines, to pool and to compare beside Bulgu's own systems."""

import datetime
import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

from app.errors import InputError, NotFoundError
from app.evaluation.runs import pack_rankings
from app.evaluation.scoring import in_order
from app.formats.files import Source
from app.formats.rankings import read_run
from app.formats.unpacking import uncompressed
from app.index.catalog import NAME
from app.progress import Progress, silent
from app.search.searcher import Ranking
from app.store import tables
from app.store.columns import now
from app.study.study import Study
from app.study.topics import check_belongs, topic_keys


@dataclass(frozen=True)
class UploadedRun:
    name: str
    topics: int
    digest: str
    created_at: datetime.datetime


@dataclass(frozen=True)
class StoredRun(UploadedRun):
    """With what will lower its scores through no fault of its engine."""

    unknown_topics: list[str]
    """The run has them, and the study does not."""
    topics_without_hits: list[str]
    missing: int
    """Hits that the collection lacks."""


def list_runs(study: Study) -> list[UploadedRun]:
    rows = study.rows(study.select(tables.uploaded_runs, "name topics digest created_at"))
    return sorted((UploadedRun(*row) for row in rows), key=lambda run: run.name)


def check_runs(study: Study, names: Iterable[str]) -> None:
    for name in set(names) - {run.name for run in list_runs(study)}:
        raise _absent(name)


def packed_run(study: Study, name: str) -> bytes:
    for (rankings,) in study.rows(study.select(tables.uploaded_runs, "rankings", name=name)):
        return bytes(rankings)
    raise _absent(name)


def add_run(
    study: Study, name: str | None, source: Source, encoding: str | None = None, progress: Progress = silent
) -> StoredRun:
    """It replaces any of that name, which by default is the file's. Of its scores, only the order is kept."""
    name = name or re.sub(r"[^\w.-]+", "-", uncompressed(PurePath(str(source))).stem).strip("_.-")[:64]
    if not NAME.fullmatch(name):
        raise InputError("a run's name has up to 64 letters, digits, dots and dashes")
    progress("Reading", 0, 1)
    run = read_run(source, study.encoding(encoding))
    check_belongs(study, run)
    rankings = {
        key: Ranking(len(ids), ids, [*map(float, range(len(ids), 0, -1))]) for key, ids in run.items()
    }
    packed = pack_rankings(rankings)
    added = UploadedRun(name, len(rankings), hashlib.sha256(packed).hexdigest()[:16], now())
    with study.write() as connection:
        connection.execute(tables.uploaded_runs.delete().where(study.own(tables.uploaded_runs, name=name)))
        study.insert(connection, tables.uploaded_runs, [vars(added) | {"rankings": packed}])
    keys = set(topic_keys(study, ()))
    hits = Counter(document for key in keys & run.keys() for document in run[key])
    missing = sum(count for document, count in hits.items() if study.number(document) is None)
    progress("Reading", 1, 1)
    return StoredRun(
        **vars(added),
        unknown_topics=in_order(run.keys() - keys),
        topics_without_hits=in_order(keys - run.keys()),
        missing=missing,
    )


def delete_run(study: Study, name: str) -> None:
    """What it added to the pool stays, and saved experiments have their own copy."""
    check_runs(study, [name])
    with study.write() as connection:
        connection.execute(tables.uploaded_runs.delete().where(study.own(tables.uploaded_runs, name=name)))


def _absent(name: str) -> NotFoundError:
    return NotFoundError("there is no uploaded run {name}", name=name)
