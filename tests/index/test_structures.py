import itertools
from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from app.index import coding
from app.index.manifest import pack, unpack
from app.index.stream import decode_stream, encode_stream
from app.index.strings import StringTable, split_lines
from app.index.vocabulary import extend_chunks
from app.jit import as_array
from app.store.blobs import Blob
from app.store.cache import Cache

strings = st.text(st.characters(exclude_characters="\n", codec="utf-8")) | st.text("aş\0", max_size=12)


@given(st.lists(st.lists(strings)), strings)
def test_a_string_table_is_a_dict(batches, probe):
    table, model = StringTable(), {}
    for batch in batches:
        assert table.add(batch).tolist() == [model.setdefault(string, len(model)) for string in batch]
    table = StringTable(table.lines())
    assert split_lines(table.lines()) == list(model)
    assert [table.find(string) for string in [*model, probe]] == [*model.values(), model.get(probe)]
    for prefix in probe, *(string[:-1] for string in model):
        assert table.starting_with(prefix).tolist() == [n for s, n in model.items() if s.startswith(prefix)]


def test_a_string_table_grows_through_collisions():
    words = [str(number) for number in range(300_000)]
    table = StringTable()
    assert np.array_equal(table.add(words + words), np.tile(np.arange(len(words)), 2))


@given(st.data(), st.sampled_from([1, 2, 63, 1000, 2**31 - 1]), st.booleans())
def test_lists_decode_to_what_was_coded(data, universe, with_frequencies):
    lists = data.draw(st.lists(st.lists(st.integers(0, universe - 1), min_size=1, max_size=150), min_size=1))
    tallies = [Counter(sorted(values if with_frequencies else set(values))) for values in lists]
    values = np.array([value for tally in tallies for value in tally.elements()], np.int32)
    coded, sizes, counts = coding.encode(
        values, np.cumsum([t.total() for t in tallies]), universe, with_frequencies
    )
    where = np.cumsum(sizes) - sizes, counts.astype(np.int64), np.full(len(lists), universe)
    decoded, frequencies = coding.decode(
        as_array(coded.tobytes() + coding.PADDING), *where[:2], 0 * where[0], where[2], with_frequencies
    )
    assert decoded.tolist() == list(itertools.chain(*tallies))
    assert frequencies.tolist() == [
        count for tally in tallies for count in tally.values() if with_frequencies
    ]


@given(st.lists(st.integers(0, 2**31 - 1) | st.sampled_from([127, 128, 2**14, 2**21 - 1, 2**28])))
def test_the_stream_decodes_to_what_was_coded(forms):
    data, starts = encode_stream(np.array(forms, np.int32), np.array([0, len(forms)]))
    assert decode_stream(as_array(data.tobytes())).tolist() == forms
    assert starts.tolist() == [0, len(data)]


def test_many_small_commits_leave_few_chunks():
    chunks = []
    for length in range(1000, 0, -1):
        end = length + (chunks[-1].ends["a"] if chunks else 0)
        chunks = extend_chunks(chunks, {"a": np.zeros(end, np.uint8)}, lambda data: Blob(0, len(data)))
        assert len(chunks) <= 12


def test_the_cache_keeps_to_its_budget_and_drops_the_oldest():
    cache = Cache(25_000)
    for key in "ab":
        cache.put(key, np.zeros(10_000, np.uint8))
    cache.get("a")
    cache.put("c", np.zeros(10_000, np.uint8))
    cache.put("too large", np.zeros(30_000, np.uint8))
    assert [key for key in ("a", "b", "c", "too large") if cache.get(key) is not None] == ["a", "c"]


def test_arrays_come_back_whole_without_ast_which_is_not_thread_safe(monkeypatch):
    arrays = {"flat": np.arange(5), "rows": np.ones((2, 3), np.int32), "none": np.zeros((0, 3), np.bool_)}
    with monkeypatch.context() as patch:
        patch.delattr("ast.parse")
        copy = unpack(pack(arrays))
    np.testing.assert_equal(copy, arrays)
    assert [one.dtype for one in copy.values()] == [one.dtype for one in arrays.values()]
