import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from app.search.phrases import Positions, together

near_a_block_end = st.builds(
    lambda block, step: max(0, (block << 16) + step), st.sampled_from([0, 1, 3, 70_000]), st.integers(-5, 5)
)


@given(st.lists(st.sets(near_a_block_end, max_size=40), min_size=1, max_size=3))
def test_words_are_found_together_also_across_blocks(words):
    found = together((Positions.of(np.array(sorted(one), np.int64)), at) for at, one in enumerate(words))
    rarest = words.index(min(words, key=len))
    starts = [first for first in sorted(words[0]) if all(first + at in one for at, one in enumerate(words))]
    assert found.tolist() == [first + rarest for first in starts]
