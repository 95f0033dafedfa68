"""Setting a study up from the command line."""

import datetime
import json

from app.formats.document import Document
from app.index.checking import check_collection
from app.study import judging
from app.study.qrels import combined_qrels
from app.study.study import Study
from tests.support import add, new_study, new_user, search


def test_a_study_by_commands(bulgu, catalog, write):
    add(
        catalog,
        {"a": "film festivali", "b": "filmler festivaller", "c": "film"},
        ["none", "prefix5", "zemberek"],
    )
    user = new_user(catalog, "Işık")
    assert "add the topics first" in bulgu("study", "pool", "c").err
    bulgu("study", "set", "c", "--preset", "SET")
    bulgu("study", "add-topics", "c", write("topics.csv", "no;başlık\n01;film festivali\n", "cp1254"))
    assert "replace" in bulgu("study", "add-topics", "c", write("other.tsv", "1\tbaşka")).err
    bulgu("study", "assign", "c", "IŞIK")
    assert "adds 2 documents" in bulgu("study", "pool", "c").out
    bulgu("study", "pool", "c", "--add")
    judging.save(Study.open(catalog, "c"), user, judging.Verdict("1", "b", 1, note="=1+1"))

    status = json.loads(bulgu("study", "status", "c", "--json").out)
    assert (status["pooled"], status["unfinished_tasks"]) == (2, 1)
    preset = {"rankers": ["tfidf"], "match": "all", "top_grade": 1, "pool_depth": 20}
    assert preset.items() <= status["settings"].items()
    for command, shown in ("status", "none, zemberek, prefix5"), ("topics", "Işık"), ("assessors", "Işık"):
        assert shown in bulgu("study", command, "c").out
    assert bulgu("study", "export", "c", "qrels").out == "1 0 b 1\n"
    assert ",Işık,grade,1,b,1,'=1+1," in bulgu("study", "export", "c", "history").out
    outcome = bulgu("experiment", "c")
    assert "Judgments still to make: 1" in outcome.err
    assert "none‡" in outcome.out


def test_a_frozen_copy_scores_as_a_fresh_build_and_never_changes(bulgu, catalog, write):
    documents = [
        Document(
            f"d{year}", "Başlık", "kedi " * (year - 2002) + f"kediler {year}", date=datetime.date(year, 6, 1)
        )
        for year in range(2003, 2008)
    ]
    user = new_user(catalog, "a")
    study = new_study(catalog, documents, ["kedi"], [user], normalizers=["none", "prefix4"])
    for document in "d2003", "d2005":
        judging.save(study, user, judging.Verdict("1", document, 2))
    bulgu("access", "c", "private")
    assert bulgu("freeze", "c", "copy", "--dates", "2004..2006-06").status == 0
    add(catalog, {"late": "kedi"})
    add(catalog, documents[1:4], ["none", "prefix4"], "fresh")
    for query in "kedi 2005", '"kedi kediler"':
        for ranker in "bm25", "tfidf":
            assert (
                search(catalog, query, "copy", ranker=ranker).hits
                == search(catalog, query, "fresh", ranker=ranker).hits
            )
    copy = Study.open(catalog, "copy")
    assert (combined_qrels(copy), copy.snapshot.collection.private) == ({"1": {"d2005": 2}}, True)
    assert check_collection(catalog, "copy") == []

    file = write("new.jsonl", '{"id": "x", "text": "kedi"}')
    for command in ["import", "copy", file], ["delete", "copy", "d2004"]:
        assert "frozen" in bulgu(*command).err
    assert "already" in bulgu("freeze", "c", "copy").err
    assert "no documents" in bulgu("freeze", "c", "other", "--dates", "1999").err
    assert bulgu("index", "copy", "--normalizer", "prefix3").status == 0
    assert search(catalog, "kedi", "copy", normalizer="prefix3").total == 3
