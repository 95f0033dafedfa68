"""Kills, a full disk, a lost database server, and work at the same time."""

import json
import random
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from app.errors import StorageError
from app.formats.document import Document
from app.index import draft
from app.index.catalog import Catalog
from app.index.checking import check_collection
from app.index.writer import open_writer
from app.search.rankers import RANKERS
from app.settings import Settings
from app.store import blobs
from app.study.history import read_history
from benchmarks.crashes import JOBS
from tests.support import ROOT, add, found, new_study, new_user, search
from tests.web.support import API, Client, serving


@contextmanager
def room_for(size):
    """No file of this process can grow past it."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.usefixtures("postgres")
def test_one_kill_of_each_job():
    command = [sys.executable, "-m", "benchmarks.crashes", "--kills", str(len(JOBS))]
    outcome = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (0, "")
    assert [line.split(" | ")[2] for line in outcome.stdout.splitlines()[2:]] == ["1"] * len(JOBS)


@pytest.mark.parametrize("normalizer", ["auto", "none"])
def test_a_collection_without_documents_answers(bulgu, write, normalizer):
    """An import that is killed before its first commit leaves one."""
    bulgu(
        "import",
        "c",
        write("a.jsonl", '{"id": 1, "text": "kedi"}'),
        "--normalizer",
        "none",
        "--normalizer",
        "prefix5",
    )
    bulgu("delete", "c", "1")
    for ranker in RANKERS:
        for query in "kedi", 'ke* "kara kedi" -it date:2005', "NOT kedi":
            answer = bulgu("search", "c", query, "--normalizer", normalizer, "--ranker", ranker, "--json")
            assert json.loads(answer.out)["total"] == 0
    assert [bulgu(command, "c").status for command in ("stats", "merge", "rebuild", "check")] == [0] * 4


def test_a_full_disk_ends_a_command_in_one_line_and_loses_nothing(bulgu, write, tmp_path):
    draw = random.Random(0)
    lines = (json.dumps({"id": number, "text": draw.randbytes(4000).hex(" ", 8)}) for number in range(300))
    large, backup = write("large.jsonl", "\n".join(lines)), tmp_path / "out/b"
    backup.parent.mkdir()
    bulgu("import", "c", write("small.jsonl", '{"id": "first", "text": "kedi"}'), "--normalizer", "none")
    bulgu("backup", backup)
    earlier = backup.read_bytes()
    for command, cause in [
        (["import", "c", large], "the database failed"),
        (["index", "c", "--normalizer", "prefix15"], "the database failed"),
        (["rebuild", "c"], "the database failed"),
        (["backup", backup, "--yes"], "cannot be written"),
        (["restore", backup, "--yes"], "the database failed"),
    ]:
        listed = bulgu("collections").out
        with room_for(1 << 20):
            outcome = bulgu(*command)
        assert (outcome.status, outcome.err.count("\n"), cause in outcome.err) == (1, 1, True), outcome
        assert (bulgu("check").out, bulgu("collections").out) == ("c: ok\n", listed)
        assert command[0] == "restore" or backup.read_bytes() == earlier
        assert list(backup.parent.iterdir()) == [backup]
        assert bulgu(*command).status == 0


def test_the_server_outlives_a_restart_of_postgres(postgres):
    catalog = Catalog(Settings(postgres.new_database("restarted")))
    user = new_user(catalog, "a")
    study = new_study(catalog, {"1": "kedi", "2": "kedi"}, ["kedi"], [user])
    first, second = ({"topic": "1", "document": document, "grade": 1} for document in "12")
    with serving(catalog.settings.database_url) as server, Client.of(server.url, catalog, user) as client:
        client.ask("POST", "c/judgments", first)
        postgres.stop()
        try:
            statuses = [
                client.post(f"{API}/collections/c/judgments", json=second).status_code,
                client.get("/collections/c?q=kedi").status_code,
            ]
        finally:
            postgres.start()
        client.ask("POST", "c/judgments", second)
        assert client.ask("GET", "c/search?q=kedi")["total"] == 2
    assert statuses == [503, 503]
    assert [one.document for one in read_history(study)] == ["1", "2"]
    catalog.database.close()


def test_an_import_outlives_a_restart_of_postgres_between_its_transactions(postgres):
    def documents():
        yield Document("1", text="kedi")
        postgres.stop()
        postgres.start()
        yield Document("2", text="kedi")

    catalog = Catalog(Settings(postgres.new_database("interrupted")))
    with closing(catalog.database):
        assert add(catalog, documents()).documents == 2


def test_a_writer_that_lost_its_lock_cannot_publish_what_the_next_began_to_sweep(catalog, monkeypatch):
    add(catalog, {"1": "bir"})
    own = catalog.collection("c").id
    unpublished = catalog.blobs.write(own, b"data")
    monkeypatch.setattr(blobs.BlobStore, "_delete", lambda *_: None)
    catalog.blobs.sweep(own)
    with pytest.raises(StorageError, match="another writer"), catalog.database.write() as connection:
        blobs.mark_used(connection, own, [unpublished])


def test_two_first_imports_at_once_share_one_schema_and_one_collection(database_url):
    def import_(name):
        own = Catalog(Settings(database_url))
        with closing(own.database):
            add(own, {name: "haber", "both": f"haber {name}"})
            return found(own, "haber"), check_collection(own, "c")

    with ThreadPoolExecutor(2) as threads:
        outcomes = list(threads.map(import_, "xy"))
    assert (["both", "x", "y"], []) in outcomes


def test_searches_during_a_merge_give_the_same_hits(catalog, monkeypatch):
    monkeypatch.setattr(draft, "SEGMENT_TOKENS", 30)
    monkeypatch.setattr(draft, "BATCH_BYTES", 1)
    add(catalog, {str(number): f"kara {'kedi ' * (number % 5)}" for number in range(40)})
    with open_writer(catalog, "c") as writer:
        writer.delete(["1", "17", "33"])
    monkeypatch.setattr(draft, "SEGMENT_TOKENS", 80)
    hits, generations, write = search(catalog, '"kara kedi"').hits, set(), catalog.blobs.write
    reader = Catalog(catalog.settings)

    def search_then_write(*arguments):
        assert search(reader, '"kara kedi"').hits == hits
        generations.add(reader.snapshot("c").collection.generation)
        return write(*arguments)

    monkeypatch.setattr(catalog.blobs, "write", search_then_write)
    with closing(reader.database), open_writer(catalog, "c") as writer:
        writer.compact()
        assert search(reader, '"kara kedi"').hits == hits
    assert len(generations) > 1
