"""Damaged pages are never served, and `bulgu rebuild` mends all that can be derived."""

import random

import pytest
import sqlalchemy as sa

from app.backups.copying import restore
from app.errors import StorageError
from app.index import draft
from app.index.catalog import Catalog
from app.index.checking import check_collection
from app.store import blobs, tables
from app.study.qrels import combined_qrels
from app.study.study import Study
from tests.store import sample
from tests.support import add, found, search

PAGES = tables.pages.c


def damage(catalog, page_ids, **values):
    change = tables.pages.update().values(values) if values else tables.pages.delete()
    with catalog.database.write() as connection:
        connection.execute(change.where(PAGES.id.in_(page_ids)))


def sources(manifest):
    for segment in manifest.segments:
        yield from filter(None, (segment.text, segment.columns, segment.tombstones))
    yield from filter(None, (one.model for one in manifest.normalizers.values()))


@pytest.fixture
def manifest(catalog):
    restore(catalog.database, sample.BACKUP, lambda _: None)
    return catalog.collection("c").manifest


def test_no_damaged_page_of_any_blob_is_served(catalog, manifest):
    def hits():
        fresh = Catalog(catalog.settings)
        try:
            return search(fresh, 'kedi "kara toprağı" köp*', normalizer="prefix4").hits
        except StorageError as error:
            return str(error)
        finally:
            fresh.database.close()

    right, refusals = hits(), 0
    with catalog.database.read() as connection:
        rows = {row.id: row._asdict() for row in connection.execute(sa.select(tables.pages))}
    pages = [blob.first_page for blob in manifest.blobs()]
    for place, page in enumerate(pages):
        own, other = rows[page], rows[pages[place - 1]]
        changes = {
            "altered": {"data": bytes([own["data"][0] ^ 1]) + own["data"][1:]},
            "truncated": {"data": own["data"][:-1]},
            "swapped": {"data": other["data"], "checksum": other["checksum"]},
            "lost": {},
        }
        for change in changes.values():
            damage(catalog, [page], **change)
            assert catalog.blobs.damaged_ranges(blobs.Blob(page >> 20, 1)) == [(0, blobs.PAGE_BYTES)]
            if change is list(changes.values())[place % len(changes)]:
                assert len(check_collection(catalog, "c")) == 1
                refusals += (answer := hits()) != right
                assert answer == right or "damaged" in answer
        with catalog.database.write() as connection:
            connection.execute(tables.pages.insert().values(own))
    assert refusals > 10


def test_every_derived_blob_is_rebuilt(bulgu, catalog, manifest, monkeypatch):
    monkeypatch.setattr(draft, "SEGMENT_TOKENS", 10)
    monkeypatch.setattr(draft, "BATCH_BYTES", 1)

    def scores():
        return [search(catalog, "kediler köpek", normalizer=name).hits for name in manifest.normalizers]

    before = scores()
    damage(catalog, [blob.first_page for blob in {*manifest.blobs()} - {*sources(manifest)}], data=b"x")
    assert "`bulgu rebuild c`" in bulgu("check").err
    assert bulgu("rebuild", "c").status == 0
    sample.assert_whole(catalog)
    after = catalog.collection("c").manifest
    assert (scores(), after.edits) == (before, manifest.edits)
    assert [one.model for one in after.normalizers.values()] == [
        one.model for one in manifest.normalizers.values()
    ]
    assert bulgu("rebuild", "copy").status == 0


def test_what_cannot_be_derived_is_given_up_only_when_asked(bulgu, catalog, manifest):
    bulgu("defaults", "c", "--normalizer", "table")
    qrels = combined_qrels(Study.open(catalog, "c"))
    damage(
        catalog, [manifest.segments[0].tombstones.first_page, manifest.normalizers["table"].model.first_page]
    )
    assert "beyond repair: 3 documents, the normalizer table" in bulgu("rebuild", "c").err
    assert catalog.collection("c").manifest == manifest
    assert (
        bulgu("rebuild", "c", "--yes").err
        == "Rebuilt c: 1 document, indexed with none, prefix4, successor.\n"
    )
    assert found(catalog, "kedi") == ["d"]
    add(catalog, sample.DOCUMENTS, [])
    assert (check_collection(catalog, "c"), combined_qrels(Study.open(catalog, "c"))) == ([], qrels)


def test_a_damaged_page_of_text_costs_only_its_own_documents(bulgu, catalog):
    draw = random.Random(0)
    texts = {str(number): draw.randbytes(1000).hex(" ", 8) for number in range(100)}
    add(catalog, texts)
    damage(catalog, [catalog.collection("c").manifest.segments[0].text.pages[1]], data=b"")
    assert bulgu("rebuild", "c", "--yes").status == 0
    kept = {document.id: document.text for document in catalog.snapshot("c").all_documents()}
    assert kept.items() < texts.items()
    assert {"0", "99"} < kept.keys()
    assert 90 <= len(kept) <= 93  # A page holds about seven.


def test_a_damaged_manifest_is_named(bulgu, catalog, manifest):
    with catalog.database.write() as connection:
        connection.execute(tables.collections.update().values(manifest='{"forms": ['))
    assert "the manifest of c is damaged" in bulgu("check", "c").err
