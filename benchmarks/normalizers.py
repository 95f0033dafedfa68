"""Every normalizer side by side: its terms, its speed and its retrieval quality in four languages.

python -m benchmarks.normalizers WORK_DIR DATA_DIR

It prints the tables of docs/normalizers.md, and exits with 1 if a target is missed.
"""

import gc
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from app.evaluation.experiment import Design
from app.evaluation.lemmas import score_lemmas
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.lemmas import read_lemmas
from app.index.catalog import Catalog
from app.index.importing import add_normalizers, import_documents
from app.reports.report import View
from app.settings import Settings
from app.text.languages import find_language
from app.text.normalizers import Learner, find_normalizer
from app.text.tokenizer import tokenize
from benchmarks.printing import print_head, print_row
from benchmarks.quality import MEASURE, report_on

NAMES = """
    none prefix5 snowball lemma zemberek successor successor:method=cutoff successor:method=word
    successor:method=entropy trained trained:mode=patterns trained:mode=minimal compound wordnet
    wordnet:fuzzy=on synset porter lovins lovins-iterated paice ngram4 ngram5 table
""".split()  # noqa: SIM905
LEAST_SPEED = {"zemberek": 14_000, "compound": 0, "paice": 0}
USUAL_LEAST_SPEED = 50_000


class Setting(NamedTuple):
    retrieval: str
    corpus: str
    """Its vocabulary is the one that is timed."""
    wordnet: str
    treebank: str | None


LANGUAGES = {
    "tr": Setting("tquad", "tr-42bin-haber", "tur", "tr_boun"),
    "fi": Setting("tydi-fi", "fi-fincore", "fin", "fi_tdt"),
    "de": Setting("xquad-de", "de-10kgnad-test", "deu", None),
    "en": Setting("cranfield", "en-reuters21578", "eng", "en_ewt"),
}


def with_files(name: str, code: str, data: Path) -> str | None:
    """None if the normalizer does not know the language, or has nothing to learn it from."""
    setting, family = LANGUAGES[code], name.partition(":")[0]
    if family in ("wordnet", "synset"):
        return f"{name}:file={wordnet_file(data, setting.wordnet)}"
    if family in ("trained", "table") and setting.treebank:
        return f"{name}:file={_treebank(data, setting.treebank, 'dev')}"
    only = {"zemberek": "tr", "compound": "fi", "trained": None, "table": None}
    only |= dict.fromkeys(["porter", "lovins", "lovins-iterated", "paice"], "en")
    return name if only.get(family, code) == code else None


def wordnet_file(data: Path, language: str) -> Path:
    return data / f"wordnets/wn-wikt-{language}.tab.xz"


def _treebank(data: Path, name: str, part: str) -> Path:
    return data / f"treebanks/{name}-ud-{part}.conllu.xz"


def forms_a_second(name: str, code: str, forms: list[str]) -> float:
    """On one core, with training, and without loading a library."""
    language = find_language(code)
    for some in forms[:100], forms:
        gc.freeze()  # Or the collector would spend the time on what this benchmark has heaped up.
        started, normalizer = time.perf_counter(), find_normalizer(name, language)
        if isinstance(normalizer, Learner):
            normalizer.train(some.copy)
        normalizer.terms(some)
    return len(forms) / (time.perf_counter() - started)


def measure(catalog: Catalog, code: str, data: Path) -> dict[str, tuple[int, float, float]]:
    """By normalizer: its terms in the retrieval collection, its speed, and nDCG@10."""
    setting, language = LANGUAGES[code], find_language(code)
    names = {name: full for name in NAMES if (full := with_files(name, code, data))}
    folder = _import(catalog, data, setting.retrieval, code, list(names.values()))
    design = Design(list(names), ["bm25"], measures=[MEASURE])
    rows = report_on(catalog, folder, "queries.jsonl", "qrels/test.tsv", design, View()).rows
    corpus = DocumentReader(Encoding()).read([data / f"corpora/{setting.corpus}.jsonl.xz"])
    forms = sorted({token.form for one in corpus for token in tokenize(f"{one.title} {one.text}", language)})
    snapshot = catalog.snapshot(setting.retrieval)
    return {
        name: (snapshot.term_map(name).term_count, forms_a_second(full, code, forms), row.measures[MEASURE])
        for (name, full), row in zip(names.items(), rows, strict=True)
    }


