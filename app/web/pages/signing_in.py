"""Signing in and out, and the page that a one-time link opens."""

import re

from fastapi import APIRouter, Response

from app.accounts import credentials, invitations
from app.accounts.users import User
from app.errors import InputError
from app.web.pages.form import Form
from app.web.pages.page import Page, ThisPage

router = APIRouter()

_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")


@router.get("/sign-in")
def sign_in_page(page: ThisPage) -> Response:
    return page.render_for_stranger("accounts/sign_in.html")


@router.post("/sign-in")
def sign_in(page: ThisPage) -> Response:
    form = page.form(lambda: sign_in_page(page))
    user = check_password(page, form.text("name"), form.text("password"))
    wanted = page.query.text("next")
    return signed_in(page, user, wanted if _OWN_ADDRESS.fullmatch(wanted) else page.link("work"))


@router.post("/sign-out")
def sign_out(page: ThisPage) -> Response:
    credentials.end_login(page.visit.catalog.database, page.cookie)
    return page.with_cookie(page.redirect(page.link()), "")


@router.get("/join/{secret}")
def join_page(page: ThisPage, secret: str) -> Response:
    invitation = invitations.find_invitation(page.visit.catalog.database, secret)
    return page.render_for_stranger("accounts/join.html", invitation=invitation, secret=secret)


@router.post("/join/{secret}")
def join(page: ThisPage, secret: str) -> Response:
    form = page.form(lambda: join_page(page, secret))
    user = invitations.accept(page.visit.catalog.database, secret, form.text("name"), new_password(form))
    return signed_in(page, user, page.link("work"))


def check_password(page: Page, name: str, password: str) -> User:
    address = page.request.client.host if page.request.client else ""
    return credentials.check_password(page.visit.catalog.database, name, password, address)


def new_password(form: Form) -> str:
    if form.text("password") != form.text("again"):
        raise InputError("the two passwords differ")
    return form.text("password")


def signed_in(page: Page, user: User, url: str, news: str = "") -> Response:
    """The cookie is always a new one, so that one which was planted before is worth nothing."""
    database = page.visit.catalog.database
    credentials.end_login(database, page.cookie)
    return page.with_cookie(page.redirect(url, news), credentials.start_login(database, user))
