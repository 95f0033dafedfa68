"""An index made anew from what nothing can derive: the text, the columns, the tombstones and the models."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.manifest import StoredNormalizer
from app.index.segment import SegmentReader
from app.index.snapshot import Collection, SearchSettings
from app.index.writer import open_writer
from app.progress import Progress, silent
from app.store.blobs import BlobStore
from app.text.normalizers import find_normalizer

_DOCUMENTS_AT_ONCE = 100


class Losses(NamedTuple):
    """The documents whose text is damaged, and the normalizers whose model is."""

    documents: int
    normalizers: list[str]


def rebuild_collection(
    catalog: Catalog, name: str, accept: Callable[[Losses], None], progress: Progress = silent
) -> Collection:
    """If there are losses, `accept` is called before anything changes, and may raise."""
    with open_writer(catalog, name, progress) as writer:
        collection, blobs = writer.collection, catalog.blobs
        readers = [SegmentReader(one, blobs, catalog.cache) for one in collection.manifest.segments]
        readable = [_readable(reader, blobs) for reader in readers]
        normalizers = _intact_normalizers(collection, blobs)
        losses = Losses(
            collection.documents - sum(map(len, readable)),
            [one for one in collection.manifest.normalizers if one not in normalizers],
        )
        if any(losses):
            accept(losses)
        if collection.search.normalizer in losses.normalizers:
            catalog.change_search(collection, normalizer=SearchSettings().normalizer)
        plain = {"none": StoredNormalizer(find_normalizer("none", collection.language).version, [])}
        writer.rebuild(_documents(readers, readable, progress), normalizers or plain)
        return writer.collection


def _readable(reader: SegmentReader, blobs: BlobStore) -> list[int]:
    """The live documents whose pages are intact. Without its tombstones, none is known to be live."""
    segment = reader.segment
    if any(blobs.damaged_ranges(blob) for blob in (segment.columns, segment.tombstones) if blob):
        return []
    kept, starts = reader.live.copy(), reader.columns["text_starts"]
    for start, end in blobs.damaged_ranges(segment.text):
        kept &= (starts[1:] <= start) | (starts[:-1] >= end)
    return np.flatnonzero(kept).tolist()


def _intact_normalizers(collection: Collection, blobs: BlobStore) -> dict[str, StoredNormalizer]:
    return {
        name: replace(stored, version=collection.normalizer(name, blobs).version, term_map=[])
        for name, stored in collection.manifest.normalizers.items()
        if not (stored.model and blobs.damaged_ranges(stored.model))
    }


def _documents(
    readers: Sequence[SegmentReader], readable: Sequence[list[int]], progress: Progress
) -> Iterator[Document]:
    for done, (reader, numbers) in enumerate(zip(readers, readable, strict=True), 1):
        for start in range(0, len(numbers), _DOCUMENTS_AT_ONCE):
            yield from reader.documents_at(numbers[start : start + _DOCUMENTS_AT_ONCE])
        progress("Rebuilding", done, len(readers))
