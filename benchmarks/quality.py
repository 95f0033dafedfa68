"""Ranking quality: on the collections of benchmarks.retrieval_sets, and on three in other languages.

python -m benchmarks.quality SETS_DIR DATA_DIR

The imports are kept in SETS_DIR for the next run. Exits with 1 if `auto` misses a target.
"""

import sys
from pathlib import Path

from app.cli.output import print_table
from app.evaluation.experiment import Design
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.rankings import read_qrels
from app.formats.topics import Topic, read_topics
from app.index.catalog import Catalog
from app.index.importing import import_documents
from app.reports.experiments import conduct
from app.reports.report import Report, View, make_report
from app.settings import Settings
from app.study.study import Study

SETS = {"xquad-news": 0.92, "tquad": 0.80, "headlines": 0.655}
"""With the least nDCG@10 that `auto` must have."""
ASCII_SHARE = 0.99
OTHER_LANGUAGES = {"cranfield": "en", "tydi-fi": "fi", "xquad-de": "de"}
# No word is 99 letters long, so prefix99 is whole words cut at the apostrophe.
NORMALIZERS = ["none", "prefix99", "snowball", "prefix5", "zemberek", "lemma"]
MEASURE = "ndcg_cut_10"


def open_sets(sets: Path) -> Catalog:
    catalog = Catalog(Settings(f"sqlite:///{sets}/sets.db", cache_mb=2000))
    for name in SETS:
        _import_once(catalog, sets / name, "tr", NORMALIZERS)
    return catalog


def topics_of(folder: Path, file: str = "topics.tsv") -> list[Topic]:
    return read_topics(folder / file, Encoding())


def _import_once(catalog: Catalog, folder: Path, language: str, normalizers: list[str]) -> None:
    if not catalog.find(folder.name):
        documents = DocumentReader(Encoding()).read([folder / "corpus.jsonl"])
        import_documents(catalog, folder.name, lambda _: documents, language, normalizers)


def report_on(catalog: Catalog, folder: Path, topics: str, qrels: str, design: Design, view: View) -> Report:
    grades = qrels, read_qrels(folder / qrels, Encoding())
    return make_report(
        conduct(Study.open(catalog, folder.name), design, topics=topics_of(folder, topics), qrels=grades),
        view,
    )


def turkish(catalog: Catalog, sets: Path) -> bool:
    design, columns, has_passed = Design(["auto", *NORMALIZERS], measures=["map", MEASURE]), [], True
    for name, least in SETS.items():
        typed, ascii = (
            report_on(catalog, sets / name, file, "qrels.txt", design, View())
            for file in ("topics.tsv", "topics-ascii.tsv")
        )
        figures = {
            a.name: (a.measures[MEASURE], b.measures[MEASURE])
            for a, b in zip(typed.rows, ascii.rows, strict=True)
        }
        columns.append({system: "{:.3f} ({:.3f})".format(*pair) for system, pair in figures.items()})
        losses = {one.system: one.losses for one in typed.comparisons}
        auto, zemberek = losses["auto/bm25"], losses["zemberek/bm25"]
        print(f"{name}: against none, AP falls on {auto} topics by auto, and on {zemberek} by zemberek.")
        with_letters, without = figures["auto/bm25"]
        has_passed &= with_letters >= least and without >= ASCII_SHARE * with_letters and 2 * auto <= zemberek
    print("\nnDCG@10. In brackets: typed without Turkish letters.")
    print_table(["system", *SETS], ([system, *(one[system] for one in columns)] for system in columns[0]), 1)
    return has_passed


def other_languages(catalog: Catalog, data: Path) -> bool:
    names, rows, has_passed = ["auto", "none", "prefix5", "snowball", "lemma"], [], True
    design, view = Design(names, ["bm25"], measures=[MEASURE]), View(baseline="auto")
    for name, language in OTHER_LANGUAGES.items():
        _import_once(catalog, folder := data / "retrieval" / name, language, [])
        report = report_on(catalog, folder, "queries.jsonl", "qrels/test.tsv", design, view)
        rows.append([name, *(f"{row.measures[MEASURE]:.3f}" for row in report.rows)])
        has_passed &= all(one.difference <= 0 or one.t_test.p >= 0.05 for one in report.comparisons)
    print()
    print_table(["nDCG@10", *names], rows, 1)
    return has_passed


def main(sets: Path, data: Path) -> int:
    catalog = open_sets(sets)
    return int(not all([turkish(catalog, sets), other_languages(catalog, data)]))


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
