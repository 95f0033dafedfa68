"""The three experiments on stored collections, mostly by their commands."""

import csv
import inspect
import io
import json
import random
import re
import statistics
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import wilcoxon
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from app.cli import lab
from app.formats.document import Document
from app.index.catalog import Catalog
from app.lab import fitting, matrix, sampling
from app.lab.designs import DESIGNS, ClassifyDesign
from app.reports.lab.experiments import conduct
from app.reports.lab.presentation import LabView
from app.reports.lab.report import present
from app.settings import Settings
from app.study.study import Study
from app.text.analysis import analyze
from tests.support import ROOT, add

THEMES = {
    "spor": "futbolcular futbolcunun maçlarda maçların golleri takımlar takımın hakemler",
    "ekonomi": "bankalar bankanın faizler faizlerin borsalar borsanın krediler dövizler",
    "=<b>&": "kitaplar kitapların yazarlar yazarın romanlar romanın şairler şiirler",
}
WORDS = " ".join(THEMES.values()).split()


def documents(noise=1):
    """Twenty of each theme, and some that are awkward."""
    chance = random.Random(1)
    made = [
        Document(
            f"{at}-{number}",
            text=" ".join(
                [*chance.choices(words.split(), k=8), *chance.choices([*WORDS, "ve", "için"], k=noise)]
            ),
            category=name,
        )
        for at, (name, words) in enumerate(THEMES.items())
        for number in range(20)
    ]
    return [
        *made,
        replace(made[0], id="copy", title="başka başlık", category="SPOR"),
        Document("empty", category="spor"),
        Document("lone one", text="tek başına", category="rare"),
        Document("no category", text="bankalar faizler"),
    ]


@pytest.fixture
def store():
    catalog = Catalog(Settings.from_environment())
    add(catalog, documents(), ["none", "prefix5"])
    yield catalog
    catalog.database.close()


