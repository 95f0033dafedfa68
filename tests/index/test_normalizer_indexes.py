"""Every normalizer in a collection: built, stored with its model, searched, retrained and dropped."""

import gc
import json
import sys
import weakref

import pytest

from app.search.lexicon import Lexicon
from app.text.languages import find_language
from app.text.normalizers import NORMALIZERS, find_normalizer
from app.text.normalizers.plugin import installed_plugins
from tests.support import add, found, search
from tests.text.learned import PAIRS, language_of, ready, with_files

TEXTS = {
    "a": "kitaplar dolapta nationally verotoimistossa",
    "b": "köpekler arabada sitting",
    "c": "kitapları kitapta",
}


@pytest.mark.parametrize("name", [kind.usage.replace("N", "4") for kind in NORMALIZERS])
def test_added_later_it_equals_one_that_was_there_from_the_start(bulgu, catalog, write, name):
    language = ready(name).language.code
    add(catalog, TEXTS, [with_files(name)], "first", language)
    add(catalog, TEXTS, ["prefix9"], language=language_of(name))
    assert bulgu("index", "c", "--normalizer", with_files(name)).status == 0
    assert bulgu("freeze", "c", "copy").status == 0
    for query in "kitaplar sitting", '"köpekler arabada"', "kitaplardan AND dolap":
        first, *others = (search(catalog, query, one, normalizer=name).hits for one in ("first", "c", "copy"))
        assert others == [first, first]
    assert search(catalog, "köpekler", "first").hits[0].id == "b"
    files = "--topics", write("t.tsv", "1\tköpekler"), "--qrels", write("q", "1 0 b 1")
    rows = json.loads(bulgu("experiment", "c", *files, "--normalizer", name, "--ranker=bm25", "--json").out)[
        "rows"
    ]
    assert rows[0]["measures"]["map"] == 1
    assert bulgu("check").out.count("ok") == 3


def test_a_model_is_frozen_until_it_is_retrained(bulgu, catalog):
    def term(word):
        return json.loads(bulgu("analyze", word, "--collection=c", "--normalizer=successor", "--json").out)[
            0
        ]["terms"]

    add(catalog, {"a": "kitaplar kitapta"}, ["successor"])
    add(catalog, {"b": "dolaplar dolapta"}, ["successor"])
    assert (term("kitaptan"), term("dolaptan")) == (["kitap"], ["dolaptan"])
    assert "Nothing to build" in bulgu("index", "c", "--normalizer=successor").err
    bulgu("delete", "c", "a")
    bulgu("index", "c", "--normalizer=successor", "--retrain")
    assert (term("kitaptan"), term("dolaptan")) == (["kitaptan"], ["dolap"])
    assert found(catalog, "dolaptan", normalizer="successor:method=peak") == ["b"]


def test_a_model_outlives_its_file_and_another_file_does_not_replace_it_unasked(bulgu, catalog, write):
    file = write("t.tsv", PAIRS)
    add(catalog, TEXTS, [f"table:file={file}"])
    assert "Nothing to build" in bulgu("index", "c", f"--normalizer=table:file={file}").err
    write("t.tsv", "köpekler\thayvan\nkediler\thayvan\n")
    assert "--retrain" in bulgu("index", "c", f"--normalizer=table:file={file}").err
    assert bulgu("index", "c", f"--normalizer=table:name=mine:file={file}").status == 0
    file.unlink()
    add(catalog, {"d": "köpeği"}, ["table"])
    assert found(catalog, "köpek", normalizer="table") == ["b", "d"]
    assert found(catalog, "kediler", normalizer="table:name=mine") == ["b"]
    assert "file= is for" in bulgu("search", "c", "a", f"--normalizer=table:file={file}").err
    assert "table:name=x:file=PATH" in bulgu("search", "c", "a", "--normalizer=table:name=x").err


def test_a_wrong_file_makes_no_collection(bulgu, catalog, write):
    outcome = bulgu("import", "c", write("a.txt", "kedi"), "--normalizer=trained:file=nowhere.tsv")
    assert (outcome.status, catalog.collections()) == (1, [])


def test_dropping(bulgu, catalog, write):
    add(catalog, TEXTS, ["none", "successor", "ngram3"])
    files = "--topics", write("t.tsv", "1\tköpekler"), "--qrels", write("q", "1 0 b 1")
    bulgu("experiment", "c", *files, "--normalizer=successor", "--save=x")
    bulgu("defaults", "c", "--normalizer=ngram3")
    assert "is the default" in bulgu("index", "c", "--drop=ngram3").err
    assert bulgu("index", "c", "--drop=successor", "--drop=none").status == 0
    assert list(catalog.collection("c").manifest.normalizers) == ["ngram3"]
    assert json.loads(bulgu("experiments", "c", "--json").out)[0]["changed"] == ["normalizers"]
    bulgu("defaults", "c", "--normalizer=auto")
    assert "at least one" in bulgu("index", "c", "--drop=ngram3").err
    assert (bulgu("check").out, found(catalog, "öpek")) == ("c: ok\n", ["b"])


