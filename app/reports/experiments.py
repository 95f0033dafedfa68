"""Conducting an experiment on a study, and saving it with all that it ran on."""

import datetime
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from typing import Literal

import msgspec
import sqlalchemy as sa
import zstandard

from app.errors import InputError, NotFoundError, check_length
from app.evaluation.experiment import Design, Material, Results, check_design, run_experiment
from app.formats.rankings import Qrels
from app.formats.topics import Topic
from app.progress import Progress, silent
from app.search.blend import Blend
from app.search.searcher import find_reading
from app.store import tables
from app.store.columns import now
from app.study.overview import study_status
from app.study.qrels import combined_qrels
from app.study.settings import read_settings
from app.study.study import Study
from app.study.topics import list_topics
from app.study.uploaded_runs import check_runs, list_runs, packed_run

Change = Literal["documents", "topics", "judgments", "normalizers", "synonyms", "uploaded runs", "Bulgu"]

_EXPERIMENTS, _RUNS = tables.experiments.c, tables.experiment_runs.c
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Basis:
    """What an experiment ran on."""

    collection: str
    design: Design
    documents: int
    judgments: int
    top_grade: int
    judges: list[str]
    """The sources of imported judgments, or the file that judgments came from."""
    assessors: int
    unfinished_tasks: int
    unsettled_disputes: int
    versions: dict[str, str]
    """Of Bulgu, and of each normalizer."""
    fingerprints: dict[Change, str]


@dataclass(frozen=True)
class Summary:
    id: int | None
    """None unless it is saved."""
    name: str
    created_at: datetime.datetime
    basis: Basis
    changed: list[Change]
    """What is no longer as it was."""


@dataclass(frozen=True)
class Experiment:
    summary: Summary
    results: Results
    packed_run: Callable[[str], bytes]


def check_experiment(study: Study, name: str, design: Design) -> None:
    """Find the mistakes that can be found at once, before long work is started."""
    check_length(name, _LONGEST_NAME)
    check_design(study.snapshot, read_settings(study).complete(study, design), len(list_topics(study)))
    check_runs(study, design.runs)
    if not combined_qrels(study):
        raise InputError("there are no judgments yet")


def conduct(
    study: Study,
    design: Design,
    progress: Progress = silent,
    topics: Sequence[Topic] | None = None,
    qrels: tuple[str, Qrels] | None = None,
) -> Experiment:
    """On the study's own topics and judgments, unless others are given, the latter with their file's name."""
    status, own_topics, own_qrels = study_status(study), list_topics(study), combined_qrels(study)
    design, grades = status.settings.complete(study, design), qrels[1] if qrels else own_qrels
    if not (topics or own_topics) or not grades:
        raise InputError(f"{study.name} has no stored topics and judgments; pass --topics and --qrels")
    top_grade = (
        max(max(judged.values()) for judged in grades.values()) if qrels else status.settings.top_grade
    )
    fingerprints = _fingerprints(study, design, own_topics, own_qrels)
    material = Material(topics or own_topics, grades, top_grade, partial(packed_run, study))
    results, runs = run_experiment(study.snapshot, material, design, progress)
    if topics:
        del fingerprints["topics"]
    if qrels:
        del fingerprints["judgments"]
    basis = Basis(
        collection=study.name,
        design=design,
        documents=study.snapshot.live_count,
        judgments=sum(grade >= 0 for judged in results.qrels.values() for grade in judged.values()),
        top_grade=top_grade,
        judges=[qrels[0]] if qrels else list(status.imported),
        assessors=0 if qrels else status.assessors,
        unfinished_tasks=0 if qrels else status.unfinished_tasks,
        unsettled_disputes=0 if qrels else status.unsettled_disputes,
        versions={"Bulgu": version("bulgu"), **_normalizer_versions(study, design)},
        fingerprints=fingerprints,
    )
    return Experiment(Summary(None, "", now(), basis, []), results, runs.__getitem__)


