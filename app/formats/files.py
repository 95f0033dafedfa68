"""From a path to text: decompression and decoding."""

import codecs
import io
import lzma
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

import chardet

from app.errors import FileError, InputError
from app.formats.document import MAX_RECORD_LENGTH
from app.formats.unpacking import Allowance, PastLimitError, uncompressed

MAX_LINE_LENGTH = 100_000
MAX_SKIPPED_LENGTH = 5 * MAX_RECORD_LENGTH
"""How far the end of an oversized record is sought, before the rest of its file is given up."""
MAX_WHOLE_FILE_BYTES = 512 << 20
"""Of a file that is held in memory, as all but documents are."""

READ_FAULTS = (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error, tarfile.TarError)

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_HEAD_BYTES = 1 << 20
_ZIP = "PK\x03\x04"


@dataclass(frozen=True)
class Encoding:
    """A file is in Unicode or in `code_page`, unless the user has `named` its encoding."""

    code_page: str = "cp1254"
    named: str | None = None

    def __post_init__(self) -> None:
        try:
            io.TextIOWrapper(io.BytesIO(), self.named)
        except (LookupError, ValueError):
            raise InputError(f"unknown encoding {self.named!r}; try utf-8 or windows-1254") from None

    def of(self, head: bytes) -> str:
        likely = ("ascii", *_UNICODE, self.code_page)
        detect = partial(
            chardet.detect, include_encodings=likely, no_match_encoding="utf-8", compat_names=False
        )
        name = self.named or detect(head, max_bytes=_HEAD_BYTES)["encoding"]
        return "utf-8-sig" if codecs.lookup(name or "utf-8").name in ("utf-8", "ascii") else str(name)


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name


Source = Path | Upload


@dataclass(frozen=True)
class TextFile:
    name: PurePath
    stream: io.TextIOWrapper
    """Bytes that are not in the encoding come out as lone surrogates, to fail their own record only."""
    head: str
    """The text's beginning, to tell the format by."""

    @property
    def suffix(self) -> str:
        return uncompressed(self.name).suffix.lower()

    def lines(self) -> Iterator[str]:
        for number, line in enumerate(iter(partial(self.stream.readline, MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise FileError(self.name, number, f"the line is longer than {MAX_LINE_LENGTH:,} characters")
            yield line

    def record_lines(self) -> Iterator[str]:
        """Lines that may hold a document. One past the limit is cut just past it, to be refused alone."""
        while line := self.stream.readline(MAX_RECORD_LENGTH + 1):
            yield line
            skipped = 0
            while len(line) > MAX_RECORD_LENGTH and not line.endswith("\n"):
                check_skipped(skipped := skipped + len(line))
                line = self.stream.readline(MAX_RECORD_LENGTH + 1)


class _Peeked(io.RawIOBase):
    """A stream whose head can be seen before it is read. Pipes and archives cannot seek back.

    It makes one read at a time, so that all that precedes a break in a compressed file comes through.
    """

    def __init__(self, source: Any) -> None:
        self._source = source
        self._fault: Exception | None = None
        self.head = io.BytesIO()
        try:
            while self.head.tell() < _HEAD_BYTES and self.head.write(source.read1(_HEAD_BYTES)):
                pass
        except READ_FAULTS as fault:
            if not self.head.tell():
                raise
            self._fault = fault
        self.head.seek(0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self.head.readinto(buffer):
            return size
        if self._fault:
            raise self._fault
        # Text asks for 8 kB at a time, and each read from a file would hand the GIL to another thread.
        self.head = io.BytesIO(self._source.read1(_HEAD_BYTES))
        return self.head.readinto(buffer)


def check_skipped(characters: int) -> None:
    if characters > MAX_SKIPPED_LENGTH:
        raise PastLimitError(f"a record has no end within {MAX_SKIPPED_LENGTH:,} characters")


def decode(name: PurePath, unpacked: IO[bytes], encoding: Encoding) -> TextFile:
    peeked = _Peeked(unpacked)
    head = peeked.head.getvalue()
    codec = encoding.of(head)
    stream = io.TextIOWrapper(io.BufferedReader(peeked), codec, errors="surrogateescape")
    return TextFile(name, stream, head[:65536].decode(codec, errors="ignore"))


@contextmanager
def open_text(source: Source, encoding: Encoding) -> Iterator[TextFile]:
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source.data) as raw:
            name, allowance = PurePath(str(source)), Allowance(MAX_WHOLE_FILE_BYTES)
            allowance.check_size(source.stat().st_size if isinstance(source, Path) else len(source.data))
            file = decode(name, allowance.open(name, raw), encoding)
            if file.head.startswith(_ZIP):
                raise FileError(source, None, "is a workbook or a zip archive; save it as CSV, or unpack it")
            yield file
    except READ_FAULTS as fault:
        raise unreadable(source, fault) from None


def unreadable(name: object, fault: Exception) -> FileError:
    return FileError(name, None, f"cannot be read: {getattr(fault, 'strerror', None) or fault}")
