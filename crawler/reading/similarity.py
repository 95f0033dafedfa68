"""Near-duplicates, by MinHash (Broder, 1997) over runs of three words."""

import hashlib
import string
import zlib
from typing import NamedTuple

import numpy as np

_HASHES = 128
_BANDS = 10  # Of four hashes each.
_WORDS_AT_ONCE = 4096
# Sites make distinct articles from one text, such as a town's prayer times, and then the titles differ.
_ALIKE_UNDER_ONE_TITLE, _ALIKE = 0.8, 0.92

# Sketches are stored, so these must never change.
_FACTORS = np.frombuffer(hashlib.shake_128(b"bulgu").digest(8 * _HASHES), "<u8")[:, None] | np.uint64(1)
_PUNCTUATION_TO_SPACE = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Sketch(NamedTuple):
    title: int
    text: bytes

    def bands(self) -> list[int]:
        """Texts that are 80% alike share one of these 199 times in 200, and unrelated ones almost never."""
        return list(set(np.frombuffer(self.text, "<i8", _BANDS).tolist()))

    def is_like(self, other: "Sketch") -> bool:
        share = (np.frombuffer(self.text, "<u2") == np.frombuffer(other.text, "<u2")).mean()
        return bool(share >= (_ALIKE_UNDER_ONE_TITLE if self.title == other.title else _ALIKE))


def sketch(title: str, paragraphs: list[str]) -> Sketch:
    words = np.array([0, 0, *map(zlib.crc32, _words(" ".join(paragraphs))), 0], np.uint64)
    runs = (words[:-2] * _MIX + words[1:-1]) * _MIX + words[2:]
    parts = [
        (_FACTORS * runs[at : at + _WORDS_AT_ONCE]).min(axis=1) for at in range(0, len(runs), _WORDS_AT_ONCE)
    ]
    # The high bits of a minimum are mostly zeros.
    least = (np.min(parts, axis=0) >> np.uint64(24)).astype("<u2")
    return Sketch(zlib.crc32(b" ".join(_words(title))), least.tobytes())


def _words(text: str) -> list[bytes]:
    return (
        text.lower()
        .replace("’", " ")
        .replace("“", " ")
        .replace("”", " ")
        .encode(errors="replace")
        .translate(_PUNCTUATION_TO_SPACE)
        .split()
    )
