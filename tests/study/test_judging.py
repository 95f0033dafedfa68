"""Pools, tasks, verdicts and how they combine."""

import random
from collections import Counter

import pytest
from sklearn.metrics import cohen_kappa_score

from app.errors import InputError, NotFoundError
from app.formats.files import Upload
from app.index.writer import open_writer
from app.study import agreement, judging, team, topics
from app.study.history import read_history
from app.study.judging import Verdict
from app.study.pooling import PoolPlan, pool
from app.study.qrels import combined_qrels, import_qrels, imported_sources, retract_import
from app.study.settings import change_settings
from app.study.study import Study
from app.study.uploaded_runs import add_run
from tests.support import add, new_study, new_user, search

CATS = {f"d{number:02}": "kedi " * number + "ve başka sözler" for number in range(1, 21)}


@pytest.fixture
def users(catalog):
    return [new_user(catalog, name) for name in "abc"]


def waiting(study, user):
    return [(task.card.topic.id, task.card.document) for task in judging.next_tasks(study, user, 1000)]


def judge(study, user, pairs, grade=1):
    for pair in pairs:
        judging.save(study, user, Verdict(*pair, grade))


def test_a_pool_is_the_union_of_the_top_hits_and_grows_by_what_is_unjudged(catalog, users):
    texts = CATS | {"p1": "kediler " * 40, "p2": "kedilere " * 50, "x": "kuş"}
    study = new_study(catalog, texts, ["kedi"], users[:2], normalizers=["none", "prefix4"], depth=1)

    def top(normalizer, depth):
        return {
            hit.id
            for r in ("bm25", "tfidf", "lm")
            for hit in search(catalog, "kedi", limit=depth, normalizer=normalizer, ranker=r).hits
        }

    first = top("none", 1) | top("prefix4", 1)
    assert {document for _, document in waiting(study, users[0])} == first
    import_qrels(study, {"1": {"d19": 3}}, "file")
    add_run(study, "other", Upload("run", b"1 Q0 x 1 9 t\n1 Q0 gone 2 8 t\n1 Q0 d20 3 7 t\n1 Q0 d01 4 6 t"))
    plan, new = PoolPlan(["none"], runs=["other"], depth=3), (top("none", 3) | {"x"}) - first - {"d19"}
    count = pool(study, plan, add=False)
    assert (count.new, count.judgments, count.missing) == (len(new), 2 * len(new), 1)
    assert len(waiting(study, users[0])) == len(first)
    pool(study, plan, add=True)
    assert {document for _, document in waiting(study, users[1])} == first | new
    assert pool(study, plan, add=False).new == 0


def test_the_order_is_seeded_and_tells_nothing_of_ranks(catalog, users):
    orders = [
        waiting(new_study(catalog, CATS, ["kedi", "başka"], users[:2], name), users[0]) for name in "cd"
    ]
    assert orders[0] == orders[1]
    assert orders[0] != waiting(Study.open(catalog, "c"), users[1])
    assert len({topic for topic, _ in orders[0][:20]}) == 1
    documents = [document for _, document in orders[0][:20]]
    assert sorted(documents) not in (documents, documents[::-1])
    reseeded = new_study(catalog, CATS, ["kedi", "başka"], name="e")
    change_settings(reseeded, {"seed": 2})
    team.assign(reseeded, ["a"])
    assert waiting(reseeded, users[0]) != orders[0]


def test_highlights_are_those_of_all_normalizers(catalog, users):
    texts = {"a": "kitap kitabı kitaplık dergi"}
    study = new_study(catalog, texts, ["kitap"], users[:1], normalizers=["none", "prefix5", "lemma"])
    card = judging.next_tasks(study, users[0], 1)[0].card
    assert [card.text[start:end] for start, end in card.highlights] == ["kitap", "kitabı", "kitaplık"]


def test_a_verdict_counts_once_and_keeps_its_history(catalog, users):
    study, user = new_study(catalog, CATS, ["kedi"], users[:1], depth=1), users[0]
    pair = waiting(study, user)[0]
    first = Verdict(*pair, 1, request="one")
    for verdict in first, first, Verdict(*pair, 1), Verdict(*pair, 3, note="sure"), first:
        judging.save(study, user, verdict)
    assert combined_qrels(study) == {"1": {pair[1]: 3}}
    judging.save(study, user, Verdict(*pair))
    assert (combined_qrels(study), waiting(study, user)[0]) == ({}, pair)
    judging.save(study, user, Verdict(*pair, skip=True))
    assert (pair in waiting(study, user), judging.progress(study, user).skipped) == (False, 1)
    judging.reopen_skipped(study, user)
    assert pair in waiting(study, user)
    assert [(one.judge, one.kind, one.grade, one.note) for one in read_history(study)] == [
        ("a", "grade", 1, ""),
        ("a", "grade", 3, "sure"),
        ("a", "grade", None, ""),
        ("a", "skip", None, ""),
    ]
    for wrong in (
        Verdict(*pair, 4),
        Verdict(*pair, -1),
        Verdict(*pair, 1, note="x" * 2001),
        Verdict(*pair, 1, note="\0"),
    ):
        with pytest.raises(InputError):
            judging.save(study, user, wrong)
    with pytest.raises(NotFoundError):
        judging.save(study, users[1], first)


def test_a_judgment_knows_its_text_and_outlives_it(catalog, users):
    user = users[0]
    study = new_study(catalog, {"a b": "kedi", "c": "kedi kuş", "d": "kedi at"}, ["kedi"], [user])
    shown = judging.find_task(study, user, "1", "a b").card
    add(catalog, {"a b": "köpek"})
    study = Study.open(catalog, "c")
    judging.save(study, user, Verdict("1", shown.document, 2, text_version=shown.text_version))
    judging.save(study, user, Verdict("1", "c", 1))
    assert [one.text_changed for one in read_history(study)] == [True, False]
    with open_writer(catalog, "c") as writer:
        writer.delete(["c", "d"])
    study = Study.open(catalog, "c")
    assert (waiting(study, user), combined_qrels(study)) == ([], {"1": {"a%20b": 2, "c": 1}})


