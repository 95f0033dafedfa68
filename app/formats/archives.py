"""The files of a tar archive, in one pass. Nothing is written to disk, and no link is followed."""

import tarfile
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any, Self

MAX_HEADER_BYTES = 16 << 10

_EXTENDED_HEADERS = b"xgXLK"


def members(name: PurePath, unpacked: IO[bytes]) -> Iterator[tuple[PurePath, IO[bytes]]]:
    """Hidden files are left out."""
    stream: Any = _Unfinished(unpacked)
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_Header) as archive:
        while member := archive.next():
            vars(archive)["members"].clear()  # It would keep every header.
            inner = name / member.name.lstrip("/")
            if member.isfile() and not inner.name.startswith(".") and (data := archive.extractfile(member)):
                yield inner, data
    while unpacked.read(1 << 16):  # A compressed file's checksum is at its very end.
        pass


class _Unfinished:
    """An archive ends with a mark. Without this, tarfile would skip forever over a size that is a lie."""

    def __init__(self, source: Any) -> None:
        self._source = source

    def read(self, size: int) -> bytes:
        if not (data := bytes(self._source.read1(size))):
            raise EOFError("the archive is cut off")
        return data


class _Header(tarfile.TarInfo):
    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        """tarfile takes a damaged header for the archive's end, and lets other faults through as they are."""
        try:
            return super().fromtarfile(archive)
        except (tarfile.InvalidHeaderError, ValueError, IndexError, RecursionError):  # type: ignore[attr-defined]
            raise tarfile.ReadError("it is no tar archive, or a damaged one") from None

    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        """tarfile's hook for subclasses. It would read an extended header of any size into memory."""
        if self.size < 0 or (self.type in _EXTENDED_HEADERS and self.size > MAX_HEADER_BYTES):
            raise tarfile.ReadError(f"a header in it is not within {MAX_HEADER_BYTES:,} bytes")
        return super()._proc_member(archive)  # type: ignore[misc]
