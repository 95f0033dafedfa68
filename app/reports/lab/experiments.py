"""Conducting one of the lab's experiments on a study, and saving it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.errors import InputError, NotFoundError
from app.formats.topics import Topic
from app.lab.classification import Classified, check_classification, classify
from app.lab.clustering import Clustered, check_clustering, cluster_by_categories, cluster_by_topics
from app.lab.density import Densities, check_density, measure_density
from app.lab.designs import USUAL_SAMPLES, ClassifyDesign, ClusterDesign, DensityDesign, LabDesign
from app.progress import Progress, silent
from app.reports import saved
from app.reports.basis import Check, NamedQrels, Summary, accept, summarize, summarize_judged
from app.study.qrels import combined_qrels
from app.study.study import Study

LabResults = Clustered | Classified | Densities

_RESULTS: dict[str, type[LabResults]] = {"cluster": Clustered, "classify": Classified, "density": Densities}


@dataclass(frozen=True)
class LabExperiment:
    summary: Summary[Any]
    results: LabResults


def check_experiment(study: Study, name: str, design: LabDesign) -> None:
    """Find the mistakes that can be found at once, before long work is started."""
    saved.check_name(name)
    match design.checked(study.snapshot):
        case ClusterDesign() as checked:
            check_clustering(study.snapshot, _completed(study, checked, has_files=False))
        case ClassifyDesign() as checked:
            check_classification(study.snapshot, checked)
        case DensityDesign() as checked:
            check_density(study.snapshot, checked)


def conduct(
    study: Study,
    design: LabDesign,
    progress: Progress = silent,
    topics: Sequence[Topic] | None = None,
    qrels: NamedQrels | None = None,
    check: Check = accept,
) -> LabExperiment:
    """Cluster search takes the study's own topics and judgments, unless others are given."""
    snapshot, design = study.snapshot, design.checked(study.snapshot)
    if isinstance(design, ClusterDesign):
        design = _completed(study, design, has_files=bool(topics or qrels))
        if design.by == "topics":
            judged, material = summarize_judged(study, design, topics, qrels)
            check(judged)
            return LabExperiment(judged, cluster_by_topics(snapshot, design, material, progress))
    check(summary := summarize(study, design))
    if isinstance(design, ClassifyDesign):
        return LabExperiment(summary, classify(snapshot, design, progress))
    if isinstance(design, DensityDesign):
        return LabExperiment(summary, measure_density(snapshot, design, progress))
    assert isinstance(design, ClusterDesign)
    return LabExperiment(summary, cluster_by_categories(snapshot, design, progress))


def save(study: Study, experiment: LabExperiment, name: str) -> LabExperiment:
    return replace(experiment, summary=saved.store(study, experiment.summary, name, experiment.results))


def conduct_and_save(study: Study, name: str, design: LabDesign, progress: Progress = silent) -> Summary[Any]:
    return save(study, conduct(study, design, progress), name).summary


def load(study: Study, number: int) -> LabExperiment:
    summary = saved.find(study, number)
    if summary.basis.kind not in _RESULTS:
        raise NotFoundError("experiment {id} has no clusters", id=number)
    return LabExperiment(summary, saved.read_results(study, number, _RESULTS[summary.basis.kind]))


def has_categories(study: Study) -> bool:
    return any(any(reader.category_names) for reader in study.snapshot.readers)


def _completed(study: Study, design: ClusterDesign, has_files: bool) -> ClusterDesign:
    is_judged = has_files or bool(combined_qrels(study))
    by = design.by or ("topics" if is_judged else "categories")
    if by == "topics" and not is_judged:
        raise InputError("cluster search needs topics and judgments, and {name} has none", name=study.name)
    if not design.by and not is_judged and not has_categories(study):
        raise InputError(
            "clustering needs topics and judgments, or documents with categories, and {name} has neither",
            name=study.name,
        )
    return replace(design, by=by, sample=design.sample or USUAL_SAMPLES[by])
