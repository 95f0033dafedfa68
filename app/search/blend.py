"""`auto`: a word matches if it does under any of a few normalizers, and scores by all of them."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Ints
from app.search.merging import merged
from app.search.query import Word
from app.search.rankers import Ranker
from app.search.terms import Slot, Terms, Weighed
from app.text.normalizers import Normalizer
from app.text.normalizers.prefix import Prefix as Truncation

AUTO = "auto"
DICTIONARIES = "lemma", "zemberek"

_BEST_PREFIX = 5
# One that knows the language's words, and one that only cuts: each finds what the other misses.
_ROLES = (*DICTIONARIES, "trained"), ("prefixN", "snowball", "porter", "successor")


class Blend(NamedTuple):
    """It stands where a normalizer does, but has no index of its own."""

    parts: Sequence[Normalizer]
    name: str = AUTO
    label: str = "Automatic"
    summary: str = (
        "Weighs the exact words, their other forms and how close they stand, and restores missing letters."
    )

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Blend":
        def choose() -> "Blend":
            built = [snapshot.normalizer(name) for name in snapshot.collection.manifest.normalizers]
            built.sort(key=lambda one: abs(one.length - _BEST_PREFIX) if isinstance(one, Truncation) else 0)
            found = ([one for usage in role for one in built if one.usage == usage] for role in _ROLES)
            return cls([ones[0] for ones in found if ones] or [snapshot.normalizer(None)])

        return snapshot.kept("blend", choose)


class BlendedTerms(Terms):
    """A word has one slot, which holds its slot under each normalizer."""

    def __init__(self, snapshot: Snapshot, blend: Blend) -> None:
        super().__init__(snapshot, blend.parts[0])
        self.name = blend.name
        self.parts = [Terms(snapshot, one, self._prefix_forms) for one in blend.parts]

    def for_exclusions(self) -> Terms:
        """By its prefix, `-ankaragücü` would exclude every `ankara`."""
        return self.parts[0]

    def texts(self, form: str) -> list[str]:
        return list(dict.fromkeys(text for part in self.parts for text in part.texts(form)))

    def weighed(self, slot: Slot, ranker: Ranker) -> Weighed:
        """The mean of a document's weights under the normalizers."""
        if not isinstance(slot, tuple):
            return self.parts[0].weighed(slot, ranker)
        lists = [part.weighed(own, ranker) for part, own in zip(self.parts, slot, strict=True)]
        documents, weights = merged([one[:2] for one in lists], adds=True)
        return Weighed(documents, weights / len(slot), lists[0].repeats)

    def _resolve(self, form: str) -> tuple[Slot, ...]:
        return (tuple(_one_slot(part.slots(Word(form))) for part in self.parts),)

    def _find_forms(self, slot: Slot) -> Ints:
        if not isinstance(slot, tuple):
            return super()._find_forms(slot)
        return reduce(np.union1d, (part.forms(own) for part, own in zip(self.parts, slot, strict=True)))


def _one_slot(slots: Sequence[Slot]) -> frozenset[int | str]:
    return frozenset(term for slot in slots if isinstance(slot, frozenset) for term in slot)
