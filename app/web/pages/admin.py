"""All collections at a glance, where an admin makes them, fills them and adds normalizers."""

from functools import partial

from fastapi import APIRouter, Response

from app.formats.dates import DateOrder
from app.index.statistics import normalizer_bytes
from app.study.overview import count_judgments
from app.study.study import Study
from app.text.languages import LANGUAGES
from app.text.normalizers.listing import list_normalizers
from app.web import changes
from app.web.access import Admin, LedStudy
from app.web.pages import jobs
from app.web.pages.page import ThisPage

router = APIRouter(prefix="/admin")


@router.get("")
def admin_page(page: ThisPage, admin: Admin) -> Response:
    catalog = page.visit.catalog
    return page.render(
        "admin.html",
        collections=catalog.collections(),
        languages=LANGUAGES.values(),
        normalizer_bytes=normalizer_bytes,
        list_normalizers=list_normalizers,
        count_judgments=lambda one: count_judgments(Study.open(catalog, one.name)),
    )


@router.post("")
def create(page: ThisPage, admin: Admin) -> Response:
    form = page.form(lambda: admin_page(page, admin))
    name = form.text("name").strip()
    changes.create_collection(page.visit.catalog, name, form.text("language"), [], "private" in form, False)
    return page.redirect(page.link("admin"), page.translate("Saved."))


@router.post("/{collection}/documents")
def upload(page: ThisPage, admin: Admin, study: LedStudy) -> Response:
    form = page.form(lambda: admin_page(page, admin))
    dates = DateOrder(form.choice("dates", list(DateOrder))) if "dates" in form else None
    work = partial(changes.import_upload, file=form.file("file"), encoding=None, dates=dates)
    return jobs.start(page, study, "import", work)


@router.post("/{collection}/normalizers")
def add_normalizer(page: ThisPage, admin: Admin, study: LedStudy) -> Response:
    names = page.form(lambda: admin_page(page, admin)).words("normalizer")
    changes.check_normalizers(names, study.snapshot.language)
    return jobs.start(page, study, "index", partial(changes.index_with, normalizers=names))


@router.post("/{collection}/text")
def show_text(page: ThisPage, study: LedStudy) -> Response:
    snippets_only = page.form().choice("text", ["full", "snippets"]) == "snippets"
    study.catalog.change_search(study.snapshot.collection, snippets_only=snippets_only)
    return page.redirect(page.link("admin"), page.translate("Saved."))


@router.post("/{collection}/delete")
def delete(page: ThisPage, admin: Admin, study: LedStudy) -> Response:
    changes.delete_collection(study, page.form(lambda: admin_page(page, admin)).text("confirm").strip())
    return page.redirect(page.link("admin"), page.translate("Deleted."))
