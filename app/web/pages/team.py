"""Assigning topics to assessors."""

from fastapi import APIRouter, Response

from app.accounts.users import list_users
from app.evaluation.scoring import some_of
from app.study import overview, team
from app.web.access import LedStudy
from app.web.pages.page import ThisPage

router = APIRouter(prefix="/team")


@router.get("")
def team_page(page: ThisPage, study: LedStudy) -> Response:
    assessors = team.list_assessors(study)
    left_out = {one.name for one in assessors if one.left_out}
    available = [one for one in list_users(study.database) if not one.disabled and one.name not in left_out]
    status = overview.study_status(study)
    return page.render(
        "study/team.html", study.snapshot, assessors=assessors, available=available, status=status
    )


@router.post("/assign")
def assign(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: team_page(page, study))
    given = team.assign(
        study, form.texts("names"), form.number("overlap"), form.number("share"), form.words("topics")
    )
    return page.redirect(
        page.study_link(study, "team"), page.translate("New assignments: {count}.", count=given)
    )


@router.post("/reassign")
def reassign(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: team_page(page, study))
    moved = team.reassign(study, form.text("name"), form.texts("to"), form.words("topics"))
    news = page.translate("Topics handed over: {count}.", count=moved.topics)
    if moved.kept:
        news += " " + page.translate(
            "These stay, since the others have them already: {ids}.", ids=some_of(moved.kept)
        )
    return page.redirect(page.study_link(study, "team"), news)


@router.post("/leave-out")
def leave_out(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: team_page(page, study))
    team.leave_out(study, form.text("name"), "undo" not in form)
    return page.redirect(page.study_link(study, "team"), page.translate("Saved."))
