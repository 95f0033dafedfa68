"""Commands, each as a whole process."""

import shutil
import statistics
from collections.abc import Iterator

from benchmarks.speed.bench import COLLECTION, Bench, Row

_RUNS = 5


def commands(bench: Bench) -> Iterator[Row]:
    def seconds(*arguments: object, runs: int = _RUNS) -> float:
        return statistics.median(bench.bulgu(*arguments)[0] for _ in range(runs))

    first = bench.snapshot().ids[0]
    yield Row("`bulgu --help`", seconds("--help"), "s", must=0.3)
    yield Row("`bulgu search`, known words", seconds("search", COLLECTION, "film festivali"), "s", must=1.5)
    yield Row("`bulgu search`, with a typo", seconds("search", COLLECTION, "film festviali"), "s")
    for command in ("similar", first), ("documents",), ("stats",), ("export",), ("check",):
        yield Row(f"`bulgu {command[0]}`", seconds(command[0], COLLECTION, *command[1:], runs=1), "s")
    topics, backup = bench.corpus / "queries.tsv", bench.scratch / "backup"
    yield Row(f"`bulgu run`, {len(bench.texts):,} topics", seconds("run", COLLECTION, topics, runs=1), "s")
    yield Row("`bulgu backup`", seconds("backup", backup, runs=1), "s")
    yield Row("`bulgu restore`", bench.bulgu("restore", backup, url=bench.url("restored"))[0], "s")
    backup.unlink()
    shutil.rmtree(bench.scratch / "restored")
