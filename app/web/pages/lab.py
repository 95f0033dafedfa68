"""Running the lab's experiments, reading their reports, and opening clusters."""

import math
from functools import partial
from typing import Any, get_args

from fastapi import APIRouter, Response

from app.evaluation.runs import TopicFields
from app.lab.designs import (
    DESIGNS,
    METHODS,
    ClassifyDesign,
    ClusterDesign,
    DensityDesign,
    LabDesign,
    Reference,
)
from app.reports import saved
from app.reports.lab import experiments
from app.reports.lab.branches import branch_table, method_names, open_branch
from app.reports.lab.dendrogram_chart import dendrogram_chart
from app.reports.lab.presentation import LabView
from app.reports.lab.report import lab_files, present
from app.search.searcher import StopWords
from app.study.qrels import combined_qrels
from app.study.study import Study
from app.web.access import LedStudy
from app.web.pages import jobs
from app.web.pages.form import Form
from app.web.pages.page import Page, PageNumber, ThisPage
from app.web.parameters import LabReportView

router = APIRouter()

_PER_PAGE = 30
_CHOICES = {"by": Reference, "stop_words": StopWords, "fields": TopicFields}


@router.get("/lab")
def lab_page(page: ThisPage, study: LedStudy) -> Response:
    return page.render(
        "study/lab.html",
        study.snapshot,
        saved=[one for one in saved.list_experiments(study) if one.basis.kind in DESIGNS],
        usual={kind: design() for kind, design in DESIGNS.items()},
        methods=method_names(page.translate),
        is_judged=bool(combined_qrels(study)),
        has_categories=experiments.has_categories(study),
    )


@router.post("/lab/cluster")
def cluster(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: lab_page(page, study))
    methods = [one for one in METHODS if one in form.texts("methods")]
    return start(
        page, study, form.text("name"), ClusterDesign(methods=methods, **_read(form, ClusterDesign()))
    )


@router.post("/lab/classify")
def classify(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: lab_page(page, study))
    return start(page, study, form.text("name"), ClassifyDesign(**_read(form, ClassifyDesign())))


@router.post("/lab/density")
def measure_density(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: lab_page(page, study))
    return start(page, study, form.text("name"), DensityDesign(**_read(form, DensityDesign())))


@router.get("/experiments/{number}/clusters")
def branch_page(
    page: ThisPage,
    study: LedStudy,
    number: int,
    view: LabReportView,
    branch: int | None = None,
    page_number: PageNumber = 1,
) -> Response:
    experiment, _ = experiments.load(study, number), page.translate
    stretch = slice((page_number - 1) * _PER_PAGE, page_number * _PER_PAGE)
    opened, tree = open_branch(study, experiment, view, branch, stretch)
    link = partial(_branch_link, page, study, number, view)
    return page.render(
        "study/lab_branch.html",
        study.snapshot,
        experiment=experiment.summary,
        view=vars(view),
        opened=opened,
        method=method_names(_)[opened.method],
        table=branch_table(opened, _),
        chart=dendrogram_chart(tree, opened.branch.number, _, link),
        branch_link=link,
        page=page_number,
        pages=math.ceil(opened.total / _PER_PAGE),
    )


def report_page(page: Page, study: Study, number: int, view: LabView) -> Response:
    link = partial(_branch_link, page, study, number, view)
    shown = present(experiments.load(study, number), view, page.translate, link)
    design = shown.report.experiment.basis.design
    return page.render(
        "study/lab_report.html",
        study.snapshot,
        shown=shown,
        view=vars(shown.report.view),
        methods=method_names(page.translate),
        branch_link=link,
        parameters=" ".join(
            f"{name}={one}" for name, one in vars(design).items() if isinstance(one, str | int)
        ),
        files=list(lab_files(shown)),
    )


def start(page: Page, study: Study, name: str, design: LabDesign) -> Response:
    experiments.check_experiment(study, name, design)
    return jobs.start(page, study, "lab", partial(experiments.conduct_and_save, name=name, design=design))


def _read(form: Form, usual: LabDesign) -> dict[str, Any]:
    """A field that is left empty keeps its default."""
    given = [name for name, value in vars(usual).items() if name in form and not isinstance(value, list)]
    return {
        "normalizers": [*form.texts("normalizers"), *form.words("more")],
        **{
            name: form.choice(name, get_args(_CHOICES[name])) if name in _CHOICES else form.number(name)
            for name in given
        },
    }


def _branch_link(page: Page, study: Study, number: int, view: LabView, branch: int | str) -> str:
    return page.study_link(study, "experiments", number, "clusters", branch=str(branch), **vars(view))
