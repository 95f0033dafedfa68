"""Who asks, and what they may do. Every route reaches collections and studies through a `Visit`.

The pages know a user by a cookie, and the API by a token only, which no browser sends unasked.
"""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from starlette.types import Scope

from app.accounts.credentials import Identity, identify
from app.accounts.users import User
from app.errors import ForbiddenError, SignInError
from app.index.catalog import Catalog
from app.index.snapshot import Collection, Snapshot
from app.study.study import Study
from app.study.team import collections_of
from app.web.jobs import Jobs

BODY_BYTES = 1 << 20
ADMINS_BODY_BYTES = 256 << 20
"""Admins upload runs."""


@dataclass(frozen=True)
class Visit:
    catalog: Catalog
    jobs: Jobs
    identity: Identity | None

    @property
    def user(self) -> User:
        if not self.identity:
            raise SignInError("sign in first, or send a token")
        return self.identity.user

    @property
    def is_admin(self) -> bool:
        return self.identity is not None and self.identity.user.role == "admin"

    def collections(self) -> list[Collection]:
        return [one for one in self.catalog.collections() if not one.private or self.is_member(one)]

    def snapshot(self, name: str) -> Snapshot:
        """To outsiders, a private collection is one that does not exist."""
        snapshot = self.catalog.snapshot(name)
        if snapshot.collection.private and not self.is_member(snapshot.collection):
            raise self.catalog.not_found(name)
        return snapshot

    def may_read_text(self, collection: Collection) -> bool:
        return not collection.search.snippets_only or self.is_member(collection)

    def check_may_create(self) -> None:
        if self.identity and self.identity.collection_id:
            raise ForbiddenError("a token that is limited to one collection cannot make another")

    def is_member(self, collection: Collection) -> bool:
        """Whether they are an admin, or one of its assessors who is not left out."""
        if not self.identity or not self.identity.reaches(collection.id):
            return False
        return self.is_admin or collection.id in collections_of(self.catalog.database, self.user)


def is_api(scope: Scope) -> bool:
    return bool(scope.get("path", "").startswith(scope.get("root_path", "") + "/api/"))


def is_https(request: Request) -> bool:
    return (request.app.state.catalog.settings.public_url or request.url.scheme).startswith("https")


def login_cookie(request: Request) -> str:
    """The prefix keeps other hosts of the same domain from setting it."""
    return "__Host-bulgu" if is_https(request) else "bulgu"


async def _visit(request: Request) -> Visit:
    """It is async so that a search by nobody in particular waits for no thread here."""
    catalog, identity = request.app.state.catalog, None
    if not is_api(request.scope):
        if cookie := request.cookies.get(login_cookie(request)):
            identity = await run_in_threadpool(identify, catalog.database, "login", cookie)
    elif (header := request.headers.get("authorization", "")).lower().startswith("bearer"):
        identity = await run_in_threadpool(identify, catalog.database, "token", header[6:].strip())
        if not identity:
            raise SignInError("the token is wrong, or has been revoked")
        if identity.read_only and request.method not in ("GET", "HEAD"):
            raise ForbiddenError("this token may only read")
    request.state.visit = visit = Visit(catalog, request.app.state.jobs, identity)
    if visit.is_admin:
        request.state.body_bytes = ADMINS_BODY_BYTES
    return visit


ThisVisit = Annotated[Visit, Depends(_visit)]


async def _user(visit: ThisVisit) -> User:
    return visit.user


async def _admin(visit: ThisVisit) -> User:
    if visit.user.role != "admin":
        raise ForbiddenError("only an admin may do this")
    return visit.user


SignedIn = Annotated[User, Depends(_user)]
Admin = Annotated[User, Depends(_admin)]


def _joined_study(visit: ThisVisit, _: SignedIn, collection: str) -> Study:
    snapshot = visit.catalog.snapshot(collection)
    if not visit.is_member(snapshot.collection):
        visit.snapshot(collection)
        raise ForbiddenError("you have no part in this collection's study")
    return Study(visit.catalog, snapshot)


def _led_study(visit: ThisVisit, admin: Admin, collection: str) -> Study:
    return _joined_study(visit, admin, collection)


JoinedStudy = Annotated[Study, Depends(_joined_study)]
"""For its assessors, and for admins."""
LedStudy = Annotated[Study, Depends(_led_study)]
"""For admins."""
