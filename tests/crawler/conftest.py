import json
from types import SimpleNamespace

import pytest

from tests.crawler.sites import Site


@pytest.fixture
def new_site():
    sites = []
    yield lambda *arguments, **options: sites.append(Site(*arguments, **options)) or sites[-1]
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def crawl(bulgu, out):
    """`bulgu crawl` without a delay, unless one is given. It returns the summary, with the status."""

    def run(*arguments):
        outcome = bulgu("crawl", "--out", out, "--delay", 0, "--json", *arguments)
        return SimpleNamespace(status=outcome.status, err=outcome.err, **json.loads(outcome.out or "{}"))

    return run
