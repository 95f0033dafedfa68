"""What an error looks like in a browser."""

from http import HTTPStatus

from fastapi import Request, Response

from app.errors import BulguError
from app.web.failures import Failure
from app.web.pages.page import Page

_MISTAKES = HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND, HTTPStatus.TOO_MANY_REQUESTS


def error_page(request: Request, failure: Failure) -> Response:
    page: Page = getattr(request.state, "page", None) or Page(request)
    if failure.status == HTTPStatus.UNAUTHORIZED and page.is_get:
        return page.redirect(page.link("sign-in", next=page.address))
    if page.again and failure.status in _MISTAKES:
        again, page.again, page.mistake = page.again, None, failure
        try:
            response = again()
        except BulguError:  # Its page is gone too.
            page.mistake = None
            return error_page(request, failure)
    else:
        response = page.render("error.html", failure=failure)
    response.status_code = failure.status
    return response
