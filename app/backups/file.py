"""The file that holds a backup: a first line, a series of messages, and the SHA-256 of all that.

A message is MessagePack, compressed, after its length in eight bytes.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import msgspec
import zstandard

from app.errors import FileError

_NAME = b"Bulgu backup, format "
_FIRST_LINE = _NAME + b"1\n"
_LENGTH_BYTES = 8
_DIGEST_BYTES = 32
_BYTES_AT_ONCE = 1 << 20


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_NAME)) == _NAME


def write_messages(path: Path, messages: Iterable[object]) -> None:
    """The file gets its name only once it is whole and on disk. Only its owner may read it."""
    digest = hashlib.sha256()
    try:
        with tempfile.TemporaryDirectory(prefix=f"{path.name}.part-", dir=path.parent) as folder:
            (part := Path(folder, "part")).touch(0o600)
            with part.open("wb") as file:
                for data in _encoded(messages):
                    digest.update(data)
                    file.write(data)
                file.write(digest.digest())
                file.flush()
                os.fsync(file.fileno())
            part.replace(path)
    except OSError as error:
        raise FileError(path, None, f"cannot be written: {error.strerror}") from None


def read_messages(path: Path) -> Iterator[Any]:
    """The whole file is verified before the first is given."""
    with path.open("rb") as file:
        if not (first := file.read(len(_FIRST_LINE))).startswith(_NAME):
            raise FileError(path, None, "is not a backup of Bulgu's")
        end = file.seek(0, os.SEEK_END) - _DIGEST_BYTES
        if _digest(file, end) != file.read():
            raise FileError(path, None, "is damaged or cut off: it fails its checksum")
        if first != _FIRST_LINE:
            raise FileError(path, None, "is from a newer Bulgu; upgrade Bulgu")
        file.seek(len(first))
        while file.tell() < end:
            size = int.from_bytes(file.read(_LENGTH_BYTES))
            yield msgspec.msgpack.decode(zstandard.decompress(file.read(size)))


def _encoded(messages: Iterable[object]) -> Iterator[bytes]:
    yield _FIRST_LINE
    for message in messages:
        data = zstandard.compress(msgspec.msgpack.encode(message), level=1)
        yield len(data).to_bytes(_LENGTH_BYTES)
        yield data


def _digest(file: IO[bytes], end: int) -> bytes:
    digest = hashlib.sha256()
    for start in range(file.seek(0), end, _BYTES_AT_ONCE):
        digest.update(file.read(min(_BYTES_AT_ONCE, end - start)))
    return digest.digest()
