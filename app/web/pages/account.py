"""A user's own pages: their work, their password and their API tokens."""

from fastapi import APIRouter, Response

from app.accounts import credentials
from app.study import judging
from app.study.study import Study
from app.web.access import SignedIn
from app.web.pages import signing_in
from app.web.pages.page import Page, ThisPage

router = APIRouter()


@router.get("/work")
def work(page: ThisPage, user: SignedIn) -> Response:
    visit = page.visit
    studies = [Study.open(visit.catalog, one.name) for one in visit.collections() if visit.is_member(one)]
    return page.render("accounts/work.html", studies=[(one, judging.progress(one, user)) for one in studies])


@router.get("/account")
def account(page: ThisPage, _: SignedIn) -> Response:
    return _account(page)


@router.post("/account/password")
def change_password(page: ThisPage, user: SignedIn) -> Response:
    form = page.form(lambda: _account(page))
    password = signing_in.new_password(form)
    signing_in.check_password(page, user.name, form.text("present"))
    credentials.change_password(page.visit.catalog.database, user, password)
    news = page.translate("The password is changed, and you are signed out everywhere else.")
    return signing_in.signed_in(page, user, page.link("account"), news)


@router.post("/account/tokens")
def create_token(page: ThisPage, user: SignedIn) -> Response:
    form, visit = page.form(lambda: _account(page)), page.visit
    limit = visit.snapshot(form.text("collection")).collection.id if "collection" in form else None
    database = visit.catalog.database
    return _account(
        page, credentials.create_token(database, user, form.text("label"), "read_only" in form, limit)
    )


@router.post("/account/tokens/revoke")
def revoke_token(page: ThisPage, user: SignedIn) -> Response:
    credentials.revoke_token(page.visit.catalog.database, page.form().number("id"), user)
    return page.redirect(page.link("account"), page.translate("The token is revoked."))


def _account(page: Page, new_token: str | None = None) -> Response:
    visit = page.visit
    tokens = credentials.list_tokens(visit.catalog.database, visit.user)
    return page.render(
        "accounts/account.html", tokens=tokens, new_token=new_token, collections=visit.collections()
    )
