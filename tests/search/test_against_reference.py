"""Any query tree gives the hits and scores of the naive reference, whatever the index has been through."""

import datetime
import itertools
import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from app.formats.document import Document
from app.index import draft, merging
from app.index.catalog import Catalog
from app.index.checking import check_collection
from app.index.importing import add_normalizers
from app.index.writer import open_writer
from app.search.query import And, Category, Dates, Not, Or, Phrase, Prefix, Word
from app.search.rankers import RANKERS
from app.search.searcher import Searcher, SearchOptions
from app.settings import Settings
from app.text.normalizers import NORMALIZERS, Normalizer
from tests.search.reference import Reference
from tests.support import add

WORDS = (
    "ev evler evde kitap kitabı kitaplar kitapçı iş işsiz işsizlik göz gözlük türkiye'de türkiye o 7".split()
)
UNSEEN = ["evlerden", "kitapta", "zzz"]
IDS = ["1", "10", "2", "a", "B", "ç", "z z", "ş", "\uffee", "😀"]
DAYS = [datetime.date(2005, 1, 1), datetime.date(2005, 12, 31), datetime.date(2007, 8, 20)]
names = (f"c{number}" for number in itertools.count())


class Pairs(Normalizer):
    """Several terms for a form, and none for a form of one letter."""

    usage = "pairs"
    several_terms = "parts"

    def terms(self, forms, progress=None):
        return [
            tuple(dict.fromkeys(form[at : at + 2] for at in range(0, len(form) - 1, 2))) for form in forms
        ]


class EitherPair(Pairs):
    usage = "either"
    several_terms = "alternatives"


@pytest.fixture(scope="module", autouse=True)
def normalizers_with_several_terms():
    NORMALIZERS.extend([Pairs, EitherPair])
    yield
    del NORMALIZERS[-2:]


@pytest.fixture(scope="module")
def catalog(new_database):
    catalog = Catalog(Settings(new_database()))
    yield catalog
    catalog.database.close()


def texts(most):
    return st.lists(st.sampled_from(WORDS), max_size=most).map(" ".join)


documents = st.builds(
    Document,
    id=st.sampled_from(IDS),
    title=texts(2),
    text=texts(12),
    date=st.sampled_from([None, *DAYS]),
    category=st.sampled_from([None, "spor", "bilim"]),
)
batches = st.lists(documents, min_size=1, max_size=8)
changes = batches | st.sets(st.sampled_from(IDS), min_size=1, max_size=3) | st.just("compact")
forms = st.sampled_from(WORDS + UNSEEN)
leaves = st.one_of(
    forms.map(Word),
    st.lists(forms, min_size=1, max_size=3).map(tuple).map(Phrase),
    st.sampled_from(["e", "ev", "kita", "işsizlik", "türkiye'", "q"]).map(Prefix),
    st.sampled_from([Category("spor"), Category("yok"), Dates(DAYS[0], DAYS[1]), Dates(first=DAYS[1])]),
)


def branches(children):
    several = st.lists(children, min_size=2, max_size=4).map(tuple)
    return several.map(Or) | several.map(And) | children.map(Not)


bags = st.lists(forms.map(Word), min_size=1, max_size=6).map(tuple).map(Or)
queries = st.recursive(bags | leaves, branches, max_leaves=6)


def assert_agrees(snapshot, reference, normalizer, query, depth):
    for ranker in *RANKERS, "bm25:k1=0.4:b=1", "lm:lambda=0.1":
        expected = reference.search(query, ranker)
        searcher = Searcher(snapshot, SearchOptions(normalizer, ranker))
        everything = searcher.rank(query, snapshot.size)
        assert everything.total == len(expected) == len(everything.ids)
        assert dict(zip(everything.ids, everything.scores, strict=True)) == pytest.approx(expected, rel=1e-6)
        keys = [(score, key.encode()) for score, key in zip(everything.scores, everything.ids, strict=True)]
        assert keys == sorted(keys, reverse=True)
        assert searcher.rank(query, depth) == (
            everything.total,
            everything.ids[:depth],
            everything.scores[:depth],
        )


@settings(max_examples=40, phases=[Phase.generate])  # Shrinking a whole history takes minutes.
@given(
    first=batches,
    history=st.lists(changes, max_size=6),
    segment_tokens=st.sampled_from([10, 60, 10_000]),
    late=st.sampled_from(["prefix5", "lemma", "pairs", "either"]),
    trees=st.lists(queries, min_size=4, max_size=8),
)
def test_after_replacements_deletions_and_merges(catalog, first, history, segment_tokens, late, trees):
    name, live = next(names), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(draft, "SEGMENT_TOKENS", segment_tokens)
        patch.setattr(draft, "BATCH_BYTES", 100)
        patch.setattr(merging, "_SEGMENTS_PER_TIER", 3)
        for step, change in enumerate([first, *history]):
            if isinstance(change, list):
                add(catalog, change, ["none", "snowball"], name)
                live |= {document.id: document for document in change}
            else:
                with open_writer(catalog, name) as writer:
                    writer.compact() if change == "compact" else writer.delete(sorted(change & live.keys()))
                live = {
                    key: document
                    for key, document in live.items()
                    if change == "compact" or key not in change
                }
            if step == len(history) // 2:
                add_normalizers(catalog, name, [late])
    snapshot = catalog.snapshot(name)
    assert sorted(snapshot.all_documents(), key=lambda d: d.id) == [live[key] for key in sorted(live)]
    assert check_collection(catalog, name) == []
    for normalizer in "none", "snowball", late:
        reference = Reference(live.values(), snapshot.normalizer(normalizer))
        for tree in trees:
            assert_agrees(snapshot, reference, normalizer, tree, depth=2)


@pytest.fixture(scope="module")
def large(catalog):
    """Three segments, with common and rare words and many ties, so that pruning has work."""
    rng = random.Random(7)
    weights = [1 / rank**2.2 for rank in range(1, len(WORDS) + 1)]

    def document(number):
        text = " ".join(rng.choices(WORDS, weights, k=rng.choice([1, 2, 3, 5, 20])))
        return Document(
            str(number), text=text, date=rng.choice(DAYS), category=rng.choice(["spor", *["bilim"] * 9])
        )

    live = {}
    for numbers in range(2000), range(1800, 3300), rng.sample(range(3300), 200):
        batch = [document(number) for number in numbers]
        add(catalog, batch, ["none", "prefix5"], "large")
        live |= {one.id: one for one in batch}
    snapshot = catalog.snapshot("large")
    assert len(snapshot.readers) == 3
    return snapshot, {
        name: Reference(live.values(), snapshot.normalizer(name)) for name in ("none", "prefix5")
    }


@settings(max_examples=60)
@given(
    tree=bags | queries, normalizer=st.sampled_from(["none", "prefix5"]), depth=st.sampled_from([1, 10, 300])
)
def test_pruning_loses_nothing(large, tree, normalizer, depth):
    snapshot, references = large
    assert_agrees(snapshot, references[normalizer], normalizer, tree, depth)


def test_scores_are_exactly_those_of_a_fresh_build(catalog, large):
    snapshot, _ = large
    add(catalog, sorted(snapshot.all_documents(), key=lambda document: document.id), ["prefix5"], "fresh")
    query = Or(tuple(map(Word, WORDS)))
    for ranker in *RANKERS, "bm25:k1=0.4:b=1", "lm:lambda=0.1":
        worn, fresh = (
            Searcher(s, SearchOptions("prefix5", ranker)) for s in (snapshot, catalog.snapshot("fresh"))
        )
        assert worn.rank(query, 5000) == fresh.rank(query, 5000)
