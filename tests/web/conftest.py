import datetime
import os
import re
import subprocess
import sys

import httpx
import pytest

from app.demo import load_demo
from app.formats.document import Document
from app.index.catalog import Catalog
from app.settings import Settings
from tests.support import ROOT, add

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
    command = [sys.executable, "-m", "app", "serve", "--port", "0"]
    environment = os.environ | {"BULGU_DATABASE_URL": site_database}
    with subprocess.Popen(command, env=environment, cwd=ROOT, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[^/]+", server.stderr.readline())[0]
        finally:
            server.terminate()


@pytest.fixture
def client(site):
    with httpx.Client(base_url=site, timeout=60, trust_env=False) as client:
        yield client
