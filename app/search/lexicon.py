"""A commit's forms as people type them: without accents or apostrophes, with how often each occurs."""

import unicodedata
from functools import cache

import numpy as np

from app.index.snapshot import Snapshot
from app.index.strings import join_lines
from app.jit import Bits, Bytes, Ints, Longs, as_array, kernel

HEAD_LETTERS = 8

_NEWLINE = ord("\n")
_TABLED_CHARACTERS = 0x2000
_WITHOUT_DECOMPOSITION = str.maketrans("ıłøđ", "ilod", "'")


def plain(form: str) -> str:
    """`beşiktaş'ın` is `besiktasin`."""
    if form.isascii():
        return form.replace("'", "")
    letters = unicodedata.normalize("NFD", form).translate(_WITHOUT_DECOMPOSITION)
    return unicodedata.normalize("NFC", "".join(one for one in letters if not "\u0300" <= one <= "\u036f"))


def key_of(form: str) -> Bytes:
    """A byte for each plain letter. Beyond ASCII, letters that are far apart in Unicode may share one."""
    return _keys(as_array(join_lines([form]).tobytes()), _codes())[0]


def head_of(key: Bytes) -> int:
    return int.from_bytes(key[:HEAD_LETTERS].tobytes(), "little")


class Lexicon:
    """The key of form `f` is `letters[starts[f] : starts[f + 1]]`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.forms = snapshot.forms
        self.counts = snapshot.form_counts
        self.letters, self.starts, self.heads = _keys(as_array(self.forms.lines().tobytes()), _codes())
        occurring = np.flatnonzero(self.counts).astype(np.int32)
        by_form = self.heads[occurring].byteswap()
        places = np.argsort(by_form)
        self.order: Ints = occurring[places]
        """The forms that occur, by their first letters."""
        self.sorted_heads: Bits = by_form[places]
        self._counts_before = np.append(0, np.cumsum(self.counts[self.order]))

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Lexicon":
        return snapshot.kept("lexicon", lambda: cls(snapshot))

    def count(self, form: str) -> int:
        return 0 if (number := self.forms.find(form)) is None else int(self.counts[number])

    def count_starting(self, key: Bytes) -> int:
        """Of all forms that start with these letters, which are at most `HEAD_LETTERS`."""
        first, end = self._range(key)
        return int(self._counts_before[end] - self._counts_before[first])

    def starting(self, key: Bytes) -> Ints:
        first, end = self._range(key)
        forms = self.order[first:end]
        for at in range(HEAD_LETTERS, len(key)):
            forms = forms[self.lengths(forms) > at]
            forms = forms[self.letters[self.starts[forms] + at] == key[at]]
        return forms

    def lengths(self, forms: Ints) -> Longs:
        return self.starts[forms + 1] - self.starts[forms]

    def commonest(self, forms: Ints, most: int) -> list[tuple[str, int]]:
        """Ties go by the alphabet, since the forms' numbers depend on the order of imports."""
        counts = self.counts[forms]
        if len(forms) > most:
            forms = forms[counts >= np.partition(counts, -most)[-most]]
        counted = ((self.forms[form], int(self.counts[form])) for form in forms.tolist())
        return sorted(counted, key=lambda one: (-one[1], one[0]))[:most]

    def spellings(self, form: str) -> list[tuple[str, int]]:
        """The forms that are typed the same, the commonest first."""
        forms = self.starting(key := key_of(form))
        alike = self.commonest(same := forms[self.lengths(forms) == len(key)], len(same))
        return [one for one in alike if plain(one[0]) == plain(form)]

    def _range(self, key: Bytes) -> tuple[int, int]:
        head = key[:HEAD_LETTERS].tobytes()
        bounds = [int.from_bytes(head.ljust(HEAD_LETTERS, filler)) for filler in (b"\0", b"\xff")]
        lowest, highest = np.array(bounds, np.uint64)
        return int(self.sorted_heads.searchsorted(lowest)), int(
            self.sorted_heads.searchsorted(highest, "right")
        )


@cache
def _codes() -> Bytes:
    """Zero drops a character."""
    points = (ord(letters[0]) if (letters := plain(chr(one))) else 0 for one in range(_TABLED_CHARACTERS))
    return np.array([one if one < 128 else 128 + one % 127 for one in points], np.uint8)


@kernel
def _keys(lines: Bytes, codes: Bytes) -> tuple[Bytes, Longs, Bits]:
    """For lines of UTF-8: their keys end to end, where each starts (plus the end), and their heads.

    A head has a key's first eight letters, the first in the lowest byte.
    """
    count = (lines == _NEWLINE).sum()
    letters, starts, heads = (
        np.empty(len(lines), np.uint8),
        np.zeros(count + 1, np.int64),
        np.zeros(count, np.uint64),
    )
    line = size = at = 0
    while at < len(lines):
        first = int(lines[at])
        following = int(first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0)
        point = first & (0x3F >> following) if following else first
        for offset in range(1, following + 1):
            point = point << 6 | lines[at + offset] & 0x3F
        at += following + 1
        if point == _NEWLINE:
            line += 1
            starts[line] = size
        elif code := codes[point] if point < len(codes) else 128 + point % 127:
            if size - starts[line] < HEAD_LETTERS:
                heads[line] |= np.uint64(code) << np.uint64(8 * (size - starts[line]))
            letters[size] = code
            size += 1
    return letters[:size], starts, heads
