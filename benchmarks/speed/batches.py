"""All queries at once, against the libraries that are built for that.

Neither has a Turkish stemmer, so they get Bulgu's own terms, as numbers, and their queries ready made.
"""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from app.evaluation.runs import rank_topics
from app.formats.topics import Topic
from app.index.snapshot import Snapshot
from app.index.stream import document_starts
from app.search.searcher import Searcher, SearchOptions
from app.text.tokenizer import tokenize
from benchmarks.speed.bench import WARM_ROUNDS, Bench, Row

Batch = Callable[[int], object]

_PISA_ALGORITHMS = "maxscore", "block_max_maxscore", "block_max_wand"


def batches(bench: Bench) -> Iterator[Row]:
    snapshot = bench.snapshot()
    searcher = Searcher(snapshot, SearchOptions("snowball", "bm25", stop_words="keep"))
    topics = [Topic(name, text) for name, text in bench.queries.items()]
    queries = [_numbers(snapshot, text) for text in bench.texts]
    with _quiet():
        peers = {"bm25s": _bm25s(bench, snapshot, queries), **_pisa(bench, snapshot, queries)}

    def ours(depth: int) -> None:
        for _ in rank_topics(searcher, topics, "title", depth):
            pass

    for depth in 10, 1000:
        depth = min(depth, snapshot.live_count)
        with _quiet():
            times = {
                name: _microseconds(batch, depth) / len(topics) for name, batch in {"": ours, **peers}.items()
            }
        best = min(peers, key=times.__getitem__)
        yield Row(f"A batch, top {depth:,}, a query", times[""], "µs", times[best], best, 1.2)


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """PISA logs to the standard output, where the table goes."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(kept, 1)


def _microseconds(batch: Batch, depth: int) -> float:
    times = []
    for _ in range(1 + WARM_ROUNDS):
        started = time.perf_counter()
        batch(depth)
        times.append((time.perf_counter() - started) * 1e6)
    return sorted(times[1:])[WARM_ROUNDS // 2]


def _numbers(snapshot: Snapshot, text: str) -> list[int]:
    terms = snapshot.normalizer("snowball").terms([token.form for token in tokenize(text, snapshot.language)])
    found = (snapshot.term_map("snowball").terms.find(term) for (term,) in terms)
    return [number for number in found if number is not None] or [0]


def _documents(snapshot: Snapshot) -> Iterator[list[int]]:
    term_map = snapshot.term_map("snowball")
    for stream in (reader.stream() for reader in snapshot.readers):
        for forms in (stream[start:end] for start, end in pairwise(document_starts(stream).tolist())):
            yield term_map.term_ids[term_map.starts[forms[forms > 0]]].tolist()


def _bm25s(bench: Bench, snapshot: Snapshot, queries: list[list[int]]) -> Batch:
    import bm25s

    if not (folder := bench.scratch / "bm25s").exists():
        vocabulary = {f"t{number}": number for number in range(snapshot.term_map("snowball").term_count)}
        built = bm25s.BM25(k1=1.2, b=0.75)
        built.index(bm25s.tokenization.Tokenized(list(_documents(snapshot)), vocabulary), show_progress=False)
        built.save(folder)
    retriever = bm25s.BM25.load(folder, override_params={"backend": "numba"})
    words = [[f"t{number}" for number in query] for query in queries]
    return lambda depth: retriever.retrieve(words, k=depth, n_threads=1, show_progress=False)


def _pisa(bench: Bench, snapshot: Snapshot, queries: list[list[int]]) -> dict[str, Batch]:
    import pandas as pd
    from pyterrier_pisa import PisaIndex

    def text(numbers: list[int]) -> str:
        return "t" + " t".join(map(str, numbers))

    index = PisaIndex(str(bench.scratch / "pisa"), text_field="text", stemmer="none", stops="none")
    if not index.built():
        index.index(
            {"docno": one, "text": text(terms)}
            for one, terms in zip(snapshot.ids, _documents(snapshot), strict=True)
        )
    topics = pd.DataFrame({"qid": list(bench.queries), "query": list(map(text, queries))})
    retrievers: dict[tuple[str, int], Any] = {}

    def run(algorithm: str, depth: int) -> object:
        if (algorithm, depth) not in retrievers:
            retrievers[algorithm, depth] = index.bm25(
                k1=1.2, b=0.75, num_results=depth, threads=1, query_algorithm=algorithm
            )
        return retrievers[algorithm, depth](topics)

    return {f"PISA, {algorithm}": partial(run, algorithm) for algorithm in _PISA_ALGORITHMS}
