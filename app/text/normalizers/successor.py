"""`successor`: stems by letter successor variety (Hafer and Weiss, 1974), learned from the collection.

A beginning's variety is the number of different letters that follow it in the vocabulary, where a word's end
counts as a letter. It is low inside a morpheme and high at its end. A stem is the first beginning that is
long enough and that the method takes for such an end; a word without one stays whole.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from types import MappingProxyType

from app.parameters import Choice, Number
from app.progress import Progress
from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe
from app.text.normalizers.learner import Learner, Vocabulary

_LONGEST_STEM = 30


class SuccessorVariety(Stemmer, Learner[dict[str, int]]):
    """The model has each beginning that may end a stem, with its variety."""

    usage = "successor"
    label = "Learned stems"
    summary = "Cuts a word where this collection's words branch into many endings."
    parameters = MappingProxyType(
        {
            "method": Choice("peak", "cutoff", "word", "entropy"),
            "shortest": Number(5, 2, 20, is_whole=True),
            "variety": Number(3, 2, 100, is_whole=True),
            "bits": Number(1.2, 0.01, 8),
        }
    )
    learns_from = "vocabulary"
    model_type = dict[str, int]

    def learn(self, vocabulary: Vocabulary, progress: Progress) -> dict[str, int]:
        words = {one for one in self.language.bare_words(vocabulary()) if not has_digit_or_apostrophe(one)}
        return {
            beginning: len(counts)
            for beginning, counts in _successors(words, self.values["shortest"] - 1)
            if self._may_end_a_stem(beginning in words, counts)
        }

    def stems(self, words: list[str]) -> list[str]:
        return [word if has_digit_or_apostrophe(word) else self._stem(word) for word in words]

    def _may_end_a_stem(self, is_word: bool, counts: list[int]) -> bool:
        match self.values["method"]:
            case "cutoff":
                return bool(len(counts) >= self.values["variety"])
            case "word":
                return is_word
            case "entropy":
                return bool(entropy(counts) >= self.values["bits"])
        return len(counts) > 1

    def _stem(self, word: str) -> str:
        varieties, needs_peak = self.model, self.values["method"] == "peak"
        for end in range(self.values["shortest"], len(word)):
            if variety := varieties.get(word[:end]):
                if not needs_peak:
                    return word[:end]
                if variety >= max(varieties.get(word[: end - 1], 1), varieties.get(word[: end + 1], 1)):
                    return word[:end]
        return word


def entropy(counts: list[int]) -> float:
    total = sum(counts)
    return -sum(count / total * math.log2(count / total) for count in counts)


def _successors(words: set[str], shortest: int) -> Iterator[tuple[str, list[int]]]:
    """The beginnings that two words or more share, each with the number of words for each successor."""
    left = list(words)
    for length in range(shortest, _LONGEST_STEM + 1):
        left = [word for word in left if len(word) >= length]
        counts = defaultdict(list)
        for longer, count in Counter([word[: length + 1] for word in left]).items():
            counts[longer[:length]].append(count)
        shared = {beginning: sorted(own) for beginning, own in counts.items() if own != [1]}
        yield from shared.items()
        left = [word for word in left if word[:length] in shared]
