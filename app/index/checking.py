"""Verify what is stored: every page's checksum, then each derived structure against its source."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from app.errors import StorageError
from app.index import draft, inverting
from app.index.catalog import Catalog
from app.index.manifest import Lists, unpack
from app.index.segment import SegmentReader
from app.index.snapshot import Snapshot
from app.index.stream import document_starts
from app.index.strings import StringTable, join_lines, split_lines
from app.jit import Ints
from app.progress import Progress, silent
from app.store.blobs import BlobStore

_THREADS = 2  # Each holds a segment in memory.


def check_collection(catalog: Catalog, name: str, progress: Progress = silent) -> list[str]:
    """One line for each fault."""
    snapshot = catalog.snapshot(name)
    faults = []
    for blob in snapshot.collection.manifest.blobs():
        try:
            if len(catalog.blobs.read(blob)) != blob.size:
                faults.append(f"blob {blob.id} does not have the size that the manifest gives")
        except StorageError as error:
            faults.append(str(error))
    if faults:
        return faults  # The kernels trust what they decode.
    if len({snapshot.ids[number] for number in snapshot.by_id.tolist()}) != snapshot.live_count:
        faults.append("the live documents do not all have different ids, or are miscounted")
    with ThreadPoolExecutor(_THREADS) as threads:
        found = threads.map(
            lambda reader: [*_segment_faults(snapshot, reader, catalog.blobs)], snapshot.readers
        )
        for number, own in enumerate(found, 1):
            faults += [f"segment {number}: {fault}" for fault in own]
            progress(f"Checking {name}", number, len(snapshot.readers))
    return faults


def _segment_faults(snapshot: Snapshot, reader: SegmentReader, blobs: BlobStore) -> Iterator[str]:
    def differ(stored: Lists, made: inverting.CodedLists) -> bool:
        directory = unpack(blobs.read(stored.directory))
        same_directory = all(np.array_equal(directory[name], array) for name, array in made.directory.items())
        return not same_directory or blobs.read(stored.data) != made.data.tobytes()

    stream, starts = reader.stream(), reader.columns["token_starts"]
    in_range = stream.min() >= 0 and stream.max() < len(snapshot.forms)
    if not in_range or not np.array_equal(starts, document_starts(stream)):
        yield "the stream does not fit the forms or the documents"
        return
    if not np.array_equal(stream[np.repeat(reader.live, np.diff(starts))], _tokenize_again(snapshot, reader)):
        yield "the stream does not match the text"
    if differ(reader.segment.positions, inverting.invert_positions(stream, snapshot.forms)):
        yield "the positions do not match the stream"
    for name in snapshot.collection.manifest.normalizers:
        term_map = snapshot.term_map(name)
        if len(term_map.starts) != len(snapshot.forms) + 1:
            yield f"the {name} map does not cover the forms"
        elif differ(reader.segment.postings[name], inverting.invert_postings(stream, starts, term_map)):
            yield f"the {name} postings do not match the stream"


def _tokenize_again(snapshot: Snapshot, reader: SegmentReader) -> Ints:
    words = StringTable(join_lines([""]))
    batches = draft.batches((document for _, document in reader.documents()), draft.BATCH_BYTES)
    stream = np.concatenate([draft.number_words(batch, words) for batch in batches])
    forms = snapshot.language.forms(split_lines(words.lines()))
    return StringTable(snapshot.forms.lines()).add(forms).take(stream)
