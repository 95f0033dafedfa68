import json

import pytest
import pytrec_eval

from tests.support import add, public_data


def test_an_experiment_scores_the_runs_that_run_prints(bulgu):
    folder = public_data("retrieval/xquad-tr")
    topics, qrels = folder / "queries.jsonl", folder / "qrels/test.tsv"
    bulgu("import", "xquad", folder, "--normalizer", "none", "--normalizer", "prefix5")
    options, measures = ["--depth", 30, "--ranker", "bm25"], ["-mmap", "-mP.10,20", "-mndcg@10"]
    report = json.loads(
        bulgu("experiment", "xquad", "--topics", topics, "--qrels", qrels, *options, *measures, "--json").out
    )
    grades = {topic: {one: 1} for topic, one, _ in map(str.split, qrels.read_text().splitlines()[1:])}
    judge = pytrec_eval.RelevanceEvaluator(grades, {"map", "P.10,20", "ndcg_cut.10"})
    assert report["topics"] == len(grades)
    for row in report["rows"]:
        run = bulgu("run", "xquad", topics, "--normalizer", row["normalizer"], *options).out
        per_topic = judge.evaluate(pytrec_eval.parse_run(run.splitlines())).values()
        assert row["measures"] == pytest.approx(
            {m: sum(t[m] for t in per_topic) / len(grades) for m in row["measures"]}
        )
    none, prefix = report["rows"]
    assert prefix["measures"]["map"] > none["measures"]["map"]
    assert prefix["mean_hits"] > none["mean_hits"]


def test_topics_that_the_qrels_number_otherwise_are_not_a_low_score(bulgu, write):
    folder = public_data("trec/cranfield")
    topics, qrels = folder / "cran.qry.xml", folder / "cranqrel.trec.txt"
    bulgu("import", "cran", folder / "cran.all.1400.xml", "--language", "en", "--normalizer", "snowball")
    run = write("run", bulgu("run", "cran", topics, "--depth", 5).out)
    for outcome in (
        bulgu("experiment", "cran", "--topics", topics, "--qrels", qrels),
        bulgu("eval", qrels, run),
    ):
        assert (outcome.status, outcome.out) == (1, "")
        assert "disagree on topic ids: 73 of 225" in outcome.err


def test_what_an_experiment_leaves_out(bulgu, write, catalog):
    add(catalog, {"a": "kedi", "b": "kedi köpek"})
    topics = write("topics.tsv", "01\tkedi\n2\tyok\n3\tköpek\n")
    qrels = write("qrels", "1 0 a 1\n2 0 a 1\n2 0 gone 1\n4 0 a 1\n")
    report = json.loads(bulgu("experiment", "c", "--topics", topics, "--qrels", qrels, "--json").out)
    assert (report["topics"], report["unjudged_topics"], report["absent_topics"]) == (2, ["3"], ["4"])
    assert report["absent_relevant_documents"] == 1
    assert (report["rows"][0]["measures"]["map"], report["rows"][0]["mean_hits"]) == (0.5, 1)
    assert (
        "is in the collection"
        in bulgu("experiment", "c", "--topics", topics, "--qrels", write("q", "1 0 x 1")).err
    )
    assert "pass --topics and --qrels" in bulgu("experiment", "c").err


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "ab"),
        (["--match", "all"], "b"),
        (["--boolean"], "a"),
        (["--fields", "title+description"], "abc"),
        (["--fields", "all"], "abcd"),
    ],
)
def test_how_a_topic_becomes_a_query(bulgu, write, catalog, options, expected):
    add(catalog, {"a": "kedi", "b": "kedi köpek", "c": "kuş", "d": "balık"})
    topics = write(
        "topics.csv", "id,title,description,narrative,boolean\n1,kedi -köpek,kuş,balık,\n2,x,,,kuş OR balık"
    )
    run = pytrec_eval.parse_run(bulgu("run", "c", topics, *options).out.splitlines())
    assert {topic: "".join(sorted(hits)) for topic, hits in run.items()} == {"1": expected, "2": "cd"}
