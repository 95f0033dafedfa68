"""Templates, and the functions that they call."""

import re
from collections.abc import Mapping
from functools import cache, partial
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
from babel.dates import format_date
from babel.numbers import format_decimal
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app import resources
from app.index.snapshot import Snapshot
from app.search.query import Category
from app.search.snippets import Span
from app.web import translation

_PAGES_AROUND = 2


def render(request: Request, template: str, snapshot: Snapshot | None = None, **context: Any) -> Response:
    asked = request.query_params.get("lang", "")
    locale = translation.choose_locale(asked, request.headers.get("accept-language", ""))
    carried = {"lang": asked} if asked in translation.LOCALES else {}

    def link(*segments: str, **parameters: Any) -> str:
        """A page of this site, in the language that the visitor chose."""
        return _url("/" + "/".join(quote(segment, safe="") for segment in segments), parameters | carried)

    page = _environment(locale).get_template(template)
    html = page.render(
        context,
        snapshot=snapshot,
        collection=snapshot and snapshot.collection,
        carried=carried,
        link=link,
        here=partial(link, "collections", snapshot.collection.name) if snapshot else link,
        in_language=lambda code: _url("", {**request.query_params, "lang": code}),
    )
    return HTMLResponse(html, headers={"Vary": "Accept-Language", "Content-Language": locale})


def highlighted(text: str, spans: list[Span]) -> Markup:
    parts, at = [], 0
    for start, end in spans:
        parts.append(Markup("{}<mark>{}</mark>").format(text[at:start], text[start:end]))
        at = end
    return Markup().join([*parts, text[at:]])


def web_host(url: str | None) -> str | None:
    """The host of an http(s) URL. Any other URL, such as `javascript:`, must not become a link."""
    found = re.match(r"(?i)https?://(?:[^/\\?#]*@)?(?:www\.)?([^/\\?#\s]+)", url or "")
    return found[1] if found else None


def page_numbers(page: int, pages: int) -> list[int]:
    first = max(1, min(page - _PAGES_AROUND, pages - 2 * _PAGES_AROUND))
    return list(range(first, min(first + 2 * _PAGES_AROUND, pages) + 1))


def _url(path: str, parameters: Mapping[str, Any]) -> str:
    given = {name: value for name, value in parameters.items() if value and (name, value) != ("page", 1)}
    return f"{path}?{urlencode(given)}" if given else path


@cache
def _environment(locale: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.folder("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "_": partial(translation.translate, locale),
        "locale": locale,
        "locales": translation.LOCALES,
        "page_numbers": page_numbers,
    }
    environment.filters |= {
        "highlighted": highlighted,
        "web_host": web_host,
        "as_filter": lambda category: str(Category.named(category)),
        "attributes": vars,
        "day": partial(format_date, format="long", locale=locale),
        "number": lambda value, pattern="#,##0": format_decimal(value, pattern, locale=locale),
    }
    return environment
