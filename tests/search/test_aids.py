"""Suggestions, completions, facets, synonyms, similar documents and comparisons."""

import datetime
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.demo import load_demo
from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.writer import open_writer
from app.search.comparing import compare
from app.search.completing import complete
from app.search.edits import forms_near
from app.search.explaining import explain
from app.search.lexicon import Lexicon, key_of, plain
from app.search.searcher import Searcher, SearchOptions
from app.search.similar import more_like
from app.search.suggesting import did_you_mean
from app.search.widening import wider_searches
from app.settings import Settings
from app.study.qrels import combined_qrels
from app.study.study import Study
from tests.support import add, found, search


@pytest.fixture(scope="module")
def sample(new_database):
    catalog = Catalog(Settings(new_database()))
    load_demo(catalog)
    draw = random.Random(1)
    add(catalog, {"1": " ".join("".join(draw.choices("aşsb", k=draw.randint(1, 11))) for _ in range(3000))})
    yield catalog
    catalog.database.close()


def edit_distance(a, b):
    table = {(i, j): i + j for i in range(len(a) + 1) for j in range(len(b) + 1)}
    for i, j in ((i, j) for i in range(1, len(a) + 1) for j in range(1, len(b) + 1)):
        table[i, j] = min(
            table[i - 1, j] + 1, table[i, j - 1] + 1, table[i - 1, j - 1] + (a[i - 1] != b[j - 1])
        )
        if i > 1 and j > 1 and a[i - 2 : i] == b[j - 2 : j][::-1]:
            table[i, j] = min(table[i, j], table[i - 2, j - 2] + 1)
    return table[len(a), len(b)]


@pytest.mark.parametrize(("word", "most"), [("aş", 1), ("bassa", 2), ("abşabsaabs", 2), ("assassasb", 2)])
def test_near_forms_are_those_of_a_plain_edit_distance(sample, word, most):
    lexicon = Lexicon.of(sample.snapshot("c"))
    distances = {one: edit_distance(plain(word), plain(lexicon.forms[one])) for one in lexicon.order.tolist()}
    forms, edits = forms_near(lexicon, key_of(word), most)
    assert len(forms)
    assert dict(zip(forms.tolist(), edits.tolist(), strict=True)) == {
        f: d for f, d in distances.items() if d <= most
    }


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("film festviali", ["film festivali"]),
        ("işizlik sorunu", ["işsizlik sorunu"]),
        (
            "Film AND (festvali OR yarışma) category:kültürr -tiyatr*",
            ["Film AND (festivali OR yarışma) category:kültürr -tiyatr*"],
        ),
        ("(film) and (festivali) category:«kültür sanaat»", []),
        ("fesitval yarşıması", ["festival yarışması"]),
        ("festivallerimzide", ["festivallerimizde"]),
        ("enflasyon nedri", ["enflasyon nedir"]),
        ("festivallerimizde", []),
        ("ankara'dakiler", []),
        ("film festivali", []),
        ("sarki yarismasi", []),
        ("", []),
    ],
)
def test_did_you_mean(sample, typed, meant):
    assert did_you_mean(sample.snapshot("demo"), typed)[:1] == meant


@given(st.text() | st.text("aşık' \"(*-:"))
def test_any_text_can_be_mended_and_completed(sample, text):
    snapshot = sample.snapshot("demo")
    assert text not in did_you_mean(snapshot, text)
    assert len(complete(snapshot, text)) <= 8


def test_completions_are_live_words_the_commonest_first(catalog):
    add(catalog, {"a": "şarkı şarkı şarkıcı sarı sarı sarı", "gone": "sarmaşık " * 9})
    with open_writer(catalog, "c") as writer:
        writer.delete(["gone"])
    snapshot = catalog.snapshot("c")
    assert complete(snapshot, 'yeni "SAR') == ['yeni "sarı', 'yeni "şarkı', 'yeni "şarkıcı']
    assert complete(snapshot, "şar") == ["şarkı", "şarkıcı"]
    assert complete(snapshot, "«yeni,şarkıc") == ["«yeni,şarkıcı"]
    assert complete(snapshot, 'category:"yeni sar') == []
    assert complete(snapshot, "sar ") == complete(snapshot, "category:sar") == []
    assert did_you_mean(snapshot, "sarmaşk") == []


