"""Saved experiments, of searches and of the lab, in one list."""

import datetime
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar, get_args

import msgspec
import sqlalchemy as sa
import zstandard

from app.errors import NotFoundError, check_length
from app.evaluation.experiment import Design
from app.lab.designs import DESIGNS
from app.reports.basis import Basis, Change, Designed, Summary, design_fingerprints, judging_fingerprints
from app.store import tables
from app.store.columns import now
from app.study.qrels import combined_qrels
from app.study.study import Study
from app.study.topics import list_topics

Loaded = TypeVar("Loaded")

_EXPERIMENTS, _RUNS = tables.experiments.c, tables.experiment_runs.c
_LONGEST_NAME = 200


def check_name(name: str) -> None:
    check_length(name, _LONGEST_NAME)


def store(
    study: Study,
    summary: Summary[Designed],
    name: str,
    results: object,
    runs: Iterable[tuple[str, bytes]] = (),
) -> Summary[Designed]:
    """It is listed only once its last run is stored, each in a short transaction of its own."""
    check_name(name)
    summary = replace(summary, name=" ".join(name.split()))
    row = {"collection_id": study.id, "name": summary.name, "created_at": summary.created_at, "basis": ""}
    packed = zstandard.compress(msgspec.msgpack.encode(results))
    with study.database.write() as connection:
        abandoned = (_EXPERIMENTS.basis == "") & (
            _EXPERIMENTS.created_at < now() - datetime.timedelta(days=1)
        )
        connection.execute(tables.experiments.delete().where(abandoned))
        insert = tables.experiments.insert().values(**row, results=packed)
        number = connection.execute(insert.returning(_EXPERIMENTS.id)).scalar_one()
    for system, rankings in runs:
        with study.database.write() as connection:
            run = {"experiment_id": number, "system": system, "rankings": rankings}
            connection.execute(tables.experiment_runs.insert().values(run))
    with study.database.write() as connection:
        publish = tables.experiments.update().values(basis=msgspec.json.encode(summary.basis).decode())
        connection.execute(publish.where(_EXPERIMENTS.id == number))
    return replace(summary, id=number)


def read_results(study: Study, number: int, kind: type[Loaded]) -> Loaded:
    (row,) = study.rows(study.select(tables.experiments, "results", id=number))
    return msgspec.msgpack.decode(zstandard.decompress(row.results), type=kind)


def read_run(study: Study, number: int, system: str) -> bytes:
    query = sa.select(_RUNS.rankings).where(_RUNS.experiment_id == number, _RUNS.system == system)
    return bytes(study.rows(query)[0].rankings)


def list_experiments(study: Study) -> list[Summary[Any]]:
    """The newest first."""
    return _summaries(study, sa.true())


def count_experiments(study: Study) -> int:
    return len(study.rows(study.select(tables.experiments, "id").where(_EXPERIMENTS.basis != "")))


def delete(study: Study, number: int) -> None:
    find(study, number)
    with study.database.write() as connection:
        connection.execute(tables.experiments.delete().where(study.own(tables.experiments, id=number)))


def find(study: Study, number: int) -> Summary[Any]:
    if 0 < number < 2**31 and (found := _summaries(study, _EXPERIMENTS.id == number)):
        return found[0]
    raise NotFoundError("there is no experiment {id}", id=number)


def _summaries(study: Study, condition: sa.ColumnElement[bool]) -> list[Summary[Any]]:
    query = study.select(tables.experiments, "id name created_at basis").where(
        condition, _EXPERIMENTS.basis != ""
    )
    judging, summaries = judging_fingerprints(study, list_topics(study), combined_qrels(study)), []
    for number, name, created_at, stored in study.rows(query.order_by(_EXPERIMENTS.id.desc())):
        basis = msgspec.json.decode(stored, type=Basis[Any])
        basis = replace(basis, design=msgspec.convert(basis.design, DESIGNS.get(basis.kind, Design)))
        before, present = basis.fingerprints, judging | design_fingerprints(study, basis.design)
        changed = [part for part in get_args(Change) if part in before and present[part] != before[part]]
        summaries.append(Summary(number, name, created_at, basis, changed))
    return summaries
