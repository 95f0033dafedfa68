"""Running experiments, and reading their reports."""

from functools import partial

from fastapi import APIRouter, Response

from app.evaluation.experiment import JUDGED_DEPTH, Design
from app.evaluation.systems import System
from app.reports import charts, experiments, saved, tables
from app.reports.files import experiment_files
from app.reports.report import make_report
from app.reports.topic_detail import topic_detail
from app.search.rankers import RANKERS
from app.study.settings import read_settings
from app.study.study import Study
from app.study.uploaded_runs import list_runs
from app.web import downloads
from app.web.access import LedStudy
from app.web.pages import jobs, lab
from app.web.pages.page import Page, ThisPage
from app.web.pages.systems import OPTIONS, read_sweep, read_systems
from app.web.parameters import LabReportView, ReportView

router = APIRouter(prefix="/experiments")


@router.get("")
def list_experiments(page: ThisPage, study: LedStudy) -> Response:
    return page.render(
        "study/experiments.html",
        study.snapshot,
        saved=saved.list_experiments(study),
        chosen=read_settings(study).complete(study, Design()),
        runs=list_runs(study),
        parameters=[(kind.family, *one) for kind in RANKERS.values() for one in kind.parameters.items()],
    )


@router.post("")
def conduct(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: list_experiments(page, study))
    design = Design(
        **read_systems(form),
        runs=form.texts("runs"),
        sweep=read_sweep(form),
        measures=form.words("measures"),
        depth=form.number("depth"),
        level=form.number("level"),
    )
    return _start(page, study, form.text("name"), design)


@router.get("/{number}")
def report_page(
    page: ThisPage, study: LedStudy, number: int, view: ReportView, lab_view: LabReportView
) -> Response:
    if saved.find(study, number).basis.kind != "search":
        return lab.report_page(page, study, number, lab_view)

    def topic_link(topic: str) -> str:
        return page.study_link(study, "experiments", number, "topic", id=topic, **vars(view))

    experiment = experiments.load(study, number)
    report, _ = make_report(experiment, view), page.translate
    return page.render(
        "study/report.html",
        study.snapshot,
        report=report,
        view=vars(view),
        remarks=tables.remarks(report, _),
        tables={table.name: table for table in tables.report_tables(report, _)},
        curve=charts.curve_chart(report, _),
        differences=charts.difference_chart(report, _, topic_link),
        topic_link=topic_link,
        pool_links={row.name: _pool_link(page, study, row) for row in report.rows if row.flagged},
        files=list(experiment_files(experiment, report)),
    )


@router.get("/{number}/topic")
def topic_page(page: ThisPage, study: LedStudy, number: int, id: str, view: ReportView) -> Response:
    experiment = experiments.load(study, number)
    detail = topic_detail(study, experiment, id, view)
    return page.render(
        "study/report_topic.html",
        study.snapshot,
        experiment=experiment.summary,
        detail=detail,
        view=vars(view),
    )


@router.get("/{number}/files/{name}")
def download(study: LedStudy, number: int, name: str, view: ReportView, lab_view: LabReportView) -> Response:
    return downloads.experiment_file(study, number, view, lab_view, name)


@router.post("/{number}/again")
def conduct_again(page: ThisPage, study: LedStudy, number: int) -> Response:
    page.form(lambda: list_experiments(page, study))
    earlier = saved.find(study, number)
    start = _start if earlier.basis.kind == "search" else lab.start
    return start(page, study, earlier.name, earlier.basis.design)


@router.post("/{number}/delete")
def delete(page: ThisPage, study: LedStudy, number: int) -> Response:
    saved.delete(study, number)
    return page.redirect(page.study_link(study, "experiments"), page.translate("Deleted."))


def _start(page: Page, study: Study, name: str, design: Design) -> Response:
    experiments.check_experiment(study, name, design)
    return jobs.start(
        page, study, "experiment", partial(experiments.conduct_and_save, name=name, design=design)
    )


def _pool_link(page: Page, study: Study, system: System) -> str:
    depth = max(JUDGED_DEPTH, read_settings(study).pool_depth)
    if not system.normalizer:
        return page.study_link(study, "pool", runs=system.name, depth=depth)
    options = {name: getattr(system, name) for name in OPTIONS}
    return page.study_link(
        study, "pool", normalizers=system.normalizer, rankers=system.ranker, depth=depth, **options
    )
