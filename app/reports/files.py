"""All that an experiment exports, by file name."""

import io
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import msgspec

from app.evaluation.runs import PackedRankings
from app.evaluation.systems import System
from app.formats import latex, printing
from app.formats.rankings import format_qrels, format_run
from app.formats.topics import format_topics
from app.reports.charts import curve_chart, difference_chart
from app.reports.experiments import Experiment
from app.reports.report import Report
from app.reports.tables import remarks, report_tables

Files = Mapping[str, Callable[[], str]]


def report_files(report: object, tables: list[printing.Table], said: list[str]) -> Files:
    """Each is made only when it is called for."""
    return {
        "report.json": lambda: msgspec.json.encode(report).decode() + "\n",
        "report.md": lambda: "\n".join(
            [*(f"> {printing.markdown(one)}\n" for one in said), *map(printing.as_markdown, tables)]
        ),
        "report.tex": lambda: "\n".join(
            [*(f"% {printing.printable(one)}" for one in [latex.NEEDS, *said]), *map(latex.as_latex, tables)]
        ),
        **{f"{table.name}.csv": partial(printing.as_csv, table) for table in tables},
    }


def experiment_files(experiment: Experiment, report: Report) -> Files:
    results = experiment.results
    return {
        **report_files(report, report_tables(report), list(remarks(report))),
        "curve.svg": partial(curve_chart, report),
        "differences.svg": partial(difference_chart, report),
        "topics.txt": partial(format_topics, results.topics),
        "qrels.txt": partial(format_qrels, results.qrels),
        **{f"{one.system.tag}.run": partial(_run, experiment, one.system) for one in results.systems},
    }


def encoded(name: str, text: str) -> bytes:
    """Without a byte-order mark, Excel misreads Turkish letters."""
    return text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")


def zipped(files: Files) -> Iterator[bytes]:
    """A piece for each file, since all the runs of a sweep may not fit in memory."""
    pieces = _Pieces()
    with zipfile.ZipFile(pieces, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as folder:
        for name, make in files.items():
            folder.writestr(name, encoded(name, make()))
            yield pieces.take()
    yield pieces.take()


class _Pieces(io.RawIOBase):
    """A stream that cannot seek, so that `zipfile` never goes back to what has been taken."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = self._written, bytearray()
        return bytes(taken)


def _run(experiment: Experiment, system: System) -> str:
    rankings = PackedRankings(experiment.packed_run(system.name))
    by_topic = ((key, rankings[key]) for key in experiment.results.qrels)
    return "".join(format_run(key, ranking.ids, ranking.scores, system.tag) for key, ranking in by_topic)
