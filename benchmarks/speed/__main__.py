"""Time Bulgu beside its peers, print the table, and exit with 1 if a row misses what it must reach.

CORPUS has docs.jsonl, trec/ and queries.tsv, as benchmarks.scale_corpus writes them.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from app.search.warming import warm_kernels
from benchmarks.speed import batches, commands, imports, queries, serving
from benchmarks.speed.bench import Bench

PARTS = {
    "import": imports.main_import,
    "other-imports": imports.other_imports,
    "queries": queries.plain_queries,
    "operators": queries.operators,
    "fts5": queries.against_fts5,
    "batches": batches.batches,
    "http": serving.requests_a_second,
    "auto": queries.default_search,
    "commands": commands.commands,
    "pages": serving.pages,
    "updates": serving.new_documents,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--postgres", metavar="URL", help="of an empty database, to time that too")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the indexes here, for the next run")
    arguments = parser.parse_args()
    warm_kernels()
    has_missed = False
    print("| Work | Bulgu | Against | Ratio | Must |\n| --- | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory(dir=arguments.corpus) as scratch:
        bench = Bench(arguments.corpus, arguments.keep or Path(scratch), arguments.postgres)
        for row in (row for name in PARTS if name in arguments.only for row in PARTS[name](bench)):
            print(row, flush=True)
            has_missed |= row.has_missed
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
