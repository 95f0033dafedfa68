import datetime

import pytest

from app.errors import InputError
from app.formats.document import Document
from app.search import terms
from tests.support import add, found, search

ALL = ["none", "prefix5", "snowball", "zemberek", "lemma"]


def marked(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("ranker", "expected"),
    # lm: d1 is ln(1 + (2/3) / (3/6)) + ln(1 + (1/3) / (1/6)) = ln 7, and d2 is ln(1 + (1/2) / (3/6)) = ln 2.
    [("tfidf", [0.9604, 0.1199]), ("bm25", [0.6277, 0.2136]), ("lm", [1.9459, 0.6931])],
)
def test_scores_worked_by_hand(catalog, ranker, expected):
    add(catalog, {"d1": "kedi kedi köpek", "d2": "kedi kuş", "d3": "balık"})
    hits = search(catalog, "kedi köpek", normalizer="none", ranker=ranker).hits
    assert [(hit.id, round(hit.score, 4)) for hit in hits] == list(zip(["d1", "d2"], expected, strict=True))


def test_exclusions_and_filters(catalog):
    add(
        catalog,
        [
            Document("1", text="deprem maç", category="SPOR", date=datetime.date(2005, 1, 1)),
            Document("2", text="futbol maç", category="spor", date=datetime.date(2006, 6, 30)),
            Document("3", text="deprem", category="Sağlık", date=datetime.date(2006, 7, 1)),
            Document("4", text=""),
        ],
    )
    assert found(catalog, "deprem category:spor") == ["1"]
    assert found(catalog, "category:saglik") == found(catalog, "category:SAĞLIK") == ["3"]
    assert found(catalog, "date:2005..2006-06") == ["1", "2"]
    assert found(catalog, "NOT futbol") == ["1", "3", "4"]
    assert (
        found(catalog, "-futbol maç")
        == found(catalog, "maç -futbol")
        == found(catalog, "maç NOT futbol")
        == ["1"]
    )
    assert found(catalog, "deprem maç", match="all") == ["1"]
    assert (
        search(catalog, "deprem category:spor -futbol").hits[0].score
        == search(catalog, "deprem").hits[1].score
    )
    for query in 'kara"kartal', "*", "":
        assert search(catalog, query).total == 0


def test_every_normalizer_finds_phrases_and_folds_circumflexes(catalog):
    documents = [
        Document("inflected", text="Bu yıl film festivalleri başladı"),
        Document("plain", text="Film festival için kâğıt"),
        Document("reversed", text="festival film"),
        Document("split", "Bir film", "Festival başladı"),
    ]
    add(catalog, documents, ALL)
    for name in ALL:
        stems = name != "none"
        assert found(catalog, '"film festival"', normalizer=name) == ["inflected"] * stems + ["plain"]
        assert (
            found(catalog, "kağıt", normalizer=name)
            == found(catalog, "kağ*", normalizer=name)
            == ["plain"] * stems
        )
    assert search(catalog, "film").normalizer == "auto"


def test_stop_words_are_dropped_before_normalizing(catalog):
    add(catalog, {"inside": "iç savaş", "for": "barış için"}, ["snowball"])
    result = search(catalog, "barış için")
    assert ([hit.id for hit in result.hits], result.notes) == (["for"], ["Common words were left out: için."])
    assert found(catalog, "barış için", stop_words="keep") == found(catalog, "için") == ["for", "inside"]


def test_a_known_word_does_not_load_the_normalizer(catalog, monkeypatch):
    add(catalog, {"1": "kitabı", "2": "kitaplar"}, ["lemma"])
    monkeypatch.setattr("app.text.normalizers.lemma.Lemma.stems", None)
    assert found(catalog, "kitabı") == ["1", "2"]


def test_pages_follow_each_other_through_ties(catalog):
    add(catalog, {f"{number:02}": "aynı" for number in range(25)})
    pages = [search(catalog, "aynı", limit=10, offset=offset) for offset in (0, 10, 20, 30)]
    assert [hit.id for page in pages for hit in page.hits] == [
        f"{number:02}" for number in reversed(range(25))
    ]
    assert {page.total for page in pages} == {25}


def test_highlights_are_character_offsets(catalog):
    add(catalog, [Document("1", "😀 Hava", "İstanbul hava durumu")])
    (hit,) = search(catalog, "hava").hits
    assert (hit.snippet, hit.highlights, hit.title_highlights) == (
        "İstanbul hava durumu",
        [(9, 13)],
        [(2, 6)],
    )


def test_the_snippet_is_where_most_of_the_query_is(catalog):
    filler = "başka bir söz " * 40
    add(catalog, {"1": f"kitap kitap kitap {filler}.\nDün kitabı festivallerde satıldı. {filler}"}, ["lemma"])
    (hit,) = search(catalog, "kitap festival").hits
    assert hit.snippet.startswith("… Dün kitabı")
    assert hit.snippet.endswith(" …")
    assert marked(hit.snippet, hit.highlights) == ["kitabı", "festivallerde"]


def test_only_what_matched_is_highlighted(catalog):
    add(catalog, {"1": "kara gün, Kara Kartal uçtu, uçak yok"})
    (hit,) = search(catalog, '"kara kartal" uç* OR NOT yok').hits
    assert marked(hit.snippet, hit.highlights) == ["Kara", "Kartal", "uçtu", "uçak"]


def test_a_snippet_is_short_and_has_the_match_whatever_the_text(catalog):
    add(catalog, {"1": f"{'x' * 5000} {'-' * 5000} aranan {'y' * 5000}"})
    (hit,) = search(catalog, "aranan").hits
    assert len(hit.snippet) < 700
    assert marked(hit.snippet, hit.highlights) == ["aranan"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"normalizer": "lemma"}, "bulgu index c --normalizer lemma"),
        ({"ranker": "dfr"}, "choose from bm25, tfidf, lm"),
        ({"offset": 10**9}, "first 100,000 hits"),
        ({"limit": 1001}, "limit"),
    ],
)
def test_wrong_options(catalog, options, message):
    add(catalog, {"1": "bir"})
    with pytest.raises(InputError, match=message):
        search(catalog, "bir", **options)


def test_prefixes_may_not_expand_without_bound(catalog, monkeypatch):
    add(catalog, {"1": "aa ab ac ba bb"})
    monkeypatch.setattr(terms, "MAX_PREFIX_FORMS", 4)
    assert found(catalog, "a*") == ["1"]
    with pytest.raises(InputError, match="more of"):
        search(catalog, "a* b*")
