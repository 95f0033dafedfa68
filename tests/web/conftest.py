import datetime
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from app.demo import load_demo
from app.formats.document import Document
from app.index.catalog import Catalog
from app.settings import Settings
from tests.support import add
from tests.web.support import Client, serving

expect.set_options(timeout=30_000)

AWKWARD = [
    Document(
        "a/b ?#%",
        "<script>alert(1)</script> tuzak",
        "tuzak <img src=x> {0}",
        "javascript:alert(1)",
        None,
        '<b>"{x}',
    ),
    Document("linked", "Bağlantı", "tuzak", "https://www.example.org/a?b=1&c=2", datetime.date(2007, 8, 20)),
]


@pytest.fixture(scope="session")
def site_database(new_database):
    return new_database()


@pytest.fixture(scope="session")
def site_catalog(site_database):
    catalog = Catalog(Settings(site_database))
    load_demo(catalog)
    add(catalog, AWKWARD, name="tuhaf")
    yield catalog
    catalog.database.close()


@pytest.fixture(scope="session")
def site(site_database, site_catalog):
    """The URL of a real `bulgu serve`."""
    with serving(site_database) as server:
        yield server.url


@pytest.fixture
def client(site):
    with Client(site) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
