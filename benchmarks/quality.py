"""nDCG@10 of every normalizer and ranker on the collections of benchmarks.retrieval_sets.

python -m benchmarks.quality SETS_DIR
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from app.cli.output import print_table
from app.evaluation.experiment import Design
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.rankings import read_qrels
from app.formats.topics import read_topics
from app.index.catalog import Catalog
from app.index.importing import import_documents
from app.reports.experiments import conduct
from app.reports.report import View, make_report
from app.settings import Settings
from app.study.study import Study

SETS = ("xquad-news", "tquad", "headlines")
# No word is 99 letters long, so prefix99 is whole words cut at the apostrophe.
NORMALIZERS = ("none", "prefix99", "snowball", "prefix5", "zemberek", "lemma")


def score(catalog: Catalog, folder: Path) -> dict[tuple[str, str], str]:
    """For each system: nDCG@10 with stop words dropped, and in brackets with them kept."""
    documents = DocumentReader(Encoding()).read([folder / "corpus.jsonl"])
    import_documents(catalog, folder.name, lambda _: documents, "tr", NORMALIZERS)
    topics, qrels = (
        read_topics(folder / "topics.tsv", Encoding()),
        read_qrels(folder / "qrels.txt", Encoding()),
    )
    figures = defaultdict(list)
    design = Design(measures=["ndcg_cut_10"], sweep={"stop_words": ["drop", "keep"]}, depth=10)
    experiment = conduct(Study.open(catalog, folder.name), design, topics=topics, qrels=("qrels.txt", qrels))
    for row in make_report(experiment, View()).rows:
        figures[str(row.normalizer), row.ranker].append(row.measures["ndcg_cut_10"])
    return {system: "{:.3f} ({:.3f})".format(*pair) for system, pair in figures.items()}


def main(sets: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        catalog = Catalog(Settings(f"sqlite:///{scratch}/bulgu.db"))
        columns = [score(catalog, sets / name) for name in SETS]
    rows = ([*system, *(column[system] for column in columns)] for system in columns[0])
    print_table(["normalizer", "ranker", *SETS], rows, text_columns=2)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
