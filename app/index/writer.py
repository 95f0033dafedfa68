"""The one writer of a collection. Each of its commits leaves a whole, searchable collection."""

import dataclasses
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property

import numpy as np
import zstandard
from msgspec.structs import replace

from app.errors import InputError, NotFoundError
from app.formats.document import Document
from app.index import inverting, merging
from app.index.catalog import Catalog
from app.index.draft import Draft, one_ahead, scan
from app.index.manifest import Lists, Manifest, Segment, StoredNormalizer, pack
from app.index.segment import SegmentReader
from app.index.snapshot import Collection, Snapshot
from app.index.stream import document_starts, encode_stream
from app.index.strings import StringTable
from app.index.vocabulary import TermMap, extend_chunks, load_forms
from app.jit import Bytes, Flags, Ints
from app.memory import return_freed_memory
from app.progress import Progress, silent
from app.store.blobs import Blob
from app.text.normalizers import Learner, Normalizer

_INVERTING_THREADS = min(4, os.cpu_count() or 1)


@contextmanager
def open_writer(catalog: Catalog, name: str, progress: Progress = silent) -> Iterator["Writer"]:
    with catalog.lock(name, progress):
        yield Writer(catalog, catalog.collection(name), progress)


class Writer:
    """Its maker must hold the collection's lock, and must not use it again after an error."""

    def __init__(self, catalog: Catalog, collection: Collection, progress: Progress) -> None:
        self.collection = collection
        self._catalog = catalog
        self._progress = progress
        self._term_maps: dict[str, TermMap] = {}
        self._ids = StringTable()
        self._id_numbers: dict[Blob, Ints] = {}
        catalog.blobs.sweep(collection.id)

    def add(self, documents: Iterable[Document]) -> int:
        """Add documents, replacing any with the same id, and return how many were read."""
        self._check_not_frozen()
        self.build([])  # New forms must not extend a map that another version of its normalizer began.
        count = 0
        for segment, ids in self._write_segments(documents):
            numbers = self._id_numbers[segment.columns] = self._ids.add(ids)
            # Where the draft repeats an id, its last document stands.
            superseded = np.ones(len(numbers), np.bool_)
            superseded[len(numbers) - 1 - np.unique(numbers[::-1], return_index=True)[1]] = False
            self._commit([*self._without(numbers), self._with_tombstones(segment, superseded)], edits=1)
            count += len(numbers)
            return_freed_memory()
        self._merge(merging.next_merge)
        return count

    def delete(self, document_ids: Sequence[str]) -> None:
        """Delete all of these documents, or, if one does not exist, none."""
        self._check_not_frozen()
        live = [self._numbers(segment)[self._reader(segment).live] for segment in self._segments]
        numbers = np.array(
            [-1 if (n := self._ids.find(one)) is None else n for one in document_ids], np.int32
        )
        found = np.isin(numbers, np.concatenate([np.zeros(0, np.int32), *live]))
        if not found.all():
            raise NotFoundError(
                f"{self.collection.name} has no document {document_ids[int(found.argmin())]!r}"
            )
        self._commit(self._without(numbers), edits=1)
        self._merge(merging.next_merge)

    def build(self, normalizers: Iterable[Normalizer], *, retrain: bool = False) -> list[str]:
        """Add the missing ones and rebuild all stale ones, from the stream alone. Return their names."""
        built, given = [], {normalizer.name: normalizer for normalizer in normalizers}
        for name in dict.fromkeys([*self.collection.manifest.normalizers, *given]):
            stored = self.collection.manifest.normalizers.get(name)
            normalizer, wanted = self._to_build(name, given.get(name), retrain)
            if stored and (stored.version, stored.model_digest) == (wanted.version, wanted.model_digest):
                continue
            term_map = self._term_maps[name] = TermMap()
            term_map.cover(self._forms, normalizer, self._progress)
            segments = []
            for done, segment in enumerate(self._segments, 1):
                stream = self._reader(segment).stream()
                lists = self._write_lists(
                    inverting.invert_postings(stream, document_starts(stream), term_map)
                )
                segments.append(replace(segment, postings=segment.postings | {name: lists}))
                self._progress(f"Indexing with {name}", done, len(self._segments))
            self._commit(segments, {name: wanted})
            built.append(name)
        return built

    def drop(self, names: Sequence[str]) -> None:
        manifest = self.collection.manifest
        if not (kept := {name: one for name, one in manifest.normalizers.items() if name not in names}):
            raise InputError("a collection must keep at least one normalizer")
        segments = [
            replace(one, postings={name: one.postings[name] for name in kept}) for one in self._segments
        ]
        self._term_maps = {}
        self.collection = self._catalog.publish(
            self.collection, replace(manifest, normalizers=kept, segments=segments)
        )

    def copy(self, source: Snapshot, kept: Flags, before_commit: Callable[[], None]) -> None:
        """Fill an empty collection with some of another's documents. Nothing is tokenized or normalized."""
        stored = source.collection.manifest.normalizers
        self._forms = source.forms
        self._term_maps = {name: source.term_map(name) for name in stored}
        segments = []
        for done, (reader, base) in enumerate(zip(source.readers, source.document_bases, strict=False)):
            self._progress("Copying", done, len(source.readers))
            if (chosen := kept[base : base + reader.segment.documents]).any():
                draft = merging.merged([reader], [chosen])
                segments.append(self._write_segment(draft, draft.take_stream(None)))
        copies = {
            name: replace(
                one, term_map=[], model=one.model and self._write(self._catalog.blobs.read(one.model))
            )
            for name, one in stored.items()
        }
        before_commit()
        self._commit(segments, copies, edits=1)
        self._progress("Copying", 1, 1)
        self._merge(merging.next_merge)

    def rebuild(self, documents: Iterable[Document], normalizers: dict[str, StoredNormalizer]) -> None:
        """Replace all by an index of these documents, in one commit. No blob but the models is read."""
        old = self.collection
        self.collection = dataclasses.replace(old, manifest=Manifest([], normalizers, [], old.manifest.edits))
        segments = [segment for segment, _ in self._write_segments(documents)]
        self._commit(segments, edits=int(sum(one.documents for one in segments) != old.documents))

    def compact(self) -> None:
        """Leave as few segments as possible, and no deleted document in any."""
        self._merge(merging.next_compaction)

    @property
    def _segments(self) -> list[Segment]:
        return self.collection.manifest.segments

    @cached_property
    def _forms(self) -> StringTable:
        return load_forms(self._catalog.blobs, self.collection.manifest.forms)

    def _to_build(
        self, name: str, given: Normalizer | None, retrain: bool
    ) -> tuple[Normalizer, StoredNormalizer]:
        """A stored model stays, unless the normalizer is given to `retrain`."""
        stored = self.collection.manifest.normalizers.get(name)
        if given is None or (stored and not retrain and not given.files):
            assert stored
            normalizer = self.collection.normalizer(name, self._catalog.blobs)
            return normalizer, replace(stored, version=normalizer.version, term_map=[])
        if not isinstance(given, Learner):
            return given, StoredNormalizer(given.version, [])
        if given.learns_from == "vocabulary" and not self.collection.documents:
            raise InputError("{name} learns from the documents; add it after them", name=name)
        model = given.train(
            Snapshot(self.collection, self._catalog.blobs, self._catalog.cache).vocabulary, self._progress
        )
        digest = hashlib.sha256(zstandard.decompress(model)).hexdigest()[:16]
        if stored and stored.model_digest == digest:
            return given, replace(stored, version=given.version, term_map=[])
        if stored and not retrain:
            raise InputError(
                f"{self.collection.name} has a {name} that learned from another file; replace it with "
                "`bulgu index --retrain`, or add this one beside it with :name=OTHER"
            )
        return given, StoredNormalizer(given.version, [], self._write(model), digest)

    def _check_not_frozen(self) -> None:
        if self.collection.frozen:
            raise InputError(f"{self.collection.name} is frozen: its documents cannot change")

    def _reader(self, segment: Segment) -> SegmentReader:
        return SegmentReader(segment, self._catalog.blobs, self._catalog.cache)

    def _covering_map(self, name: str) -> TermMap:
        if name not in self._term_maps:
            chunks = self.collection.manifest.normalizers[name].term_map
            self._term_maps[name] = TermMap.load(self._catalog.blobs, chunks)
        self._term_maps[name].cover(
            self._forms, self.collection.normalizer(name, self._catalog.blobs), self._progress
        )
        return self._term_maps[name]

    def _merge(self, choose: Callable[[Sequence[Segment]], range | None]) -> None:
        while places := choose(self._segments):
            self._progress("Merging segments", 0, 1)
            readers = [self._reader(self._segments[place]) for place in places]
            draft = merging.merged(readers, [reader.live for reader in readers])
            segment = self._write_segment(draft, draft.take_stream(None))
            self._commit([*self._segments[: places.start], segment, *self._segments[places.stop :]])
            self._progress("Merging segments", 1, 1)

    def _write_segments(self, documents: Iterable[Document]) -> Iterator[tuple[Segment, list[str]]]:
        """Each with the ids of its documents."""
        form_of_word = np.zeros(0, np.int32)
        for draft in one_ahead(scan(documents)):
            new_forms = self.collection.language.forms(draft.new_words)
            form_of_word = np.append(form_of_word[: draft.first_new_word], self._forms.add(new_forms))
            yield self._write_segment(draft, draft.take_stream(form_of_word)), draft.ids

    def _write_segment(self, draft: Draft, stream: Ints) -> Segment:
        """Kernels invert on other threads, while this one normalizes and writes."""
        starts = document_starts(stream)
        with ThreadPoolExecutor(_INVERTING_THREADS) as threads:
            coded_stream = threads.submit(encode_stream, stream, starts)
            positions = threads.submit(inverting.invert_positions, stream, self._forms)
            postings = {
                name: threads.submit(inverting.invert_postings, stream, starts, self._covering_map(name))
                for name in self.collection.manifest.normalizers
            }
            text = self._write(draft.text)
            data, byte_starts = coded_stream.result()
            return Segment(
                documents=len(draft.ids),
                tokens=len(stream),
                columns=self._write(
                    pack({**draft.columns(), "token_starts": starts, "stream_starts": byte_starts})
                ),
                text=text,
                stream=self._write(data),
                positions=self._write_lists(positions.result()),
                postings={name: self._write_lists(lists.result()) for name, lists in postings.items()},
            )

    def _numbers(self, segment: Segment) -> Ints:
        """A number for the id of each document, so that ids can be compared as arrays."""
        if segment.columns not in self._id_numbers:
            self._id_numbers[segment.columns] = self._ids.add(self._reader(segment).ids)
        return self._id_numbers[segment.columns]

    def _without(self, numbers: Ints) -> list[Segment]:
        """The segments, with tombstones on the documents that have these ids."""
        segments = []
        for segment in self._segments:
            if (doomed := np.isin(self._numbers(segment), numbers)).any():
                segment = self._with_tombstones(segment, doomed | ~self._reader(segment).live)
            segments.append(segment)
        return [segment for segment in segments if segment.live]

    def _with_tombstones(self, segment: Segment, deleted: np.ndarray) -> Segment:
        if (count := int(deleted.sum())) == segment.deleted:
            return segment
        return replace(segment, deleted=count, tombstones=self._write(pack({"deleted": deleted})))

    def _commit(
        self, segments: list[Segment], rebuilt: dict[str, StoredNormalizer] | None = None, edits: int = 0
    ) -> None:
        manifest = self.collection.manifest
        normalizers = manifest.normalizers | (rebuilt or {})
        for name, term_map in self._term_maps.items():
            chunks = extend_chunks(normalizers[name].term_map, term_map.arrays(), self._write)
            normalizers[name] = replace(normalizers[name], term_map=chunks)
        forms = manifest.forms
        if "_forms" in vars(self):  # They are not loaded unless some may have been added.
            forms = extend_chunks(forms, {"forms": self._forms.lines()}, self._write)
        manifest = Manifest(forms, normalizers, segments, manifest.edits + edits)
        self.collection = self._catalog.publish(self.collection, manifest)

    def _write_lists(self, lists: inverting.CodedLists) -> Lists:
        return Lists(self._write(pack(lists.directory)), self._write(lists.data))

    def _write(self, data: bytes | bytearray | Bytes) -> Blob:
        return self._catalog.blobs.write(self.collection.id, data)
