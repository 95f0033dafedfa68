"""Any of the lab's experiments, ready to be shown or exported."""

from dataclasses import replace
from functools import partial

from app.lab.classification import Classified
from app.lab.clustering import Clustered
from app.lab.density import Densities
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


def lab_files(shown: Presentation) -> Files:
    return {
        **report_files(shown.report, [*shown.tables, *shown.details], shown.remarks),
        **{name: partial(str, chart) for name, chart in shown.charts.items()},
        **shown.files,
    }