def test_facets_count_what_their_filters_find_and_dates_sort(catalog):
    days = [
        datetime.date(2005, 3, 1),
        datetime.date(2005, 8, 1),
        None,
        datetime.date(2007, 1, 1),
        datetime.date(2005, 3, 9),
    ]
    categories = ["Sağlık", "SAĞLIK", "spor", None, "Sağlık"]
    for at, (day, category) in enumerate(zip(days, categories, strict=True)):
        add(
            catalog,
            [
                Document(f"d{at}", "", "kedi " * (at + 1), None, day, category),
                Document(f"x{at}", "", "at", None, day, "at"),
            ],
        )

    def facets(**options):
        counted = Searcher(catalog.snapshot("c"), SearchOptions(**options)).search("kedi", facets=True).facets
        for name, ones in ("category", counted.categories), ("date", counted.dates):
            assert all(
                search(catalog, "kedi", **options | {name: one.value}).total == one.count for one in ones
            )
        return [(one.value, one.count) for one in counted.categories + counted.dates]

    assert facets() == [("Sağlık", 3), ("spor", 1), ("2007", 1), ("2005", 3)]
    assert facets(date="2005") == [("Sağlık", 3), ("2005-08", 1), ("2005-03", 2)]
    by_relevance = {hit.id: hit for hit in search(catalog, "kedi").hits}
    for sort, order in ("newest", "31402"), ("oldest", "04132"):
        assert search(catalog, "kedi", sort=sort, limit=4, offset=1).hits == [
            by_relevance[f"d{at}"] for at in order[1:]
        ]
    assert found(catalog, "", category="saglik") == ["d0", "d1", "d4"]


RULES = "# Takımlar\r\n\r\nBeşiktaş, Kara Kartal, BJK\r\nTBMM => meclis\r\naraba;otomobil\r\n"
TEXTS = {
    "name": "Beşiktaş'ın maçı",
    "eagle": "Kara Kartal kazandı maçı",
    "apart": "kartal kara uçtu",
    "short": "TBMM açıldı",
    "house": "meclis toplandı",
    "car": "otomobiller pahalı",
}


@pytest.mark.parametrize(
    ("query", "options", "expected"),
    [
        ("beşiktaş", {}, ["eagle", "name"]),
        ("besiktas'tan", {}, ["eagle", "name"]),
        ("kara kartal", {}, ["apart", "eagle", "name"]),
        ("kara OR kartal", {}, ["apart", "eagle"]),
        ("kara kartal maçı", {"match": "all"}, ["eagle", "name"]),
        ('"kara kartal maçı"', {}, ["name"]),
        ("maçı -bjk", {}, []),
        ("tbmm", {}, ["house"]),
        ("meclis", {}, ["house"]),
        ("arabalar", {}, ["car"]),
        ("beşiktaş", {"synonyms": "off"}, ["name"]),
        ("beşiktaş", {"normalizer": "lemma"}, ["name"]),
        ("beşiktaş", {"normalizer": "lemma", "synonyms": "on"}, ["eagle", "name"]),
    ],
)
def test_synonyms(bulgu, catalog, write, query, options, expected):
    add(catalog, TEXTS, ["prefix5", "lemma"])
    assert bulgu("synonyms", "c", write("s.txt", RULES, "cp1254")).status == 0
    assert found(catalog, query, **options) == expected