def _import(catalog: Catalog, data: Path, name: str, code: str, normalizers: list[str]) -> Path:
    documents = DocumentReader(Encoding()).read([data / "retrieval" / name / "corpus.jsonl"])
    import_documents(catalog, name, lambda _: documents, code, normalizers)
    return data / "retrieval" / name


def side_by_side(catalog: Catalog, data: Path) -> bool:
    figures = {code: measure(catalog, code, data) for code in LANGUAGES}
    speeds = {name: min(one[name][1] for one in figures.values() if name in one) for name in NAMES}
    print_head("Normalizer", "Forms a second", *(find_language(code).name for code in LANGUAGES))
    for name in NAMES:
        cells = (f"{one[name][2]:.3f} ({one[name][0]:,})" if name in one else "" for one in figures.values())
        print_row(f"`{name}`", f"{float(f'{speeds[name]:.2g}'):,.0f}", *cells)
    return all(speeds[name] >= LEAST_SPEED.get(name, USUAL_LEAST_SPEED) for name in NAMES) and all(
        figures[code]["successor"][2] > figures[code]["none"][2] for code in ("tr", "fi", "de")
    )


def across_languages(catalog: Catalog, data: Path) -> None:
    folder = _import(catalog, data, "xquad-tr", "tr", ["none", "lemma"])
    files = "".join(f":file={wordnet_file(data, one)}" for one in ("tur", "eng"))
    add_normalizers(catalog, "xquad-tr", [f"synset{files}"])
    design = Design(["none", "lemma", "synset"], ["bm25"], measures=[MEASURE])
    print_head("Questions", *(f"`{name}`" for name in design.normalizers or ()))
    for language, topics in ("Turkish", "queries.jsonl"), ("English", "../xquad-en/queries.jsonl"):
        rows = report_on(catalog, folder, topics, "qrels/test.tsv", design, View()).rows
        print_row(language, *(f"{row.measures[MEASURE]:.3f}" for row in rows))


def treebanks(data: Path) -> bool:
    print_head("Treebank", "Normalizer", "First", "Recall", "Precision", "F", "Recall, unknown words")
    firsts = {}
    for treebank, other in ("tr_boun", ["zemberek"]), ("cs_cac", [one for one in NAMES if "mode=" in one]):
        training, language = _treebank(data, treebank, "dev"), find_language(treebank[:2])
        for name in "lemma", "trained", *other:
            normalizer = find_normalizer(name + f":file={training}" * name.startswith("trained"), language)
            if isinstance(normalizer, Learner):
                normalizer.train()
            gold, seen = (
                read_lemmas(one, Encoding()) for one in (_treebank(data, treebank, "test"), training)
            )
            scores = score_lemmas(normalizer, gold, seen)
            every, firsts[treebank, name] = scores.all, scores.all.first
            shares = (f"{one:.1%}" for one in (every.first, every.recall, every.precision))
            print_row(treebank, f"`{name}`", *shares, f"{every.f:.3f}", f"{scores.unknown.recall:.1%}")
    return firsts["tr_boun", "lemma"] >= 0.94 and firsts["cs_cac", "trained"] >= 0.87


def main(work: Path, data: Path) -> int:
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        catalog = Catalog(Settings(f"sqlite:///{scratch}/bulgu.db"))
        has_passed = side_by_side(catalog, data)
        across_languages(catalog, data)
    return int(not all([has_passed, treebanks(data)]))


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
