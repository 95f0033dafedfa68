import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, public_data

NONE = ["--normalizer", "none"]


def test_the_life_of_a_collection(bulgu, database_url, write):
    source = write(
        "a.jsonl",
        '{"id":"1","title":"Maç","text":"futbol maçı","date":"2007-08-20"}\n{"id":"2","text":"maç"}',
    )
    assert bulgu("import", "haber", source, *NONE) == (
        0,
        "Imported 2 documents. haber has 2, indexed with none.\n",
        "",
    )
    assert bulgu("index", "haber", "--normalizer", "prefix3").status == 0
    assert "none, prefix3" in bulgu("collections").out
    assert bulgu("search", "haber", "-futbol maç").out.startswith("1 hit for maç AND NOT futbol (auto, bm25)")
    assert bulgu("stats", "haber").out.splitlines()[4].split() == ["terms", "3", "2"]
    for kind in "trec", "jsonl":
        bulgu("import", kind, write(kind, bulgu("export", "haber", "--format", kind).out), *NONE)
        assert bulgu("export", kind) == bulgu("export", "haber")
    assert bulgu("documents", "haber").out.splitlines()[2].split() == ["2", "maç"]  # It has no title.
    assert bulgu("delete", "haber", "2").status == bulgu("merge", "haber").status == 0
    assert bulgu("documents", "haber").out.split() == [
        "id",
        "date",
        "category",
        "title",
        "1",
        "2007-08-20",
        "Maç",
    ]
    assert "--yes" in bulgu("delete", "haber").err
    assert bulgu("check").out == "haber: ok\njsonl: ok\ntrec: ok\n"
    assert bulgu("delete", "haber", "--yes").status == 0
    assert bulgu("check").out == "jsonl: ok\ntrec: ok\n"


def test_skipped_records_set_the_status(bulgu, write):
    source = write("a.jsonl", '{"id":"1","text":"iyi"}\nbozuk\n')
    outcome = bulgu("import", "c", source, *NONE, "--json")
    assert outcome.status == 3
    assert outcome.err.startswith(f"{source}:2: not JSON")
    assert [json.loads(outcome.out)[name] for name in ("imported", "skipped")] == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", "nothing", "a"], "no collection 'nothing'"),
        (["search", "nothing", "a", "--limt", "3"], "no such option: --limt"),
        (["search"], "Missing argument"),
        (["import", "c", "missing.xml"], "missing.xml: no such file"),
        (["import", "c", "empty.xml"], "no documents"),
        (["import", "a/b", "empty.xml"], "cannot name a collection"),
        (["import", "c", "empty.xml", "--normalizer", "x"], "unknown normalizer"),
        (["import", "c", "empty.xml", "--language", "xx"], "unknown language"),
        (["import", "c", "empty.xml", "--encoding", "x"], "unknown encoding"),
        (["eval", "empty.xml", "missing"], "holds no judgments"),
        (["eval", ".", "missing"], "cannot be read"),
        (["run", "c", "x", "--fields", "x"], "title+description"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing(bulgu, write, monkeypatch, arguments, cause):
    monkeypatch.chdir(write("empty.xml", "").parent)
    outcome = bulgu(*arguments)
    assert (outcome.status > 0, outcome.out, outcome.err.count("\n")) == (True, "", 1)
    assert cause in outcome.err
    assert bulgu("collections", "--json").out == "[]\n"


@pytest.mark.parametrize(
    "url", ["mysql://u:secret@h/d", "nonsense", "postgresql://u:secret@/d?host={}", "sqlite:///{}"]
)
def test_a_wrong_database_is_one_line_without_the_password(bulgu, monkeypatch, tmp_path, url):
    monkeypatch.setenv("BULGU_DATABASE_URL", url.format(tmp_path))
    outcome = bulgu("collections")
    assert (outcome.status, outcome.err.count("\n"), "secret" in outcome.err) == (1, 1, False)


def test_analyze_reads_standard_input(bulgu, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\r\nIşığın".encode("cp1254"))))
    assert json.loads(bulgu("analyze", "--json").out) == [
        {"form": "ışığın", "start": 2, "end": 8, "terms": ["ışık"]}
    ]


def test_documents_cannot_steer_the_terminal(bulgu, write):
    bulgu(
        "import", "c", write("a.jsonl", '{"id":"1","title":"a\\u001b]0;x\\u0007","text":"a\\u009b2J"}'), *NONE
    )
    assert not {"\x1b", "\x07", "\x9b"} & set(bulgu("search", "c", "a").out + bulgu("documents", "c").out)


def test_the_sample_has_an_experiment_and_never_mixes_with_ones_own(bulgu, write):
    bulgu("import", "demo", write("a.txt", "benim"), *NONE)
    assert bulgu("demo", "--if-empty") == (0, "", "")
    assert "of your own" in bulgu("demo").err
    bulgu("delete", "demo", "--yes")
    bulgu("demo")
    report = json.loads(bulgu("experiment", "demo", "--json").out)
    assert (report["topics"], len(report["rows"]), report["absent_relevant_documents"]) == (15, 15, 0)


def test_real_news(bulgu, database_url):
    source = public_data("corpora/tr-ttc3600.jsonl.xz")
    assert bulgu("import", "ttc", source, "--normalizer", "prefix5").status == 0
    articles = [json.loads(line) for line in bulgu("export", "ttc").out.split("\n")[:-1]]
    expected = {a["id"] for a in articles if a["category"] == "spor" and "Beşik" in a["text"]}
    answer = json.loads(bulgu("search", "ttc", "beşiktaş category:spor", "--limit", 1000, "--json").out)
    assert len(articles) == 3600
    assert len(expected) > 50
    assert expected <= {hit["id"] for hit in answer["hits"]}
    assert all(
        hit["snippet"][slice(*hit["highlights"][0])].lower().startswith("beşi") for hit in answer["hits"]
    )
    assert bulgu("check").out == "ttc: ok\n"


def test_help_loads_no_heavy_library():
    script = "import sys, app.cli; print({'numpy', 'sqlalchemy', 'fastapi'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = """
import os, app.cli
from fastapi.testclient import TestClient
from app.cli.options import open_catalog
from app.demo import load_demo
from app.web.application import create_application

assert app.__file__.startswith(os.environ["PYTHONPATH"])
with open_catalog() as catalog:
    client = TestClient(create_application(catalog))
    assert "bulgu demo" in client.get("/").text
    load_demo(catalog)
    assert "sonuç" in client.get("/?q=kitap").text
    assert client.get("/static/bulgu.css").status_code == 200
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)


def test_analyze_gives_a_column_to_each_normalizer(bulgu):
    both = "analyze", "Kitapları", "--normalizer=none", "--normalizer=prefix4"
    assert bulgu(*both).out.split()[-3:] == ["kitapları", "kitapları", "kita"]
    assert "takes one" in bulgu(*both, "--json").err
