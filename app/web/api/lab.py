"""An admin's routes: the lab. Its experiments are listed, read and exported as any other."""

from dataclasses import dataclass, fields
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.lab.designs import DESIGNS, ClassifyDesign, ClusterDesign, DensityDesign
from app.reports.basis import Summary
from app.reports.lab import experiments
from app.reports.lab.branches import OpenBranch, open_branch
from app.study.study import Study
from app.web.access import LedStudy, ThisVisit, Visit
from app.web.api.answers import JobStatus, Limit, Offset, answer, job_answer, request_body
from app.web.parameters import LabReportView

router = APIRouter()


@request_body
@dataclass(frozen=True)
class NewClustering(ClusterDesign):
    name: str = ""


@request_body
@dataclass(frozen=True)
class NewClassification(ClassifyDesign):
    name: str = ""


@request_body
@dataclass(frozen=True)
class NewDensity(DensityDesign):
    name: str = ""


@router.post("/lab/cluster", status_code=202, response_model=JobStatus[Summary[ClusterDesign]])
def cluster(visit: ThisVisit, study: LedStudy, new: NewClustering) -> Response:
    """Cluster a sample, judge the clusters by the topics or the categories, and save that."""
    return _start(visit, study, new)


@router.post("/lab/classify", status_code=202, response_model=JobStatus[Summary[ClassifyDesign]])
def classify(visit: ThisVisit, study: LedStudy, new: NewClassification) -> Response:
    """Guess the categories by Naive Bayes, and save that."""
    return _start(visit, study, new)


@router.post("/lab/density", status_code=202, response_model=JobStatus[Summary[DensityDesign]])
def measure_density(visit: ThisVisit, study: LedStudy, new: NewDensity) -> Response:
    """Measure the expected density of the categories, and save that."""
    return _start(visit, study, new)


@router.get("/experiments/{number}/clusters", response_model=OpenBranch)
def get_branch(
    study: LedStudy,
    number: int,
    view: LabReportView,
    branch: Annotated[int | None, Query(description="By default the root.")] = None,
    limit: Limit = 100,
    offset: Offset = 0,
) -> Response:
    """A branch of a dendrogram with its clusters, or a cluster with its documents."""
    opened, _ = open_branch(
        study, experiments.load(study, number), view, branch, slice(offset, offset + limit)
    )
    return answer(opened)


def _start(visit: Visit, study: Study, new: NewClustering | NewClassification | NewDensity) -> Response:
    kind = DESIGNS[new.kind]
    design = kind(**{one.name: getattr(new, one.name) for one in fields(kind)})
    experiments.check_experiment(study, new.name, design)
    work = partial(experiments.conduct_and_save, name=new.name, design=design)
    return job_answer(visit.jobs.start("lab", study, work))