@pytest.mark.parametrize("wrong", ["succesor", "table:file=nowhere.csv"])
def test_a_mistake_in_what_to_add_drops_nothing(bulgu, catalog, wrong):
    add(catalog, TEXTS, ["none", "successor"])
    assert bulgu("index", "c", "--drop=successor", f"--normalizer={wrong}").status == 1
    assert list(catalog.collection("c").manifest.normalizers) == ["none", "successor"]


def test_nothing_is_learned_from_an_empty_collection(bulgu, catalog):
    catalog.create("c", find_language("tr"), [find_normalizer("none", find_language("tr"))])
    assert "add it after them" in bulgu("index", "c", "--normalizer=successor").err
    assert list(catalog.collection("c").manifest.normalizers) == ["none"]


def test_older_snapshots_are_freed(catalog):
    add(catalog, TEXTS, ["none"])
    snapshot = catalog.snapshot("c")
    Lexicon.of(snapshot)
    first = weakref.ref(snapshot)
    del snapshot
    gc.disable()
    try:
        for _ in range(2):
            add(catalog, TEXTS, ["none"])
            catalog.snapshot("c")
    finally:
        gc.enable()
    assert first() is None


def test_a_compound_is_found_by_its_parts_and_in_phrases(catalog):
    ready("compound")
    add(
        catalog,
        {"a": "Uusi liikevaihtoverotoimisto avattiin", "b": "vero ja toimisto"},
        ["compound"],
        language="fi",
    )
    assert found(catalog, "vero") == ["a", "b"]
    assert search(catalog, "verotoimisto").hits[0].id == "a"
    assert found(catalog, "verotoimistossa AND uusi") == found(catalog, '"uusi verotoimisto avata"') == ["a"]
    assert found(catalog, '"verotoimisto uusi"') == []


def test_a_missing_extra_names_its_install_command(bulgu, monkeypatch):
    monkeypatch.setitem(sys.modules, "libvoikko", None)
    assert (
        "pip install '.[finnish]'" in bulgu("analyze", "vero", "--language=fi", "--normalizer=compound").err
    )


def test_an_english_question_finds_a_turkish_document(catalog):
    add(catalog, {"dog": "Köpekler koştu", "car": "otomobiller"}, [with_files("synset")])
    assert found(catalog, "Why were the dogs running", match="all") == ["dog"]
    assert found(catalog, "araba") == ["car"]


@pytest.fixture
def install(write, monkeypatch):
    def installing(version, body):
        write("site/mine-1.dist-info/METADATA", f"Name: mine\nVersion: {version}\n")
        write("site/mine-1.dist-info/entry_points.txt", f"[bulgu.normalizers]\nshort = mine{version}:stem\n")
        monkeypatch.syspath_prepend(
            write(f"site/mine{version}.py", f"def stem(word, language): return {body}").parent
        )
        monkeypatch.delitem(sys.modules, f"mine{version}", raising=False)
        installed_plugins.cache_clear()

    yield installing
    installed_plugins.cache_clear()


def test_a_plugin_from_its_install_to_its_removal(bulgu, catalog, install, write, monkeypatch):
    install(1, "word[:3].upper()")
    assert "short" in bulgu("normalizers").out
    add(catalog, TEXTS, ["none", "short"])
    assert found(catalog, "köprü", normalizer="short") == ["b"]
    install(2, "[word[:2], word[-2:]]")
    assert catalog.collection("c").stale_normalizers() == ["short"]
    bulgu("index", "c")
    assert found(catalog, "yer", normalizer="short") == ["b"]
    install(3, "1 / 0")
    assert "short failed on 'kitaplar': ZeroDivisionError" in bulgu("index", "c").err
    monkeypatch.setattr(sys, "path", [one for one in sys.path if not one.endswith("/site")])
    installed_plugins.cache_clear()
    assert "1 hit" in bulgu("search", "c", "sitting", "--normalizer=short").out
    assert "short" in bulgu("stats", "c").out
    assert "--drop short" in bulgu("import", "c", write("x.txt", "yeni")).err
    assert bulgu("index", "c", "--drop=short").status == 0
