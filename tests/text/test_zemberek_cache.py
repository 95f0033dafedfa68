import os
import subprocess
import sys

import pytest

from app.text.normalizers.zemberek import compiling
from app.text.normalizers.zemberek.roots import cached_tables
from tests.support import ROOT

# Asks from several threads at once, then says which slow imports that took.
SCRIPT = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from app.text.normalizers.zemberek import roots

roots._cache_file = lambda: Path(sys.argv[1])
with ThreadPoolExecutor(4) as threads:
    assert list(threads.map(roots.roots, [["kitabı", "reddi"] * 999] * 4)) == [["kitap", "ret"] * 999] * 4
print(*(name for name in ("nltk", "zeyrek.lexicon") if name in sys.modules))
"""


def imports_of_new_process(file, hash_seed):
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT, file],
        cwd=ROOT,
        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()


def content(tables):
    return [(table.dtype, table.tobytes()) for table in tables]


@pytest.fixture(scope="module")
def compiled():
    return compiling.compile_tables()


@pytest.fixture
def compilations(compiled, monkeypatch):
    """Gains an item for each call of the compiler, which is made instant."""
    calls = []
    monkeypatch.setattr(compiling, "compile_tables", lambda: calls.append(None) or compiled)
    return calls


def test_only_the_first_process_loads_zeyrek_and_hash_seeds_change_nothing(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    assert imports_of_new_process(first, hash_seed=1) == ["zeyrek.lexicon"]
    assert imports_of_new_process(first, hash_seed=2) == []
    assert imports_of_new_process(second, hash_seed=2) == ["zeyrek.lexicon"]
    assert first.read_bytes() == second.read_bytes()


def test_tables_come_back_as_they_were_compiled(tmp_path, compiled, compilations):
    file = tmp_path / "new" / "tables"
    assert content(cached_tables(file)) == content(cached_tables(file)) == content(compiled)
    assert len(compilations) == 1
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data[:9999] + b"damage" + data[10005:]],
    ids=["empty", "cut", "changed"],
)
def test_a_damaged_file_is_replaced(tmp_path, compiled, compilations, damage):
    file = tmp_path / "tables"
    cached_tables(file)
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert content(cached_tables(file)) == content(compiled)
    assert len(compilations) == 2
    assert file.read_bytes() == whole


def test_a_folder_that_cannot_be_made_is_no_error(write, compiled, compilations):
    assert content(cached_tables(write("a file", "") / "tables")) == content(compiled)
