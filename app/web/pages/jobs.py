"""The page that shows long work's progress, and then leads to its result."""

from types import SimpleNamespace

from fastapi import APIRouter, Response

from app.evaluation.scoring import some_of
from app.study.study import Study
from app.web.access import LedStudy
from app.web.jobs import Job, Kind, Work
from app.web.pages.page import Page, ThisPage

router = APIRouter(prefix="/jobs")

_WAIT_SECONDS = 0.5
"""Most work on a small collection ends in this time, and so needs no page."""


def start(page: Page, study: Study, kind: Kind, work: Work) -> Response:
    return page.redirect(page.study_link(study, "jobs", page.visit.jobs.start(kind, study, work).id))


@router.get("/{id}")
def job_page(page: ThisPage, study: LedStudy, id: str) -> Response:
    job = page.visit.jobs.find(study, id, _WAIT_SECONDS)
    if job.has_ended and not job.failure:
        return _to_result(page, study, job)
    response = page.render("study/job.html", study.snapshot, job=job)
    if not job.has_ended:
        response.headers["Refresh"] = "1"
    return response


@router.post("/{id}/cancel")
def cancel(page: ThisPage, study: LedStudy, id: str) -> Response:
    page.visit.jobs.cancel(page.visit.jobs.find(study, id))
    return page.redirect(page.study_link(study, "jobs", id))


def _to_result(page: Page, study: Study, job: Job) -> Response:
    _, result = page.translate, SimpleNamespace(**job.result)
    match job.kind:
        case "experiment" | "lab":
            return page.redirect(page.study_link(study, "experiments", result.id))
        case "import":
            news = _("Documents imported: {count}.", count=result.imported)
            if result.skipped:
                news += " " + _(
                    "Records skipped: {count}. The first: {fault}",
                    count=result.skipped,
                    fault=result.faults[0],
                )
            return page.redirect(page.link("admin"), news)
        case "index":
            return page.redirect(page.link("admin"), _("The index is up to date."))
        case "freeze":
            news = _("This is the frozen copy. Documents: {count}.", count=result.documents)
            return page.redirect(page.link("collections", result.name, "study"), news)
        case "pool" if not result.added:
            return page.redirect(page.study_link(study, "pool", count=job.id))
        case "pool":
            news = _("Documents added to the pool: {count}.", count=result.new)
            return page.redirect(page.study_link(study, "pool"), news)
        case "run":
            news = _("The run {name} is stored. Topics: {count}.", name=result.name, count=result.topics)
            if ids := some_of(result.unknown_topics):
                news += " " + _("Left out, having no such topics: {ids}.", ids=ids)
            if ids := some_of(result.topics_without_hits):
                news += " " + _("It has nothing for these topics, and scores 0 on them: {ids}.", ids=ids)
            if result.missing:
                news += " " + _("Hits that the collection lacks: {count}.", count=result.missing)
            return page.redirect(page.study_link(study, "pool"), news)
        case "qrels":
            news = _(
                "Judgments stored: {count}. The top grade is {top}.",
                count=result.judgments,
                top=result.top_grade,
            )
            if result.unknown_topics:
                news += " " + _("Left out, having no such topics: {ids}.", ids=some_of(result.unknown_topics))
            return page.redirect(page.study_link(study, "topics"), news)
