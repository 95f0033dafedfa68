"""Templates, and the functions that they call."""

import datetime
import re
from functools import cache, partial

import jinja2
from babel import Locale
from babel.dates import format_date, format_datetime
from babel.numbers import format_decimal, format_percent, get_decimal_symbol, get_group_symbol
from markupsafe import Markup

from app import resources
from app.evaluation.measures import measure_label
from app.formats.printing import Figure, Label
from app.search.highlighting import Span
from app.search.rankers import RANKERS, find_ranker
from app.study.cards import grade_names
from app.web import translation

_PAGES_AROUND = 2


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


@cache
def environment_for(locale: str) -> jinja2.Environment:
    symbols = str.maketrans({".": get_decimal_symbol(locale), ",": get_group_symbol(locale)})
    sign_leads = format_percent(0, locale=locale).startswith("%")

    def figure(value: Figure) -> str:
        text = str(value).translate(symbols)
        return re.sub(r"(\d.*)%", r"%\1", text) if sign_leads else text

    def ranker_choice(name: str) -> tuple[str, str]:
        label = translation.translate(locale, find_ranker(name).label)
        return name, " ".join([label, *name.split(":")[1:]])

    def moment(value: datetime.datetime) -> str:
        return f"{format_datetime(value, 'd MMM y HH:mm', locale=locale)} UTC"

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.folder("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "_": partial(translation.translate, locale),
        "locale": locale,
        "locales": translation.LOCALES,
        "page_numbers": page_numbers,
        "grade_names": grade_names,
        "rankers": list(RANKERS),
    }
    environment.filters |= {
        "highlighted": highlighted,
        "web_host": web_host,
        "attributes": lambda one: getattr(one, "__dict__", {}),
        "day": partial(format_date, format="long", locale=locale),
        "number": lambda value, pattern="#,##0": format_decimal(value, pattern, locale=locale),
        "figure": figure,
        "percent": lambda share: figure(Figure(share, ".1%")),
        "moment": moment,
        "twice": lambda value: (value, value),
        "ranker_choice": ranker_choice,
        "language_choice": lambda one: (one.code, Locale(locale).languages.get(one.code, one.name)),
        "measure_label": measure_label,
    }
    environment.tests |= {
        "figure": lambda cell: isinstance(cell, Figure),
        "label": lambda cell: isinstance(cell, Label),
    }
    return environment
