import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace

from app.demo import load_demo
from app.errors import InputError, NotFoundError, StorageError
from app.formats.document import Document
from app.index import draft
from app.index.catalog import Catalog
from app.index.checking import check_collection
from app.index.importing import add_normalizers
from app.index.statistics import collection_statistics
from app.index.writer import open_writer
from app.search.searcher import Searcher, SearchOptions
from app.settings import Settings
from app.store import blobs, tables
from app.store.database import Database
from app.study.qrels import combined_qrels
from app.study.study import Study
from app.text.normalizers.prefix import Prefix
from tests.support import add, found


def count(catalog, table):
    with catalog.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(table))


def test_the_migrations_make_the_declared_schema(catalog):
    with catalog.database.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, tables.metadata) == []
        assert context.get_current_revision() == tables.REVISION


def test_a_newer_database_is_refused(catalog, database_url):
    with catalog.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Bulgu"):
        Database(database_url)


def test_a_failed_transaction_leaves_nothing(catalog):
    def fail_halfway():
        with catalog.database.write() as connection:
            connection.execute(tables.blobs.insert().values(collection_id=1))
            connection.execute(tables.blobs.insert().values(collection_id=None))

    with pytest.raises(StorageError):
        fail_halfway()
    assert count(catalog, tables.blobs) == 0


def test_ranges_of_blobs_across_pages(catalog):
    rng = random.Random(0)
    contents = [rng.randbytes(size) for size in (1, blobs.PAGE_BYTES, 514 * blobs.PAGE_BYTES + 5)]
    stored = [catalog.blobs.write(1, content) for content in contents]
    assert [catalog.blobs.read(blob) for blob in stored] == contents
    cuts = [(at, *sorted(rng.sample(range(len(contents[at]) + 1), 2))) for at in (2, 0, 1, 2, 2)]
    ranges = [stored[at].range(start, end) for at, start, end in cuts]
    assert catalog.blobs.read_ranges(ranges) == [contents[at][start:end] for at, start, end in cuts]


def test_importing_an_id_again_replaces_its_document(catalog):
    add(catalog, {"1": "eski", "2": "kalan"})
    summary = add(
        catalog, [Document("1", text="ara"), Document("3", text="yeni"), Document("1", text="yeni")]
    )
    assert (summary.imported, summary.replaced, summary.documents) == (3, 2, 3)
    assert (found(catalog, "eski ara"), found(catalog, "yeni")) == ([], ["1", "3"])


def test_an_interrupted_import_keeps_its_commits_and_can_be_run_again(catalog, monkeypatch):
    monkeypatch.setattr(draft, "SEGMENT_TOKENS", 30)
    monkeypatch.setattr(draft, "BATCH_BYTES", 1)
    documents = [Document(str(number), text=f"haber {number}") for number in range(40)]

    def interrupted():
        yield from documents[:25]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        add(catalog, interrupted())
    assert len(found(catalog, "haber")) == 24
    assert add(catalog, documents).documents == 40
    assert check_collection(catalog, "c") == []


