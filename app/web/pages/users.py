"""Where admins manage users, invitations and everybody's tokens."""

from typing import Any

from fastapi import APIRouter, Response

from app.accounts import credentials, invitations, users
from app.web.access import Admin
from app.web.pages.page import Page, ThisPage

router = APIRouter(prefix="/users")

_CHANGES: dict[str, dict[str, Any]] = {
    "admin": {"role": "admin"},
    "assessor": {"role": "assessor"},
    "disable": {"disabled": True},
    "enable": {"disabled": False},
}


@router.get("")
def list_users(page: ThisPage, _: Admin) -> Response:
    return _users(page)


@router.post("/invite")
def invite(page: ThisPage, _: Admin) -> Response:
    form = page.form()
    link = invitations.invite(
        page.visit.catalog.database, page.site, form.choice("role", ["assessor", "admin"])
    )
    return _users(page, link, form.text("study"))


@router.post("/reset")
def reset_password(page: ThisPage, _: Admin) -> Response:
    database = page.visit.catalog.database
    user = users.find_user(database, page.form(lambda: _users(page)).text("name"))
    return _users(page, invitations.invite_to_new_password(database, page.site, user))


@router.post("/withdraw")
def withdraw_invitation(page: ThisPage, _: Admin) -> Response:
    invitations.withdraw_invitation(page.visit.catalog.database, page.form(lambda: _users(page)).number("id"))
    return page.redirect(page.link("users"), page.translate("The link no longer works."))


@router.post("/change")
def change_user(page: ThisPage, admin: Admin) -> Response:
    form, database = page.form(lambda: _users(page)), page.visit.catalog.database
    changes = _CHANGES[form.choice("change", list(_CHANGES))]
    user = users.change_user(database, users.find_user(database, form.text("name")), **changes)
    return page.redirect(page.link("work" if user.id == admin.id else "users"), page.translate("Saved."))


@router.post("/revoke")
def revoke_token(page: ThisPage, _: Admin) -> Response:
    credentials.revoke_token(page.visit.catalog.database, page.form(lambda: _users(page)).number("id"))
    return page.redirect(page.link("users"), page.translate("The token is revoked."))


def _users(page: Page, new_link: str | None = None, study: str = "") -> Response:
    """`study` is the one that the admin came from, and will want to go back to."""
    database = page.visit.catalog.database
    return page.render(
        "accounts/users.html",
        users=users.list_users(database),
        invitations=invitations.list_invitations(database),
        tokens=credentials.list_tokens(database),
        new_link=new_link,
        study=study,
    )
