import datetime
import lzma
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.backups import file as backup_file
from app.backups.copying import back_up, restore
from app.errors import FileError, StorageError
from app.index.catalog import Catalog
from app.index.checking import check_collection
from app.settings import Settings
from app.store import blobs, tables
from app.store.database import Database
from app.study.qrels import import_qrels
from app.study.study import Study
from tests.store import sample
from tests.support import add, found, new_user

VALUES = {
    sa.Boolean: True,
    sa.Integer: 7,
    sa.Float: 0.1,
    sa.String: "ş",
    sa.LargeBinary: b"\0\xff",
    sa.JSON: {"a": [1, None]},
    sa.DateTime: datetime.datetime(2007, 8, 20, 1, 2, 3, 456789, datetime.UTC),
}


def agree(*_):
    pass


def rows_of(database):
    with database.read() as connection:
        return {
            table.name: connection.execute(
                sa.select(table).where(blobs.IN_USE.get(table, sa.true())).order_by(*table.primary_key)
            ).all()
            for table in tables.metadata.sorted_tables
        }


def fill_empty_tables(database):
    def value(column):
        for key in column.foreign_keys:
            return connection.scalar(sa.select(key.column))
        kind = getattr(column.type, "impl_instance", column.type)
        return next(one for base, one in VALUES.items() if isinstance(kind, base))

    with database.write() as connection:
        for table in tables.metadata.sorted_tables:
            if not connection.execute(sa.select(table)).first():
                connection.execute(table.insert().values({column: value(column) for column in table.c}))


def rewritten(path, change):
    backup_file.write_messages(path, change(list(backup_file.read_messages(sample.BACKUP))))
    return path


@pytest.fixture
def stored(write):
    catalog = Catalog(
        Settings(f"sqlite:///{write('stored.db', lzma.decompress(sample.DATABASE.read_bytes()))}")
    )
    yield catalog
    catalog.database.close()


def test_the_stored_database_opens_whole(stored):
    with stored.database.read() as connection:
        changes = compare_metadata(MigrationContext.configure(connection), tables.metadata)
    assert changes == [], "the schema has changed; run python -m tests.store.sample"
    sample.assert_whole(stored)


def test_the_stored_backup_restores_whole_beside_a_new_server(bulgu, catalog):
    assert "/" in bulgu("users", "invite").out
    assert bulgu("restore", sample.BACKUP).err == "Restored 2 collections, 1 user and 4 judgments.\n"
    sample.assert_whole(catalog)


def test_every_table_goes_to_postgres_and_back_and_no_id_comes_twice(stored, postgres, tmp_path):
    fill_empty_tables(stored.database)
    rows, source, used = rows_of(stored.database), stored, set()
    for number, url in enumerate([postgres.new_database("there"), f"sqlite:///{tmp_path}/back.db", None]):
        add(source, {"1": "geçici"}, name="brief")
        brief = source.collection("brief")
        ids = {("collection", brief.id), *(("blob", blob.id) for blob in brief.manifest.blobs())}
        assert not ids & used
        used |= ids
        source.delete("brief")
        if url:
            back_up(source.database, tmp_path / f"{number}.backup", agree)
            source.database.close()
            source = Catalog(Settings(url))
            restore(source.database, tmp_path / f"{number}.backup", agree)
            assert rows_of(source.database) == rows
    source.database.close()


def test_new_rows_follow_the_restored_ones(catalog):
    restore(catalog.database, sample.BACKUP, agree)
    assert new_user(catalog, "yeni").id == 2
    import_qrels(Study.open(catalog, "c"), {"2": {"a": 0}}, "yeni")
    assert [row.id for row in rows_of(catalog.database)["judgments"]] == [1, 2, 3, 4, 5]


def test_a_backup_is_of_one_moment_while_others_write(catalog, tmp_path, monkeypatch):
    monkeypatch.setattr(blobs, "GRACE_SECONDS", 0)
    restore(catalog.database, sample.BACKUP, agree)
    before = rows_of(catalog.database)

    def write_meanwhile(task, done, total):
        new_user(catalog, f"u{done}")
        import_qrels(Study.open(catalog, "c"), {"1": {"a": 1}}, f"sonra {done}")
        if catalog.find("copy"):
            catalog.delete("copy")
            add(catalog, dict.fromkeys("abcd", "başka"), [])

    back_up(catalog.database, tmp_path / "b", agree, write_meanwhile)
    assert found(catalog, "başka") == ["a", "b", "c", "d"]
    with closing(Database(f"sqlite:///{tmp_path}/other.db")) as other:
        restore(other, tmp_path / "b", agree)
        assert rows_of(other) == before


def test_memory_does_not_grow_with_the_database(catalog, new_database, tmp_path):
    add(catalog, {"1": "bir"})
    size, own = 20 << 20, catalog.collection("c").id
    blob = catalog.blobs.write(own, random.Random(0).randbytes(size))
    with catalog.database.write() as connection:
        blobs.mark_used(connection, own, [blob])
    with closing(Database(new_database())) as other:
        tracemalloc.start()
        try:
            back_up(catalog.database, tmp_path / "b", agree)
            restore(other, tmp_path / "b", agree)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < size / 2 < size < (tmp_path / "b").stat().st_size


def test_judgments_are_deleted_only_when_asked(bulgu, catalog):
    bulgu("restore", sample.BACKUP)
    add(catalog, {"1": "sonra"}, name="later")
    later, rows = catalog.collection("later"), rows_of(catalog.database)
    assert "pass --yes to delete c, with 4 documents and 2 judgments" in bulgu("delete", "c").err
    assert "pass --yes to replace the whole database, with 3 coll" in bulgu("restore", sample.BACKUP).err
    assert rows_of(catalog.database) == rows
    assert bulgu("restore", sample.BACKUP, "--yes").status == 0
    assert catalog.find("later") is None
    add(catalog, {"1": "daha sonra"}, name="later")
    assert catalog.collection("later").id > later.id


