import csv
import io
import json
import xml.dom.minidom

import numpy as np
import pytest
import pytrec_eval
from scipy import stats

from app.demo import load_demo
from app.errors import InputError
from app.evaluation.experiment import Design
from app.evaluation.measures import JudgedRanking, generalized_average_precision
from app.formats.files import Encoding, Upload
from app.formats.topics import Topic, read_topics
from app.index.importing import add_normalizers
from app.reports import experiments
from app.reports.files import experiment_files
from app.reports.report import View, make_report
from app.reports.tables import report_tables
from app.reports.topic_detail import topic_detail
from app.study import judging, pooling, qrels, team, topics, uploaded_runs
from app.study.study import Study
from tests.support import add, new_study, new_user

SHARED = {"P_10", "P_20", "map", "ndcg_cut_10", "recip_rank", "recall_1000", "bpref"}


@pytest.fixture
def demo(catalog):
    load_demo(catalog)
    return Study.open(catalog, "demo")


def report_of(study, view=None, **design):
    return make_report(experiments.conduct(study, Design(**design)), view or View())


def test_exported_files_give_the_same_figures_under_pytrec_eval_and_scipy(demo, bulgu, tmp_path):
    bulgu("experiment", "demo", "--match", "all", "--save", "x")
    report = json.loads(bulgu("report", "demo", 2, "--out", tmp_path / "out", "--json").out)
    grades = pytrec_eval.parse_qrel((tmp_path / "out/qrels.txt").read_text().splitlines())
    assert (report["topics"], len(report["rows"])) == (len(grades), 15)
    precisions = {}
    for row in report["rows"]:
        run = pytrec_eval.parse_run(
            (tmp_path / f"out/bulgu-{row['name'].replace('/', '-')}.run").read_text().splitlines()
        )
        for level, ours in (3, row["stringent"]), (1, row["measures"]):
            scores = pytrec_eval.RelevanceEvaluator(grades, {*SHARED, "iprec_at_recall"}, level).evaluate(run)
            theirs = {
                name: [scores.get(one, {}).get(name, 0) for one in grades]
                for name in next(iter(scores.values()))
            }
            assert {name: ours[name] for name in SHARED} == pytest.approx(
                {name: np.mean(theirs[name]) for name in SHARED}
            )
        curve = [np.mean(theirs[f"iprec_at_recall_{point / 10:.2f}"]) for point in range(11)]
        assert row["curve"] == pytest.approx(curve)
        assert row["mean_hits"] == pytest.approx(sum(map(len, run.values())) / len(grades))
        precisions[row["name"]] = np.array(theirs["map"])
    base = precisions["none/bm25"]
    for one in report["comparisons"]:
        other = precisions[one["system"]]
        differences = np.round(other - base, 12)
        assert [one["wins"], one["losses"]] == [(differences > 0).sum(), (differences < 0).sum()]
        assert one["relative_change"] == pytest.approx(other.mean() / base.mean() - 1)
        if differences.any():
            assert one["t_test"]["p"] == pytest.approx((t_test := stats.ttest_rel(other, base)).pvalue)
            assert one["interval"] == pytest.approx(list(t_test.confidence_interval()))
            assert one["wilcoxon"]["p"] == pytest.approx(stats.wilcoxon(differences).pvalue)
    least = min((one["t_test"] for one in report["comparisons"]), key=lambda test: test["p"])
    assert least["corrected"] == pytest.approx(14 * least["p"])


def test_generalized_average_precision():
    def gap(ranking, **grades):
        return generalized_average_precision(JudgedRanking(ranking, grades, 1))

    # Scaled, the ranking is 1/3, 0, 1 and the ideal one 1, 2/3, 1/3.
    assert gap("cxa", a=3, b=2, c=1) == pytest.approx((1 / 3 + 4 / 3 / 3) / (1 + 5 / 3 / 2 + 2 / 3))
    assert gap("abc", a=3, b=2, c=1) == 1
    assert gap("xaxb", a=1, b=1, c=1) == pytest.approx((1 / 2 + 2 / 4) / 3)
    assert gap("a", a=0) == 0


