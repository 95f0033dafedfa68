"""Writing, editing and uploading topics, and uploading their judgments."""

from functools import partial

from fastapi import APIRouter, Response

from app.formats.topics import Topic, read_topics
from app.search.searcher import Searcher
from app.study import overview, qrels, topics
from app.web.access import LedStudy
from app.web.pages import jobs
from app.web.pages.form import Form
from app.web.pages.page import ThisPage
from app.web.parameters import Options

router = APIRouter()


@router.get("/topics")
def list_topics(page: ThisPage, study: LedStudy) -> Response:
    return page.render(
        "study/topics.html",
        study.snapshot,
        statuses=overview.topic_statuses(study),
        withdrawn=topics.list_topics(study, withdrawn=True),
        imported=qrels.imported_sources(study),
    )


@router.get("/topics/new")
def new_topic(page: ThisPage, study: LedStudy, options: Options, q: str = "") -> Response:
    draft = topics.topic_of_search(Searcher(study.snapshot, options), q) if q else Topic("", "")
    return page.render("study/topic.html", study.snapshot, topic=draft)


@router.post("/topics/new")
def add_topic(page: ThisPage, study: LedStudy, options: Options) -> Response:
    form = page.form(lambda: new_topic(page, study, options))
    added = topics.add_topic(study, _read_topic(form, form.text("id")))
    after = ("topics", "new") if "another" in form else ("topics",)
    return page.redirect(page.study_link(study, *after), page.translate("Topic {id} is saved.", id=added.id))


@router.get("/topics/edit")
def topic_page(page: ThisPage, study: LedStudy, id: str) -> Response:
    return page.render("study/topic.html", study.snapshot, topic=topics.find_topic(study, id))


@router.post("/topics/edit")
def edit_topic(page: ThisPage, study: LedStudy, id: str) -> Response:
    edited = topics.edit_topic(study, _read_topic(page.form(lambda: topic_page(page, study, id)), id))
    return page.redirect(
        page.study_link(study, "topics"), page.translate("Topic {id} is saved.", id=edited.id)
    )


@router.post("/topics/withdraw")
def withdraw_topic(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: list_topics(page, study))
    topics.withdraw_topic(study, form.text("id"), "undo" not in form)
    return page.redirect(page.study_link(study, "topics"), page.translate("Saved."))


@router.post("/topics/upload")
def upload_topics(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: list_topics(page, study))
    read = read_topics(form.file("file"), study.encoding(), "boolean" in form)
    topics.add_topics(study, read, "replace" in form)
    return page.redirect(
        page.study_link(study, "topics"), page.translate("Topics stored: {count}.", count=len(read))
    )


@router.post("/qrels")
def upload_qrels(page: ThisPage, study: LedStudy) -> Response:
    form = page.form(lambda: list_topics(page, study))
    work = partial(qrels.import_qrels_file, file=form.file("file"), source=form.text("source").strip())
    return jobs.start(page, study, "qrels", work)


@router.post("/qrels/retract")
def retract_qrels(page: ThisPage, study: LedStudy) -> Response:
    count = qrels.retract_import(study, page.form(lambda: list_topics(page, study)).text("source"))
    news = page.translate("Judgments that no longer count: {count}.", count=count)
    return page.redirect(page.study_link(study, "topics"), news)


def _read_topic(form: Form, topic_id: str) -> Topic:
    return Topic(topic_id, *map(form.text, ("title", "description", "narrative", "boolean")))