def test_what_a_failed_commit_wrote_is_unseen_and_swept(catalog, monkeypatch):
    add(catalog, {"1": "bir"})
    before = count(catalog, tables.pages)
    with monkeypatch.context() as patch:
        patch.setattr("app.index.catalog.mark_used", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            add(catalog, {"2": "bir"})
    assert count(catalog, tables.pages) > before
    assert found(catalog, "bir") == ["1"]
    add_normalizers(catalog, "c", [])
    assert count(catalog, tables.pages) == before


def test_a_reader_keeps_its_commit_through_the_grace_period(catalog, monkeypatch):
    add(catalog, {"1": "eski"})
    old = catalog.snapshot("c")
    add(catalog, {"1": "yeni"})
    add(catalog, {"2": "yeni"})
    assert Searcher(old, SearchOptions()).search("eski").total == 1
    monkeypatch.setattr(blobs, "GRACE_SECONDS", 0)
    add_normalizers(catalog, "c", [])
    assert count(catalog, tables.blobs) == len(list(catalog.collection("c").manifest.blobs()))
    assert found(catalog, "yeni") == ["1", "2"]


def test_small_segments_are_merged_and_keep_their_order(catalog):
    for number in range(40):
        add(catalog, {str(number): "kısa haber"})
    snapshot = catalog.snapshot("c")
    assert len(snapshot.readers) < 8
    assert [document.id for document in snapshot.all_documents()] == [str(number) for number in range(40)]


def test_deleting_an_unknown_id_deletes_nothing(catalog):
    add(catalog, {"1": "bir", "2": "bir", "3": "bir"})
    with open_writer(catalog, "c") as writer:
        writer.delete(["3"])
    with open_writer(catalog, "c") as writer, pytest.raises(NotFoundError, match="'3'"):
        writer.delete(["1", "3"])
    assert found(catalog, "bir") == ["1", "2"]


def test_a_collection_made_again_shares_nothing_with_the_deleted_one(catalog):
    add(catalog, {"1": "eski"})
    assert found(catalog, "eski") == ["1"]
    catalog.delete("c")
    assert count(catalog, tables.pages) == count(catalog, tables.blobs) == 0
    add(catalog, {"2": "yeni"})
    assert (found(catalog, "eski"), found(catalog, "yeni")) == ([], ["2"])


def test_judgments_outlive_their_documents(catalog):
    load_demo(catalog)
    qrels = combined_qrels(Study.open(catalog, "demo"))
    with open_writer(catalog, "demo") as writer:
        writer.delete(list(qrels["1"]))
        writer.compact()
    assert combined_qrels(Study.open(catalog, "demo")) == qrels
    load_demo(catalog)
    assert count(catalog, tables.judgments) == sum(map(len, qrels.values()))


def test_no_form_is_normalized_twice(catalog, monkeypatch):
    seen, stems = [], Prefix.stems
    monkeypatch.setattr(Prefix, "stems", lambda self, words: seen.extend(words) or stems(self, words))
    add(catalog, {"1": "Ankara ANKARA Ankara'da kedi"}, ["prefix5"])
    add(catalog, {"2": "kedi köpek Ankara"}, [])
    assert seen == ["ankara", "kedi", "köpek"]


def test_an_upgrade_makes_an_index_stale_until_it_is_rebuilt(catalog, monkeypatch):
    add(catalog, {"1": "kitaplar"}, ["none", "prefix5"])
    monkeypatch.setattr(Prefix, "revision", 2)
    monkeypatch.setattr(Prefix, "stems", lambda _, words: [word[:2] for word in words])
    assert catalog.collection("c").stale_normalizers() == ["prefix5"]
    add(catalog, {"2": "kiraz"}, [])
    assert catalog.collection("c").stale_normalizers() == []
    assert found(catalog, "kiraz") == ["1", "2"]


def test_a_collection_has_one_language(catalog):
    add(catalog, {"1": "bir"})
    with pytest.raises(InputError, match="in Turkish"):
        add(catalog, {"2": "two"}, language="en")


def test_statistics_count_live_documents(catalog):
    add(catalog, {"1": "işsizlik işsizler ev ev", "2": "ev çağ", "3": "silinecekler"}, ["none", "prefix5"])
    with open_writer(catalog, "c") as writer:
        writer.delete(["3"])
    figures = collection_statistics(catalog.snapshot("c"))
    none, prefix = figures.normalizers
    assert (figures.documents, figures.words) == (2, 6)
    assert (none.terms, none.terms_per_document, none.mean_term_length, none.median_term_length) == (
        4,
        2.5,
        5.25,
        5.5,
    )
    assert (prefix.terms, prefix.terms_per_document, prefix.min_term_length, prefix.max_term_length) == (
        3,
        2,
        2,
        5,
    )
    with catalog.database.read() as connection:
        sizes = connection.execute(sa.select(tables.pages.c.id, sa.func.length(tables.pages.c.data))).all()
    pages = {blob.first_page for blob in catalog.collection("c").manifest.blobs()}
    assert figures.total_bytes == sum(size for page, size in sizes if page in pages)


def test_check_compares_each_index_with_the_stream(catalog):
    add(catalog, {"1": "kitaplar kitapçı"}, ["none", "prefix5"])
    collection = catalog.collection("c")
    (segment,) = collection.manifest.segments
    wrong = replace(segment, postings=dict.fromkeys(segment.postings, segment.postings["none"]))
    catalog.publish(collection, replace(collection.manifest, segments=[wrong]))
    assert check_collection(catalog, "c") == ["segment 1: the prefix5 postings do not match the stream"]


def test_writers_take_turns_while_readers_go_on(catalog, database_url):
    add(catalog, {"first": "haber"})

    def write(name):
        own = Catalog(Settings(database_url))
        for number in range(6):
            add(own, {f"{name}{number}a": "haber", f"{name}{number}b": "haber"})
        own.database.close()

    with ThreadPoolExecutor(2) as threads:
        writers = [threads.submit(write, name) for name in "xy"]
        while not all(writer.done() for writer in writers):
            assert len(found(catalog, "haber")) % 2 == 1
    assert [writer.result() for writer in writers] == [None, None]
    assert len(found(catalog, "haber")) == 25


def test_a_lock_ends_with_its_process(catalog, database_url):
    script = "import sys; from app.store.database import Database\n"
    script += "with Database(sys.argv[1]).lock('it'): print(flush=True); input()"
    command = [sys.executable, "-c", script, database_url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        waited = threading.Event()
        with catalog.database.lock("it", waiting=lambda: waited.set() or holder.kill()):
            assert waited.is_set()


def test_the_default_cache_grows_with_the_opened_collections_within_a_share_of_the_memory(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("app.index.catalog._WORDS_FOR_LEAST_CACHE", 100)
    monkeypatch.setattr("app.index.catalog.total_bytes", lambda: 16_000 << 20)
    settings = Settings(f"sqlite:///{tmp_path}/cache.db")
    for name, words in ("small", 48), ("large", 248), ("huge", 998):
        add(Catalog(settings), [Document("1", text="söz " * words)], ["none"], name)

    def megabytes(catalog, *names):
        for name in names:
            catalog.snapshot(name)
        return round(catalog.cache.budget / Catalog(Settings(settings.database_url, 1)).cache.budget)

    assert megabytes(Catalog(settings), "small") == 704
    assert megabytes(Catalog(settings), "small", "large", "small") == 3 * 704
    assert megabytes(Catalog(settings), "huge") == 4000
    assert megabytes(Catalog(settings, workers=4), "huge") == 1000
    assert megabytes(Catalog(Settings(settings.database_url, 50)), "huge") == 50
