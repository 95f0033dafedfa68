"""The figures of a clustering: medians over topics, or F-measures over samples."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

import numpy as np

from app.evaluation.experiment import Scale
from app.lab.cluster_search import Search, TopicOutcome
from app.lab.clustering import Clustered, Clustering
from app.lab.designs import ClusterDesign, Method
from app.reports.basis import Summary
from app.reports.lab.presentation import Contrast, LabReport, LabView, against, choose, choose_baseline

Scope = Literal["clusters", "tree"]


@dataclass(frozen=True)
class Partition:
    normalizer: str
    method: Method
    terms: int
    components: int
    clusters: int
    singletons: int
    largest: int
    outcomes: list[TopicOutcome]
    """For each topic."""
    nearest_sizes: list[float]
    nearest_ranks: dict[Scale, list[float]]
    """Both are the minimum, the three quartiles and the maximum, or empty."""


@dataclass(frozen=True)
class Median:
    median: float
    mean: float
    wilcoxon: Contrast | None


@dataclass(frozen=True)
class SearchRow:
    search: Search
    scale: Scale
    method: Method
    normalizer: str
    topics: int
    measures: dict[str, Median]


@dataclass(frozen=True)
class FMeasureRow:
    scope: Scope
    method: Method
    normalizer: str
    samples: list[float]
    minimum: float
    maximum: float
    mean: float
    change: tuple[float, float, float] | None
    """The minimum, maximum and mean of a sample's relative difference from the baseline."""
    wilcoxon: Contrast | None


@dataclass(frozen=True)
class ClusteringReport(LabReport):
    documents: int
    topics: list[str]
    levels: dict[Scale, int]
    partitions: list[Partition]
    searches: list[SearchRow]
    f_measures: list[FMeasureRow]


def choose_clustering(design: ClusterDesign, results: Clustered, view: LabView) -> Clustering:
    name = choose("normalizer", view.normalizer, design.normalizers, "lemma")
    method = choose("method", view.method, design.methods, "ward")
    return next(one for one in results.clusterings if (one.normalizer, one.method) == (name, method))


def clustering_report(summary: Summary[ClusterDesign], results: Clustered, view: LabView) -> ClusteringReport:
    design = summary.basis.design
    baseline, shown = choose_baseline(view, design.normalizers), choose_clustering(design, results, view)
    by_method = [[one for one in results.clusterings if one.method == method] for method in design.methods]
    searches = product(get_args(Search), results.levels, by_method)
    scopes = product(get_args(Scope), [] if results.topics else by_method)
    return ClusteringReport(
        collection=summary.basis.collection,
        experiment=summary,
        view=LabView(baseline, shown.normalizer, shown.method),
        documents=len(results.ids),
        topics=[topic.id for topic in results.topics],
        levels=results.levels,
        partitions=[_partition(one, results.levels) for rivals in by_method for one in rivals],
        searches=[
            row for search, scale, rivals in searches for row in _search_rows(search, scale, rivals, baseline)
        ],
        f_measures=[row for scope, rivals in scopes for row in _f_measure_rows(scope, rivals, baseline)],
    )


def nearest_ranks(outcomes: Sequence[TopicOutcome], scale: Scale) -> list[int]:
    """Of the nearest clusters that have a relevant document."""
    return [rank for one in outcomes if scale in one.found and (rank := one.found[scale].rank)]


def _partition(one: Clustering, levels: Mapping[Scale, int]) -> Partition:
    sizes = [cluster.size for cluster in one.dendrogram.clusters]
    return Partition(
        normalizer=one.normalizer,
        method=one.method,
        terms=one.terms,
        components=one.components,
        clusters=len(sizes),
        singletons=sizes.count(1),
        largest=max(sizes),
        outcomes=one.outcomes,
        nearest_sizes=_five_points([topic.nearest_size for topic in one.outcomes if topic.nearest_size]),
        nearest_ranks={scale: _five_points(nearest_ranks(one.outcomes, scale)) for scale in levels},
    )


def _five_points(values: list[int]) -> list[float]:
    return np.quantile(values, [0, 0.25, 0.5, 0.75, 1]).tolist() if values else []


def _search_rows(
    search: Search, scale: Scale, rivals: list[Clustering], baseline: str
) -> Iterator[SearchRow]:
    scored = {
        one.normalizer: [topic.measures(search, scale) for topic in one.outcomes if scale in topic.found]
        for one in rivals
    }
    medians: dict[str, dict[str, Median]] = {name: {} for name in scored}
    for measure in scored[baseline][0]:
        values = {name: [topic[measure] for topic in topics] for name, topics in scored.items()}
        tests = against(baseline, values)
        for name, own in values.items():
            medians[name][measure] = Median(float(np.median(own)), float(np.mean(own)), tests.get(name))
    for name, measures in medians.items():
        yield SearchRow(search, scale, rivals[0].method, name, len(scored[name]), measures)


def _f_measure_rows(scope: Scope, rivals: list[Clustering], baseline: str) -> Iterator[FMeasureRow]:
    values = {one.normalizer: np.array(one.f_measures)[:, get_args(Scope).index(scope)] for one in rivals}
    tests = against(baseline, values)
    for name, own in values.items():
        change = None if name == baseline else _spread(own / values[baseline] - 1)
        yield FMeasureRow(scope, rivals[0].method, name, own.tolist(), *_spread(own), change, tests.get(name))


def _spread(values: np.ndarray) -> tuple[float, float, float]:
    return float(values.min()), float(values.max()), float(values.mean())
