import itertools
import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from app.cli import main
from app.index.catalog import Catalog
from app.settings import Settings
from benchmarks.postgres import INITDB, throwaway_postgres

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

database_numbers = itertools.count()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("BULGU_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may skip here. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    if not INITDB:
        pytest.skip("PostgreSQL's initdb is not installed")
    with throwaway_postgres() as server:
        yield server


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def new_database(request, tmp_path_factory):
    """Makes the URL of an empty database. A test that needs this runs on both kinds."""
    server = request.getfixturevalue("postgres") if request.param == "postgres" else None

    def make():
        name = f"test{next(database_numbers)}"
        return server.new_database(name) if server else f"sqlite:///{tmp_path_factory.mktemp(name)}/bulgu.db"

    return make


@pytest.fixture
def database_url(new_database, monkeypatch):
    url = new_database()
    monkeypatch.setenv("BULGU_DATABASE_URL", url)
    return url


@pytest.fixture
def catalog(database_url):
    catalog = Catalog(Settings(database_url))
    yield catalog
    catalog.database.close()


@pytest.fixture(autouse=True)
def never_the_users_database(tmp_path, monkeypatch):
    monkeypatch.setenv("BULGU_DATABASE_URL", f"sqlite:///{tmp_path}/default.db")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def bulgu(capsys):
    """Runs a command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        return Outcome(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write_file
