"""An admin's routes: experiments and their reports."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Response

from app.evaluation.experiment import Design
from app.lab.designs import ClassifyDesign, ClusterDesign, DensityDesign
from app.reports import experiments, saved
from app.reports.basis import Summary
from app.reports.lab import experiments as lab_experiments
from app.reports.lab.classification import ClassificationReport
from app.reports.lab.clustering import ClusteringReport
from app.reports.lab.density import DensityReport
from app.reports.lab.report import present
from app.reports.report import Report, make_report
from app.reports.topic_detail import TopicDetail, topic_detail
from app.web import downloads
from app.web.access import LedStudy, ThisVisit
from app.web.api.answers import JobStatus, answer, job_answer, request_body
from app.web.parameters import LabReportView, ReportView

router = APIRouter(prefix="/experiments")


@request_body
@dataclass(frozen=True)
class NewExperiment(Design):
    """What is left out is as in the study's settings."""

    name: str = ""


@router.get("", response_model=list[Summary[Design | ClusterDesign | ClassifyDesign | DensityDesign]])
def list_experiments(study: LedStudy) -> Response:
    """The saved experiments, and what has changed since each."""
    return answer(saved.list_experiments(study))


@router.post("", status_code=202, response_model=JobStatus[Summary[Design]])
def conduct_experiment(visit: ThisVisit, study: LedStudy, new: NewExperiment) -> Response:
    """Run an experiment, and save it."""
    design = Design(**{name: getattr(new, name) for name in vars(Design())})
    experiments.check_experiment(study, new.name, design)
    work = partial(experiments.conduct_and_save, name=new.name, design=design)
    return job_answer(visit.jobs.start("experiment", study, work))


@router.get("/{number}", response_model=Report | ClusteringReport | ClassificationReport | DensityReport)
def get_report(study: LedStudy, number: int, view: ReportView, lab_view: LabReportView) -> Response:
    """An experiment's report, as its kind has it."""
    if saved.find(study, number).basis.kind != "search":
        return answer(present(lab_experiments.load(study, number), lab_view).report)
    return answer(make_report(experiments.load(study, number), view))


@router.delete("/{number}", status_code=204)
def delete_experiment(study: LedStudy, number: int) -> None:
    """Delete an experiment with its runs."""
    saved.delete(study, number)


@router.get("/{number}/topics/{id:path}", response_model=TopicDetail)
def get_topic_detail(study: LedStudy, number: int, id: str, view: ReportView) -> Response:
    """One topic's rankings with their grades, and the forms that each normalizer merged."""
    return answer(topic_detail(study, experiments.load(study, number), id, view))


@router.get("/{number}/files/{name}", response_class=Response)
def get_experiment_file(
    study: LedStudy, number: int, name: str, view: ReportView, lab_view: LabReportView
) -> Response:
    """A table, a chart, a run, the topics or the qrels, or all.zip."""
    return downloads.experiment_file(study, number, view, lab_view, name)
