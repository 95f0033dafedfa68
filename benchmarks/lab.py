"""The lab's three experiments on public data.

python -m benchmarks.lab WORK_DIR DATA_DIR

It prints the tables of docs/lab.md.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.rankings import read_qrels
from app.formats.topics import Topic, read_topics
from app.index.catalog import Catalog
from app.index.importing import import_documents
from app.lab.designs import ClassifyDesign, ClusterDesign, DensityDesign, LabDesign
from app.reports.basis import NamedQrels
from app.reports.lab.classification import ClassificationReport
from app.reports.lab.clustering import ClusteringReport, FMeasureRow
from app.reports.lab.density import DensityReport
from app.reports.lab.experiments import conduct
from app.reports.lab.presentation import Contrast, LabReport, LabView
from app.reports.lab.report import present
from app.settings import Settings
from app.study.study import Study
from app.text.languages import find_language
from app.text.normalizers.snowball import Snowball
from benchmarks.normalizers import wordnet_file
from benchmarks.printing import print_head, print_row

Report = TypeVar("Report", bound=LabReport)

CORPORA = {
    "42bin": "tr-42bin-haber",
    "TTC-3600": "tr-ttc3600",
    "Reuters": "en-reuters21578",
    "10kGNAD": "de-10kgnad-test",
    "FinCORE": "fi-fincore",
    "SIB fi": "fi-sib200",
    "SIB cs": "cs-sib200",
}
WORDNETS = {"tr": "tur", "en": "eng", "de": "deu", "fi": "fin", "cs": "ces"}
FOR_ALL = ["none", "snowball", "successor", "lemma", "prefix5"]
FOR_ONE = {"tr": ["zemberek"], "en": ["porter", "paice", "lovins", "lovins-iterated"], "fi": ["compound"]}
RETRIEVAL = {
    "cranfield": ("en", "graded.tsv", ["none", "snowball", "lemma"]),
    "tydi-fi": ("fi", "test.tsv", ["none", "snowball", "lemma", "compound"]),
}
CUTS = 1, 2, 5
STEINS_SAMPLE = 1000


def imported(catalog: Catalog, name: str, path: Path, language: str, normalizers: list[str]) -> Study:
    import_documents(catalog, name, lambda _: DocumentReader(Encoding()).read([path]), language, normalizers)
    return Study.open(catalog, name)


def report_of(
    kind: type[Report],
    study: Study,
    design: LabDesign,
    baseline: str = "none",
    topics: list[Topic] | None = None,
    qrels: NamedQrels | None = None,
) -> Report:
    report = present(conduct(study, design, topics=topics, qrels=qrels), LabView(baseline)).report
    assert isinstance(report, kind)
    return report


def mark(contrast: Contrast | None) -> str:
    """For a significant difference: whether it is more often higher or lower than the baseline."""
    if not contrast or not contrast.is_significant:
        return ""
    return " ↑" if contrast.higher > contrast.lower else " ↓"


def cluster_search(catalog: Catalog, data: Path) -> None:
    """Against the stemmer, as in the paper."""
    reports = {}
    for name, (language, judgments, normalizers) in RETRIEVAL.items():
        folder = data / "retrieval" / name
        study = imported(catalog, name, folder / "corpus.jsonl", language, normalizers)
        topics = read_topics(folder / "queries.jsonl", Encoding())
        qrels = judgments, read_qrels(folder / "qrels" / judgments, Encoding())
        for cut in CUTS:
            design = ClusterDesign(normalizers, cut=cut)
            reports[name, cut] = report_of(ClusteringReport, study, design, "snowball", topics, qrels)
    searches = "Optimal E", "Recall", "Precision", "E", "Mean E", "Neighbours' mean E"
    print_head("Collection", "Method", "Normalizer", "Clusters", *searches)
    for name in RETRIEVAL:
        report = reports[name, ClusterDesign().cut]
        liberal = {
            (r.search, r.method, r.normalizer): r.measures for r in report.searches if r.scale == "liberal"
        }
        for one in (one for one in report.partitions if one.method in ("average", "ward")):
            optimal, nearest, neighbours = (
                measures for key, measures in liberal.items() if key[1:] == (one.method, one.normalizer)
            )
            medians = optimal["e_2"], nearest["recall"], nearest["precision"], nearest["e_2"]
            cells = [f"{cell.median:.2f}{mark(cell.wilcoxon)}" for cell in medians]
            cells += [
                f"{nearest['e_2'].mean:.3f}",
                f"{neighbours['e_2'].mean:.3f}{mark(neighbours['e_2'].wilcoxon)}",
            ]
            print_row(name, one.method, f"`{one.normalizer}`", str(one.clusters), *cells)
    print_head("Collection", "Normalizer", "Tests", *(f"Cut {cut}%: better, worse" for cut in CUTS))
    for name, (_, _, normalizers) in RETRIEVAL.items():
        for normalizer in (one for one in normalizers if one != "snowball"):
            tallies = [_tally(reports[name, cut], normalizer) for cut in CUTS]
            cells = [f"{tally[' ↓']}, {tally[' ↑']}" for tally in tallies]
            print_row(name, f"`{normalizer}`", str(tallies[0].total()), *cells)


def _tally(report: ClusteringReport, normalizer: str) -> Counter[str]:
    """The tests of E in the search for the nearest cluster, under all methods and on all scales."""
    rows = (row for row in report.searches if (row.search, row.normalizer) == ("cluster", normalizer))
    return Counter(mark(row.measures[name].wilcoxon) for row in rows for name in ("e_0.5", "e_2"))


def categories(catalog: Catalog, data: Path) -> None:
    classified, densities, clustered = {}, {}, {}
    for title, name in CORPORA.items():
        code = name[:2]
        common = [one for one in FOR_ALL if one != "snowball" or Snowball.supports(find_language(code))]
        learners = [f"{one}:file={wordnet_file(data, WORDNETS[code])}" for one in ("wordnet", "synset")]
        names = [*common, *learners, *FOR_ONE.get(code, [])]
        study = imported(catalog, name, data / f"corpora/{name}.jsonl.xz", code, names)
        size = min(STEINS_SAMPLE, study.snapshot.live_count // 2)
        design = ClassifyDesign([one.partition(":")[0] for one in names])
        classified[title] = report_of(ClassificationReport, study, design)
        densities[title] = report_of(DensityReport, study, DensityDesign(common, size))
        clustered[title] = report_of(ClusteringReport, study, ClusterDesign(common, size, methods=["ward"]))
    _print_by_corpus("Density", densities, _density_cells)
    _print_by_corpus("Over chance", densities, _over_chance_cells)
    _print_by_corpus("F-measure", clustered, _f_measure_cells)
    _print_by_corpus("Micro-F1", classified, _accuracy_cells)


def _density_cells(report: DensityReport) -> dict[str, str]:
    curves = report.curves.items()
    cells = {f"`{name}`": f"{curve[-1].mean:.3f}{mark(curve[-1].wilcoxon)}" for name, curve in curves}
    rising = sum([one.mean for one in curve] == sorted(one.mean for one in curve) for _, curve in curves)
    return {"Sample": f"{report.sizes[-1]:,}", **cells, "Curves that only rise": f"{rising} of {len(curves)}"}


def _over_chance_cells(report: DensityReport) -> dict[str, str]:
    ends = {name: curve[-1] for name, curve in report.over_chance.items()}
    return {f"`{name}`": f"{end.mean:.2f}{mark(end.wilcoxon)}" for name, end in ends.items()}


def _f_measure_cells(report: ClusteringReport) -> dict[str, str]:
    def cell(row: FMeasureRow) -> str:
        if not row.change:
            return f"{row.mean:.2f} ({row.minimum:.2f}, {row.maximum:.2f})"
        least, greatest, mean = row.change
        return f"{mean:+.0%}{mark(row.wilcoxon)} ({least:+.0%}, {greatest:+.0%})"

    return {f"{row.scope}, `{row.normalizer}`": cell(row) for row in report.f_measures}


def _accuracy_cells(report: ClassificationReport) -> dict[str, str]:
    kept, *dropped = report.rows[0], *(row for row in report.rows if row.stop_words == "drop")
    change = report.dropping_stop_words["none"]
    keeping, terms = Contrast(change.lower, change.higher, change.test), dropped[0].vocabulary
    return {
        "Documents": f"{report.documents:,}",
        "Categories": str(len(report.categories)),
        "Terms under `none`": f"{terms:,}",
        "`none`, with stop words": f"{kept.micro_f1:.3f}{mark(keeping)}",
        **{
            f"`{row.normalizer}`": f"{row.micro_f1:.3f}{mark(row.mcnemar)} ({row.vocabulary / terms:.0%})"
            for row in dropped
        },
    }


def _print_by_corpus(
    title: str, reports: Mapping[str, Report], cells_of: Callable[[Report], dict[str, str]]
) -> None:
    columns = [cells_of(report) for report in reports.values()]
    print_head(title, *reports)
    for name in dict.fromkeys(name for column in columns for name in column):
        print_row(name, *(column.get(name, "") for column in columns))


def main(work: Path, data: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        catalog = Catalog(Settings(f"sqlite:///{scratch}/bulgu.db"))
        cluster_search(catalog, data)
        categories(catalog, data)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else sys.exit(__doc__)
