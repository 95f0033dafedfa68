"""What every ranker is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles


class Ranker(ABC):
    """A document scores the sum of weight × boost over the query's terms. Neither is ever negative."""

    name: str
    label: str

    @abstractmethod
    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        """A term's weight in each document that has it. At least one does."""

    def boosts(self, terms: Sequence[tuple[int, int]], documents: int) -> list[float]:
        """Each term's weight in the query, from its frequency there and its document frequency."""
        return [frequency for frequency, _ in terms]
