import ast
import re
from typing import get_args

import pytest

from app import demo, resources
from app.formats.printing import Figure
from app.reports.basis import Change
from app.search.blend import Blend
from app.search.rankers import RANKERS
from app.search.widening import Way
from app.study.cards import grade_names
from app.text.normalizers import NORMALIZERS
from app.text.normalizers.plugin import Plugin
from app.web.pages.templates import environment_for
from app.web.translation import choose_locale, messages
from tests.support import ROOT


def texts_in_python(patterns, callees):
    """The literal texts in calls of these functions. An f-string is not one, and stays in English."""
    for path in (path for pattern in patterns.split() for path in (ROOT / "app").glob(f"{pattern}.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and re.fullmatch(callees, ast.unparse(node.func)):
                texts = (one.value for one in node.args if isinstance(one, ast.Constant))
                yield from [text for text in texts if isinstance(text, str)][:1]


def texts_in_use():
    templates = "".join(path.read_text("utf-8") for path in resources.folder("templates").rglob("*.*ml"))
    return [
        *(text for _, text in re.findall(r"""\b_\((["'])(.*?)\1""", templates)),
        *texts_in_python("search/*", "Note"),
        *texts_in_python("reports/**/* web/**/*", r"_|page\.translate|Failure"),
        *texts_in_python(
            "accounts/* study/* reports/**/* lab/* evaluation/* web/**/* errors parameters",
            r"(?!Choice)\w+Error|super..\.__init__",
        ),
        *texts_in_python("index/catalog index/snapshot store/columns search/*", "InputError|NotFoundError"),
        *texts_in_python("study/* evaluation/* lab/* index/writer", r".*progress"),
        *("Starting", "a request may have {megabytes} MB at most", demo.DESCRIPTION),
        *get_args(Change),
        *get_args(Way),
        *(Blend([]).label, Blend([]).summary),
        *grade_names(1),
        *grade_names(3),
        *(ranker.label for ranker in RANKERS.values()),
        *(text for kind in [*NORMALIZERS, Plugin] for text in (kind.label, kind.summary)),
    ]


def test_the_turkish_catalog_has_exactly_the_texts_in_use():
    assert messages("tr").keys() == set(texts_in_use())
    for english, turkish in messages("tr").items():
        assert sorted(re.findall(r"{\w+}", english)) == sorted(re.findall(r"{\w+}", turkish))


@pytest.mark.parametrize(
    ("asked", "header", "locale"),
    [("", "", "tr"), ("", "de-DE,en;q=0.8,tr;q=0.5", "en"), ("tr", "en-US", "tr"), ("xx", "fr", "tr")],
)
def test_choosing_the_language(asked, header, locale):
    assert choose_locale(asked, header) == locale


@pytest.mark.parametrize(("locale", "written"), [("tr", "%52,9 -%8,1"), ("en", "52.9% -8.1%")])
def test_the_percent_sign_stands_where_the_language_has_it(locale, written):
    template = environment_for(locale).from_string("{{ 0.529|percent }} {{ change|figure }}")
    assert template.render(change=Figure(-0.081, "+.1%")) == written
