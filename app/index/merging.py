"""Which segments to rewrite as one, and the draft that does it."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from app.index import draft
from app.index.manifest import Segment
from app.index.segment import SegmentReader
from app.index.stream import document_starts
from app.jit import Flags

_SEGMENTS_PER_TIER = 6


def next_merge(segments: Sequence[Segment]) -> range | None:
    """The upkeep after a commit: a segment that is mostly deleted, or too many of about one size.

    Merging only neighbours keeps documents in the order they came in. A document is rewritten once for each
    tier that it climbs, so a logarithmic number of times.
    """
    for place, segment in enumerate(segments):
        if segment.deleted > segment.live:
            return range(place, place + 1)
    tiers = defaultdict(list)
    for place, segment in enumerate(segments):
        tiers[int(math.log(_live_tokens(segment), _SEGMENTS_PER_TIER))].append(place)
    for _, places in sorted(tiers.items()):
        for first, last in zip(places, places[_SEGMENTS_PER_TIER - 1 :], strict=False):
            if sum(map(_live_tokens, segments[first : last + 1])) <= draft.SEGMENT_TOKENS:
                return range(first, last + 1)
    return None


def next_compaction(segments: Sequence[Segment]) -> range | None:
    """On request: neighbours that fit into one segment, or a segment with any deleted document."""
    for first, segment in enumerate(segments):
        end = first + 1
        while (
            end < len(segments) and sum(map(_live_tokens, segments[first : end + 1])) <= draft.SEGMENT_TOKENS
        ):
            end += 1
        if end > first + 1 or segment.deleted:
            return range(first, end)
    return None


def merged(readers: Sequence[SegmentReader], chosen: Sequence[Flags]) -> draft.Draft:
    """The chosen live documents of these segments. Their streams are copied, and no text is tokenized."""
    result = draft.Draft()
    for reader, kept in zip(readers, chosen, strict=True):
        stream, starts = reader.stream(), reader.columns["token_starts"]
        stream = stream[np.repeat(kept, np.diff(starts))]
        starts, done = document_starts(stream), 0
        documents = (document for number, document in reader.documents() if kept[number])
        for batch in draft.batches(documents, draft.BATCH_BYTES):
            result.add(batch, stream[starts[done] : starts[done + len(batch)]])
            done += len(batch)
    return result


def _live_tokens(segment: Segment) -> float:
    return segment.tokens * segment.live / segment.documents
