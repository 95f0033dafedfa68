import re

import pytest

from app import demo, resources
from app.search.rankers import RANKERS
from app.text.normalizers import NORMALIZERS
from app.web.translation import choose_locale, messages
from tests.support import ROOT


def test_the_turkish_catalog_has_exactly_the_texts_in_use():
    templates = "".join(path.read_text() for path in resources.folder("templates").iterdir())
    sources = "".join(path.read_text() for path in (ROOT / "app/search").glob("*.py"))
    used = {text for _, text in re.findall(r"""\b_\((["'])(.*?)\1""", templates)}
    used |= set(re.findall(r'Note\(\s*"(.*?)"', sources))
    used |= {demo.DESCRIPTION, *(ranker.label for ranker in RANKERS.values())}
    used |= {text for kind in NORMALIZERS for text in (kind.label, kind.summary)}
    assert messages("tr").keys() == used
    assert all(re.findall(r"{\w+}", en) == re.findall(r"{\w+}", tr) for en, tr in messages("tr").items())


@pytest.mark.parametrize(
    ("asked", "header", "locale"),
    [("", "", "tr"), ("", "de-DE,en;q=0.8,tr;q=0.5", "en"), ("tr", "en-US", "tr"), ("xx", "fr", "tr")],
)
def test_choosing_the_language(asked, header, locale):
    assert choose_locale(asked, header) == locale
