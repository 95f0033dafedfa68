"""One commit of a collection, as a reader sees it."""

import bisect
import datetime
import itertools
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, chain, compress
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from app.errors import InputError, NotFoundError
from app.formats.document import Document
from app.index import coding
from app.index.inverting import invert_postings
from app.index.manifest import Lists, Manifest, Segment
from app.index.segment import Directory, SegmentReader, Stored, locate
from app.index.stream import decode_stream, documents_at
from app.index.strings import StringTable, chosen_lines, split_lines
from app.index.vocabulary import BREAK, TermMap, load_forms
from app.jit import Bytes, Flags, Ints, Longs, as_array
from app.progress import silent
from app.store.blobs import BlobStore
from app.store.cache import Cache, Sized, SmallValues
from app.text.languages import Language
from app.text.normalizers import Learner, Normalizer, best_first, find_normalizer
from app.text.normalizers.base import MissingError

Value = TypeVar("Value", bound=Sized)
Kept = TypeVar("Kept")

_BREAKS_PER_DOCUMENT = 2
_PIECES_SHARE_OF_CACHE = 1 / 7
_NUMBERS = itertools.count()


@dataclass(frozen=True)
class SearchSettings:
    """What a search takes unless it says otherwise, and what it shows."""

    normalizer: str = "auto"
    ranker: str = "bm25"
    synonyms: str = ""
    snippets_only: bool = False
    """Whether visitors must go to the original for a document's text."""


@dataclass(frozen=True)
class Collection:
    id: int
    name: str
    language: Language
    description: str
    examples: list[str]
    """Queries to offer to a visitor who has typed none."""
    generation: int
    """The number of commits so far."""
    manifest: Manifest
    private: bool
    frozen: bool
    """Whether its documents can no longer change."""
    search: SearchSettings
    revision: int
    """It changes with `private` and `search`, and by a restore."""

    @property
    def documents(self) -> int:
        return sum(segment.live for segment in self.manifest.segments)

    def normalizer(self, name: str, blobs: BlobStore) -> Normalizer:
        """One that is built. It reads its model when it first needs it."""
        normalizer, model = (
            find_normalizer(name, self.language, is_built=True),
            self.manifest.normalizers[name].model,
        )
        if isinstance(normalizer, Learner) and model:
            normalizer.stored = partial(blobs.read, model)
        return normalizer

    def stale_normalizers(self) -> list[str]:
        """Those that were built with another version than the one installed."""
        stale = []
        for name, stored in self.manifest.normalizers.items():
            with suppress(MissingError):
                stale += [name] * (
                    stored.version != find_normalizer(name, self.language, is_built=True).version
                )
        return stale


class Postings(NamedTuple):
    """The live documents that have a term, ascending, and how often each has it."""

    documents: Ints
    frequencies: Ints