def test_topics_are_shared_evenly_with_the_chosen_overlap(catalog, users):
    study = new_study(catalog, CATS, ["kedi"] * 12, depth=2)
    team.assign(study, "abc", overlap=2, share=50)
    assessors = team.list_assessors(study)
    assert [len(one.topics) for one in assessors] == [6, 6, 6]
    assert Counter(Counter(topic for one in assessors for topic in one.topics).values()) == {1: 6, 2: 6}
    with pytest.raises(InputError, match="overlap must be from 1 to 3"):
        team.assign(study, "abc", overlap=4)


def test_only_unfinished_work_is_handed_over(catalog, users):
    a, b, _ = users
    study = new_study(catalog, CATS, ["kedi"], [a])
    pairs = waiting(study, a)
    judge(study, a, pairs[:5])
    team.reassign(study, "a", ["b"])
    assert (waiting(study, a), set(waiting(study, b))) == ([], set(pairs[5:]))
    judge(study, a, pairs[5:6])  # It was on their screen.
    assert len(combined_qrels(study)["1"]) == 6

    team.leave_out(study, "a")
    assert (combined_qrels(study), set(waiting(study, b))) == ({}, set(pairs))
    team.leave_out(study, "a", False)
    assert (len(combined_qrels(study)["1"]), set(waiting(study, b))) == (6, set(pairs[6:]))
    topics.withdraw_topic(study, "1")
    assert (combined_qrels(study), waiting(study, b)) == ({}, [])


@pytest.mark.parametrize(
    ("top_grade", "grades", "combined", "is_disputed"),
    [
        (3, [2, 3], 2, False),
        (3, [1, 3], 1, True),
        (3, [0, 3, 2], 2, True),
        (1, [1, 0], 0, True),
        (1, [1, 1], 1, False),
    ],
)
def test_combining_and_settling(catalog, users, top_grade, grades, combined, is_disputed):
    study = new_study(catalog, {"d": "kedi"}, ["kedi"], users)
    import_qrels(study, {"1": {"d": top_grade}}, "file")
    for user, grade in zip(users, grades, strict=False):
        judge(study, user, [("1", "d")], grade)
    assert combined_qrels(study) == {"1": {"d": combined}}
    assert [one.ruling for one in agreement.list_disputes(study)] == [None] * is_disputed
    agreement.rule(study, users[0], Verdict("1", "d", top_grade))
    assert combined_qrels(study) == {"1": {"d": top_grade}}
    agreement.rule(study, users[0], Verdict("1", "d"))
    assert combined_qrels(study) == {"1": {"d": combined}}
    with pytest.raises(InputError, match="grades cannot change"):
        change_settings(study, {"top_grade": 4 - top_grade})


def test_kappa_agrees_with_scikit_learn(catalog, users):
    study, draw = new_study(catalog, CATS, ["kedi"], users), random.Random(1)
    given = {user.name: [min(3, at // 6 + draw.randrange(2)) for at in range(20)] for user in users}
    for user in users:
        for document, grade in zip(CATS, given[user.name], strict=True):
            judge(study, user, [("1", document)], grade)
    pairs = agreement.pairwise_agreement(study)
    assert [(one.first, one.second) for one in pairs] == [("a", "b"), ("a", "c"), ("b", "c")]
    for one in pairs:
        both = given[one.first], given[one.second]
        assert one.agreement == sum(map(int.__eq__, *both)) / 20
        assert one.kappa == pytest.approx(cohen_kappa_score(*both))
        assert one.weighted_kappa == pytest.approx(
            cohen_kappa_score(*both, labels=range(4), weights="linear")
        )


def test_retracting_a_source_brings_back_the_grades_that_it_covered(catalog):
    study = new_study(catalog, CATS, ["kedi"])
    import_qrels(study, {"1": {"d01": 3, "d02": 1}}, "right")
    import_qrels(study, {"1": {"d01": 0, "d03": 2}}, "wrong")
    assert combined_qrels(study) == {"1": {"d01": 0, "d02": 1, "d03": 2}}
    assert imported_sources(study) == {"right": 2, "wrong": 2}
    assert retract_import(study, "wrong") == 2
    assert combined_qrels(study) == {"1": {"d01": 3, "d02": 1}}
    import_qrels(study, {"1": {"d01": 2}}, "newer")
    retract_import(study, "right")
    assert (combined_qrels(study), imported_sources(study)) == ({"1": {"d01": 2}}, {"newer": 1})


def test_assigning_fills_the_place_of_an_assessor_who_is_left_out(catalog, users):
    a, b, _ = users
    study = new_study(catalog, CATS, ["kedi"], [a])
    pairs = waiting(study, a)
    judge(study, a, pairs[:5])
    team.leave_out(study, "a")
    assert (team.assign(study, "b"), team.assign(study, "bc")) == (1, 0)
    assert set(waiting(study, b)) == set(pairs)


def test_an_uploaded_run_is_told_what_does_not_fit_the_study(catalog):
    study = new_study(catalog, CATS, ["kedi", "başka", "sözler"])
    lines = b"1 Q0 d01 1 2 t\n1 Q0 gone 2 1 t\n2 Q0 gone 1 1 t\n9 Q0 gone 1 1 t\n"
    run = add_run(study, "other", Upload("run", lines))
    assert (run.unknown_topics, run.topics_without_hits, run.missing) == (["9"], ["3"], 2)
