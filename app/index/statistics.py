"""Figures over a whole index. All of them count live documents only."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from app.index.manifest import Manifest
from app.index.snapshot import Snapshot
from app.jit import Ints


@dataclass(frozen=True)
class NormalizerStatistics:
    """One column of Table 2 in Uzun's paper on SET. Lengths are in characters, over distinct terms."""

    normalizer: str
    stale: bool
    terms: int
    terms_per_document: float
    mean_term_length: float
    median_term_length: float
    min_term_length: int
    max_term_length: int
    vocabulary_bytes: int
    postings_bytes: int
    total_bytes: int


@dataclass(frozen=True)
class Statistics:
    collection: str
    documents: int
    words: int
    segments: int
    text_bytes: int
    shared_bytes: int
    """The forms, the stream and the positions, which serve all normalizers."""
    total_bytes: int
    normalizers: list[NormalizerStatistics]


def collection_statistics(snapshot: Snapshot) -> Statistics:
    manifest, stale = snapshot.collection.manifest, snapshot.collection.stale_normalizers()
    normalizers = [_normalizer_statistics(snapshot, name, name in stale) for name in manifest.normalizers]
    total = sum(blob.size for blob in manifest.blobs())
    text = sum(segment.text.size + segment.columns.size for segment in manifest.segments)
    return Statistics(
        collection=snapshot.collection.name,
        documents=snapshot.live_count,
        words=snapshot.total_length,
        segments=len(manifest.segments),
        text_bytes=text,
        shared_bytes=total - text - sum(one.total_bytes for one in normalizers),
        total_bytes=total,
        normalizers=normalizers,
    )


def document_frequencies(snapshot: Snapshot, normalizer: str) -> Ints:
    """For each term, the number of documents that have it."""

    def count() -> Ints:
        frequencies = np.zeros(snapshot.term_map(normalizer).term_count, np.int32)
        for reader in snapshot.readers:
            lists = reader.segment.postings.get(normalizer)
            if lists and not reader.segment.deleted:
                directory = reader.directory(lists)
                counts = directory.counts
            else:
                directory, documents, _ = snapshot.all_postings(reader, normalizer)
                starts = np.cumsum(directory.counts) - directory.counts
                counts = np.add.reduceat(reader.live[documents], starts, dtype=np.int32)
            frequencies[directory.keys] += counts
        return frequencies

    return snapshot.kept(("document frequencies", normalizer), count)


def category_counts(snapshot: Snapshot) -> list[tuple[str, int]]:
    """Each category with its number of documents, largest first."""
    counts = Counter[str]()
    for reader in snapshot.readers:
        found = np.bincount(reader.columns["categories"][reader.live]).tolist()
        counts.update(dict(zip(reader.category_names, found, strict=False)))
    return sorted(
        ((name, count) for name, count in counts.items() if name and count), key=lambda c: (-c[1], c[0])
    )


def normalizer_bytes(manifest: Manifest, name: str) -> tuple[int, int]:
    """Of its term map with its model, and of its postings."""
    stored, lists = manifest.normalizers[name], [segment.postings[name] for segment in manifest.segments]
    vocabulary = sum(chunk.blob.size for chunk in stored.term_map) + (
        stored.model.size if stored.model else 0
    )
    return vocabulary, sum(one.directory.size + one.data.size for one in lists)


def _normalizer_statistics(snapshot: Snapshot, name: str, stale: bool) -> NormalizerStatistics:
    manifest, frequencies = snapshot.collection.manifest, document_frequencies(snapshot, name)
    lines = snapshot.term_map(name).lines
    characters = lines[lines & 0xC0 != 0x80]  # The first byte of each.
    lengths = (np.diff(np.flatnonzero(characters == ord("\n")), prepend=-1) - 1)[frequencies > 0]
    terms = len(lengths)
    lengths = lengths if terms else np.zeros(1, np.int64)
    vocabulary, postings = normalizer_bytes(manifest, name)
    return NormalizerStatistics(
        normalizer=name,
        stale=stale,
        terms=terms,
        terms_per_document=int(frequencies.sum()) / max(snapshot.live_count, 1),
        mean_term_length=float(lengths.mean()),
        median_term_length=float(np.median(lengths)),
        min_term_length=int(lengths.min()),
        max_term_length=int(lengths.max()),
        vocabulary_bytes=vocabulary,
        postings_bytes=postings,
        total_bytes=vocabulary + postings,
    )