def test_topics_are_split_as_in_sets_tables(demo):
    experiment = experiments.conduct(demo, Design(rankers=["tfidf"]))
    report = make_report(experiment, View())
    assert (report.baseline, report.contrast) == ("none/tfidf", "zemberek/tfidf")
    for topic in report.per_topic:
        gain = topic.values["zemberek/tfidf"] - topic.values["none/tfidf"]
        assert topic.effect == ("helps" if gain > 1e-9 else "hurts" if gain < -1e-9 else "equal")
    assert sum(group.topics for group in report.groups[:3]) == report.groups[3].topics == 15

    detail = topic_detail(demo, experiment, "01", View())
    merges = {one.normalizer: one for one in detail.merges if one.word == "işsizlik"}
    assert merges["zemberek"].terms == ["iş"]
    for form in merges["zemberek"].forms:
        searcher = experiment.results.systems[0].system.searcher(demo.snapshot)
        assert searcher.search(form.form).total == form.documents
    assert merges["zemberek"].documents > merges["none"].documents
    assert [hit.grade for hit in detail.rankings[0].hits] == [
        experiment.results.qrels["1"][hit.document] for hit in detail.rankings[0].hits
    ]


def test_a_swept_prefix_scores_as_one_that_is_indexed(demo, catalog):
    swept = report_of(demo, normalizers=[], sweep={"prefix": [4]}).rows
    add_normalizers(catalog, "demo", ["prefix4"])
    assert swept == report_of(Study.open(catalog, "demo"), normalizers=["prefix4"]).rows
    assert len(swept) == 3


def test_a_sweep_tries_every_combination(demo, bulgu):
    sweeps = ["--sweep=k1=0.5,1.2", "--sweep=b=0,1", "--sweep=lambda=0.1,0.9", "--sweep=stop_words=drop,keep"]
    table = bulgu(
        "experiment", "demo", "--normalizer=lemma", *sweeps, "--table=sweep-bm25", "--format=csv"
    ).out
    header, row = csv.reader(io.StringIO(table))
    assert len(header) == 1 + 2 * 2 * 2
    alone = report_of(demo, normalizers=["lemma"], rankers=["bm25:k1=0.5:b=1"], stop_words="keep").rows[0]
    assert float(row[header.index("k1=0.5 b=1 stop_words=keep")]) == alone.measures["map"]
    assert len(set(row[1:])) > 1


def test_a_system_with_unjudged_hits_is_flagged_until_they_are_judged(catalog):
    user = new_user(catalog, "a")
    study = new_study(
        catalog, {"a": "kedi", "b": "kediler"}, ["kedi"], normalizers=["none", "prefix4"], depth=1
    )
    qrels.import_qrels(study, {"1": {"a": 1}}, "file")
    assert [(row.judged, row.flagged) for row in report_of(study, rankers=["lm"]).rows] == [
        (1, False),
        (0.5, True),
    ]
    pooling.pool(study, pooling.PoolPlan(["prefix4"], depth=10), add=True)
    team.assign(study, ["a"])
    judging.save(study, user, judging.Verdict("1", "b", 0))
    assert not any(row.flagged for row in report_of(study).rows)


def test_a_saved_experiment_stays_as_it_was_and_says_what_has_changed(catalog):
    study = new_study(catalog, {"a": "kedi", "b": "kedi kuş"}, ["kedi"])
    qrels.import_qrels(study, {"1": {"a": 1}}, "file")
    uploaded_runs.add_run(study, "other", Upload("run", b"1 Q0 b 1 2 x\n1 Q0 a 2 1 x"))
    number = experiments.conduct_and_save(study, "x", Design(runs=["other"])).id

    def look():
        experiment = experiments.load(Study.open(catalog, "c"), number)
        files = experiment_files(experiment, make_report(experiment, View()))
        kept = {name: make() for name, make in files.items() if not name.startswith("report")}
        return experiment.summary.changed, kept

    changed, files = look()
    assert changed == []
    assert [line.split()[2] for line in files["uploaded-other.run"].splitlines()] == ["b", "a"]
    add_normalizers(catalog, "c", ["prefix3"])
    assert look() == ([], files)
    expected = []
    for part, change in [
        ("documents", lambda: add(catalog, {"a": "köpek"})),
        ("topics", lambda: topics.edit_topic(study, Topic("1", "kuş"))),
        ("judgments", lambda: qrels.import_qrels(study, {"1": {"b": 1}}, "file")),
        ("uploaded runs", lambda: uploaded_runs.delete_run(study, "other")),
    ]:
        change()
        assert look() == (expected := [*expected, part], files)