def test_another_installation_replaces_this_one_only_when_nobody_else_is_there(bulgu, catalog):
    add(catalog, {"1": "kalan"}, name="own")
    assert "stop the server first" in bulgu("restore", sample.BACKUP, "--yes").err
    assert found(catalog, "kalan", name="own") == ["1"]
    catalog.database.close()
    assert bulgu("restore", sample.BACKUP, "--yes").status == 0
    sample.assert_whole(catalog)


def test_a_running_process_serves_what_is_restored_and_nothing_that_it_had_cached(
    catalog, new_database, tmp_path
):
    """The two databases have the same ids and generations, and other words."""
    twin = Catalog(Settings(new_database()))
    add(twin, {"1": "armut", "2": "elma"})
    back_up(twin.database, tmp_path / "b", agree)
    twin.database.close()
    add(catalog, {"1": "elma", "2": "kiraz"})
    assert found(catalog, "elma") == ["1"]
    under_way = catalog.snapshot("c")
    with closing(Database(catalog.settings.database_url)) as database:
        restore(database, tmp_path / "b", agree)
    assert [found(catalog, word) for word in ("elma", "kiraz", "armut")] == [["2"], [], ["1"]]
    with pytest.raises(StorageError, match="is missing"):
        list(under_way.all_documents())
    add(catalog, {"3": "elma"})
    assert found(catalog, "elma") == ["2", "3"]
    assert check_collection(catalog, "c") == []


def test_others_read_during_a_restore_and_their_writes_wait_for_it(catalog, tmp_path):
    add(catalog, {"1": "önce"})
    back_up(catalog.database, tmp_path / "b", agree)
    add(catalog, {"1": "sonra"})
    writes = []

    def meanwhile(*_):
        assert found(catalog, "sonra") == ["1"]
        writes.extend([] if writes else [thread.submit(new_user, catalog, "yeni")])
        assert not wait(writes, timeout=0.05).done

    with closing(Database(catalog.settings.database_url)) as database, ThreadPoolExecutor(1) as thread:
        restore(database, tmp_path / "b", agree, meanwhile)
    assert [row.name for row in rows_of(catalog.database)["users"]] == [writes[0].result().name]
    assert found(catalog, "önce") == ["1"]


def test_a_restore_that_fails_halfway_changes_nothing(catalog, tmp_path):
    add(catalog, {"1": "kalan"}, name="own")
    rows = rows_of(catalog.database)
    with pytest.raises(StorageError):
        restore(
            catalog.database, rewritten(tmp_path / "b", lambda messages: [*messages, messages[-1]]), agree
        )
    assert rows_of(catalog.database) == rows


def test_a_damaged_or_cut_file_is_refused(stored, write):
    data, draw, rows = sample.BACKUP.read_bytes(), random.Random(0), rows_of(stored.database)
    places = [*range(40), *draw.sample(range(len(data)), 60), *range(len(data) - 40, len(data))]
    flipped = (data[:at] + bytes([data[at] ^ 1 << draw.randrange(8)]) + data[at + 1 :] for at in places)
    for damaged in *flipped, *(data[:at] for at in places), data + b"\0":
        with pytest.raises(FileError, match=r"damaged or cut off|not a backup"):
            restore(stored.database, write("b", damaged), agree)
    assert rows_of(stored.database) == rows


@pytest.mark.parametrize(
    ("change", "message"),
    [({"revision": "9999"}, "from a newer Bulgu"), ({"columns": {}}, "has other tables")],
)
def test_a_backup_of_another_schema_is_refused(bulgu, tmp_path, change, message):
    path = rewritten(tmp_path / "b", lambda messages: [messages[0] | change, *messages[1:]])
    assert message in bulgu("restore", path).err


def test_a_backup_in_a_newer_kind_of_file_is_refused(bulgu, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backup_file, "_FIRST_LINE", b"Bulgu backup, format 2\n")
        backup_file.write_messages(tmp_path / "b", [])
    assert "from a newer Bulgu" in bulgu("restore", tmp_path / "b").err


def test_a_backup_replaces_only_a_backup_and_only_when_asked(bulgu, tmp_path):
    path = tmp_path / "b"
    assert "the database is empty" in bulgu("backup", path).err
    bulgu("restore", sample.BACKUP)
    assert "is not a backup" in bulgu("backup", tmp_path / "default.db", "--yes").err
    assert "cannot be written" in bulgu("backup", tmp_path / "absent/b").err
    assert bulgu("backup", path).status == 0
    assert path.stat().st_mode & 0o777 == 0o600
    assert "pass --yes" in bulgu("backup", path).err
    assert bulgu("backup", path, "--yes").status == 0


def test_a_damaged_database_is_backed_up_with_a_warning(bulgu, catalog, tmp_path):
    add(catalog, {"1": "bir"})
    with catalog.database.write() as connection:
        page = catalog.collection("c").manifest.segments[0].stream.first_page
        connection.execute(tables.pages.update().where(tables.pages.c.id == page).values(checksum=0))
    outcome = bulgu("backup", tmp_path / "b")
    assert (outcome.status, "1 damaged page" in outcome.err) == (1, True)
    other = Catalog(Settings(f"sqlite:///{tmp_path}/other.db"))
    restore(other.database, tmp_path / "b", agree)
    assert check_collection(other, "c") == check_collection(catalog, "c") != []
    restore(other.database, tmp_path / "b", agree)  # Now its pages take other ids.
    assert ["fails its checksum" in fault for fault in check_collection(other, "c")] == [True]
    other.database.close()
