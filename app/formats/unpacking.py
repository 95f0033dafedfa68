"""Decompression, within a bound on what a file may grow to."""

import bz2
import gzip
import io
import lzma
import math
from collections.abc import Callable
from pathlib import PurePath
from typing import IO, Any

MAX_EXPANSION = 200
"""Text grows three to ten times when it is unpacked, and a bomb a thousand times or more."""

_FIRST_CREDIT = 4 << 20
_MOST_CREDIT = 64 << 20  # Or an honest beginning would pay for a bomb behind it.
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}


class PastLimitError(OSError):
    """The rest of a file is not read. Like any fault of a stream, it is reported with the file's name."""


class Allowance:
    """Each byte of a stored file earns credit, which all that is unpacked from it spends, at any depth."""

    def __init__(self, most_bytes: float = math.inf) -> None:
        self._most_bytes = most_bytes
        self._credit, self._spent = _FIRST_CREDIT, 0

    def open(self, name: PurePath, stored: IO[bytes]) -> IO[bytes]:
        return self.open_member(name, io.BufferedReader(_Counted(stored, self._earn)))

    def open_member(self, name: PurePath, packed: IO[bytes]) -> IO[bytes]:
        decompress = _DECOMPRESSORS.get(name.suffix.lower())
        return io.BufferedReader(_Counted(decompress(packed) if decompress else packed, self._spend))

    def check_size(self, size: int) -> None:
        if size > self._most_bytes:
            raise PastLimitError(f"it holds more than {self._most_bytes / 2**20:,.0f} MB")

    def _earn(self, size: int) -> None:
        self._credit = min(self._credit + MAX_EXPANSION * size, _MOST_CREDIT)

    def _spend(self, size: int) -> None:
        self._credit, self._spent = self._credit - size, self._spent + size
        if self._credit < 0:
            raise PastLimitError(
                f"it unpacks to more than {MAX_EXPANSION} times its size; if that is right, unpack it first"
            )
        self.check_size(self._spent)


class _Counted(io.RawIOBase):
    def __init__(self, source: Any, count: Callable[[int], None]) -> None:
        self._source, self._count = source, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._count(size := int(self._source.readinto1(buffer)))
        return size


def uncompressed(name: PurePath) -> PurePath:
    suffix = name.suffix.lower()
    return name.with_suffix(".tar" if suffix == ".tgz" else "") if suffix in _DECOMPRESSORS else name
