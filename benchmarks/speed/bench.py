"""What all parts share: the corpus, the engines' indexes of it, and the rows of the table."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from app.index.catalog import Catalog
from app.index.snapshot import Snapshot
from app.jit import Doubles
from app.settings import Settings
from benchmarks.processes import run_process

COLLECTION = "news"
THREE_NORMALIZERS = "none", "prefix5", "snowball"
WARM_ROUNDS = 3

Engine = Callable[[str], object]


class Row(NamedTuple):
    """With a peer, `must` is the least ratio in Bulgu's favour. Without one, it is the highest figure."""

    work: str
    ours: float
    unit: str
    theirs: float | None = None
    peer: str = "Tantivy"
    must: float | None = None

    @property
    def ratio(self) -> float:
        assert self.theirs is not None
        return self.ours / self.theirs if self.unit == "/s" else self.theirs / self.ours

    @property
    def has_missed(self) -> bool:
        return self.must is not None and bool(
            self.ours > self.must if self.theirs is None else self.ratio < self.must
        )

    def __str__(self) -> str:
        def figure(value: float) -> str:
            return f"{value:,.{0 if value >= 100 else 1 if value >= 3 else 2}f} {self.unit}"

        against = (
            ("", "") if self.theirs is None else (f"{figure(self.theirs)}, {self.peer}", f"{self.ratio:.2f}×")
        )
        must = "" if self.must is None else figure(self.must) if self.theirs is None else f"{self.must:.2g}×"
        return (
            f"| {' | '.join([self.work, figure(self.ours), *against, must + ', missed' * self.has_missed])} |"
        )


@dataclass
class Bench:
    corpus: Path
    scratch: Path
    postgres: str | None

    @property
    def documents(self) -> Path:
        return self.corpus / "docs.jsonl"

    @cached_property
    def queries(self) -> dict[str, str]:
        return dict(
            line.split("\t") for line in (self.corpus / "queries.tsv").read_text("utf-8").splitlines()
        )

    @cached_property
    def texts(self) -> list[str]:
        return list(self.queries.values())

    def url(self, database: str = "bulgu") -> str:
        return f"sqlite:///{self.scratch / database}/bulgu.db"

    def snapshot(self, url: str | None = None) -> Snapshot:
        """With empty caches."""
        return Catalog(replace(Settings.from_environment(), database_url=url or self.url())).snapshot(
            COLLECTION
        )

    def bulgu(self, *arguments: object, url: str | None = None) -> tuple[float, float]:
        """The seconds and the peak megabytes of a command."""
        os.environ["BULGU_DATABASE_URL"] = url or self.url()
        return run_process("app", *arguments)

    def import_(
        self, url: str, normalizers: Sequence[str], source: Path | None = None
    ) -> tuple[float, float]:
        options = (f"--normalizer={name}" for name in normalizers)
        return self.bulgu("import", COLLECTION, source or self.documents, *options, url=url)


def microseconds(engine: Engine, queries: Sequence[str]) -> Doubles:
    times = []
    for query in queries:
        started = time.perf_counter()
        engine(query)
        times.append((time.perf_counter() - started) * 1e6)
    return np.array(times)


def cold_and_warm(engines: Sequence[Engine], queries: Sequence[str]) -> tuple[Doubles, Doubles]:
    """Engines × queries: the first pass, and the median of the later ones. The engines take turns."""
    first, *rounds = ([microseconds(engine, queries) for engine in engines] for _ in range(1 + WARM_ROUNDS))
    return np.array(first), np.median(rounds, axis=0)
