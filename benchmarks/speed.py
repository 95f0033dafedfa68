"""Time Bulgu beside Tantivy: an import, then BM25 top-10 search. Exits with 1 if Bulgu loses either.

python -m benchmarks.speed CORPUS_DIR

CORPUS_DIR has docs.jsonl and queries.tsv, as benchmarks.scale_corpus writes them.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from app.cli.output import print_table
from app.index.catalog import Catalog
from app.search.completing import complete
from app.search.searcher import Searcher, SearchOptions
from app.search.warming import warm_kernels
from app.settings import Settings
from benchmarks import tantivy_peer
from benchmarks.processes import run_process

NORMALIZERS = ("none", "prefix5", "snowball")
MEMORY_CAP_MB = 2000
WARM_ROUNDS = 5

Engine = Callable[[str], object]


class Row(NamedTuple):
    work: str
    bulgu: float
    tantivy: float
    must_win: bool = False


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*")) / 1e6


def time_imports(documents: Path, scratch: Path) -> list[Row]:
    ours = run_process("app", "import", "news", documents, *(f"--normalizer={name}" for name in NORMALIZERS))
    theirs = run_process("benchmarks.tantivy_peer", documents, scratch / "tantivy")
    return [
        Row("import (s)", ours[0], theirs[0], must_win=True),
        Row("import, peak memory (MB)", ours[1], theirs[1]),
        Row("size on disk (MB)", megabytes(scratch / "bulgu"), megabytes(scratch / "tantivy")),
    ]


def microseconds(engine: Engine, queries: list[str]) -> np.ndarray:
    times = []
    for query in queries:
        started = time.perf_counter()
        engine(query)
        times.append((time.perf_counter() - started) * 1e6)
    return np.array(times)


def time_searches(queries: dict[str, str], scratch: Path) -> list[Row]:
    """From the query string to the top 10, on one thread. Bulgu always counts the hits too."""
    snapshot = Catalog(Settings.from_environment()).snapshot("news")
    ours = Searcher(snapshot, SearchOptions("snowball", "bm25", stop_words="keep"))
    index = tantivy_peer.open_index(scratch / "tantivy")
    theirs = index.searcher()

    def bulgu(query: str) -> int:
        return ours.rank(ours.parse(query).tree, 10).total

    def tantivy(query: str, count: bool = False) -> int:
        result = theirs.search(index.parse_query(query, [tantivy_peer.STEMMED]), 10, count)
        return result.count or 0  # type: ignore[attr-defined]

    engines: list[Engine] = [bulgu, tantivy, lambda query: tantivy(query, count=True)]
    texts = list(queries.values())
    rows = [Row("first pass, mean (µs)", *(microseconds(engine, texts).mean() for engine in engines[:2]))]
    rounds = [[microseconds(engine, texts) for engine in engines] for _ in range(WARM_ROUNDS)]
    our_times, uncounted, counted = np.median(rounds, axis=0)
    for kind in "short", "long":
        chosen = [name.startswith(kind) for name in queries]
        mine = our_times[chosen]
        rows += [
            Row(f"{kind} queries, mean (µs)", mine.mean(), uncounted[chosen].mean(), must_win=True),
            Row(f"{kind} queries, p99 (µs)", *np.percentile([mine, uncounted[chosen]], 99, axis=1)),
            Row(f"{kind} queries, mean, both counting (µs)", mine.mean(), counted[chosen].mean()),
        ]
    hits = statistics.mean(map(bulgu, texts)), statistics.mean(tantivy(text, count=True) for text in texts)
    print(
        f"{snapshot.live_count:,} documents. Mean hits: {hits[0]:,.0f} in Bulgu, {hits[1]:,.0f} in Tantivy.\n"
    )
    return rows


def time_default_search(queries: dict[str, str], scratch: Path) -> list[Row]:
    """`auto`, on what a default import gives it to blend, against Tantivy's BM25 with a hit count."""
    run_process("app", "index", "news", "--normalizer=lemma")
    ours = Searcher(Catalog(Settings.from_environment()).snapshot("news"), SearchOptions())
    index = tantivy_peer.open_index(scratch / "tantivy")
    theirs, texts = index.searcher(), list(queries.values())
    engines: list[Engine] = [
        lambda query: ours.rank(ours.parse(query).tree, 10),
        lambda query: theirs.search(index.parse_query(query, [tantivy_peer.STEMMED]), 10, True),
    ]
    first, *rounds = ([microseconds(engine, texts) for engine in engines] for _ in range(1 + WARM_ROUNDS))
    rows = [Row("auto, first pass, mean (µs)", *np.mean(first, axis=1))]
    for kind in "short", "long":
        times = np.median(rounds, axis=0)[:, [name.startswith(kind) for name in queries]]
        rows.append(Row(f"auto, {kind} queries, mean (µs)", times[0].mean(), times[1].mean(), must_win=True))
    typed = [text[:length] for text in texts[::10] for length in range(1, 9)]
    completions = microseconds(lambda text: complete(ours.snapshot, text), typed) / 1000
    print(f"Completion: {completions.mean():.2f} ms, and {np.percentile(completions, 99):.2f} ms at p99.\n")
    return rows


def main(corpus: Path) -> int:
    queries = dict(line.split("\t") for line in (corpus / "queries.tsv").read_text("utf-8").splitlines())
    warm_kernels()
    with tempfile.TemporaryDirectory(dir=corpus) as scratch:
        os.environ["BULGU_DATABASE_URL"] = f"sqlite:///{scratch}/bulgu/bulgu.db"
        _, memory, _ = rows = time_imports(corpus / "docs.jsonl", Path(scratch))
        rows += time_searches(queries, Path(scratch)) + time_default_search(queries, Path(scratch))
    cells = ([r.work, f"{r.bulgu:,.1f}", f"{r.tantivy:,.1f}", f"{r.tantivy / r.bulgu:.2f}×"] for r in rows)
    print_table(["", "Bulgu", "Tantivy", "ratio"], cells, text_columns=1)
    return int(memory.bulgu > MEMORY_CAP_MB or any(row.must_win and row.bulgu >= row.tantivy for row in rows))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