@pytest.mark.parametrize("options", [{}, {"normalizer": "lemma", "synonyms": "on"}])
def test_a_rare_synonym_does_not_outrank_the_typed_word(bulgu, catalog, write, options):
    texts = {"short": "BJK dün akşam", "long": "Kara Kartal dün"} | {f"x{n}": "bir iki üç" for n in range(30)}
    add(catalog, texts | {f"typed{n}": "Beşiktaş dün akşam" for n in range(8)}, ["prefix5", "lemma"])
    bulgu("synonyms", "c", write("s.txt", RULES))
    assert {hit.id for hit in search(catalog, "beşiktaş", **options).hits[-2:]} == {"short", "long"}


def test_synonyms_score_as_one_word_and_explain_it(bulgu, catalog, write):
    texts = {
        "names": "Beşiktaş BJK Kara Kartal",
        "apt": "Beşiktaş transfer yaptı dün",
        "apart": "kara transfer kartal",
    }
    add(
        catalog,
        texts | {f"x{n}": "transfer Beşiktaş bir iki üç dört" for n in range(9)},
        ["prefix5", "lemma"],
    )
    bulgu("synonyms", "c", write("s.txt", RULES))
    hits, searcher = (
        search(catalog, "beşiktaş transfer").hits,
        Searcher(catalog.snapshot("c"), SearchOptions()),
    )
    assert hits[0].id == "apt"
    for hit in hits:
        parts = explain(searcher, "beşiktaş transfer", hit.id).parts
        assert sum(one.score for one in parts) == pytest.approx(hit.score)
        assert any(one.score for one in parts if "bjk" in one.word) == (hit.id != "apart")
    assert found(catalog, "beşiktaş -bjk -transfer") == []
    assert found(catalog, "yaptı AND beşiktaş -bjk") == ["apt"]


def test_a_typo_that_the_collection_has_too_is_mended(catalog):
    add(
        catalog,
        {"typo": "galatasary depra"} | {f"d{n}": "galatasaray deprem " * 5 for n in range(40)},
        ["prefix5"],
    )
    assert did_you_mean(catalog.snapshot("c"), "galatasary") == ["galatasaray"]
    assert did_you_mean(catalog.snapshot("c"), "depram")[0] == "deprem"


def test_a_completion_goes_on_as_the_words_before_it_do(catalog):
    add(catalog, {"a": "asgari ücret " * 2, "b": "üzüm " * 9})
    assert complete(catalog.snapshot("c"), "asgari u") == ["asgari ücret", "asgari üzüm"]


def test_a_rule_does_not_fit_another_word_that_is_typed_alike(bulgu, catalog, write):
    add(catalog, {"pain": "acı", "angle": "açı", "agony": "ızdırap", "club": "galatasaray"}, ["lemma"])
    bulgu("synonyms", "c", write("s.txt", "acı => ızdırap\nCimbom, Galatasaray"))
    assert [found(catalog, one) for one in ("acı", "açı", "CIMBOM'UN")] == [["agony"], ["angle"], ["club"]]


def test_a_hash_within_an_entry_starts_no_comment(bulgu, catalog, write):
    add(catalog, {"long": "si şarp", "remark": "diller"})
    bulgu("synonyms", "c", write("s.txt", "#a\ncsharp, C#, si şarp # diller, araçlar"))
    assert found(catalog, "csharp") == ["long"]


def test_all_rules_that_fit_a_phrase_apply_together_within_a_bound(bulgu, catalog, write):
    add(catalog, {"both": "Kara Kartal meclis ziyareti", "one": "BJK TBMM ziyareti"}, ["lemma"])
    bulgu("synonyms", "c", write("s.txt", RULES))
    assert found(catalog, '"bjk tbmm ziyareti"') == ["both"]
    long = '"' + "bjk " * 99 + "ziyareti " * 500 + 'ziyareti"'
    assert search(catalog, long).read_as == long


def test_a_stop_word_is_left_out_with_its_synonyms(bulgu, catalog, write):
    add(catalog, {"a": "zor ama güzel"})
    bulgu("synonyms", "c", write("s.txt", "ama, lakin"))
    assert found(catalog, "zor ama güzel", match="all") == ["a"]
    assert found(catalog, '"zor lakin güzel"') == ["a"]


