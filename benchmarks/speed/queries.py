"""From a query's text to the top 10, on one thread. Bulgu always counts the hits too."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import tantivy

from app.index.snapshot import Snapshot
from app.search.completing import complete
from app.search.searcher import Searcher, SearchOptions
from benchmarks.speed.bench import COLLECTION, Bench, Engine, Row, cold_and_warm, microseconds
from benchmarks.speed.tantivy_peer import STEMMED, open_index

_FTS5_QUERIES = 100


def bulgu(snapshot: Snapshot, normalizer: str = "snowball", ranker: str = "bm25") -> Engine:
    """Tantivy's analyzer drops no stop words, so only `auto` does."""
    options = SearchOptions(normalizer, ranker, stop_words="drop" if normalizer == "auto" else "keep")
    searcher = Searcher(snapshot, options)
    searcher.rank(searcher.parse("bulgu").tree, 10)  # Opening an index is no part of a query.
    return lambda query: searcher.rank(searcher.parse(query).tree, 10).total


def peer(
    bench: Bench, count: bool, build: Callable[[tantivy.Index, str], tantivy.Query] | None = None
) -> Engine:
    index = open_index(bench.scratch / "tantivy")
    searcher = index.searcher()

    def search(text: str) -> Any:
        query = build(index, text) if build else index.parse_query(text, [STEMMED])
        return searcher.search(query, 10, count).count  # type: ignore[attr-defined]

    return search


def plain_queries(bench: Bench) -> Iterator[Row]:
    engines = [bulgu(bench.snapshot()), peer(bench, count=False), peer(bench, count=True)]
    cold, (ours, uncounted, counted) = cold_and_warm(engines, bench.texts)
    for kind in "short", "long":
        chosen = [name.startswith(kind) for name in bench.queries]
        for theirs, name in (uncounted[chosen], "Tantivy"), (counted[chosen], "Tantivy, counting"):
            yield Row(f"BM25, {kind} queries, mean", ours[chosen].mean(), "µs", theirs.mean(), name, 2)
            highest = np.percentile([ours[chosen], theirs], 99, axis=1)
            yield Row(f"BM25, {kind} queries, p99", highest[0], "µs", highest[1], name, 2)
    yield Row("BM25, the first pass (cold), mean", cold[0].mean(), "µs", cold[1].mean())
    if bench.postgres:
        first, warm = cold_and_warm([bulgu(bench.snapshot(bench.postgres))], bench.texts)
        yield Row("On Postgres, the first pass, mean", first.mean(), "µs", cold[1].mean())
        yield Row("On Postgres, warm, mean", warm.mean(), "µs", uncounted.mean(), must=2)
    for ranker in "tfidf", "lm":
        _, (own, bm25) = cold_and_warm([bulgu(bench.snapshot(), ranker=ranker), engines[0]], bench.texts)
        yield Row(f"`{ranker}`, mean", own.mean(), "µs", bm25.mean(), "our BM25", 1 / 1.5)


def operators(bench: Bench) -> Iterator[Row]:
    """The short queries, rewritten. The peer counts too, which shows whether both found as much."""
    short = [text.split() for name, text in bench.queries.items() if name.startswith("short")]
    kinds: dict[str, tuple[Callable[[list[str]], str], Callable[[list[str]], str]]] = {
        "AND": (" AND ".join, " AND ".join),
        "NOT": (lambda words: " -".join(words[:2]),) * 2,
        "Phrase": (lambda words: f'"{" ".join(words)}"',) * 2,
        "Prefix": (lambda words: f"{max(words, key=len)[:5]}*",) * 2,
        "Category": (
            lambda words: f"{' '.join(words)} category:spor",
            lambda words: f"+({' '.join(words)}) +category:spor",
        ),
        "Date": (
            lambda words: f"{' '.join(words)} date:2005..2006-06",
            lambda words: f"+({' '.join(words)}) +date:[20050101 TO 20060630]",
        ),
    }
    for kind, (our_text, their_text) in kinds.items():
        ours, theirs = bulgu(bench.snapshot()), peer(bench, True, _prefix_query if kind == "Prefix" else None)
        translated = {our_text(words): their_text(words) for words in short}
        engines: list[Engine] = [ours, lambda text, engine=theirs, texts=translated: engine(texts[text])]  # type: ignore[misc]
        cold, warm = cold_and_warm(engines, list(translated))
        hits = [sum(map(engine, translated)) for engine in engines]  # type: ignore[arg-type]
        yield Row(
            f"{kind}, mean ({hits[0] / max(hits[1], 1):.2f} of the peer's hits)",
            warm[0].mean(),
            "µs",
            warm[1].mean(),
            must=1,
        )
        yield Row(f"{kind}, the first pass, mean", cold[0].mean(), "µs", cold[1].mean())


def _prefix_query(index: tantivy.Index, text: str) -> tantivy.Query:
    """Its parser has no prefix of one word. Of its ways to write one, this was the quickest."""
    return tantivy.Query.fuzzy_term_query(index.schema, "text", text[:-1].lower(), distance=0, prefix=True)


def default_search(bench: Bench) -> Iterator[Row]:
    """`auto`, on what a default import gives it to blend."""
    bench.bulgu("index", COLLECTION, "--normalizer=lemma", "--normalizer=zemberek")
    snapshot = bench.snapshot()
    cold, warm = cold_and_warm([bulgu(snapshot, "auto"), peer(bench, count=True)], bench.texts)
    for kind in "short", "long":
        ours, theirs = warm[:, [name.startswith(kind) for name in bench.queries]].mean(axis=1)
        yield Row(f"`auto`, {kind} queries, mean", ours, "µs", theirs, "Tantivy, counting", 1)
    yield Row("`auto`, the first pass, mean", cold[0].mean(), "µs", cold[1].mean(), "Tantivy, counting")
    snapshot = bench.snapshot()
    complete(snapshot, "bulgu b")
    typed = [text[:length] for text in bench.texts[::20] for length in range(1, len(text))]
    times = microseconds(lambda text: complete(snapshot, text), typed) / 1000
    yield Row("A completion, from empty caches, mean", times.mean(), "ms", must=5)
    yield Row("A completion, from empty caches, p99", float(np.percentile(times, 99)), "ms")


def against_fts5(bench: Bench) -> Iterator[Row]:
    """It has no Turkish stemmer, so both search whole words."""
    file = bench.scratch / "fts5.db"
    file.unlink(missing_ok=True)
    started, connection = time.perf_counter(), sqlite3.connect(file)
    columns = "id UNINDEXED, title, text, tokenize='unicode61 remove_diacritics 0'"
    connection.execute(f"CREATE VIRTUAL TABLE news USING fts5({columns})")
    with connection, bench.documents.open(encoding="utf-8") as lines:
        rows = ((one["_id"], one["title"], one["text"]) for one in map(json.loads, lines))
        connection.executemany("INSERT INTO news VALUES (?, ?, ?)", rows)
    seconds = time.perf_counter() - started
    ours = float((bench.scratch / "import seconds").read_text().split()[0])
    yield Row("Import: three indexes against one", ours, "s", seconds, "FTS5")

    def fts5(text: str) -> object:
        query = " OR ".join(f'"{word}"' for word in text.split())
        return connection.execute("SELECT id FROM news(?) ORDER BY rank LIMIT 10", [query]).fetchall()

    _, warm = cold_and_warm([bulgu(bench.snapshot(), "none"), fts5], bench.texts[:_FTS5_QUERIES])
    yield Row("BM25 under `none`, mean", warm[0].mean(), "µs", warm[1].mean(), "FTS5")
    connection.close()
    file.unlink()
