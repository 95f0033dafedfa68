"""What a spreadsheet makes of ids and numbers is read rightly, or refused with its cause."""

import re

import pytest

from app.errors import InputError
from app.formats.files import Encoding
from app.formats.rankings import read_qrels, read_run
from app.formats.topics import read_topics
from app.search.synonym_rules import read_rules
from tests.formats.fuzzing import TURKISH
from tests.formats.hostile import documents


@pytest.mark.parametrize(
    "scores", ["1.234,5|999,5|−0,5|-2", "1,234.5|999.5|-.5|-2.", "1\xa0234,5|1E+03|0|-1.000.000,1"]
)
def test_scores_with_thousands_and_a_true_minus(write, scores):
    rows = (
        f"1;Q0;{document};1;{score};x\n" for document, score in zip("cadb", scores.split("|"), strict=True)
    )
    assert read_run(write("run.csv", "".join(rows)), Encoding()) == {"1": list("cadb")}


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_run, "1;Q0;a;1;1.234;x\n1;Q0;b;2;12,5;x", "1: 1.234 is ambiguous beside 12,5"),
        (read_run, "1;Q0;a;1;12.345.678;x", "'12.345.678' is not a number"),
        (read_run, "qid,docno,score\n1,a,#SAYI/0!", "'#SAYI/0!' is not a number"),
        (read_run, "1;Q0;1,23457E+11;1;2;x", "written the id 1,23457E+11 as a number"),
        (read_qrels, "1\t0\ta\t1\n#YOK\t0\tb\t1", "2: the id #YOK is a spreadsheet's error"),
        (read_qrels, "\t0\ta\t1\n1\t0\tb\t1", "it has 4 cells, and the first row has 3"),
        (read_topics, "no;başlık\n1,00E+00;kedi", "written the id 1,00E+00 as a number"),
        (read_topics, "PK\3\4\24\0,a", "is a workbook"),
        (lambda path, _: documents(path), "id;text\n#AD?;kedi", "2: the id #AD? is a spreadsheet's error"),
    ],
)
def test_what_is_spoiled_is_refused_with_its_cause(write, read, text, cause):
    with pytest.raises(InputError) as refusal:
        read(write("a.csv", text), Encoding())
    assert cause in str(refusal.value)


def test_ids_that_only_look_spoiled_are_kept(write):
    assert read_qrels(write("qrels", "# 1 0 a 1\n１ 0 1e5 1\n1 0 #7 0\n1 0 c++ 2"), Encoding()) == {
        "1": {"1e5": 1, "#7": 0, "c++": 2}
    }


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nit;köpek;\n;;\n",
        "kelime;eş anlamlı\nit;köpek",
        '"Word","Synonyms",\nit,köpek,',
        "SÖZCÜK\tEş Anlamlısı 1\tEs anlamlisi 2\nit\tköpek\t",
        "Sütun1;Sütun2\nit;köpek",
        "synonym 1,synonym 2\nit,köpek",
        ";kelime;karşılığı\n;it;köpek",
        "Eş anlamlılar, 2024;\nHazırlayan: Ayşe\n;\nkelime;eş anlamlı\nit;köpek\nkelime;eş anlamlı",
        '"Animals, 2024",\nword,synonym\nit,köpek',
    ],
)
def test_synonyms_from_a_spreadsheet(text):
    both = ("it",), ("köpek",)
    assert read_rules(text, TURKISH) == [(("it",), both), (("köpek",), both)]


@pytest.mark.parametrize("text", ["kelime, sözcük", "word;term\n", '"a, b"\n"c, d"', "a => b, c;\nd;e"])
def test_a_first_rule_is_not_taken_for_a_header(text):
    assert read_rules(text, TURKISH)[0].words == (re.search(r"\w+", text)[0],)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("it, köpek\nHayvanlar", "line 2 needs 2 to 100 entries"),
        ("Eş anlamlılar;\nit;köpek", "line 1 looks like a title"),
        ("\nHayvanlar, 2024;\nit;köpek", "line 2 looks like a title"),
        ("sinonim, anlamdaş\nit, köpek", "move it down if it is a rule"),
        ("hayvan,eş anlamlısı\nit,köpek", "line 1 looks like a title or a header"),
        ("Animals, 2024\nword,synonym\nit,köpek", "line 1 could be a title or a rule"),
        ("kelime;eş anlamlı;not\nit;köpek;argo", "whose column 3 names neither"),
        (",word,synonym\n0,it,köpek", "whose column 1 names neither"),
    ],
)
def test_what_may_be_no_rule_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_rules(text, TURKISH)