@pytest.mark.parametrize("line", ["Beşiktaş = Kara Kartal", "a => b => c", "yalnız", "a, b =>"])
def test_a_wrong_rule_names_its_line_and_changes_nothing(bulgu, catalog, write, line):
    add(catalog, TEXTS)
    bulgu("synonyms", "c", write("s.txt", "a, b"))
    assert "line 2" in bulgu("synonyms", "c", write("s.txt", f"x, y\n{line}")).err
    assert bulgu("synonyms", "c").out == "a, b\n"


def test_experiments_turn_synonyms_on_and_off_and_notice_a_change(bulgu, catalog, write):
    add(catalog, TEXTS, ["lemma"])
    bulgu("synonyms", "c", write("s.txt", RULES))
    files = "--topics", write("t.tsv", "1\tBJK"), "--qrels", write("q", "1 0 name 1\n1 0 eagle 1")
    options = "--normalizer=auto", "--ranker=bm25", "--sweep=synonyms=off,on", "--save=x", "--json"
    assert [
        row["measures"]["map"] for row in json.loads(bulgu("experiment", "c", *files, *options).out)["rows"]
    ] == [0, 1]
    bulgu("synonyms", "c", write("s.txt", ""))
    assert json.loads(bulgu("experiments", "c", "--json").out)[0]["changed"] == ["synonyms"]


def test_a_collections_defaults(bulgu, catalog):
    add(catalog, TEXTS, ["none", "prefix5"])
    assert (search(catalog, "maçı").normalizer, bulgu("defaults", "c").out) == ("auto", "auto/bm25\n")
    assert "no lemma index" in bulgu("defaults", "c", "--normalizer", "lemma", "--ranker", "lm").err
    bulgu("defaults", "c", "--normalizer", "prefix5", "--ranker", "tfidf")
    bulgu("freeze", "c", "copy")
    for name in "c", "copy":
        assert search(catalog, "maçı", name) == search(
            catalog, "maçı", name, normalizer="prefix5", ranker="tfidf"
        )


def test_similar_documents_share_their_topic(sample):
    searcher, shared = Searcher(sample.snapshot("demo"), SearchOptions()), []
    for grades in combined_qrels(Study.open(sample, "demo")).values():
        best = max(grades, key=grades.get)
        result = more_like(searcher, best, 100)
        assert best not in [hit.id for hit in result.hits]
        assert result.total == len(result.hits)
        shared.append(grades[result.hits[0].id] > 0)
    assert sum(shared) >= 11


def test_a_comparison_shows_what_only_one_normalizer_finds(sample):
    columns = compare(sample.snapshot("demo"), "işsizlik", ["none", "lemma", "zemberek"], SearchOptions())
    hits = {
        one.normalizer: [h.id for h in search(sample, "işsizlik", "demo", normalizer=one.normalizer).hits]
        for one in columns
    }
    own = [one for one in hits["zemberek"] if one not in hits["lemma"] + hits["none"]]
    assert [(one.total, one.own_total) for one in columns] == [
        (len(hits["none"]), 0),
        (len(hits["lemma"]), 0),
        (len(hits["zemberek"]), len(own)),
    ]
    assert [hit.id for hit in columns[2].own_hits] == own[:5] != []
    assert columns[2].merges[0].terms == ["iş"]


@pytest.mark.parametrize(
    ("query", "options", "way"),
    [
        ("deprem", {"category": "yok"}, "Without the filters"),
        ("deprem basketbol", {"match": "all"}, "Any of the words"),
        ("depremlerimiz", {"normalizer": "none"}, "In all forms of the words"),
        ('"basketbol deprem" date:1990', {}, "Only the plain words"),
    ],
)
def test_a_query_without_hits_is_offered_only_ways_that_have_some(sample, query, options, way):
    searcher = Searcher(sample.snapshot("demo"), SearchOptions(**options))
    assert searcher.search(query).total == 0
    assert [one.way for one in wider_searches(searcher, query)] == [way]
