"""nDCG@10 of every normalizer and ranker on the collections of benchmarks.retrieval_sets.

python -m benchmarks.quality SETS_DIR
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from app.cli.output import print_table
from app.errors import FileError
from app.evaluation.experiment import Design, run_experiment
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.rankings import read_qrels
from app.formats.topics import read_topics
from app.index.catalog import Catalog
from app.index.importing import import_documents
from app.search.searcher import SearchOptions
from app.settings import Settings

SETS = ("xquad-news", "tquad", "headlines")
# No word is 99 letters long, so prefix99 is whole words cut at the apostrophe.
NORMALIZERS = ("none", "prefix99", "snowball", "prefix5", "zemberek", "lemma")


def fail(error: FileError) -> None:
    raise error


def score(catalog: Catalog, folder: Path) -> dict[tuple[str, str], str]:
    """For each system: nDCG@10 with stop words dropped, and in brackets with them kept."""
    documents = DocumentReader(Encoding(), fail).read([folder / "corpus.jsonl"])
    import_documents(catalog, folder.name, lambda _: documents, "tr", NORMALIZERS)
    topics, qrels = (
        read_topics(folder / "topics.tsv", Encoding()),
        read_qrels(folder / "qrels.txt", Encoding()),
    )
    figures = defaultdict(list)
    for options in SearchOptions(stop_words="drop"), SearchOptions(stop_words="keep"):
        design = Design(measures=["ndcg_cut_10"], options=options, depth=10)
        for row in run_experiment(catalog.snapshot(folder.name), topics, qrels, design).rows:
            figures[row.normalizer, row.ranker].append(row.measures["ndcg_cut_10"])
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
