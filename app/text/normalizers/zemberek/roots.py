"""The roots of Turkish words, from tables that are compiled once and then kept in the user's cache folder."""

import hashlib
import io
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
import platformdirs

from app.text.normalizers.zemberek.search import NO_ROOT, best_roots
from app.text.normalizers.zemberek.tables import Tables

_CHECKSUM_BYTES = 32

_loading = threading.Lock()


def roots(words: Sequence[str]) -> list[str | None]:
    """Each word's dictionary root, without inflection or derivation, or None if it has no analysis.

    A word is in Turkish lower case and NFC, cut at the apostrophe, with â, î and û folded; so is its root.
    Any other string is safe.
    """
    with _loading:
        tables, spelled = _loaded()
    text = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.int32)
    ends = np.fromiter(map(len, words), np.int64, len(words)).cumsum()
    return [None if root == NO_ROOT else spelled[root] for root in best_roots(tables, text, ends).tolist()]


@cache
def _loaded() -> tuple[Tables, list[str]]:
    tables = cached_tables(_cache_file())
    return tables, tables.roots.tobytes().decode().split("\n")


def _cache_file() -> Path:
    """Named for all that the tables depend on."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    digest = hashlib.sha256(b"".join([version("zeyrek").encode(), *sources]))
    return platformdirs.user_cache_path("bulgu") / "zemberek" / f"{digest.hexdigest()[:16]}.tables"


def cached_tables(file: Path) -> Tables:
    """Compiles them if the file is missing or damaged, and does without it if it cannot be written."""
    if tables := _read(file):
        return tables
    # Imported here because it imports zeyrek.
    from app.text.normalizers.zemberek.compiling import compile_tables

    tables = compile_tables()
    with suppress(OSError):
        _write(file, tables)
    return tables


def _read(file: Path) -> Tables | None:
    """The kernel checks no bounds, so nothing is used unless the checksum passes."""
    try:
        content = file.read_bytes()
    except OSError:
        return None
    arrays = io.BytesIO(content)
    if arrays.read(_CHECKSUM_BYTES) != _checksum(content[_CHECKSUM_BYTES:]):
        return None
    return Tables(*(np.load(arrays) for _ in Tables._fields))


def _write(file: Path, tables: Tables) -> None:
    """By a rename, so that another process finds the whole file or none."""
    arrays = io.BytesIO()
    for table in tables:
        np.save(arrays, table)
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.write_bytes(_checksum(arrays.getvalue()) + arrays.getvalue())
        draft.replace(file)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
