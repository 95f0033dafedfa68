"""A clustering's report as tables: the eight of Korenius et al., or Stein and Potthast's F-measures."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from app.evaluation.experiment import Scale
from app.evaluation.scoring import some_of
from app.formats.printing import Cell, Figure, Label, Table, csv_of
from app.lab.clustering import Clustered, Clustering
from app.lab.designs import ClusterDesign
from app.reports.basis import Summary
from app.reports.lab.branches import describe_branch, method_names
from app.reports.lab.clustering import (
    ClusteringReport,
    SearchRow,
    choose_clustering,
    clustering_report,
    nearest_ranks,
)
from app.reports.lab.dendrogram_chart import BranchLink, dendrogram_chart
from app.reports.lab.presentation import (
    LabView,
    Presentation,
    category_remarks,
    contrast_cells,
    rated,
    wilcoxon_note,
)
from app.reports.tables import Translate, optional_figure, scale_words


def present_clustering(
    summary: Summary[ClusterDesign], results: Clustered, view: LabView, _: Translate, link: BranchLink | None
) -> Presentation:
    report = clustering_report(summary, results, view)
    shown = choose_clustering(summary.basis.design, results, view)
    searches = [list(rows) for _key, rows in groupby(report.searches, lambda row: (row.search, row.scale))]
    tables, details = [_partitions(report, _), *_f_measures(report, _)], []
    if results.topics:
        medians, optimal = [_medians(report, rows, _) for rows in searches], len(report.levels)
        tables += [*reversed(medians[:optimal]), _ranks(report, _), _sizes(report, _), *medians[optimal:]]
        details.append(_topics(results, shown, _))
        details += [_tests(report, rows, _) for rows in searches if len(summary.basis.design.normalizers) > 1]
    charts = {"dendrogram.svg": dendrogram_chart(shown.dendrogram, None, _, link)}
    files = {"clusters.csv": partial(_memberships, results)}
    return Presentation(report, list(_remarks(summary, results, _)), tables, details, charts, files)


def _remarks(summary: Summary[ClusterDesign], results: Clustered, _: Translate) -> Iterator[str]:
    yield from category_remarks(results.uncategorized, _)
    if not results.topics and len(results.clusterings[0].f_measures) < summary.basis.design.samples:
        yield _(
            "The sample takes in all documents, so there is only one. Choose a smaller sample for a range."
        )
    if ids := results.left_out_topics:
        yield _(
            "Topics left out, having no relevant document in the sample ({count}): {ids}.",
            count=len(ids),
            ids=some_of(ids),
        )
    if count := results.absent_relevant:
        yield _("Relevant documents that the collection lacks: {count}.", count=count)
    if count := results.unsampled_relevant:
        yield _("Relevant documents that did not fit in the sample, and do not count: {count}.", count=count)
    if count := max(sum(topic.nearest is None for topic in one.outcomes) for one in results.clusterings):
        yield _("Topics that retrieve nothing, having no term of the sample: up to {count}.", count=count)


def _partitions(report: ClusteringReport, _: Translate) -> Table:
    rows: list[list[Cell]] = [
        [
            method_names(_)[one.method],
            one.normalizer,
            *(Figure(n, ",") for n in (one.terms, one.components, one.clusters, one.singletons, one.largest)),
        ]
        for one in report.partitions
    ]
    header = [
        *_first_columns(_),
        _("Terms"),
        _("Components"),
        _("Clusters"),
        _("Of one document"),
        _("Largest"),
    ]
    return Table(
        "partitions", _("The clusters of {count} documents", count=report.documents), header, rows, 2
    )


def _f_measures(report: ClusteringReport, _: Translate) -> Iterator[Table]:
    titles = {"clusters": _("F-measure of the clusters"), "tree": _("F-measure of the whole tree")}
    header = [*_first_columns(_), _("Minimum"), _("Maximum"), _("Mean")]
    header += [_("Least change"), _("Greatest change"), _("Mean change"), _("Wins"), _("Losses"), "p"]
    for scope, found in groupby(report.f_measures, lambda row: row.scope):
        scored = list(found)
        rows: list[list[Cell]] = [
            [
                method_names(_)[row.method],
                row.normalizer,
                *map(Figure, (row.minimum, row.maximum)),
                rated(row.mean, [one.mean for one in scored if one.method == row.method], row.wilcoxon),
                *(optional_figure(one, "+.1%") for one in row.change or [None] * 3),
                *contrast_cells(row.wilcoxon),
            ]
            for row in scored
        ]
        notes = [
            _("Samples: {count}.", count=len(scored[0].samples)),
            wilcoxon_note(str(report.view.baseline), _),
        ]
        yield Table(f"f-{scope}", titles[scope], header, rows, 2, notes)


def _medians(report: ClusteringReport, scored: list[SearchRow], _: Translate) -> Table:
    """The paper's Tables 1, 2 and 5 to 8."""

    def figures(row: SearchRow) -> Iterator[Figure]:
        for name, own in row.measures.items():
            rivals = [one.measures[name].median for one in scored if one.method == row.method]
            yield rated(own.median, rivals, own.wilcoxon, lowest_is_best=name.startswith("e_"))

    rows: list[list[Cell]] = [[method_names(_)[row.method], row.normalizer, *figures(row)] for row in scored]
    notes = [_("Medians over {count} topics. A lower E is better.", count=scored[0].topics)]
    notes += [wilcoxon_note(str(report.view.baseline), _)] * any(_has_tests(row) for row in scored)
    header = [*_first_columns(_), *_measure_names(_).values()]
    return Table(
        f"{scored[0].search}-{scored[0].scale}", _title(report, scored[0], _), header, rows, 2, notes
    )


