"""What an experiment of any kind ran on, and how to tell that it has changed since."""

import datetime
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from typing import Any, Generic, Literal, TypeVar

import msgspec

from app.errors import InputError
from app.evaluation.experiment import Design, Material, match_topics
from app.formats.rankings import Qrels
from app.formats.topics import Topic
from app.lab.designs import LabDesign, LabKind
from app.search.blend import Blend
from app.search.searcher import find_reading
from app.store.columns import now
from app.study.overview import study_status
from app.study.qrels import combined_qrels
from app.study.settings import read_settings
from app.study.study import Study
from app.study.topics import list_topics
from app.study.uploaded_runs import list_runs, packed_run

Kind = Literal["search"] | LabKind
Change = Literal["documents", "topics", "judgments", "normalizers", "synonyms", "uploaded runs", "Bulgu"]
Designed = TypeVar("Designed", bound=Design | LabDesign)
NamedQrels = tuple[str, Qrels]
"""With the name of their file."""


@dataclass(frozen=True)
class Basis(Generic[Designed]):
    """What an experiment ran on."""

    kind: Kind
    collection: str
    design: Designed
    documents: int
    versions: dict[str, str]
    """Of Bulgu, and of each normalizer."""
    fingerprints: dict[Change, str]
    judgments: int = 0
    top_grade: int = 0
    judges: list[str] = field(default_factory=list)
    """The sources of imported judgments, or the file that judgments came from."""
    assessors: int = 0
    unfinished_tasks: int = 0
    unsettled_disputes: int = 0


@dataclass(frozen=True)
class Summary(Generic[Designed]):
    id: int | None
    """None unless it is saved."""
    name: str
    created_at: datetime.datetime
    basis: Basis[Designed]
    changed: list[Change]
    """What is no longer as it was."""


Check = Callable[[Summary[Any]], None]
"""Sees an experiment that is about to run, and may refuse it."""


def accept(summary: Summary[Any]) -> None:
    """The check that refuses nothing."""


def summarize(study: Study, design: Designed) -> Summary[Designed]:
    """Of an experiment that is about to run, without topics or judgments."""
    basis = Basis(
        kind=design.kind if isinstance(design, LabDesign) else "search",
        collection=study.name,
        design=design,
        documents=study.snapshot.live_count,
        versions={"Bulgu": version("bulgu"), **_normalizer_versions(study, design)},
        fingerprints=design_fingerprints(study, design),
    )
    return Summary(None, "", now(), basis, [])


def summarize_judged(
    study: Study, design: Designed, topics: Sequence[Topic] | None, qrels: NamedQrels | None
) -> tuple[Summary[Designed], Material]:
    """Of one that is about to run on the study's own topics and judgments, unless others are given."""
    status, own_topics, own_qrels = study_status(study), list_topics(study), combined_qrels(study)
    grades = qrels[1] if qrels else own_qrels
    if lacking := ["topics"] * (not (topics or own_topics)) + ["judgments"] * (not grades):
        options = " and ".join({"topics": "--topics", "judgments": "--qrels"}[one] for one in lacking)
        raise InputError(
            f"{study.name} has no {' and no '.join(lacking)} yet; add them to its study, or pass {options}"
        )
    top_grade = (
        max(max(judged.values()) for judged in grades.values()) if qrels else status.settings.top_grade
    )
    material = Material(topics or own_topics, grades, top_grade, partial(packed_run, study))
    summary, fingerprints = summarize(study, design), judging_fingerprints(study, own_topics, own_qrels)
    if topics:
        del fingerprints["topics"]
    if qrels:
        del fingerprints["judgments"]
    basis = replace(
        summary.basis,
        fingerprints=summary.basis.fingerprints | fingerprints,
        judgments=sum(grade >= 0 for one in match_topics(material)[1].values() for grade in one.values()),
        top_grade=top_grade,
        judges=[qrels[0]] if qrels else list(status.imported),
        assessors=0 if qrels else status.assessors,
        unfinished_tasks=0 if qrels else status.unfinished_tasks,
        unsettled_disputes=0 if qrels else status.unsettled_disputes,
    )
    return replace(summary, basis=basis), material


def judging_fingerprints(study: Study, topics: Sequence[Topic], qrels: Qrels) -> dict[Change, str]:
    return _digests({"topics": topics, "judgments": (qrels, read_settings(study).top_grade)})


def design_fingerprints(study: Study, design: Design | LabDesign) -> dict[Change, str]:
    parts: dict[Change, object] = {
        "documents": study.snapshot.collection.manifest.edits,
        "normalizers": _normalizer_versions(study, design),
        "Bulgu": version("bulgu"),
    }
    if isinstance(design, Design):
        has_synonyms = "on" in design.sweep.get("synonyms", [design.synonyms])
        parts["synonyms"] = has_synonyms and study.snapshot.collection.search.synonyms
        parts["uploaded runs"] = [run.digest for run in list_runs(study) if run.name in design.runs]
    return _digests(parts)


def _digests(parts: dict[Change, object]) -> dict[Change, str]:
    return {
        part: hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16] for part, value in parts.items()
    }


def _normalizer_versions(study: Study, design: Design | LabDesign) -> dict[str, str]:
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