def test_users_text_stays_text_in_every_export(catalog):
    title = r"=kedi(1) | <b> & 100% \input{x} $_$"
    study = new_study(catalog, {"a": "kedi", "b": "kediler"}, [title], normalizers=["none", "prefix4"])
    qrels.import_qrels(study, {"1": {"b": 1}}, "file")
    experiment = experiments.conduct(study, Design(rankers=["bm25"]))
    files = experiment_files(experiment, make_report(experiment, View()))
    assert list(csv.reader(io.StringIO(files["helps.csv"]())))[1][1] == f"'{title}"
    latex = r"=kedi(1) \textbar{} \textless{}b\textgreater{} \& 100\% \textbackslash{}input\{x\} \$\_\$"
    assert latex in files["report.tex"]()
    assert r"=kedi(1) \| \<b\> \& 100% \\input{x} \$\_\$" in files["report.md"]()
    chart = xml.dom.minidom.parseString(files["differences.svg"]())
    assert title in chart.getElementsByTagName("rect")[0].firstChild.firstChild.data
    assert read_topics(Upload("topics.txt", files["topics.txt"]().encode()), Encoding()) == [
        Topic("1", title)
    ]


def test_the_baseline_is_not_contrasted_with_itself(demo):
    view = View(baseline="zemberek/bm25", contrast="zemberek/bm25")
    assert report_of(demo, view, normalizers=["none", "zemberek"], rankers=["bm25"]).contrast == "none/bm25"


def test_what_could_not_be_shown_is_refused_before_the_work(demo, bulgu, write, monkeypatch):
    monkeypatch.delattr(experiments, "run_experiment")
    tables = "systems, stringent, comparisons, sweep-bm25, groups, hurts, helps, equal"
    for arguments, cause in [
        ("--table x --sweep k1=1,2", f"unknown table 'x'; choose from {tables}\n"),
        ("--table groups --level 3 --normalizer none --ranker lm", "choose from systems\n"),
        ("--table systems --topic 1", "choose from rankings, forms"),
        ("--topic 99", "there is no topic 99"),
        ("--baseline x", "unknown system 'x'"),
        ("--contrast x", "unknown system 'x'"),
        ("--compare P_7", "unknown measure 'P_7'"),
        ("--scale stringent --level 3", "no stringent scale"),
        (f"--save {'x' * 999}", "is longer than"),
        (f"--out {write('file', '')}", "File exists"),
    ]:
        assert cause in bulgu("experiment", "demo", *arguments.split()).err


def test_an_empty_list_of_topics_is_no_unknown_table(bulgu, write):
    bulgu("import", "c", write("d.jsonl", '{"id": "a", "text": "kedi"}'), "--normalizer=none")
    assert "c has no topics and no judgments yet" in bulgu("experiment", "c").err
    bulgu("study", "add-topics", "c", write("t.tsv", "1\tkedi\n"))
    assert "c has no judgments yet; add them to its study, or pass --qrels" in bulgu("experiment", "c").err
    outcome = bulgu("experiment", "c", "--qrels", write("q", "1 0 a 1"), "--table", "hurts")
    assert outcome == (0, "", "The table hurts is empty.\n")


def test_a_level_that_no_grade_reaches_is_refused(demo):
    with pytest.raises(InputError, match="level must be from 1 to 3"):
        report_of(demo, level=4)


def test_topics_without_a_relevant_document_are_counted_on_each_scale(catalog):
    study = new_study(catalog, {"a": "kedi"}, ["kedi"] * 3)
    qrels.import_qrels(study, {"1": {"a": 3}, "2": {"a": 1}, "3": {"a": 0}}, "file")
    liberal, stringent, *_ = report_tables(report_of(study))
    assert (liberal.notes[-1][-4:], stringent.notes[-1][-4:]) == (": 1.", ": 2.")
