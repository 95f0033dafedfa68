"""The pool: choose systems, see what judging their hits would take, and add them."""

from functools import partial

import msgspec
from fastapi import APIRouter, Response

from app.study import overview, pooling, uploaded_runs
from app.study.settings import read_settings
from app.web.access import LedStudy
from app.web.pages import jobs
from app.web.pages.form import Form
from app.web.pages.page import ThisPage
from app.web.pages.systems import read_systems

router = APIRouter()


@router.get("/pool")
def pool_page(page: ThisPage, study: LedStudy, count: str = "") -> Response:
    """`count` names the job whose count to show. A report's link gives a plan in the URL instead."""
    job = page.visit.jobs.find(study, count) if count else None
    counted = msgspec.convert(job.result, pooling.PoolCount | None) if job and job.kind == "pool" else None
    settings = read_settings(study)
    if counted:
        plan = counted.plan
    else:
        plan = (
            _read_plan(page.query) if "depth" in page.query else pooling.PoolPlan(depth=settings.pool_depth)
        )
    return page.render(
        "study/pool.html",
        study.snapshot,
        chosen=settings.complete(study, plan),
        counted=counted,
        status=overview.study_status(study),
        rounds=pooling.list_rounds(study),
        runs=uploaded_runs.list_runs(study),
    )


@router.post("/pool")
def pool(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: pool_page(page, study))
    pooling.check_plan(study, plan := _read_plan(form))
    return jobs.start(page, study, "pool", partial(pooling.pool, plan=plan, add="add" in form))


@router.post("/runs")
def upload_run(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: pool_page(page, study))
    work = partial(uploaded_runs.add_run, name=form.text("name").strip(), source=form.file("file"))
    return jobs.start(page, study, "run", work)


@router.post("/runs/delete")
def delete_run(page: ThisPage, study: LedStudy) -> Response:
    uploaded_runs.delete_run(study, page.form(lambda: pool_page(page, study)).text("name"))
    return page.redirect(page.study_link(study, "pool"), page.translate("Deleted."))


def _read_plan(form: Form) -> pooling.PoolPlan:
    return pooling.PoolPlan(**read_systems(form), runs=form.texts("runs"), depth=form.number("depth"))