def save(study: Study, experiment: Experiment, name: str) -> Experiment:
    """It is listed only once its last run is stored, each in a short transaction of its own."""
    check_length(name, _LONGEST_NAME)
    summary = replace(experiment.summary, name=" ".join(name.split()))
    row = {"collection_id": study.id, "name": summary.name, "created_at": summary.created_at, "basis": ""}
    results = zstandard.compress(msgspec.msgpack.encode(experiment.results))
    with study.database.write() as connection:
        abandoned = (_EXPERIMENTS.basis == "") & (
            _EXPERIMENTS.created_at < now() - datetime.timedelta(days=1)
        )
        connection.execute(tables.experiments.delete().where(abandoned))
        insert = tables.experiments.insert().values(**row, results=results)
        number = connection.execute(insert.returning(_EXPERIMENTS.id)).scalar_one()
    for system in (one.system.name for one in experiment.results.systems):
        with study.database.write() as connection:
            run = {"experiment_id": number, "system": system, "rankings": experiment.packed_run(system)}
            connection.execute(tables.experiment_runs.insert().values(run))
    with study.database.write() as connection:
        publish = tables.experiments.update().values(basis=msgspec.json.encode(summary.basis).decode())
        connection.execute(publish.where(_EXPERIMENTS.id == number))
    return replace(experiment, summary=replace(summary, id=number))


def conduct_and_save(study: Study, name: str, design: Design, progress: Progress = silent) -> Summary:
    return save(study, conduct(study, design, progress), name).summary


def list_experiments(study: Study) -> list[Summary]:
    """The newest first."""
    return _summaries(study, sa.true())


def count_experiments(study: Study) -> int:
    return len(study.rows(study.select(tables.experiments, "id").where(_EXPERIMENTS.basis != "")))


def load(study: Study, number: int) -> Experiment:
    def packed(system: str) -> bytes:
        query = sa.select(_RUNS.rankings).where(_RUNS.experiment_id == number, _RUNS.system == system)
        return bytes(study.rows(query)[0].rankings)

    summary = find(study, number)
    (row,) = study.rows(study.select(tables.experiments, "results", id=number))
    return Experiment(
        summary, msgspec.msgpack.decode(zstandard.decompress(row.results), type=Results), packed
    )


def delete(study: Study, number: int) -> None:
    find(study, number)
    with study.database.write() as connection:
        connection.execute(tables.experiments.delete().where(study.own(tables.experiments, id=number)))


def find(study: Study, number: int) -> Summary:
    if 0 < number < 2**31 and (found := _summaries(study, _EXPERIMENTS.id == number)):
        return found[0]
    raise NotFoundError("there is no experiment {id}", id=number)


def _summaries(study: Study, condition: sa.ColumnElement[bool]) -> list[Summary]:
    query = study.select(tables.experiments, "id name created_at basis").where(
        condition, _EXPERIMENTS.basis != ""
    )
    topics, qrels, summaries = list_topics(study), combined_qrels(study), []
    for number, name, created_at, stored in study.rows(query.order_by(_EXPERIMENTS.id.desc())):
        basis = msgspec.json.decode(stored, type=Basis)
        present = _fingerprints(study, basis.design, topics, qrels)
        changed = [part for part, before in basis.fingerprints.items() if present[part] != before]
        summaries.append(Summary(number, name, created_at, basis, changed))
    return summaries


def _fingerprints(study: Study, design: Design, topics: Sequence[Topic], qrels: Qrels) -> dict[Change, str]:
    parts: dict[Change, object] = {
        "documents": study.snapshot.collection.manifest.edits,
        "topics": topics,
        "judgments": (qrels, read_settings(study).top_grade),
        "normalizers": _normalizer_versions(study, design),
        "synonyms": "on" in design.sweep.get("synonyms", [design.synonyms])
        and study.snapshot.collection.search.synonyms,
        "uploaded runs": [run.digest for run in list_runs(study) if run.name in design.runs],
        "Bulgu": version("bulgu"),
    }
    return {
        part: hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16] for part, value in parts.items()
    }


def _normalizer_versions(study: Study, design: Design) -> dict[str, str]:
    built, versions = study.snapshot.collection.manifest.normalizers, {}
    for name in design.normalizers or ():
        try:
            found = find_reading(study.snapshot, name, on_trial=True)
        except InputError:
            continue  # It has been dropped since, which is a change like any other.
        for one in found.parts if isinstance(found, Blend) else [found]:
            stored = built.get(one.name)
            versions[one.name] = stored.version if stored else one.version
            if stored and stored.model_digest:
                versions[one.name] += f", model {stored.model_digest}"
    return versions
