"""One request for a page: its language, its links, its form, and the ways to answer it."""

import hmac
from collections.abc import Callable, Mapping
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import quote, unquote, urlencode

from fastapi import Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.accounts.credentials import LOGIN_LASTS
from app.accounts.secrets import hash_secret, new_secret
from app.errors import ForbiddenError
from app.index.snapshot import Snapshot
from app.study.study import Study
from app.web import translation
from app.web.access import ThisVisit, Visit, is_https, login_cookie
from app.web.failures import Failure
from app.web.pages.form import Form
from app.web.pages.templates import environment_for

_NEWS_COOKIE = "bulgu-news"
_NEWS_SECONDS = 60
_LONGEST_NEWS = 500


class Page:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.query = Form(request.query_params)
        asked = self.query.text("lang")
        self.locale = translation.choose_locale(asked, request.headers.get("accept-language", ""))
        self.translate = partial(translation.translate, self.locale)
        self.cookie = request.cookies.get(login_cookie(request), "")
        self.posted: Form | None = None
        self.mistake: Failure | None = None
        self.again: Callable[[], Response] | None = None
        self._carried = {"lang": asked} if asked in translation.LOCALES else {}

    @property
    def visit(self) -> Visit:
        visit: Visit = self.request.state.visit
        return visit

    @property
    def root(self) -> str:
        """The path under which the site is served, or nothing."""
        return str(self.request.scope["root_path"])

    @property
    def site(self) -> str:
        """For links that an admin passes on."""
        return self.visit.catalog.settings.public_url or str(self.request.base_url).rstrip("/")

    @property
    def csrf_token(self) -> str:
        return hash_secret(f"csrf {self.cookie}")

    def form(self, again: Callable[[], Response] | None = None) -> Form:
        """What was posted. After a mistake in it, `again` shows its page, with all that was typed."""
        assert self.posted
        self.again = again
        return self.posted

    def link(self, *segments: object, **parameters: Any) -> str:
        """A page of this site, in the language that the visitor chose."""
        path = f"{self.root}/" + "/".join(quote(str(segment), safe="") for segment in segments)
        return _url(path, parameters | self._carried)

    def study_link(self, study: Study, *segments: object, **parameters: Any) -> str:
        return self.link("collections", study.name, "study", *segments, **parameters)

    def render(self, template: str, snapshot: Snapshot | None = None, /, **context: Any) -> Response:
        request, news = self.request, unquote(self.request.cookies.get(_NEWS_COOKIE, ""))
        here = partial(self.link, "collections", snapshot.collection.name) if snapshot else self.link
        html = (
            environment_for(self.locale)
            .get_template(template)
            .render(
                context,
                this=self,
                visit=getattr(request.state, "visit", None),
                news=news,
                snapshot=snapshot,
                collection=snapshot and snapshot.collection,
                carried=self._carried,
                link=self.link,
                here=here,
                in_language=lambda code: _url("", {**request.query_params, "lang": code}),
            )
        )
        response = HTMLResponse(
            html, headers={"Vary": "Accept-Language, Cookie", "Content-Language": self.locale}
        )
        if news:
            response.delete_cookie(_NEWS_COOKIE)
        return response

    def render_for_stranger(self, template: str, /, **context: Any) -> Response:
        """A form for one who is not signed in. Its CSRF token rests on a cookie that stands for nobody."""
        self.cookie = self.cookie or new_secret()
        return self.with_cookie(self.render(template, **context), self.cookie)

    def redirect(self, url: str, news: str = "") -> Response:
        """The next page shows `news`, once."""
        response = RedirectResponse(url, HTTPStatus.SEE_OTHER)
        if news:
            response.set_cookie(
                _NEWS_COOKIE, quote(news[:_LONGEST_NEWS], safe=""), _NEWS_SECONDS, httponly=True
            )
        return response

    def with_cookie(self, response: Response, secret: str) -> Response:
        """An empty secret removes the cookie."""
        seconds = int(LOGIN_LASTS.total_seconds()) if secret else 0
        name, secure = login_cookie(self.request), is_https(self.request)
        response.set_cookie(name, secret, seconds, secure=secure, httponly=True, samesite="lax")
        response.headers["Cache-Control"] = "no-store"
        return response

    def typed_into(self, action: str) -> Form | None:
        """What was typed, if the form with this action is being shown again."""
        is_this = unquote(action.partition("?")[0]) == self.request.scope["path"]
        return self.posted if self.mistake and is_this else None

    @property
    def address(self) -> str:
        """To come back to after signing in."""
        query = self.request.url.query
        return quote(self.request.scope["path"]) + f"?{query}" * bool(query) if self.is_get else ""

    @property
    def is_get(self) -> bool:
        return self.request.method in ("GET", "HEAD")


async def open_page(request: Request, visit: ThisVisit) -> Page:
    request.state.page = page = Page(request)
    if not page.is_get:
        page.posted = Form(await request.form(max_files=1))
        is_genuine = hmac.compare_digest(hash_secret(page.posted.text("csrf")), hash_secret(page.csrf_token))
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or not page.cookie or not is_genuine:
            raise ForbiddenError("this form is out of date, or cookies are off; load its page again")
    return page


ThisPage = Annotated[Page, Depends(open_page)]
PageNumber = Annotated[int, Query(ge=1, alias="page")]


def _url(path: str, parameters: Mapping[str, Any]) -> str:
    given = {name: value for name, value in parameters.items() if value and (name, value) != ("page", 1)}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path