class Snapshot:
    """Immutable, and safe to share between threads. It loads each part when first asked for it.

    Documents and stream positions are numbered through all segments, deleted documents included.
    """

    def __init__(self, collection: Collection, blobs: BlobStore, cache: Cache) -> None:
        self.collection = collection
        self.language = collection.language
        segments = collection.manifest.segments
        self.readers = [SegmentReader(segment, blobs, cache) for segment in segments]
        self.document_bases = [0, *accumulate(segment.documents for segment in segments)]
        self.size = self.document_bases[-1]
        """One more than the highest document number."""
        self.live_count = collection.documents
        self._token_bases = [0, *accumulate(segment.tokens for segment in segments)]
        self._serial = collection.id << 32 | next(_NUMBERS)  # A restore can bring a generation back.
        self._blobs = blobs
        self._cache = cache
        self._small = SmallValues(int(cache.budget * _PIECES_SHARE_OF_CACHE))
        self._kept: dict[Hashable, Any] = {}
        self._making = threading.RLock()
        self._normalizers = {n: collection.normalizer(n, blobs) for n in collection.manifest.normalizers}

    def cached(self, key: Hashable, make: Callable[..., Value], *arguments: object) -> Value:
        """Keep something that is derived from this commit, for as long as the cache has room."""
        value: Value | None = self._cache.get((self._serial, key))
        return self._cache.put((self._serial, key), make(*arguments)) if value is None else value

    def drop_older_cached(self) -> None:
        """What was derived from the collection's earlier snapshots."""
        older = range(self.collection.id << 32, self._serial)
        self._cache.drop(lambda key: type(key[0]) is int and key[0] in older)

    def kept(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """Keep it for as long as this commit is read. For the few things that take a pass over everything."""
        if key not in self._kept:
            with self._making:
                if key not in self._kept:
                    self._kept[key] = make()
        return self._kept[key]  # type: ignore[no-any-return]

    def normalizer(self, name: str | None, *, on_trial: bool = False) -> Normalizer:
        """One of the collection's normalizers, or its best.

        `on_trial` admits a quick one that has no index, as in a sweep over prefix lengths. Its term map is
        then made in memory, and its postings come from the positions of its forms.
        """
        own = self.collection.name
        if name is None:
            if not self._normalizers:
                raise InputError(f"{own} has no index yet; run its import again")
            name = best_first(self._normalizers)[0]
        if name in self._normalizers:
            return self._normalizers[name]
        normalizer = find_normalizer(name, self.language)
        if normalizer.files:
            raise InputError(f"file= is for `bulgu import` and `bulgu index`; here, write {normalizer.name}")
        if normalizer.name not in self._normalizers and not (on_trial and normalizer.is_quick):
            how = normalizer.name + ":file=PATH" * (normalizer.learns_from == "files")
            raise InputError(
                f"{own} has no {normalizer.name} index; choose from {', '.join(self._normalizers)}, "
                f"or add it with `bulgu index {own} --normalizer {how}`"
            )
        return self._normalizers.get(normalizer.name, normalizer)

    @cached_property
    def forms(self) -> StringTable:
        return load_forms(self._blobs, self.collection.manifest.forms)

    @cached_property
    def form_counts(self) -> Longs:
        """How often each form occurs in the live documents."""
        counts = np.zeros(len(self.forms), np.int64)
        for reader in self.readers:
            directory = reader.directory(reader.segment.positions)
            counts[directory.keys] += directory.counts
            if reader.segment.deleted:
                counts -= np.bincount(reader.deleted_forms(), minlength=len(counts))
        counts[BREAK] = 0
        return counts

    def vocabulary(self) -> list[str]:
        """The forms of the live documents."""
        return list(compress(split_lines(self.forms.lines()), self.form_counts.tolist()))

    def term_map(self, normalizer: str) -> TermMap:
        def load() -> TermMap:
            if stored := self.collection.manifest.normalizers.get(normalizer):
                return TermMap.load(self._blobs, stored.term_map)
            term_map = TermMap()
            term_map.cover(self.forms, self.normalizer(normalizer, on_trial=True), silent)
            return term_map

        return self.kept(("term map", normalizer), load)

    @cached_property
    def live(self) -> Flags:
        return self.column(lambda reader: reader.live, np.bool_)

    @cached_property
    def token_starts(self) -> Longs:
        """Where each document starts in the stream, plus the end."""
        spans = self.column(lambda reader: np.diff(reader.columns["token_starts"]), np.int64)
        return np.append(0, np.cumsum(spans))

    @cached_property
    def lengths(self) -> Ints:
        """The number of forms in each document's title and text."""
        return (np.diff(self.token_starts) - _BREAKS_PER_DOCUMENT).astype(np.int32)

    @cached_property
    def total_length(self) -> int:
        return int(self.lengths[self.live].sum())

    @cached_property
    def dates(self) -> Ints:
        """Each document's date as an ordinal, or zero."""
        return self.column(lambda reader: reader.columns["dates"], np.int32)

    @cached_property
    def ids(self) -> list[str]:
        return list(chain.from_iterable(reader.ids for reader in self.readers))

    @cached_property
    def by_id(self) -> Ints:
        """The live documents in the order of their ids. Code points order as their UTF-8 bytes do."""
        return np.array(sorted(np.flatnonzero(self.live).tolist(), key=self.ids.__getitem__), np.int32)

    @cached_property
    def id_ranks(self) -> Ints:
        """Each live document's place in `by_id`."""
        ranks = np.zeros(self.size, np.int32)
        ranks[self.by_id] = np.arange(len(self.by_id))
        return ranks

    def between(self, first: datetime.date, last: datetime.date) -> Flags:
        """The live documents of a period, both ends included."""
        return (first.toordinal() <= self.dates) & (self.dates <= last.toordinal()) & self.live

    def column(self, of_segment: Callable[[SegmentReader], np.ndarray], dtype: type) -> np.ndarray:
        """One value for each document, from one array for each segment."""
        return np.concatenate([np.zeros(0, dtype), *map(of_segment, self.readers)])

    def stored(self, numbers: Sequence[int]) -> list[Stored]:
        data = self._pieces([*numbers, *(~number for number in numbers)])
        places = map(self._locate, numbers)
        return [
            reader.stored(local, text, decode_stream(as_array(stream)))
            for (reader, local), stream, text in zip(places, data, data[len(numbers) :], strict=False)
        ]

    def streams(self, numbers: Sequence[int]) -> Ints:
        """These documents' forms, end to end."""
        return decode_stream(as_array(b"".join(self._pieces(numbers))))

    def ids_of(self, numbers: Ints) -> list[str]:
        """New strings. Picking a thousand out of `ids` would wait for memory at each one."""
        return split_lines(chosen_lines(*self._id_lines, numbers))

    def number(self, document_id: str) -> int | None:
        place = bisect.bisect_left(self.by_id, document_id, key=self.ids.__getitem__)
        is_there = place < len(self.by_id) and self.ids[self.by_id[place]] == document_id
        return int(self.by_id[place]) if is_there else None

    def find(self, document_id: str) -> int:
        if (number := self.number(document_id)) is None:
            raise NotFoundError(
                "{name} has no document {id}", name=self.collection.name, id=repr(document_id)
            )
        return number

    def document(self, document_id: str) -> Stored:
        return self.stored([self.find(document_id)])[0]

    def documents(self, offset: int, limit: int) -> list[Document]:
        """A stretch of the live documents, in the order they are stored in."""
        numbers = np.flatnonzero(self.live)[min(offset, self.size) :][: min(limit, self.size)]
        return [stored.document for stored in self.stored(numbers.tolist())]

    def all_documents(self) -> Iterator[Document]:
        return (document for reader in self.readers for _, document in reader.documents())

    def postings(self, normalizer: str, term: int) -> Postings:
        if normalizer not in self._normalizers:
            return self.postings_at(self.positions(self.term_map(normalizer).forms_of(term)))
        keys = np.array([term], np.int32)
        documents, frequencies = self._decode(
            lambda s: s.postings[normalizer], keys, self.document_bases, True
        )
        return self._only_live(documents, frequencies)

    def all_postings(self, reader: SegmentReader, normalizer: str) -> tuple[Directory, Ints, Ints]:
        """A segment's lists in its directory's order: documents, deleted ones too, and frequencies."""
        if lists := reader.segment.postings.get(normalizer):
            directory, data = reader.directory(lists), self._blobs.read(lists.data)
        else:
            coded = invert_postings(
                reader.stream(), reader.columns["token_starts"], self.term_map(normalizer)
            )
            directory, data = Directory.of(coded.directory), coded.data.tobytes()
        starts, counts = directory.starts.astype(np.int64), directory.counts.astype(np.int64)
        universes = np.full(len(starts), reader.segment.documents)
        bases = np.zeros(len(starts), np.int64)
        return directory, *coding.decode(
            as_array(data + coding.PADDING), starts, counts, bases, universes, True
        )

    def positions(self, forms: Ints) -> Longs:
        """Everywhere that any of these forms occurs, ascending, in deleted documents too."""
        positions: Longs = self._decode(lambda segment: segment.positions, forms, self._token_bases, False)[0]
        if len(forms) > 1:
            positions.sort()
        return positions

    def postings_at(self, positions: Longs) -> Postings:
        """The postings of a term that occurs at these ascending positions."""
        return self._only_live(*documents_at(positions, self.token_starts))

    @cached_property
    def _id_lines(self) -> tuple[Bytes, Longs]:
        lines = self.column(lambda reader: reader.columns["ids"], np.uint8)
        return lines, np.append(0, np.flatnonzero(lines == ord("\n")) + 1)

    def _pieces(self, keys: Sequence[int]) -> list[bytes]:
        """A document's coded stream by its number, and its text by that number's complement.

        They are cached apart, being a fiftieth of their page.
        """
        found = self._small.get_many(keys)
        if None in found:
            missing, ranges = [at for at, one in enumerate(found) if one is None], []
            for key in (keys[at] for at in missing):
                reader, local = self._locate(max(key, ~key))
                ranges.append(reader.text_range(local) if key < 0 else reader.stream_range(local))
            for at, data in zip(missing, self._blobs.read_ranges(ranges), strict=True):
                found[at] = self._small.put(keys[at], data)
        return cast(list[bytes], found)

    def _only_live(self, documents: Ints, frequencies: Ints) -> Postings:
        if self.live_count == self.size:
            return Postings(documents, frequencies)
        kept = self.live[documents]
        return Postings(documents[kept], frequencies[kept])

    def _locate(self, number: int) -> tuple[SegmentReader, int]:
        place = bisect.bisect_right(self.document_bases, number) - 1
        return self.readers[place], number - self.document_bases[place]

    def _decode(
        self, choose: Callable[[Segment], Lists], keys: Ints, bases: list[int], with_frequencies: bool
    ) -> tuple[Any, Ints]:
        """The lists of these keys in all segments. `bases` says where each segment's values start."""
        rows = np.empty((5, len(keys) * len(self.readers)), np.int64)
        count = 0
        for reader, base, end in zip(self.readers, bases, bases[1:], strict=False):
            lists = choose(reader.segment)
            count = locate(*reader.directory(lists), keys, lists.data.address, base, end, rows, count)
        addresses, sizes, counts, list_bases, universes = rows[:, :count]
        data, starts = self._blobs.gather(addresses, sizes, coding.PADDING)
        return coding.decode(data, starts, counts, list_bases, universes, with_frequencies)
