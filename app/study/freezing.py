"""Frozen copies, so that tonight's crawl does not move a study."""

import sqlalchemy as sa

from app.errors import InputError
from app.formats.rankings import document_keys
from app.index.catalog import check_name
from app.index.overview import CollectionOverview, collection_overview
from app.index.snapshot import Snapshot
from app.index.writer import Writer
from app.jit import Flags
from app.progress import Progress, silent
from app.search.parser import parse_period
from app.store import tables
from app.study.study import Study

_ROWS_AT_ONCE = 2000


def freeze(
    study: Study, name: str, dates: str | None = None, progress: Progress = silent
) -> CollectionOverview:
    """Copy a collection, or its documents of a period, with its study as far as that has come."""
    catalog, snapshot, original = study.catalog, study.snapshot, study.snapshot.collection
    with catalog.lock(name, progress):
        kept = check_copy(study, name, dates)
        if interrupted := catalog.find(name):
            catalog.remove(interrupted)
        columns = {
            "description": original.description,
            "examples": original.examples,
            "private": original.private,
            "search": original.search,
        }
        normalizers = [snapshot.normalizer(one) for one in original.manifest.normalizers]
        copy = catalog.create(name, original.language, normalizers, frozen=True, **columns)
        writer = Writer(catalog, copy, progress)
        keys = set(document_keys([one for one, is_kept in zip(snapshot.ids, kept, strict=True) if is_kept]))
        writer.copy(snapshot, kept, before_commit=lambda: _copy_study(study, Study.open(catalog, name), keys))
        return collection_overview(writer.collection)


def check_copy(study: Study, name: str, dates: str | None) -> Flags:
    """Which documents the copy would have. Only a copy that was interrupted may have its name."""
    check_name(name)
    if (earlier := study.catalog.find(name)) and (earlier.generation or not earlier.frozen):
        raise InputError("there is a collection {name} already", name=name)
    kept = _in_period(study.snapshot, dates) if dates else study.snapshot.live
    if not kept.any():
        raise InputError("there are no documents to copy")
    return kept


def _in_period(snapshot: Snapshot, text: str) -> Flags:
    period = parse_period(text, snapshot.language)
    return snapshot.between(period.first, period.last)


def _copy_study(source: Study, copy: Study, documents: set[str]) -> None:
    """Unfinished work is not copied: the copy's own pool and assignments will ask for it."""
    judged = source.select(tables.tasks, "topic document", state="done")
    conditions = {
        tables.tasks: tables.tasks.c.state == "done",
        tables.pool: sa.tuple_(tables.pool.c.topic, tables.pool.c.document).in_(judged),
    }
    # Judging may go on meanwhile. In this order, nothing is copied without what it rests on.
    parts = tables.pool, tables.tasks, tables.judgments, tables.assessors, tables.topics, tables.uploaded_runs
    for table in *parts, tables.studies:
        query = sa.select(table).where(source.own(table), conditions.get(table, sa.true()))
        rows = [row._asdict() for row in source.rows(query.order_by(*table.primary_key))]
        rows = [row for row in rows if "document" not in row or row["document"] in documents]
        if table is tables.judgments:
            for row in rows:
                del row["id"]
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            with copy.write() as connection:
                copy.insert(connection, table, rows[start : start + _ROWS_AT_ONCE])
