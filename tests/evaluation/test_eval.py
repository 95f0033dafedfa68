import json

import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st

from app.evaluation.measures import MEASURES, find_measures
from app.evaluation.scoring import evaluate
from tests.support import public_data

TREC_EVALS = [name for name in MEASURES if name not in ("gap", "judged")]
EVERY_MEASURE = [option for name in TREC_EVALS for option in ("-m", name)]


def figures(text):
    return {(name, topic): value for name, topic, value in map(str.split, text.splitlines())}


@pytest.mark.parametrize(
    ("expected", "qrels", "run", "options"),
    [
        ("out.test.aq", "qrels.test", "results.test", []),
        ("out.test.aq", "qrels.test.with-comments", "results.test", []),
        ("out.test.aqc", "qrels.test", "results.trunc", []),
        ("out.test.aql", "qrels.rel_level", "results.test", ["-l", "2"]),
    ],
)
def test_trec_evals_expected_output(bulgu, expected, qrels, run, options):
    folder = public_data("trec/trec_eval")
    ours = figures(bulgu("eval", folder / qrels, folder / run, "-q", *EVERY_MEASURE, *options).out)
    theirs = figures((folder / expected).read_text())
    assert len(ours) == 4 * len(find_measures(TREC_EVALS)) + 1
    assert ours == {key: theirs[key] for key in ours}


documents = st.sampled_from("abcdefghijkl")


@given(
    st.dictionaries(documents, st.integers(0, 3), min_size=1),
    st.lists(documents, unique=True, min_size=1),
    st.integers(1, 2),
)
def test_measures_agree_with_pytrec_eval(grades, ranking, level):
    scores = {document: -float(rank) for rank, document in enumerate(ranking)}
    theirs = pytrec_eval.RelevanceEvaluator({"1": grades}, set(TREC_EVALS), level).evaluate({"1": scores})[
        "1"
    ]
    assert evaluate({"1": grades}, {"1": ranking}, find_measures(TREC_EVALS), level).overall == pytest.approx(
        theirs
    )


def lines(topic, documents, tied=False):
    return "".join(
        f"{topic} Q0 {one} {rank} {1 if tied else -rank} t\n" for rank, one in enumerate(documents, 1)
    )


@pytest.mark.parametrize(
    ("qrels", "run", "expected"),
    [
        ("1 0 b 1", lines(1, "ab", tied=True), {"map": 1.0}),
        ("1 0 b 1", lines(1, "bc", tied=True), {"map": 0.5}),
        ("1 0 a 1\n2 0 a 1", lines(1, "a"), {"map": 0.5, "num_q": 2}),
        ("1 0 a 1", lines(1, "a") + lines(2, "a"), {"map": 1.0, "num_q": 1}),
        ("1 0 a 1\n2 0 a 0", lines(1, "a") + lines(2, "a"), {"map": 0.5, "ndcg_cut_10": 0.5, "num_q": 2}),
        ("1 0 a 1\n1 0 b 1\n1 0 c 1", lines(1, "abc"), {"P_10": 0.3}),
        ("1 0 a -1\n1 0 b 1\n1 0 c 0\n2 0 a -1", lines(1, "abc"), {"bpref": 1.0, "map": 0.5, "num_q": 1}),
        ("1 0 a#1 1", lines(1, ["a#2", "a#1"]), {"map": 0.5}),
        ("51 0 a 1", lines("051", "a"), {"map": 1.0}),
        ("1 0 a 1", "", {"map": 0.0}),
    ],
)
def test_cases(bulgu, write, qrels, run, expected):
    options = ["-m", "map", "-m", "P@10", "-m", "ndcg_cut.10", "-m", "bpref", "--json"]
    result = json.loads(bulgu("eval", write("qrels", qrels), write("run", run), *options).out)
    assert {name: result[name] for name in expected} == expected


def test_topics_that_are_left_out_are_listed(bulgu, write):
    outcome = bulgu(
        "eval", write("qrels", "1 0 a 1"), write("run", lines(1, "a") + lines(10, "a") + lines(9, "a"))
    )
    assert outcome.err == "Left out 2 topics, having no judgments: 9, 10\n"
    assert figures(outcome.out).keys() == {
        (name, "all") for name in ("P_10", "P_20", "map", "ndcg_cut_10", "num_q")
    }


@pytest.mark.parametrize(("name", "message"), [("P_0", "choose from map"), ("bpref_3", "no cutoff")])
def test_a_wrong_measure(bulgu, name, message):
    assert message in bulgu("eval", "qrels", "run", "-m", name).err
