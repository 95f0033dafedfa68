"""The default search: what it finds, in which order, and why."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.writer import open_writer
from app.search import rescoring
from app.search.evidence import KINDS
from app.search.explaining import explain
from app.search.lexicon import plain
from app.search.searcher import Searcher, SearchOptions
from app.settings import Settings
from tests.support import add, found, search

BLENDED = ["none", "prefix5", "lemma"]
WORDS = "ev evler evde kitap kitabı kitaplar kitapçılar kitapçıdan".split()
WORDS += "iş işsiz işsizlik işsizliğin göz gözlük ankara ankara'da".split()


def ranked(catalog, query, **options):
    return [hit.id for hit in search(catalog, query, **options).hits]


@pytest.fixture(scope="module")
def shared(new_database):
    catalog, draw = Catalog(Settings(new_database())), random.Random(1)
    vocabulary = WORDS + [f"dolgu{letter}" for letter in "abcdefgh"] * 3

    def text(most):
        return " ".join(draw.choices(vocabulary, k=draw.randrange(most)))

    documents = [Document(f"d{number}", text(4), text(70)) for number in range(150)]
    add(catalog, documents, BLENDED, "fresh")
    add(catalog, [Document("gone", "evler", "kitap " * 50), *documents[::-1][:80]], BLENDED)
    add(catalog, documents, BLENDED)
    with open_writer(catalog, "c") as writer:
        writer.delete(["gone"])
    yield catalog
    catalog.database.close()


CASES = {
    "song": "Bir şarkı söyledi",
    "club": "Beşiktaş'ın maçı",
    "phone": "IPHONE satışları",
    "angle": "dar açı",
    "pain": "büyük acı",
    "jobless": "işsizliğin nedenleri",
    "work": "iş hayatı",
    "country": "Türkiye'de yaşam",
    "ascii": "Cagdas egitim",
}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("sarki", ["song"]),
        ("SARKILAR", ["song"]),
        ("besiktas", ["club"]),
        ("iphone", ["phone"]),
        ("açı", ["angle"]),
        ("turkiyede", ["country"]),
        ("turkiyeden", ["country"]),
        ('"sarki soyledi"', ["song"]),
        ("sark*", ["song"]),
        ("turkiyed*", ["country"]),
        ("besiktas*", ["club"]),
        ("maci -besiktas", []),
        ("çağdaş", ["ascii"]),
    ],
)
def test_as_people_type(catalog, query, expected):
    add(catalog, CASES, BLENDED)
    assert ranked(catalog, query) == expected


def test_the_cases_of_order(catalog):
    add(catalog, CASES | {"both": "iş sorunu", "apt": "işsizliğin sorunu"}, [*BLENDED, "zemberek"])
    order = ranked(catalog, "işsizlik sorunu")
    assert (order[0], "jobless" in order, "work" in order) == ("apt", True, False)
    assert found(catalog, "aci") == ["angle", "pain"]
    assert found(catalog, "sarki", normalizer="lemma") == []


@pytest.mark.parametrize(("others", "first"), [(1, "typed"), (300, "other")])
def test_what_was_typed_is_preferred_and_never_lost(catalog, others, first):
    add(catalog, {"typed": "sac ekmeği"} | {f"other{n}": "saç " * 3 for n in range(others)}, ["none"])
    assert "typed" in ranked(catalog, "sac", limit=1000)
    assert search(catalog, "sac").read_as.startswith("sac" if first == "typed" else "saç")
    assert ranked(catalog, "sac ekmeği")[0] == "typed"


def test_a_stray_spelling_stands_for_itself_alone(catalog):
    texts = {"stray": "olum", "be": "oldu olacak", "both": "ölüm olum " + "dolgu " * 9}
    add(catalog, texts | {f"death{n}": "ölüm " * 3 for n in range(30)}, ["lemma"])
    order = ranked(catalog, "olum")
    assert ("be" in order, sorted(order[-2:])) == (False, ["both", "stray"])
    assert found(catalog, "oldu -olum") == ["be"]


def test_a_neighbour_chooses_the_spelling(catalog):
    texts = {f"tooth{n}": "diş ağrısı" for n in range(3)} | {f"out{n}": "dış borç " * 9 for n in range(9)}
    add(catalog, texts | {"both": "dış etki baş ağrısı dış", "filler": "dolgu " * 9000}, BLENDED)
    assert search(catalog, "dis").read_as == "dış"
    assert search(catalog, "dis agrisi").read_as.lstrip("(").startswith("diş")


def test_a_rare_reading_of_a_prefix_or_a_folded_word_does_not_come_first(catalog):
    texts = {f"song{n}": "şarkılar kar kar" for n in range(80)}
    add(catalog, texts | {"icicle": "sarkıt kar kar", "profit": "kâr dolgu dolgu"}, BLENDED)
    assert ranked(catalog, "sarki*")[-1] == "icicle"
    assert ranked(catalog, "kâr")[0] == "profit"


def test_no_spelling_is_invented_for_an_unknown_name(catalog):
    add(catalog, {"a": "Zele'nin tıktığı"}, BLENDED)
    assert search(catalog, "zelenski tiktok zeleden").read_as == "zelenski OR tiktok OR zele'den"


def test_a_stop_word_without_its_letters_is_one_unless_it_is_a_word(catalog):
    texts = {"right": "okul " + "için " * 40, "stray": "kedi icin", "water": "okul su", "that": "okul şu şu"}
    add(catalog, texts, BLENDED)
    for query in "okul icin", "OKUL ICIN":
        result = search(catalog, query, match="all")
        assert (result.read_as, result.notes) == ("okul", ["Common words were left out: için."])
    assert found(catalog, "icin") == ["right", "stray"]
    assert search(catalog, "okul su").notes == []
    assert found(catalog, "okul -su") == ["right", "that"]


def test_a_phrase_is_found_in_a_less_likely_reading_of_its_words(catalog):
    add(catalog, {"tooth": "diş ağrısı", "school": "tıp fakültesi", "other": "dış dış tip"}, BLENDED)
    assert found(catalog, '"dis agrisi"') == ["tooth"]
    assert found(catalog, '"tip fakultesi"') == ["school"]


def test_an_exclusion_spares_words_that_only_start_alike(catalog):
    add(catalog, {"city": "Ankara'da kar", "club": "Ankara'da Ankaragücü'nün maçı"}, BLENDED)
    assert found(catalog, "ankara -ankaragucu") == ["city"]


def test_exact_close_and_titled_words_come_first(catalog):
    filler = "dolgu " * 60
    documents = {
        "exact": f"{filler}film festivali",
        "inflected": f"{filler}filmler festivaller",
        "apart": f"dolgu filmler {filler[:-6]}festivaller",
    }
    add(catalog, documents | {f"other{n}": filler for n in range(20)}, BLENDED)
    add(catalog, [Document("titled", "film festivali", filler)], BLENDED)
    assert ranked(catalog, "film festivali") == ["titled", "exact", "inflected", "apart"]


def test_a_form_of_the_word_beats_one_that_only_starts_alike(catalog):
    texts = {"alike": "depresyon artıyor", "form": "dün gece kentte depremler oldu"}
    add(catalog, texts | {f"other{n}": "başka bir haber" for n in range(9)}, BLENDED)
    assert ranked(catalog, "deprem") == ["form", "alike"]


queries = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4, unique=True)


@settings(max_examples=25)
@given(words=queries, joiner=st.sampled_from([" ", " AND ", " -"]))
def test_hits_paging_and_explanations(shared, words, joiner):
    def under_any(word, names):
        return {one for name in names for one in found(shared, word, normalizer=name, limit=1000)}

    first = under_any(words[0], BLENDED)
    others = [under_any(word, ["lemma"] if joiner == " -" else BLENDED) for word in words[1:]]
    query, combine = (
        joiner.join(words),
        {" ": set.union, " AND ": set.intersection, " -": set.difference}[joiner],
    )
    whole = search(shared, query, limit=1000)
    assert ({hit.id for hit in whole.hits}, whole.total) == (
        expected := combine(first, *others),
        len(expected),
    )
    keys = [(hit.score, hit.id) for hit in whole.hits]
    assert keys == sorted(keys, reverse=True)
    assert [
        hit for offset in range(0, 77, 7) for hit in search(shared, query, limit=7, offset=offset).hits
    ] == whole.hits[:77]
    assert search(shared, query, "fresh", limit=1000).hits == whole.hits
    for options in SearchOptions(), SearchOptions(ranker="lm"), SearchOptions("lemma", "tfidf"):
        searcher = Searcher(shared.snapshot("c"), options)
        for hit in searcher.search(query, 100).hits[::24]:
            explanation = explain(searcher, query, hit.id)
            assert (
                explanation.score
                == hit.score
                == pytest.approx(sum(one.score for one in explanation.parts), rel=1e-6)
            )


@settings(max_examples=25)
@given(words=queries)
def test_the_evidence_is_that_of_a_plain_reading(shared, words):
    snapshot = shared.snapshot("fresh")
    searcher = Searcher(snapshot, SearchOptions())
    hits = searcher.hits(searcher.plain_words(" ".join(words)))
    numbers = hits.first(8)[0]
    places, evidence, _ = rescoring.read_again(snapshot, hits.terms, numbers)
    forms = [term.leaf.form for place in places for term in hits.terms if term.place == place]
    idf = {t.leaf.form: np.log(1 + (150.5 - t.postings.count) / (t.postings.count + 0.5)) for t in hits.terms}
    stems = [dict(zip(WORDS, part.terms(WORDS), strict=True)) for part in searcher.normalizer.parts]

    def fits(token, form):
        return any(one.get(token) == one[form] for one in stems)

    for stored, ours in zip(snapshot.stored(numbers), evidence, strict=True):
        title, text = stored.document.title.split(), stored.document.text.split()
        tokens = [*title, "", *text]
        is_firm = [any(stems[0].get(one) == stems[0][form] for one in tokens) for form in forms]
        ours[:, KINDS.index("present") :] /= np.where(is_firm, 1, 0.6)[:, None]
        half = 1.2 * (0.25 + 0.75 * (len(tokens) - 1) / (snapshot.total_length / 150))
        windows = [field[at : at + 10] for field in (title, text) for at in range(len(field))]
        best = max(sum(idf[form] for form in forms if any(fits(one, form) for one in w)) for w in windows)
        assert ours[:, KINDS.index("close")].sum() == pytest.approx(best)
        around = (
            sum(
                max(
                    [
                        idf[form] / (1 + ((n - centre) / 25) ** 2)
                        for n, one in enumerate(field)
                        if fits(one, form)
                    ]
                    + [0]
                )
                for form in forms
            )
            for field in (title, text)
            for centre, token in enumerate(field)
            if any(fits(token, form) for form in forms)
        )
        assert ours[:, KINDS.index("passage")].sum() == pytest.approx(max(around))
        for at, form in enumerate(forms):
            own, places = (
                dict(zip(KINDS, ours[at], strict=True)),
                [n for n, one in enumerate(tokens, 1) if fits(one, form)],
            )
            key = plain(form.partition("'")[0])
            assert own["present"] == pytest.approx(idf[form] * bool(places))
            assert own["title"] == pytest.approx(idf[form] * any(fits(one, form) for one in title))
            assert own["early"] == pytest.approx(idf[form] * 30 / (30 + places[0]) if places else 0)
            assert bool(own["exact"]) == (form in tokens)
            assert bool(own["beginning"]) == (
                len(key) >= 7 and any(plain(one)[:7] == key[:7] for one in tokens)
            )
            assert bool(own["relative"]) == (
                len(key) >= 4 and not places and any(plain(one)[:4] == key[:4] for one in tokens)
            )
            pairs = sum(
                min(idf[a], idf[b]) / idf[form] / gap * (1 if (left, right) == (a, b) else 0.3)
                for a, b in itertools.pairwise(forms)
                for field in (title, text)
                for gap in (1, 2)
                for left, right in zip(field, field[gap:], strict=False)
                if form in (a, b) and fits(left, a) and fits(right, b)
            )
            assert own["pair"] == pytest.approx(idf[form] * pairs / (pairs + half))


def test_the_first_step_is_the_mean_of_the_normalizers_scores(shared):
    lemma, prefix = (
        {h.id: h.score for h in search(shared, "kitabı gözlük", normalizer=n, ranker="lm", limit=200).hits}
        for n in ("lemma", "prefix5")
    )
    blended = {hit.id: hit.score for hit in search(shared, "kitabı gözlük", ranker="lm", limit=200).hits}
    assert blended == pytest.approx(
        {one: (lemma.get(one, 0) + prefix.get(one, 0)) / 2 for one in lemma | prefix}, rel=1e-6
    )


def test_a_query_of_more_words_than_are_rescored(catalog):
    words = [f"{a}{b}xyz" for a in "bcdfghjk" for b in "aeiou"]
    add(catalog, {"all": " ".join(words), "half": " ".join(words[::2])}, ["none"])
    assert ranked(catalog, " ".join(words)) == ["all", "half"]


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [("de", "Die Häuser stehen", "haus"), ("ru", "Новые книги", "книга"), ("fi", "Päivän sää", "paivan")],
)
def test_other_languages(catalog, language, text, query):
    add(catalog, {"a": text, "b": "xyz"}, ["none", "snowball"], language=language)
    assert ranked(catalog, query) == ["a"]
