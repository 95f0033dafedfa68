"""Any of the lab's experiments, ready to be shown or exported."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from app.lab.classification import Classified
from app.lab.cluster_search import Search
from app.lab.clustering import Clustered
from app.lab.density import Densities
from app.reports.basis import Basis
from app.reports.files import Files, report_files
from app.reports.lab.classification import present_classification
from app.reports.lab.clustering_tables import present_clustering
from app.reports.lab.dendrogram_chart import BranchLink
from app.reports.lab.density import present_density
from app.reports.lab.experiments import LabExperiment
from app.reports.lab.presentation import LabView, Presentation
from app.reports.tables import Translate, basis_remarks


def present(
    experiment: LabExperiment, view: LabView, _: Translate = str.format, link: BranchLink | None = None
) -> Presentation:
    summary = experiment.summary
    match experiment.results:
        case Clustered() as results:
            shown = present_clustering(summary, results, view, _, link)
        case Classified() as results:
            shown = present_classification(summary, results, view, _)
        case Densities() as results:
            shown = present_density(summary, results, view, _)
    return replace(shown, remarks=[*basis_remarks(summary, _), *shown.remarks])


def table_names(basis: Basis[Any]) -> list[str]:
    """Of the tables that `present` will make, known before the work."""
    if basis.kind == "classify":
        return ["classification", "stop-words", "confusion", "categories"]
    if basis.kind == "density":
        return ["density", "over-chance"]
    if basis.design.by == "categories":
        return ["partitions", "f-clusters", "f-tree"]
    scales = ["liberal", "stringent"] if basis.top_grade > 1 else ["liberal"]
    searches = [f"{search}-{scale}" for search in get_args(Search) for scale in scales]
    tests = [f"{name}-tests" for name in searches if len(basis.design.normalizers) > 1]
    return ["partitions", *searches, "ranks", "sizes", "topics", *tests]


def lab_files(shown: Presentation) -> Files:
    return {
        **report_files(shown.report, [*shown.tables, *shown.details], shown.remarks),
        **{name: partial(str, chart) for name, chart in shown.charts.items()},
        **shown.files,
    }