@pytest.fixture
def ask(bulgu, store):
    def run(*arguments):
        outcome = bulgu(*arguments, "--json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out), outcome.err

    return run


@pytest.fixture
def judged(write):
    def files(top_grade):
        topics = "1\tfutbolcudan maçlar\n2\tbankalar\n3\tbilinmeyen\n4\tyargısız\n"
        qrels = [f"{t + 1} 0 {t}-{n} {top_grade if n < 3 else 1}\n" for t in range(3) for n in range(10)]
        return (
            "--topics",
            write("t.tsv", topics),
            "--qrels",
            write("q.txt", "".join([*qrels, "1 0 gone 1\n"])),
        )

    return files


def test_classification_equals_a_plain_pipeline(store, write):
    """Over several segments, with a deletion, and with forms that have several terms or none."""
    table = write("table.tsv", "bankalar\tpara\nbankalar\tkurum\nfaizler\tpara\ngolleri\tgol\n")
    noisy = documents(noise=60)
    add(store, [replace(noisy[5], text="eskisi"), *noisy[30:]], [f"table:file={table}:unknown=drop"], "noisy")
    add(store, noisy[:30], [], "noisy")
    study = Study.open(store, "noisy")
    names = [*study.snapshot.collection.manifest.normalizers, "prefix4", "ngram4"]
    done, snapshot = conduct(study, ClassifyDesign(names)), study.snapshot
    found = sampling.categorized(snapshot)
    folds = sampling.deal_folds(sampling.text_groups(snapshot, found.numbers), found.labels, 4, 1)
    ids, texts = [snapshot.ids[one] for one in found.numbers], {d.id: f"{d.title} {d.text}" for d in noisy}
    assert folds[ids.index("copy")] == folds[ids.index("0-0")]
    rows = present(done, LabView()).report.rows
    assert len(rows) == 8
    for ours, row in zip(done.results.guesses, rows, strict=True):
        dropped = snapshot.language.stop_words if ours.stop_words == "drop" else ()
        words = (analyze(texts[one], snapshot.normalizer(ours.normalizer, on_trial=True)) for one in ids)
        terms = [[term for word in own if word.form not in dropped for term in word.terms] for own in words]
        pipeline = make_pipeline(CountVectorizer(analyzer=list), MultinomialNB())
        theirs = cross_val_predict(pipeline, terms, found.labels, cv=PredefinedSplit(folds))
        assert ours.labels == theirs.tolist()
        assert row.vocabulary == len({term for own in terms for term in own})
        macro = precision_recall_fscore_support(found.labels, theirs, average="macro", zero_division=0)[:3]
        assert (row.precision, row.recall, row.macro_f1) == pytest.approx(macro)
        assert 0.3 < row.micro_f1 == pytest.approx(accuracy_score(found.labels, theirs))


def test_a_stop_word_goes_as_a_form_and_its_stem_stays(store):
    add(store, {"a": "için iç içler"}, ["snowball"], "inside")
    snapshot = store.snapshot("inside")
    forms = matrix.form_matrix(snapshot, snapshot.by_id)
    counts = [
        (forms @ matrix.projection(snapshot, "snowball", way)).data.tolist() for way in ("drop", "keep")
    ]
    assert counts == [[2], [3]]


def test_classifying(ask):
    report, said = ask("lab", "classify", "c", "--normalizer", "prefix5")
    assert report["categories"] == ["=<b>&", "ekonomi", "rare", "spor"]
    assert (report["documents"], report["copies"]) == (63, 1)
    assert [(row["normalizer"], bool(row["mcnemar"])) for row in report["rows"][::2]] == [
        ("none", False),
        ("prefix5", True),
    ]
    assert np.diagonal(report["rows"][3]["confusion"]).tolist() == [20, 20, 0, 22]
    assert "having no category: 1." in said
    assert "fewer documents than folds, which lower the macro averages: 1." in said
    assert ask("lab", "classify", "c", "--sample", 30)[0]["documents"] == 30


def test_density(ask):
    report, _ = ask("lab", "density", "c", "--samples", 3)
    assert report["sizes"] == [6, 12, 18, 25, 31, 37, 44, 50, 56, 63]
    curve = report["curves"]["prefix5"]
    assert [len(point["samples"]) for point in curve] == [3] * 9 + [1]
    assert curve[-1]["mean"] > report["curves"]["none"][-1]["mean"]
    assert report["over_chance"]["none"][-1]["mean"] > 2
    assert ask("lab", "density", "c", "--samples", 3)[0]["curves"] == report["curves"]
    assert ask("lab", "density", "c", "--samples", 3, "--seed", 2)[0]["curves"] != report["curves"]


@pytest.mark.parametrize(("top_grade", "scales"), [(1, ["liberal"]), (3, ["liberal", "stringent"])])
def test_cluster_search(ask, bulgu, judged, top_grade, scales):
    report, said = ask("lab", "cluster", "c", *judged(top_grade), "--save", "x")
    assert (report["documents"], report["topics"], list(report["levels"])) == (64, ["1", "2", "3"], scales)
    assert "no relevant document in the sample (1): 4." in said
    assert "the collection lacks: 1." in said
    plain, stemmed = (one["outcomes"] for one in report["partitions"] if one["method"] == "ward")
    # No document has the first topic's forms, so only their stems find anything.
    assert [one["nearest"] is None for one in (*plain, *stemmed)] == [True, False, True, False, False, True]
    recalls = [
        [one["found"]["liberal"]["retrieved"]["cluster"] / 10 for one in own] for own in (plain, stemmed)
    ]
    key = "cluster", "liberal", "ward", "prefix5"
    (recall,) = (row["measures"]["recall"] for row in report["searches"] if tuple(row.values())[:4] == key)
    assert recall["median"] == statistics.median(recalls[1]) > 0
    assert recall["wilcoxon"]["test"]["p"] == pytest.approx(wilcoxon(*recalls).pvalue)
    assert bulgu("report", "c", 1).out.count("Medians over 3 topics") == 3 * len(scales)


@pytest.mark.parametrize(("size", "missing"), [(40, 0), (20, 10)])
def test_the_sample_has_the_relevant_documents_that_fit(ask, judged, size, missing):
    report, said = ask("lab", "cluster", "c", *judged(1), "--sample", size, "--min-documents", 2)
    relevant = sum(one["found"]["liberal"]["relevant"] for one in report["partitions"][0]["outcomes"])
    assert report["documents"] == size
    assert 30 - missing - bool(missing) <= relevant <= 30 - missing  # A copy may take a place.
    assert (f"do not count: {30 - relevant}." in said) == bool(missing)


def test_f_measures_over_samples(ask):
    report, _ = ask("lab", "cluster", "c", "--sample", 40, "--samples", 3, "--method", "ward")
    plain, stemmed = (row for row in report["f_measures"] if row["scope"] == "tree")
    assert len(stemmed["samples"]) == 3
    assert 0.9 < min(stemmed["samples"]) == stemmed["minimum"] <= stemmed["mean"] <= stemmed["maximum"]
    changes = np.divide(stemmed["samples"], plain["samples"]) - 1
    assert stemmed["change"] == pytest.approx([changes.min(), changes.max(), changes.mean()])
    assert "there is only one" in ask("lab", "cluster", "c", "--method", "ward")[1]


@pytest.mark.parametrize("normalizer", ["prefix5", "ngram4"])
def test_clusters_open_to_documents_that_have_their_words(ask, bulgu, normalizer):
    ask("lab", "cluster", "c", "--normalizer", normalizer, "--cut", 20, "--save", "x")
    root, _ = ask("report", "c", 1, "--open", "all")
    assert sum(one["size"] for one in root["children"]) == root["branch"]["size"] == 63
    texts, seen = {one.id: one.text.split() for one in documents()}, []
    for cluster in root["clusters"]:
        ids = [one["id"] for one in ask("report", "c", 1, "--open", cluster["number"])[0]["documents"]]
        assert len(ids) == cluster["size"]
        assert cluster["words"] or len(ids) <= 2
        assert set(cluster["words"]) <= {word for one in ids for word in texts[one]}
        seen += ids
    assert sorted(seen) == sorted(texts.keys() - {"no category"})
    assert bulgu("delete", "c", ids[0]).status == 0
    opened, said = ask("report", "c", 1, "--open", cluster["number"])
    assert opened["documents"][0]["is_deleted"]
    assert "Changed since this experiment: documents." in said


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_saved_experiment_is_listed_exported_and_deleted(ask, bulgu, tmp_path, kind):
    report, _ = ask("lab", kind, "c", "--sample", 50, "--save", "mine", "--out", tmp_path / "out")
    assert ask("report", "c", 1)[0] == report == json.loads((tmp_path / "out/report.json").read_text("utf-8"))
    assert [(one["name"], one["basis"]["kind"]) for one in ask("experiments", "c")[0]] == [("mine", kind)]
    assert ask("report", "c", 1, "--baseline", "prefix5")[0]["view"]["baseline"] == "prefix5"
    charts = [ElementTree.parse(path).getroot() for path in tmp_path.glob("out/*.svg")]
    assert {chart.tag for chart in charts} == {"{http://www.w3.org/2000/svg}svg"}
    assert not re.search("[α-ω]", (tmp_path / "out/report.tex").read_text("utf-8"))
    assert "has no rankings" in bulgu("report", "c", 1, "--topic", 1).err
    assert bulgu("experiments", "c", "--delete", 1, "--yes").status == 0
    assert ask("experiments", "c")[0] == []


def test_a_category_stays_text(bulgu, store):
    def printed(file_format):
        return bulgu("lab", "classify", "c", "--table", "confusion", "--format", file_format).out

    assert next(csv.reader(io.StringIO(printed("csv"))))[1] == "'=<b>&"
    assert r"=\textless{}b\textgreater{}\&" in printed("latex")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("classify bare", "documents of 2 to 500 categories, and bare has 0"),
        ("density bare", "documents of 2 to 500 categories, and bare has 0"),
        ("cluster bare", "needs topics and judgments, or documents with categories"),
        ("cluster c --by topics", "needs topics and judgments, and c has none"),
        ("cluster c --min-documents 70", "no term is in 70 documents"),
        ("cluster c --method median", "unknown method 'median'"),
        ("cluster c --depth 4", "depth must be from 2 to 3"),
        ("classify c --sample 3", "needs 4 different texts"),
        ("classify c --normalizer auto", "auto is a blend"),
        ("density c --normalizer lemma", "c has no lemma index"),
        ("density c --baseline lemma", "unknown baseline 'lemma'; choose from none, prefix5"),
        ("density c --seed -1", "seed must be from 0"),
    ],
)
def test_a_mistake_gets_one_line(bulgu, store, arguments, cause):
    add(store, {"a": "kedi", "b": "kuş"}, name="bare")
    outcome = bulgu("lab", *arguments.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("arguments", "top_grade"),
    [*((kind, 0) for kind in DESIGNS), ("cluster", 3), ("cluster --normalizer none", 1)],
)
def test_a_wrong_table_is_refused_before_the_work(
    bulgu, store, judged, monkeypatch, tmp_path, arguments, top_grade
):
    command = "lab", *arguments.split(), "c", "--sample", 40, *(judged(top_grade) if top_grade else ())
    with monkeypatch.context() as patch:
        patch.delattr(sampling, "text_groups")  # The first step of the work.
        cause, _, choices = bulgu(*command, "--table", "x").err.strip().partition("; choose from ")
    assert cause == "bulgu: unknown table 'x'"
    bulgu(*command, "--out", tmp_path / "out")
    assert set(choices.split(", ")) == {path.stem for path in tmp_path.glob("out/*.csv")} - {"clusters"}


@pytest.mark.parametrize("kind", DESIGNS)
def test_too_large_a_sample_is_refused_with_one_that_fits(bulgu, store, monkeypatch, kind):
    monkeypatch.setattr(fitting, "free_bytes", lambda: 40_000)
    with monkeypatch.context() as patch:
        patch.delattr(sampling, "text_groups")  # The first step of the work.
        refusal = bulgu("lab", kind, "c").err
    assert "a sample of 63 documents needs" in refusal
    lenient = ["--min-documents", 1] * (kind == "cluster")
    assert bulgu("lab", kind, "c", "--sample", refusal.split()[-2], *lenient).status == 0


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_command_has_the_defaults_of_its_design(kind):
    parameters = inspect.signature(getattr(lab, kind)).parameters
    usual = {name: value for name, value in vars(DESIGNS[kind]()).items() if not isinstance(value, list)}
    assert {name: parameters[name].default for name in usual} == usual


def test_the_libraries_are_loaded_only_when_used():
    code = "import sys, app.cli, app.web.application; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "app.lab.clustering" in loaded
    assert not {"sklearn", "scipy.sparse", "scipy.cluster"} & set(loaded)