def _tests(report: ClusteringReport, scored: list[SearchRow], _: Translate) -> Table:
    base = {row.method: row.measures for row in scored if not _has_tests(row)}
    rows: list[list[Cell]] = [
        [
            method_names(_)[row.method],
            row.normalizer,
            _measure_names(_)[name],
            Figure(own.median - base[row.method][name].median, "+.4f"),
            Figure(own.mean - base[row.method][name].mean, "+.4f"),
            *contrast_cells(own.wilcoxon),
        ]
        for row in filter(_has_tests, scored)
        for name, own in row.measures.items()
    ]
    header = [*_first_columns(_), _("Measure"), _("Difference in medians"), _("Difference in means")]
    title = _(
        "{title}: tests against {baseline}", title=_title(report, scored[0], _), baseline=report.view.baseline
    )
    name = f"{scored[0].search}-{scored[0].scale}-tests"
    return Table(name, title, [*header, _("Topics higher"), _("Topics lower"), "p"], rows, 3)


def _ranks(report: ClusteringReport, _: Translate) -> Table:
    """Its Table 3."""
    scales: dict[Scale, str] = {"liberal": _("Liberal"), "stringent": _("Stringent")}
    rows: list[list[Cell]] = [
        [
            method_names(_)[one.method],
            one.normalizer,
            scales[scale],
            *_five_cells(one.nearest_ranks[scale]),
            Figure(len(nearest_ranks(one.outcomes, scale)), ","),
        ]
        for scale in report.levels
        for one in report.partitions
    ]
    notes = [
        _("Clusters rank by their relevant documents. N counts the topics whose nearest cluster has any.")
    ]
    header = [*_first_columns(_), _("Scale"), *_five_names(_), "N"]
    return Table("ranks", _("Rank of the nearest cluster"), header, rows, 3, notes)


def _sizes(report: ClusteringReport, _: Translate) -> Table:
    """Its Table 4."""
    rows: list[list[Cell]] = [
        [method_names(_)[one.method], one.normalizer, *_five_cells(one.nearest_sizes)]
        for one in report.partitions
    ]
    return Table("sizes", _("Size of the nearest cluster"), [*_first_columns(_), *_five_names(_)], rows, 2)


def _topics(results: Clustered, shown: Clustering, _: Translate) -> Table:
    def cluster(number: int | None) -> Cell:
        if number is None:
            return ""
        return Label(describe_branch(shown.dendrogram, number).caption, str(number))

    rows: list[list[Cell]] = [
        [
            f"{topic.id} {topic.heading}",
            cluster(one.optimal),
            cluster(one.nearest),
            *(Figure(n, ",") for n in (found.relevant, one.optimal_size, found.retrieved["optimal"])),
            *(Figure(n, ",") for n in (one.nearest_size, found.retrieved["cluster"])),
            optional_figure(found.rank, ","),
            Figure(found.retrieved["neighbours"], ","),
        ]
        for topic, one in zip(results.topics, shown.outcomes, strict=True)
        for found in [one.found["liberal"]]
    ]
    header = [_("Topic"), _("Optimal cluster"), _("Nearest cluster"), _("Relevant")]
    header += [_("Optimal: size"), _("Optimal: relevant"), _("Nearest: size"), _("Nearest: relevant")]
    header += [_("Nearest: rank"), _("Neighbours: relevant")]
    title = _("Each topic's clusters: {name}", name=f"{shown.normalizer}, {method_names(_)[shown.method]}")
    return Table("topics", title, header, rows, 3)


def _memberships(results: Clustered) -> str:
    rows = (
        [one.normalizer, one.method, number, " ".join(cluster.words), results.ids[leaf]]
        for one in results.clusterings
        for number, cluster in enumerate(one.dendrogram.clusters)
        for leaf in one.dendrogram.leaves[cluster.start : cluster.start + cluster.size]
    )
    return csv_of([["normalizer", "method", "cluster", "words", "document"], *rows])


def _title(report: ClusteringReport, row: SearchRow, _: Translate) -> str:
    titles = {
        "optimal": _("The optimal clusters"),
        "cluster": _("Search for the nearest cluster"),
        "neighbours": _("Search for as many nearest neighbours"),
    }
    return titles[row.search] + scale_words(report.levels, row.scale, _)


def _has_tests(row: SearchRow) -> bool:
    return any(one.wilcoxon for one in row.measures.values())


def _first_columns(_: Translate) -> list[str]:
    return [_("Method"), _("Normalizer")]


def _measure_names(_: Translate) -> dict[str, str]:
    """Beta is spelled out, since pdfLaTeX stops at a Greek letter."""
    return {
        "recall": _("Recall"),
        "precision": _("Precision"),
        "e_0.5": _("E (beta 0.5)"),
        "e_2": "E (beta 2)",
    }


def _five_names(_: Translate) -> list[str]:
    return [_("Minimum"), _("Lower quartile"), _("Median"), _("Upper quartile"), _("Maximum")]


def _five_cells(points: list[float]) -> list[Cell]:
    return [Figure(one, ",g") for one in points] if points else [""] * 5
