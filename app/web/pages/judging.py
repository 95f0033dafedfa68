"""An assessor's pages. static/judging.js posts the same forms, and fetches the same page, ahead of time."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.study import judging
from app.study.settings import read_settings
from app.web.access import JoinedStudy, SignedIn
from app.web.pages.form import Form
from app.web.pages.page import PageNumber, ThisPage

JUDGMENTS_PER_PAGE = 50

router = APIRouter(prefix="/collections/{collection}/judge")


@router.get("")
def judge(
    page: ThisPage,
    study: JoinedStudy,
    user: SignedIn,
    topic: str = "",
    document: str = "",
    ahead: Annotated[int, Query(ge=1, le=judging.MAX_TASKS_AT_ONCE)] = 1,
) -> Response:
    """The next document, or the one that is named."""
    tasks = (
        [judging.find_task(study, user, topic, document)]
        if document
        else judging.next_tasks(study, user, ahead)
    )
    return page.render(
        "judging/judge.html",
        study.snapshot,
        tasks=tasks,
        is_revision=any(task.state in ("done", "skipped") for task in tasks),
        settings=read_settings(study),
        progress=judging.progress(study, user),
        last=judging.last_verdict(study, user),
    )


@router.post("")
def save(page: ThisPage, study: JoinedStudy, user: SignedIn) -> Response:
    form = page.form()
    judging.save(study, user, verdict := read_verdict(form))
    if verdict.request:  # From the script, which has the next document already.
        return Response(status_code=HTTPStatus.NO_CONTENT)
    here = "collections", study.name, "judge"
    if verdict.grade is None and not verdict.skip:
        return page.redirect(page.link(*here, topic=verdict.topic, document=verdict.document))
    return page.redirect(
        page.link(*here, "mine") if "revision" in form else page.link(*here), page.translate("Saved.")
    )


@router.get("/mine")
def own_judgments(
    page: ThisPage, study: JoinedStudy, user: SignedIn, skipped: bool = False, number: PageNumber = 1
) -> Response:
    progress, offset = judging.progress(study, user), (number - 1) * JUDGMENTS_PER_PAGE
    return page.render(
        "judging/mine.html",
        study.snapshot,
        judgments=judging.own_judgments(study, user, offset, JUDGMENTS_PER_PAGE, skipped),
        settings=read_settings(study),
        progress=progress,
        skipped=skipped,
        page=number,
        pages=-(-(progress.skipped + (0 if skipped else progress.done)) // JUDGMENTS_PER_PAGE),
    )


@router.post("/skipped")
def reopen_skipped(page: ThisPage, study: JoinedStudy, user: SignedIn) -> Response:
    judging.reopen_skipped(study, user)
    return page.redirect(page.link("collections", study.name, "judge"))


def read_verdict(form: Form) -> judging.Verdict:
    """The button that was pressed is a grade, `skip` or `undo`."""
    pressed = form.text("verdict")
    return judging.Verdict(
        topic=form.text("topic"),
        document=form.text("document"),
        grade=None if pressed in ("skip", "undo") else form.number("verdict"),
        skip=pressed == "skip",
        note=form.text("note"),
        text_version=form.text("text_version"),
        request=form.text("request"),
    )
