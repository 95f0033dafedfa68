"""Imports, each as a whole process up to its last commit."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import run_process
from benchmarks.speed.bench import COLLECTION, THREE_NORMALIZERS, Bench, Row

_PEER = "benchmarks.speed.tantivy_peer"


def main_import(bench: Bench) -> Iterator[Row]:
    """It leaves the indexes that the other parts search."""
    for name in "bulgu", "tantivy":
        shutil.rmtree(bench.scratch / name, ignore_errors=True)
    seconds, memory = bench.import_(bench.url(), THREE_NORMALIZERS)
    theirs, their_memory = run_process(_PEER, "both", bench.documents, bench.scratch / "tantivy")
    (bench.scratch / "import seconds").write_text(f"{seconds} {theirs}")
    yield Row("Import with `none`, `prefix5` and `snowball`", seconds, "s", theirs, must=2)
    yield Row("Its peak memory", memory, "MB", must=2000)
    yield Row("The same, against the peer's", memory, "MB", their_memory)
    yield Row(
        "Size on disk", _megabytes(bench.scratch / "bulgu"), "MB", _megabytes(bench.scratch / "tantivy")
    )


def other_imports(bench: Bench) -> Iterator[Row]:
    ours, theirs = map(float, (bench.scratch / "import seconds").read_text().split())
    spare, folder = bench.url("spare"), bench.scratch / "spare"

    def anew(*normalizers: str, source: Path | None = None) -> tuple[float, float]:
        shutil.rmtree(folder, ignore_errors=True)
        return bench.import_(spare, normalizers, source)

    seconds = anew("snowball")[0]
    stemmed = run_process(_PEER, "stemmed", bench.documents, folder / "tantivy")[0]
    yield Row("Import with `snowball` only", seconds, "s", stemmed, must=1.5)
    seconds, memory = anew()
    yield Row("The default Turkish import", seconds, "s", theirs, must=1)
    yield Row("Its peak memory", memory, "MB", must=2000)
    seconds = anew(*THREE_NORMALIZERS, source=bench.corpus / "trec")[0]
    yield Row("Import from TREC XML", seconds, "s", ours, "JSON Lines", must=1 / 1.5)
    yield Row(
        "Adding `prefix4`",
        bench.bulgu("index", COLLECTION, "--normalizer=prefix4", url=spare)[0],
        "s",
        must=6,
    )
    shutil.rmtree(folder)
    if bench.postgres:
        seconds = bench.import_(bench.postgres, THREE_NORMALIZERS)[0]
        yield Row("Import into Postgres", seconds, "s", ours, "SQLite", must=1 / 1.5)


def _megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*")) / 1e6
