"""A study's front page and its settings."""

from functools import partial

from fastapi import APIRouter, Response

from app.errors import InputError
from app.evaluation.systems import Selection
from app.reports.saved import count_experiments
from app.search.settings import change_search_settings
from app.study import freezing, overview, settings
from app.web import downloads
from app.web.access import LedStudy
from app.web.pages import jobs
from app.web.pages.page import ThisPage
from app.web.pages.systems import read_systems

router = APIRouter()


@router.get("")
def front_page(page: ThisPage, study: LedStudy) -> Response:
    status = overview.study_status(study)
    return page.render(
        "study/overview.html", study.snapshot, status=status, experiments=count_experiments(study)
    )


@router.get("/files/{name}")
def download(study: LedStudy, name: str) -> Response:
    return downloads.study_file(study, name)


@router.get("/settings")
def settings_page(page: ThisPage, study: LedStudy) -> Response:
    present = settings.read_settings(study)
    chosen = present.complete(study, Selection())
    return page.render("study/settings.html", study.snapshot, settings=present, chosen=chosen)


@router.post("/settings")
def change_settings(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: settings_page(page, study))
    changes = read_systems(form) | {name: form.number(name) for name in ("top_grade", "pool_depth", "seed")}
    if not changes["normalizers"] or not changes["rankers"]:
        raise InputError("choose a normalizer and a ranker")
    settings.change_settings(study, changes | {"instructions": form.text("instructions").strip()})
    return page.redirect(page.study_link(study, "settings"), page.translate("Saved."))


@router.post("/preset")
def apply_preset(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: settings_page(page, study))
    settings.change_settings(study, settings.find_preset(form.text("preset")))
    return page.redirect(
        page.study_link(study, "settings"), page.translate("The settings are now those of SET's study.")
    )


@router.get("/search")
def search_settings_page(page: ThisPage, study: LedStudy) -> Response:
    return page.render("study/search.html", study.snapshot)


@router.post("/search")
def change_search(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: search_settings_page(page, study))
    change_search_settings(
        study.catalog, study.snapshot, *map(form.text, ("normalizer", "ranker", "synonyms"))
    )
    return page.redirect(page.study_link(study, "search"), page.translate("Saved."))


@router.post("/access")
def set_access(page: ThisPage, study: LedStudy) -> Response:
    study.catalog.set_private(
        study.snapshot.collection, page.form().choice("private", ["yes", "no"]) == "yes"
    )
    return page.redirect(page.study_link(study, "settings"), page.translate("Saved."))


@router.post("/freeze")
def freeze(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: settings_page(page, study))
    name, dates = form.text("name").strip(), form.text("dates").strip()
    freezing.check_copy(study, name, dates)
    return jobs.start(page, study, "freeze", partial(freezing.freeze, name=name, dates=dates))
